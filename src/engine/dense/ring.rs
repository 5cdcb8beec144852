//! Fills the ring round a dense board with the cells that lie beyond its edges.

use super::board::{BitPosition, Board, RingWriter, Sizes};
use crate::base::geometry::{Point, Rect};
use crate::rule::{Edges, Grid};

/// The units of work that [`Ring::fill`] takes for each column and each row of the board.
const WORK_PER_RING_PAIR: i64 = 16;

/// A cell of the board, counted from its top-left.
#[derive(Clone, Copy)]
struct Place {
    x: usize,
    y: usize,
}

/// Reads the cells that stand along one side of the ring, corners aside.
///
/// On every grid they are one edge of the board, read in one direction or the other and perhaps wrapping round. So the
/// grid is asked only for the first two, which is far cheaper than asking it for each.
struct SideReader {
    /// There is no next cell beyond a dead edge.
    next: Option<Place>,
    /// The move to the cell after that, modulo the board's width and height.
    step: Place,
}

impl SideReader {
    /// The next cell, as 0 or 1.
    #[inline(always)]
    fn read(&mut self, board: &Board) -> u64 {
        let Some(Place { x, y }) = self.next else { return 0 };
        let next_x = wrapped(x + self.step.x, board.sizes.width);
        let next_y = wrapped(y + self.step.y, board.sizes.height);
        self.next = Some(Place { x: next_x, y: next_y });
        board.get(x, y)
    }
}

/// The remainder of a number that is less than twice the side.
#[inline(always)]
fn wrapped(number: usize, side: usize) -> usize {
    if number < side { number } else { number - side }
}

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
        let sizes = board.sizes;
        let writer = RingWriter::new(sizes);
        let Rect { left, top, right, bottom } = self.rect;
        for y in [top - 1, bottom + 1] {
            let row = (y - top + 1) as usize;
            let mut side = self.side(sizes, Point::new(left, y), Point::new(left + 1, y));
            board.lines_mut(row, 1).fill(0);
            for column in 0..sizes.width {
                let BitPosition { word, bit } = sizes.locate(column);
                let alive = side.read(board);
                board.lines_mut(row, 1)[word] |= alive << bit;
            }
            self.fill_ends(board, writer, y);
        }
        let mut left_side = self.side(sizes, Point::new(left - 1, top), Point::new(left - 1, top + 1));
        let mut right_side = self.side(sizes, Point::new(right + 1, top), Point::new(right + 1, top + 1));
        for row in 1..sizes.height + 1 {
            let left_cell = left_side.read(board);
            let right_cell = right_side.read(board);
            writer.set_ends(board.lines_mut(row, 1), left_cell, right_cell);
        }
    }

    /// Fills the ring words at both ends of the row at `y`.
    pub fn fill_ends(self, board: &mut Board, writer: RingWriter, y: i64) {
        let left = self.cell(board, self.rect.left - 1, y);
        let right = self.cell(board, self.rect.right + 1, y);
        let row = (y - self.rect.top + 1) as usize;
        writer.set_ends(board.lines_mut(row, 1), left, right);
    }

    /// Fills the ring after a step, which has already joined each row's own ends. That is most of the work on the two
    /// common grids. Returns the units of work that any other grid adds.
    pub fn fill_after_step(self, board: &mut Board) -> i64 {
        let sizes = board.sizes;
        let height = sizes.height;
        let stride = sizes.stride();
        let lines = board.lines_mut(0, height + 2);
        match self.grid.edges {
            Edges::Dead => {
                lines[..stride].fill(0);
                lines[(height + 1) * stride..].fill(0);
            }
            Edges::TORUS => {
                lines.copy_within(height * stride..(height + 1) * stride, 0);
                lines.copy_within(stride..2 * stride, (height + 1) * stride);
            }
            _ => {
                self.fill(board);
                return WORK_PER_RING_PAIR * (sizes.width + sizes.stepped_rows()) as i64;
            }
        }
        0
    }

    /// A reader for the side of the ring that starts with these two cells. On a side of one cell the second is a corner,
    /// and the step to it is never used.
    fn side(self, sizes: Sizes, first: Point, second: Point) -> SideReader {
        let next = self.source(first);
        let mut step = Place { x: 0, y: 0 };
        if let Some(from) = next
            && let Some(to) = self.source(second)
        {
            step.x = wrapped(to.x + sizes.width - from.x, sizes.width);
            step.y = wrapped(to.y + sizes.height - from.y, sizes.height);
        }
        SideReader { next, step }
    }

    /// The cell that stands at a place in the ring, as 0 or 1.
    fn cell(self, board: &Board, x: i64, y: i64) -> u64 {
        self.source(Point::new(x, y)).map_or(0, |place| board.get(place.x, place.y))
    }

    fn source(self, at: Point) -> Option<Place> {
        let source = self.grid.source(at)?;
        Some(Place { x: (source.x - self.rect.left) as usize, y: (source.y - self.rect.top) as usize })
    }
}
