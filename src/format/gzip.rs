//! gzip, round a file of any format.
//!
//! The few bytes round the deflate stream are handled here, because the usual crates for them bring 16 kB of checksum
//! tables into the page's first load.

use miniz_oxide::inflate::stream::{InflateState, inflate as inflate_some};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

use super::MAX_BYTES;
use crate::base::error::{Error, Result};

/// The mark, deflate, no flags, no time, and an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&HEADER[..2])
}

/// Compresses a file. The same bytes always give the same result.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    [&HEADER[..], &miniz_oxide::deflate::compress_to_vec(bytes, 6), &trailer(bytes)].concat()
}

/// The CRC-32 and the length of what a member holds.
fn trailer(bytes: &[u8]) -> [u8; 8] {
    let mut table = [0u32; 256];
    for (entry, byte) in table.iter_mut().zip(0..) {
        *entry = (0..8).fold(byte, |crc, _| crc >> 1 ^ ((crc & 1) * 0xedb8_8320));
    }
    let crc = !bytes.iter().fold(!0u32, |crc, &byte| crc >> 8 ^ table[usize::from(crc as u8 ^ byte)]);
    (u64::from(crc) | (bytes.len() as u64) << 32).to_le_bytes()
}

/// What follows a member's header.
fn after_header(member: &[u8]) -> Option<&[u8]> {
    let (header, mut rest) = member.split_first_chunk::<10>()?;
    let has = |flag: u8| header[3] & flag != 0;
    if has(4) {
        let (length, extra) = rest.split_first_chunk()?;
        rest = extra.get(u16::from_le_bytes(*length).into()..)?;
    }
    // A name and a comment, each ending in a zero, and then a checksum of the header.
    for _ in [8, 16].into_iter().filter(|&flag| has(flag)) {
        rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
    }
    rest.get(2 * usize::from(has(2))..)
}

/// What all the members of a stream hold, joined.
pub fn inflate(mut rest: &[u8]) -> Result<Vec<u8>> {
    let mut chunk = vec![0; 1 << 16];
    // Doubling from a power of two reaches the limit exactly, and so never reserves more.
    let mut out = Vec::with_capacity(chunk.len());
    let mut state = InflateState::new_boxed(DataFormat::Raw);
    while is_gzip(rest) {
        let start = out.len();
        rest = after_header(rest).ok_or_else(|| broken("cut short"))?;
        state.reset(DataFormat::Raw);
        loop {
            let step = inflate_some(&mut state, rest, &mut chunk, MZFlush::None);
            if out.len() + step.bytes_written > MAX_BYTES {
                return Err(Error::Limit("once inflated, the gzip file is over the limit of 256 MiB".into()));
            }
            out.extend_from_slice(&chunk[..step.bytes_written]);
            rest = &rest[step.bytes_consumed..];
            match step.status {
                Ok(MZStatus::StreamEnd) => break,
                Ok(_) => {}
                Err(MZError::Buf) => return Err(broken("cut short")),
                Err(_) => return Err(broken("damaged or cut short")),
            }
        }
        if rest.split_off(..8).ok_or_else(|| broken("cut short"))? != trailer(&out[start..]) {
            return Err(broken("damaged or cut short"));
        }
    }
    // Archivers pad with zeros, and scripts add a line end.
    let is_padding = rest.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace());
    if is_padding { Ok(out) } else { Err(broken("damaged or cut short")) }
}

fn broken(fault: &str) -> Error {
    Error::Invalid(format!("the gzip file is {fault}; get a fresh copy"))
}
