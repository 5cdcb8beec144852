//! Hands a pattern to the writer of a format.

use super::kind::Format;
use super::{life, macrocell, matrix, plaintext, rle};
use crate::base::error::Result;
use crate::pattern::Pattern;

/// Writes a whole file. The only control characters in its text are tabs and line feeds.
pub fn write(pattern: &Pattern, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Rle => rle::write(pattern),
        Format::Plaintext => plaintext::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
        Format::Life106 => life::write(pattern),
        Format::Json => matrix::write_json(pattern),
    }
}
