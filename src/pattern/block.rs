//! The 16 × 16 block: the leaf of every tree and the tile of the stepper. It is one 256-bit vector.

use bytemuck::{Pod, Zeroable};

use crate::base::geometry::{Point, Rect};

/// Row `y` is element `y`, and cell `x` is bit `x` of it, so the lowest bit is leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Block(pub [u16; 16]);

impl Block {
    pub const EMPTY: Self = Self([0; 16]);
    /// A block has `2^LEVEL` cells a side.
    pub const LEVEL: u32 = 4;
    pub const SIDE: i64 = 1 << Self::LEVEL;

    /// The cells with four rows to a word, and the top row of each in the lowest bits.
    #[inline(always)]
    pub fn words(&self) -> [u64; 4] {
        std::array::from_fn(|word| (0..4).fold(0, |bits, row| bits | u64::from(self.0[word * 4 + row]) << (16 * row)))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    pub fn get(&self, x: u32, y: u32) -> bool {
        self.0[y as usize] >> x & 1 == 1
    }

    pub fn set(&mut self, x: u32, y: u32, alive: bool) {
        let row = &mut self.0[y as usize];
        *row = *row & !(1 << x) | u16::from(alive) << x;
    }

    /// The block whose live cells are the given columns of the given rows, both as bit masks.
    pub fn product(columns: u16, rows: u16) -> Self {
        Self(std::array::from_fn(|y| if rows >> y & 1 == 1 { columns } else { 0 }))
    }

    /// A mask of the columns or rows from `first` to `last`, which may lie outside the block.
    pub fn span(first: i128, last: i128) -> u16 {
        let bits_below = |end: i128| (1u32 << end.clamp(0, 16)) - 1;
        (bits_below(last + 1) & !bits_below(first)) as u16
    }

    /// A mask of the columns that hold a live cell.
    pub fn columns(&self) -> u16 {
        self.0.iter().fold(0, |any, row| any | row)
    }

    /// A mask of the rows that hold a live cell.
    pub fn rows(&self) -> u16 {
        (0..16).fold(0, |rows, y| rows | u16::from(self.0[y] != 0) << y)
    }

    /// Combines two blocks row by row.
    #[inline(always)]
    pub fn zip(&self, other: &Self, merge: impl Fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|y| merge(self.0[y], other.0[y])))
    }

    /// The block that starts at (`dx`, `dy`), each at most 16, within a square of four.
    #[inline(always)]
    pub fn window([nw, ne, sw, se]: [&Self; 4], dx: u32, dy: u32) -> Self {
        let join = |west: u16, east: u16| ((u32::from(west) | u32::from(east) << 16) >> dx) as u16;
        let rows = [nw.zip(ne, join).0, sw.zip(se, join).0];
        Self(std::array::from_fn(|y| rows.as_flattened()[y + dy as usize]))
    }

    /// Calls `visit` with the x and y of each live cell, row by row.
    #[inline(always)]
    pub fn for_each_cell(&self, mut visit: impl FnMut(u32, u32)) {
        for (first_row, mut word) in (0..).step_by(4).zip(self.words()) {
            while word != 0 {
                let bit = word.trailing_zeros();
                visit(bit % 16, first_row + bit / 16);
                // This clears the lowest set bit.
                word &= word - 1;
            }
        }
    }

    /// Widens some bounds to hold the live cells of this block, which has some and starts at `corner`.
    #[inline]
    pub fn widen(&self, bounds: Option<Rect>, corner: Point) -> Rect {
        if let Some(bounds) = bounds.filter(|bounds| bounds.encloses(Rect::sized(corner, 16, 16))) {
            return bounds;
        }
        let columns = self.columns();
        let rows = self.rows();
        let top_left = corner.offset(columns.trailing_zeros().into(), rows.trailing_zeros().into());
        let bottom_right = corner.offset(columns.ilog2().into(), rows.ilog2().into());
        let own = Rect::spanning(top_left, bottom_right);
        bounds.map_or(own, |bounds| bounds.union(own))
    }
}
