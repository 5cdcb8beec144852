//! Patterns: what files, the clipboard, undo and the engines all exchange.
//!
//! A [`Pattern`] is [`Cells`] with a rule. The cells are a tree of [`Node`]s placed on the plane by an [`Extent`], and
//! its leaves are [`Block`]s, or [`StateBlock`]s where a cell has a state above 1.

// A new kind of node must stop the compiler at every match, so none may have a catch-all arm.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod block;
mod builder;
mod cells;
mod difference;
mod extent;
#[cfg(any(test, feature = "web"))]
mod footprint;
mod hash;
mod measure;
mod memo;
mod node;
mod placement;
mod quarter;
mod rebuild;
mod runs;
#[cfg(any(test, feature = "cli", feature = "web"))]
mod soup;
mod state_block;
#[cfg(test)]
mod tests;
mod tree;

pub use block::Block;
pub use builder::{Builder, MAX_NODES};
pub use cells::Cells;
pub use extent::Extent;
pub use memo::Memo;
pub use node::Node;
pub use placement::{corner_on_grid, placed_on_grid};
pub use quarter::quarter_at;
pub use rebuild::Mask;
pub use runs::Run;
#[cfg(any(test, feature = "cli", feature = "web"))]
pub use soup::soup;
pub use state_block::StateBlock;
pub use tree::Tree;

use std::sync::Arc;

use crate::base::geometry::Point;
use crate::rule::{Ending, Rule};

/// What a file says about its pattern. It is the author's text: escape it wherever it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// Each entry is one line.
    pub comments: Vec<String>,
    /// The cell from which the labels of a script in the comments count their places.
    pub label_origin: Point,
}

impl Notes {
    /// A quick test, which spares most patterns the reading of their comments.
    pub fn may_have_script(&self) -> bool {
        self.comments.iter().any(|line| line.contains("[["))
    }
}

/// Cells with all that is needed to run them. Cloning is cheap. Every cell lies on the rule's grid, and is in
/// one of its states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub cells: Cells,
    pub rule: Rule,
    pub generation: u64,
    pub notes: Arc<Notes>,
}

impl Pattern {
    /// A pattern at generation 0, without the cells that lie off the rule's grid.
    pub fn new(cells: Cells, rule: Rule) -> Self {
        Self { cells, rule, ..Self::default() }.cropped_to_grid()
    }

    /// Other cells with this pattern's rule, generation and notes. They must lie on its grid.
    pub fn with_cells(&self, cells: Cells) -> Self {
        Self { cells, rule: self.rule.clone(), generation: self.generation, notes: self.notes.clone() }
    }

    /// Replaces the cells with the same ones in another place, and takes any labels along.
    pub fn move_to(&mut self, moved: Cells) {
        if let Some((from, to)) = self.cells.bounds().zip(moved.bounds())
            && self.notes.may_have_script()
        {
            let origin = &mut Arc::make_mut(&mut self.notes).label_origin;
            *origin = origin.offset(to.left.saturating_sub(from.left), to.top.saturating_sub(from.top));
        }
        self.cells = moved;
    }

    /// Equality that takes no time, and misses patterns that are equal by chance.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        let has_same_cells = self.cells.is_clone_of(&other.cells) && self.generation == other.generation;
        has_same_cells && self.rule == other.rule && Arc::ptr_eq(&self.notes, &other.notes)
    }

    /// The same pattern under another rule, without the cells that lie off its grid. [`Rule::state_from`] tells what
    /// becomes of each state.
    pub fn with_rule(self, rule: Rule) -> Self {
        let new_state = |state: u8| rule.state_from(&self.rule, state);
        let keeps_states = (0..self.rule.states()).all(|state| u32::from(new_state(state as u8)) == state);
        let cells = if keeps_states { self.cells } else { self.cells.with_states(&new_state) };
        Self { cells, rule, ..self }.cropped_to_grid()
    }

    /// How many cells [`Self::with_rule`] would give another state.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn cells_changed_by(&self, rule: &Rule) -> u128 {
        if self.rule.states() == 2 {
            return 0;
        }
        self.cells.count(&|state| rule.state_from(&self.rule, state) != state)
    }

    /// The living cells of a History or Super pattern under its two-state rule. There is no such pattern if the rule is
    /// another, or if a wall would make it run differently.
    pub fn flattened(&self) -> Option<Self> {
        let runs_the_same = self.rule.has_markings() && self.cells.count(&|state| state == Ending::WALL) == 0;
        runs_the_same.then(|| self.clone().with_rule(self.rule.without_markings()))
    }

    /// The pattern without the cells that lie off its grid.
    pub fn cropped_to_grid(self) -> Self {
        match self.rule.grid().rect() {
            Some(rect) => Self { cells: self.cells.cropped(rect), ..self },
            None => self,
        }
    }

    /// How many cells are alive. That is all that are occupied, except for the dead markings of History and Super.
    #[cfg(any(test, feature = "pictures", feature = "web"))]
    pub fn living_population(&self) -> u128 {
        if self.rule.has_markings() {
            self.cells.count(&|state| self.rule.is_living(state))
        } else {
            self.cells.population()
        }
    }
}
