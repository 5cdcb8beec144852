//! Bytes to text, and places in that text back to the lines and columns that its author sees.

use encoding::all::{ISO_8859_1, UTF_8};
use encoding::{DecoderTrap, EncodingRef};

use crate::base::error::{Error, Result};
use crate::format::limits::MAX_BYTES;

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
pub struct Source {
    original: String,
    /// The text with plain spaces and nothing invisible, where that differs from the original.
    cleaned: Option<String>,
}

impl Source {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let refuse = |kind: &str| Error::Invalid(format!("not a pattern: the file is {kind}"));
        if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(refuse(kind));
        }
        // The manual promises that Latin-1 opens, so that is the default for what is not UTF-8. A byte-order mark wins.
        let default_encoding: EncodingRef = if str::from_utf8(bytes).is_ok() { UTF_8 } else { ISO_8859_1 };
        let (decoded, _) = encoding::decode(bytes, DecoderTrap::Replace, default_encoding);
        let original = decoded.map_err(|cause| refuse(&cause))?;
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
        let mut bytes_to_go = offset(self.text(), slice);
        let mut line = 1;
        let mut column = 1;
        let mut previous = '\0';
        for letter in self.original.chars() {
            let cleaned_length = clean(letter).map_or(0, char::len_utf8);
            if cleaned_length > bytes_to_go {
                break;
            }
            match (previous, letter) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => {
                    line += 1;
                    column = 1;
                }
                _ => column += 1,
            }
            bytes_to_go -= cleaned_length;
            previous = letter;
        }
        (line, column)
    }
}

/// Where a slice of a text starts in it, in bytes.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// What a character becomes in the cleaned text, if anything.
fn clean(letter: char) -> Option<char> {
    match letter {
        NO_BREAK_SPACE => Some(' '),
        _ if INVISIBLE.contains(&letter) => None,
        _ => Some(letter),
    }
}
