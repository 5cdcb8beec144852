//! gzip, round a file of any format.

use std::io::{ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::MAX_BYTES;
use crate::error::{Error, Result};

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// Compresses a file. The same bytes always give the same result.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// What all the members of a stream hold, joined.
pub fn inflate(mut rest: &[u8]) -> Result<Vec<u8>> {
    let mut chunk = vec![0; 1 << 16];
    // Doubling from a power of two reaches the limit exactly, and so never reserves more.
    let mut out = Vec::with_capacity(chunk.len());
    while is_gzip(rest) {
        let mut member = GzDecoder::new(rest);
        while let length @ 1.. = member.read(&mut chunk).map_err(|error| broken(error.kind()))? {
            if out.len() + length > MAX_BYTES {
                return Err(Error::Limit("once inflated, the gzip file is over the limit of 256 MiB".into()));
            }
            out.extend_from_slice(&chunk[..length]);
        }
        rest = member.into_inner();
    }
    // Archivers pad with zeros, and scripts add a line end.
    let is_padding = rest.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    if is_padding { Ok(out) } else { Err(broken(ErrorKind::InvalidData)) }
}

fn broken(kind: ErrorKind) -> Error {
    let fault = if kind == ErrorKind::UnexpectedEof { "cut short" } else { "damaged or cut short" };
    Error::Invalid(format!("the gzip file is {fault}; get a fresh copy"))
}
