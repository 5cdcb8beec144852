//! What a stepper hands to a kernel.

use crate::engine::tiling::SIDE;

/// A window has this many spare bytes after its last row, so that a vector can be read from any cell.
const SPARE: usize = 32;

/// The states of a tile's cells, row by row.
pub type TileStates = [[u8; SIDE]; SIDE];
/// A bit for each of a tile's cells. The lowest bit of a row is leftmost.
pub type Mask = [u64; SIDE];

/// A rectangle of cells in one piece. It reaches as far past the cells to be stepped as the rule does.
#[derive(Default)]
pub struct Window {
    /// Row by row, and then [`SPARE`] bytes.
    pub cells: Vec<u8>,
    pub width: usize,
    pub height: usize,
}

impl Window {
    /// Changes the size. What the cells then hold means nothing.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.cells.resize(self.cells.len().max(width * height + SPARE), 0);
    }
}

/// One tile to step.
pub struct Job<'a> {
    /// The generation that the window holds.
    pub generation: u64,
    /// The column and the row of the window in which the tile starts. They are negative if the window leaves out cells
    /// that are not stale.
    pub left: isize,
    pub top: isize,
    pub stale: &'a Mask,
    /// A bit for each column that is on the grid. The others must stay empty.
    pub on_grid: u64,
    /// Whether the coordinates of the tile's first cell have an odd sum, counted from the corner of a bounded grid.
    pub starts_odd: bool,
    pub target: &'a mut TileStates,
}

impl Job<'_> {
    /// The column of the window that holds a stale column of the tile.
    #[inline(always)]
    pub fn column(&self, x: usize) -> usize {
        x.wrapping_add_signed(self.left)
    }

    /// The row of the window that holds a stale row of the tile.
    #[inline(always)]
    pub fn row(&self, y: usize) -> usize {
        y.wrapping_add_signed(self.top)
    }
}
