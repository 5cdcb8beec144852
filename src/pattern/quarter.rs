//! How the four quarters of a square are numbered.
//!
//! They come in reading order: north-west, north-east, south-west, south-east. So the number of a quarter is the sum of
//! [`EAST`] and [`SOUTH`], as far as they apply.

pub const EAST: usize = 1;
pub const SOUTH: usize = 2;

/// Which quarter of a node holds the cell at (`x`, `y`) from its top-left. Higher bits are ignored.
pub fn quarter_at(level: u32, x: u128, y: u128) -> usize {
    let column = (x >> (level - 1)) as usize & 1;
    let row = (y >> (level - 1)) as usize & 1;
    column * EAST + row * SOUTH
}

/// Where a quarter starts, from the top-left of its node.
pub fn quarter_corner(level: u32, quarter: usize) -> (i128, i128) {
    let column = (quarter % 2) as i128;
    let row = (quarter / 2) as i128;
    (column << (level - 1), row << (level - 1))
}
