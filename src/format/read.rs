//! The stages of reading a file: gzip, decoding, the wrapping of a post or an e-mail, and then its format's reader.

use std::borrow::Cow;
use std::sync::Arc;

use super::limits::MAX_BYTES;
use super::opened::Opened;
use super::options::ReadOptions;
use super::text::Source;
use super::{detect, gzip, notes, wrapping};
use crate::base::error::{Error, Result};

/// The layers of gzip that are taken off a file. A web server may compress a file that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;

/// Reads a file or a paste in any supported format.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Opened> {
    let bytes = inflated(bytes)?;
    let source = Source::decode(&bytes)?;
    let text = wrapping::unwrapped(&source);
    let mut opened = detect::read(&text, options)?;
    if let Some(notes) = Arc::get_mut(&mut opened.pattern.notes) {
        opened.warnings.extend(notes::drop_excess(notes));
    }
    Ok(opened)
}

/// The bytes without any gzip round them.
pub fn inflated(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Limit("the file is over the limit of 256 MiB".into()));
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..MAX_GZIP_LAYERS {
        if gzip::is_gzip(&bytes) {
            bytes = gzip::inflate(&bytes)?.into();
        }
    }
    Ok(bytes)
}
