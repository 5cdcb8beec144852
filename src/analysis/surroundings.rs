//! How much of a board matters to the object at one cell.

use super::walk::Walker;
use crate::base::geometry::{Point, Rect};
use crate::pattern::Pattern;

/// The object at a cell is sought within this many cells of it, along either axis. The rest of the board is ignored.
pub const REACH: i64 = 96;

/// A board without the cells that are far from one, whichever joined edges lie between.
pub fn surroundings(board: &Pattern, at: Point) -> Pattern {
    let grid = board.rule.grid();
    let square_round = |middle: Point| Rect::of_cell(middle).grown(REACH);
    let mut cells = board.cells.cropped(square_round(at));
    let Some(rect) = grid.rect() else { return board.with_cells(cells) };
    // Joins cut the square into pieces. Each is within reach of a corner of the square, or of the middle of a side.
    let walker = Walker::new(grid, rect.nearest(at));
    for right in [-REACH, 0, REACH] {
        for down in [-REACH, 0, REACH] {
            let is_past_edge = !rect.contains(walker.at.offset(right, down));
            if is_past_edge && let Some(beyond) = walker.walked(right, down) {
                cells = cells.overlaid(&board.cells.cropped(square_round(beyond.at)));
            }
        }
    }
    board.with_cells(cells)
}
