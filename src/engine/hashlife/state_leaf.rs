//! HashLife's leaves under a rule of more than two states, and the base case for them.
//!
//! Such a leaf has 4 × 4 cells of a byte each, in the place of 16 × 16 bits. Each cell thus stands for a square of 4 × 4
//! bits, and each generation for four, so the recursion runs as it does for two states and knows nothing of them.
//!
//! The leaves are that small because every cell of a base case is looked up singly. The base case is 8 × 8 cells for two
//! generations, which takes 52 look-ups.

use super::leaf::Leaf;
use crate::engine::contract::Counted;
use crate::engine::state_kernel::LookUp;

/// A side of a square has 2 to this power of bits for each of its cells.
pub const SCALE: u32 = 2;
/// The cells in a side of a leaf.
pub const SIDE: usize = 4;

/// The states of a leaf. The cell (`x`, `y`) is byte `x` of row `y`, from the lowest.
pub type Rows = [u32; SIDE];

const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

impl Leaf {
    /// Word 0 takes the even columns and word 1 the odd ones, with two bytes for each row. So each half of a row lies
    /// where [`Self::middle`] expects it.
    #[inline(always)]
    pub fn of_states(rows: Rows) -> Self {
        let mut words = [0; 4];
        for (y, row) in rows.iter().enumerate() {
            let [first, second, third, fourth] = row.to_le_bytes();
            words[0] |= u64::from(u16::from_le_bytes([first, third])) << (16 * y);
            words[1] |= u64::from(u16::from_le_bytes([second, fourth])) << (16 * y);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn states(&self) -> Rows {
        let [even, odd, ..] = self.0;
        // These have the first and the second pair of cells of each row.
        let west = even & EVEN_BYTES | (odd & EVEN_BYTES) << 8;
        let east = even >> 8 & EVEN_BYTES | odd & !EVEN_BYTES;
        let mut rows = [0; SIDE];
        for (y, row) in rows.iter_mut().enumerate() {
            *row = u32::from((west >> (16 * y)) as u16) | u32::from((east >> (16 * y)) as u16) << 16;
        }
        rows
    }

    /// How many cells have a state with one of the bits of a mask.
    pub fn count_states(&self, counted: Counted) -> u32 {
        let bytes = [self.0[0].to_le_bytes(), self.0[1].to_le_bytes()];
        bytes.as_flattened().iter().map(|state| u32::from(state & counted as u8 != 0)).sum()
    }
}

/// The middle of a square of four leaves, after one generation or two.
pub fn step(look_up: &mut LookUp, square: &[Leaf; 4], generations: u32) -> Leaf {
    let quarters = [square[0].states(), square[1].states(), square[2].states(), square[3].states()];
    let mut rows = [0; 2 * SIDE];
    for y in 0..2 * SIDE {
        let west = y / SIDE * 2;
        rows[y] = u64::from(quarters[west][y % SIDE]) | u64::from(quarters[west + 1][y % SIDE]) << 32;
    }
    // Either way, the rows then start with the 6 × 6 cells round the middle, a generation before the last.
    if generations == 2 {
        step_square::<6>(look_up, &mut rows);
    } else {
        for y in 0..6 {
            rows[y] = rows[y + 1] >> 8;
        }
    }
    step_square::<SIDE>(look_up, &mut rows);
    Leaf::of_states([rows[0] as u32, rows[1] as u32, rows[2] as u32, rows[3] as u32])
}

/// Steps a square of cells that starts one cell right of and below the first, and moves it to the start.
#[inline(always)]
fn step_square<const CELLS: usize>(look_up: &mut LookUp, rows: &mut [u64; 2 * SIDE]) {
    for y in 0..CELLS {
        let mut next = 0;
        for x in 0..CELLS {
            let shift = 8 * x;
            let state =
                look_up.next((rows[y] >> shift) as u32, (rows[y + 1] >> shift) as u32, (rows[y + 2] >> shift) as u32);
            next |= u64::from(state) << shift;
        }
        rows[y] = next;
    }
}
