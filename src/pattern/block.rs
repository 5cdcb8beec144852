//! The 16 × 16 block: the leaf of every tree and the tile of the stepper. It is one 256-bit vector.

use crate::base::geometry::{Point, Rect};

/// Row `y` is element `y`, and cell `x` is bit `x` of it, so the lowest bit is leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Block(pub [u16; 16]);

impl Block {
    pub const EMPTY: Self = Self([0; 16]);
    /// A block has `2^LEVEL` cells a side.
    pub const LEVEL: u32 = 4;

    /// Four rows to a word, top row lowest.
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
        let below = |end: i128| (1u32 << end.clamp(0, 16)) - 1;
        (below(last + 1) & !below(first)) as u16
    }

    /// A mask of the columns that hold a live cell.
    pub fn columns(&self) -> u16 {
        self.0.iter().fold(0, |any, row| any | row)
    }

    /// A mask of the rows that hold a live cell.
    pub fn rows(&self) -> u16 {
        (0..16).fold(0, |rows, y| rows | u16::from(self.0[y] != 0) << y)
    }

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
        for (band, mut word) in (0..).step_by(4).zip(self.words()) {
            while word != 0 {
                let bit = word.trailing_zeros();
                visit(bit & 15, band + (bit >> 4));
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
        let cell = |pick: fn(u16) -> u32| corner.offset(pick(self.columns()).into(), pick(self.rows()).into());
        let own = Rect::spanning(cell(u16::trailing_zeros), cell(u16::ilog2));
        bounds.map_or(own, |bounds| bounds.union(own))
    }
}
