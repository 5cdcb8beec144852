//! What every engine does.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::view::View;

/// A pattern being run. Whatever a call returns, the engine is left at a true generation.
pub trait Engine: Send + Sync {
    fn generation(&self) -> u64;

    /// Runs until the generation is `target` or the budget is spent. Fails only when memory runs out.
    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()>;

    /// Makes a cell of the current generation live or dead, and forgets whatever that makes untrue. The cell must be on
    /// the grid and in range. Fails, with the cells as they were, only when memory runs out.
    fn set(&mut self, at: Point, alive: bool) -> Result<()>;

    fn live_cells(&mut self) -> &mut dyn LiveCells;

    /// The current generation, for another engine to take over.
    fn pattern(&mut self, rule: &Rule) -> Pattern {
        Pattern { generation: self.generation(), ..Pattern::new(self.live_cells().cells(), rule.clone()) }
    }
}

/// Reads an engine's current generation. It is a trait of its own so that an engine that only chooses among others
/// need not forward each method.
pub trait LiveCells {
    /// Whether a cell is live. It may lie anywhere, off the grid too.
    fn get(&self, at: Point) -> bool;

    fn population(&mut self) -> u128;

    fn bounds(&mut self) -> Option<Rect>;

    /// Whether [`Self::cells`] would make at most about so many nodes.
    fn has_at_most(&mut self, nodes: u64) -> bool;

    fn cells(&mut self) -> Cells;

    fn draw(&mut self, view: &mut View);
}

/// The error for a pattern that needs more than `memory` bytes.
pub fn out_of_memory(memory: u64) -> Error {
    Error::Limit(format!("the pattern needs more than the memory limit of {} MiB", memory >> 20))
}
