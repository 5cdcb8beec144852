//! Fills the ring round a dense board with the cells that lie beyond its edges.

use super::board::{BitPosition, Board, RingWriter};
use crate::base::geometry::{Point, Rect};
use crate::rule::{Edges, Grid};

/// The units of work that [`Ring::fill`] takes for each column and each row of the board.
const WORK_PER_RING_PAIR: i64 = 40;

/// The edges of a finite grid.
#[derive(Clone, Copy)]
pub struct Ring {
    pub grid: Grid,
    /// The grid's cells.
    pub rect: Rect,
}

impl Ring {
    /// Fills the whole ring cell by cell, which suits any grid.
    pub fn fill(self, board: &mut Board) {
        let layout = board.layout;
        let writer = RingWriter::new(layout);
        for (row, y) in (self.rect.top - 1..=self.rect.bottom + 1).enumerate() {
            if row == 0 || row > layout.height {
                board.lines_mut(row, 1).fill(0);
                for (column, x) in (self.rect.left..=self.rect.right).enumerate() {
                    let BitPosition { word, bit } = layout.locate(column);
                    let alive = self.cell(board, x, y);
                    board.lines_mut(row, 1)[word] |= alive << bit;
                }
            }
            self.fill_ends(board, writer, y);
        }
    }

    /// Fills the ring words at both ends of the row at `y`.
    #[inline(always)]
    pub fn fill_ends(self, board: &mut Board, writer: RingWriter, y: i64) {
        let left = self.cell(board, self.rect.left - 1, y);
        let right = self.cell(board, self.rect.right + 1, y);
        let row = (y - self.rect.top + 1) as usize;
        writer.set_ends(board.lines_mut(row, 1), left, right);
    }

    /// Fills the ring after a step, which has already joined each row's own ends. That is most of the work on the two
    /// common grids. Returns the units of work that any other grid adds.
    pub fn fill_after_step(self, board: &mut Board) -> i64 {
        let layout = board.layout;
        let height = layout.height;
        let stride = layout.stride();
        let lines = board.lines_mut(0, height + 2);
        match self.grid.edges {
            Edges::Dead => lines[(height + 1) * stride..].fill(0),
            Edges::TORUS => {
                lines.copy_within(height * stride..(height + 1) * stride, 0);
                lines.copy_within(stride..2 * stride, (height + 1) * stride);
            }
            _ => {
                self.fill(board);
                return WORK_PER_RING_PAIR * (layout.width + layout.stepped_rows()) as i64;
            }
        }
        0
    }

    /// The cell that stands at a place on the grid or in the ring, as 0 or 1.
    #[inline(always)]
    fn cell(&self, board: &Board, x: i64, y: i64) -> u64 {
        let Some(source) = self.grid.source(Point::new(x, y)) else { return 0 };
        board.get((source.x - self.rect.left) as usize, (source.y - self.rect.top) as usize)
    }
}
