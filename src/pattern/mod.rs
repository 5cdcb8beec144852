//! Patterns: what files, the clipboard, undo and the engines all exchange.

mod block;
mod builder;
mod cells;
mod node;
mod runs;
mod soup;
mod tree;

pub use block::Block;
pub use builder::{Builder, MAX_NODES};
pub use cells::{Cells, Extent};
pub use node::{Mask, Memo, Node};
pub use soup::soup;
pub use tree::Tree;

use std::sync::Arc;

use crate::rule::Rule;

/// What a file says about its pattern. It is the author's text: escape it wherever it is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// One entry a line.
    pub comments: Vec<String>,
}

/// Cells with all that is needed to run them. Cloning is cheap. Every live cell lies on the rule's grid.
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
        Self { cells, ..Self::default() }.with_rule(rule)
    }

    /// Equality that takes no time, and misses patterns that are equal by chance.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        let key = |pattern: &Self| (pattern.cells.root().identity(), pattern.cells.extent(), pattern.generation);
        key(self) == key(other) && self.rule == other.rule && Arc::ptr_eq(&self.notes, &other.notes)
    }

    /// The same pattern under another rule, without the cells that lie off its grid.
    pub fn with_rule(self, rule: Rule) -> Self {
        let cells = match rule.grid().rect() {
            Some(rect) => self.cells.cropped(rect),
            None => self.cells,
        };
        Self { cells, rule, ..self }
    }
}

#[cfg(test)]
mod tests;
