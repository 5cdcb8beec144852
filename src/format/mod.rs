//! Pattern files: bytes to a [`Pattern`] and back. A file's content alone decides its format.

mod detect;
mod encoding;
mod notes;
mod plaintext;
mod rle;
#[cfg(test)]
mod tests;
mod text;

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::quote::quoted;
use encoding::Source;
use text::Text;

/// The most bytes in a file that is read or written.
pub const MAX_BYTES: usize = 256 << 20;

/// A pattern fresh from a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    /// What the file holds.
    pub pattern: Pattern,
    /// A sentence for each thing in the file that was dropped.
    pub warnings: Vec<String>,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which keeps everything.
    Rle,
    /// A picture in `.` and `O`, with no rule, position or generation.
    Plaintext,
}

impl Format {
    /// Every format, the most common first.
    pub const ALL: &[Self] = &[Self::Rle, Self::Plaintext];

    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
        }
    }

    /// How its files' names end, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
        }
    }

    /// Whether a file of this format says which rule it runs under.
    pub fn keeps_rule(self) -> bool {
        self == Self::Rle
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Takes a name or an extension, in any case.
    fn from_str(text: &str) -> Result<Self> {
        let is_given = |name: &str| name.eq_ignore_ascii_case(text.trim_start_matches('.'));
        Self::ALL.iter().copied().find(|format| is_given(format.name()) || is_given(format.extension())).ok_or_else(
            || {
                let known: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
                Error::Invalid(format!("unknown format {}; expected one of: {}", quoted(text), known.join(", ")))
            },
        )
    }
}

/// Reads a file or a paste in any supported format.
pub fn read(bytes: &[u8]) -> Result<Opened> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Limit("the file is over the limit of 256 MiB".into()));
    }
    let source = Source::decode(bytes)?;
    let text = Text::unwrapped(&source);
    detect::reader(&text)?(&text)
}

/// Writes a whole file. The only control characters in its text are tabs and line feeds.
pub fn write(pattern: &Pattern, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Rle => rle::write(pattern),
        Format::Plaintext => plaintext::write(pattern),
    }
}

/// Refuses a file of this many bytes if it is over the limit.
fn check_size(bytes: u128, format: Format) -> Result<usize> {
    let fits = usize::try_from(bytes).ok().filter(|&bytes| bytes <= MAX_BYTES);
    fits.ok_or_else(|| Error::Limit(format!("as {}, the pattern would be over the limit of 256 MiB", format.name())))
}
