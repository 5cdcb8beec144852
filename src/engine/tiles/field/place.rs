//! Where a tile of the field lies.

use crate::base::geometry::{Point, Rect};
use crate::pattern::Block;

/// The field has this many tiles a side. With 64, the tiles of one column would all compete for the same cache lines.
pub const SIDE: usize = 63;
/// The tile in this column and row starts at the cell (0, 0).
const MIDDLE: i64 = SIDE as i64 / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub(super) column: usize,
    pub(super) row: usize,
}

impl Place {
    /// The tile that holds a cell of the field.
    #[inline(always)]
    pub(super) fn holding(cell: Point) -> Self {
        Self { column: line_of(cell.x) as usize, row: line_of(cell.y) as usize }
    }

    /// Its position in reading order.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.row * SIDE + self.column
    }

    /// Its top-left cell in the even generations.
    #[inline(always)]
    pub fn corner(self) -> Point {
        Point { x: first_cell_of(self.column), y: first_cell_of(self.row) }
    }

    /// One of the nine tiles round this one, which are numbered in reading order.
    #[inline(always)]
    pub fn neighbour(self, number: usize) -> Self {
        Self { column: self.column + number % 3 - 1, row: self.row + number / 3 - 1 }
    }
}

/// The column of tiles that holds an x, or the row that holds a y. It may lie off the field.
#[inline(always)]
pub(super) fn line_of(coordinate: i64) -> i64 {
    (coordinate >> Block::LEVEL) + MIDDLE
}

#[inline(always)]
const fn first_cell_of(line: usize) -> i64 {
    (line as i64 - MIDDLE) * Block::SIDE
}

/// The cells of the field, without so many tiles along each side.
pub const fn cells_within(margin: usize) -> Rect {
    let first = first_cell_of(margin);
    let last = first_cell_of(SIDE - margin) - 1;
    Rect { left: first, top: first, right: last, bottom: last }
}
