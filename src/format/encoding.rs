//! Bytes to text, and places in that text back to the lines and columns that its author sees.

use std::borrow::Cow;

use super::MAX_BYTES;
use crate::base::error::{Error, Result};

/// How files that are not text begin.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", "compressed with gzip many times over; unpack it first"),
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\x89PNG", "a PNG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"%PDF-", "a PDF document"),
];

const NO_BREAK_SPACE: char = '\u{a0}';
/// The zero-width space, the byte-order mark and the end-of-file mark of DOS.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{feff}', '\u{1a}'];

/// The text of a file.
pub struct Source<'a> {
    original: Cow<'a, str>,
    /// The text with plain spaces and nothing invisible, where that differs from the original.
    cleaned: Option<String>,
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        let refuse = |kind: &str| Error::Invalid(format!("not a pattern: the file is {kind}"));
        if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(refuse(kind));
        }
        let original = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
            _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed),
        };
        if original.len() > MAX_BYTES {
            return Err(Error::Limit("as UTF-8, the file is over the limit of 256 MiB".into()));
        }
        if original.contains('\0') {
            return Err(refuse("binary data, or UTF-16 text without its byte-order mark"));
        }
        let is_clean = original.chars().all(|letter| clean(letter) == Some(letter));
        let cleaned = (!is_clean).then(|| original.chars().filter_map(clean).collect());
        Ok(Self { original, cleaned })
    }

    pub fn text(&self) -> &str {
        self.cleaned.as_deref().unwrap_or(&self.original)
    }

    /// The line and column, in the original, at which a slice of [`Self::text`] starts. It reads all that comes before.
    pub fn locate(&self, slice: &str) -> (usize, usize) {
        let mut ahead = offset(self.text(), slice);
        let (mut line, mut column, mut previous) = (1, 1, '\0');
        for letter in self.original.chars() {
            let Some(left) = ahead.checked_sub(clean(letter).map_or(0, char::len_utf8)) else { break };
            match (previous, letter) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            (ahead, previous) = (left, letter);
        }
        (line, column)
    }
}

/// Where a slice of a text starts in it, in bytes.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

fn clean(letter: char) -> Option<char> {
    (!INVISIBLE.contains(&letter)).then_some(if letter == NO_BREAK_SPACE { ' ' } else { letter })
}

/// A broken character becomes U+FFFD, which a comment can hold and cells cannot.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xfffd));
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
