//! What every engine does.

use super::scout::Scout;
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

    /// Gives a cell of the current generation one of the rule's states, and forgets whatever that makes untrue. The cell
    /// must be on the grid and in range. Fails, with the cells as they were, only when memory runs out.
    fn set(&mut self, at: Point, state: u8) -> Result<()>;

    fn live_cells(&self) -> &dyn LiveCells;

    /// The same, for the questions whose answers an engine may remember.
    fn live_cells_mut(&mut self) -> &mut dyn LiveCells;

    /// The current generation, for another engine to take over.
    fn pattern(&self, rule: &Rule) -> Pattern {
        Pattern { generation: self.generation(), ..Pattern::new(self.live_cells().cells(), rule.clone()) }
    }
}

/// Reads an engine's current generation. It is a trait of its own so that an engine that only chooses among others
/// need not forward each method.
pub trait LiveCells {
    /// The state of a cell. It may lie anywhere, off the grid too.
    fn state(&self, at: Point) -> u8;

    /// How many cells are in any state but 0.
    fn population(&mut self) -> u128;

    /// How many cells are in an odd state, which are the living ones under History and Super.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    fn odd_population(&mut self) -> u128 {
        self.population()
    }

    fn bounds(&mut self) -> Option<Rect>;

    /// Whether [`Self::cells`] would make at most about so many nodes.
    fn has_at_most(&self, nodes: u64) -> bool;

    fn cells(&self) -> Cells;

    fn draw(&mut self, view: &mut View);
}

/// Which cells a count takes in. Each value is the bits of which a cell's state must have one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counted {
    Odd = 1,
    Occupied = 255,
}

/// An engine that steps tiles, on any grid. On the open plane it can take turns with HashLife.
pub trait TileStepper: Engine {
    /// Takes in the cells that it was given room for.
    fn fill(&mut self, cells: &Cells);

    /// The area that it holds, live or not, in blocks.
    fn blocks(&self) -> u64;

    /// Whether most blocks in a sample have a twin in it, as in ash or a machine and not in chaos.
    fn is_regular(&self) -> bool;

    /// Shows a scout the squares that are awake, and returns how many there were. Only tiles of bits can.
    fn show_squares(&self, _: &mut Scout, _: &mut Budget) -> usize {
        0
    }
}

/// The error for a pattern that needs more than `memory` bytes.
pub fn out_of_memory(memory: u64) -> Error {
    Error::Limit(format!("the pattern needs more than the memory limit of {} MiB", memory >> 20))
}
