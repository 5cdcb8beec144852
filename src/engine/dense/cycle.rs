//! Every finite board repeats in the end. Once it is seen to, any number of generations can be skipped.

use super::board::Board;
use crate::engine::recurrence::STRIDE;

/// No copy is kept of a board of more cells.
pub const LARGEST_BOARD: u128 = 1 << 28;

/// Brent's search: the board is compared with a copy that is renewed at doubling intervals.
#[derive(Default)]
pub struct Cycle {
    /// A board, its generation, and the generations for which it is kept.
    copy: Option<(Board, u64, u64)>,
    /// A multiple of the period.
    length: Option<u64>,
}

impl Cycle {
    /// How many of the generations `left` can be skipped, because they would bring this board back.
    pub fn skippable(&mut self, board: &Board, generation: u64, left: u64) -> u64 {
        if let Some(length) = self.length {
            return left - left % length;
        }
        if left >= 4 * STRIDE
            && generation.is_multiple_of(STRIDE)
            && board.layout.width as u128 * board.layout.height as u128 <= LARGEST_BOARD
        {
            match &self.copy {
                Some((copy, since, _)) if generation > *since && copy.same_cells(board) => {
                    self.length = Some(generation - since)
                }
                Some((_, since, term)) if generation - since < *term => {}
                _ => {
                    let term = self.copy.take().map_or(STRIDE, |(.., term)| 2 * term);
                    self.copy = Some((board.clone(), generation, term));
                }
            }
        }
        0
    }
}
