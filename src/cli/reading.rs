//! Reads files and standard input, up to the limit of a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::terminal;
use crate::format::MAX_BYTES;

/// The name that messages give a file, and its bytes. `-` is standard input.
pub fn read_argument(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if terminal::is_standard_stream(path) {
        ("standard input".into(), read_to_limit(io::stdin().lock()))
    } else {
        (path.display().to_string(), read_file(path))
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_to_limit(File::open(path)?)
}

/// Stops one byte past the limit, which is enough for the reader to refuse an endless stream.
fn read_to_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
