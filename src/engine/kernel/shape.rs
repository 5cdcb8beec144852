//! Where a stepper has laid out the cells for a circuit, and where it wants their next states.

use super::circuit::CELLS;

/// A circuit runs in *rounds*. Each steps a stack of rows, and a row is a few bytes of cells. All sizes are in bytes.
///
/// The source holds one more row at each end of the stack. For each row it holds the left neighbours, the cells and the
/// right neighbours. These may overlap in any way, since they are only read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The width of a row. It is a multiple of [`Self::NARROWEST`].
    pub width: usize,
    /// The rows in a stack, which is at least 1. Those of one stack share their row sums.
    pub rows: usize,
    /// From a row's left neighbours to its cells, and from those to its right neighbours.
    pub across: usize,
    pub source: Strides,
    pub target: Strides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strides {
    /// From a row to the one below it.
    pub row: usize,
    /// From a round to the next.
    pub round: usize,
}

impl Shape {
    /// Every processor's vectors have at least this many bytes.
    pub const NARROWEST: usize = 16;

    /// Where the nine cells round a row of the first stack lie in the source, in reading order.
    #[inline(always)]
    pub fn cells(&self, row: usize) -> [usize; CELLS] {
        std::array::from_fn(|i| (row + i / 3) * self.source.row + i % 3 * self.across)
    }

    /// How much of the source one round reads.
    #[inline(always)]
    pub fn source_reach(&self) -> usize {
        (self.rows + 1) * self.source.row + 2 * self.across + self.width
    }

    /// How much of the target one round writes into.
    #[inline(always)]
    pub fn target_reach(&self) -> usize {
        (self.rows - 1) * self.target.row + self.width
    }
}
