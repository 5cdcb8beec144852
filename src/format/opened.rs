//! What reading a file gives.

use crate::pattern::Pattern;

/// The warning for a file whose cells do not all fit on its rule's grid.
pub const DROPPED_CELLS: &str = "live cells that lie off the grid were dropped";

/// A pattern fresh from a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    /// What the file holds.
    pub pattern: Pattern,
    /// A sentence for each thing in the file that was dropped.
    pub warnings: Vec<String>,
}

impl Opened {
    /// Drops the cells that lie off the rule's grid, with a warning.
    pub(super) fn on_grid(whole: Pattern) -> Self {
        let population = whole.cells.population();
        let rule = whole.rule.clone();
        let pattern = whole.with_rule(rule);
        let warnings = if pattern.cells.population() < population { vec![DROPPED_CELLS.into()] } else { Vec::new() };
        Self { pattern, warnings }
    }
}
