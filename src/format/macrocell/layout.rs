//! What reading and writing macrocell agree on.

use crate::base::error::{Error, Result};
use crate::format::text::strip_prefix_any_case;
use crate::pattern::{Extent, MAX_NODES};

pub const HEADER: &str = "[M2]";

/// The level of the nodes that are drawn as pictures, 8 × 8.
pub const LEAF_LEVEL: u32 = 3;

/// A root of this level covers every cell that is in range.
pub const IN_RANGE_LEVEL: u32 = 64;

/// Whether a trimmed line names the format.
pub fn is_header(line: &str) -> bool {
    strip_prefix_any_case(line, HEADER).is_some()
}

/// Where a root lies. The first cell of its south-east quarter is (0, 1).
pub fn root_extent(level: u32) -> Extent {
    let half = 1 << (level - 1);
    Extent { left: -half, top: 1 - half, level }
}

/// The number of the node that follows `count` others. Reading and writing share the limit, so what is saved opens.
pub fn next_number(count: usize) -> Result<u32> {
    if count as u64 >= MAX_NODES {
        return Err(Error::Limit(format!("as macrocell, the pattern is over the limit of {MAX_NODES} nodes")));
    }
    Ok(count as u32 + 1)
}
