//! The random seed that a player starts on.

use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::{Pattern, soup};
use crate::rule::Rule;

/// A larger grid is treated like the plane: too much to fill, or to show whole.
const LARGEST_WHOLE_GRID: u128 = 1 << 24;
/// Near the density from which Life soups last longest.
const DENSITY: f64 = 0.35;

/// The rule's grid, if it is small enough to be filled and shown whole.
pub fn whole_grid(rule: &Rule) -> Option<Rect> {
    rule.grid().finite_rect().filter(|grid| grid.area() <= LARGEST_WHOLE_GRID)
}

/// A soup over the [`whole_grid`] if there is one, and otherwise over `patch`.
pub fn random_seed(rule: Rule, patch: Rect, seed: u64) -> Result<Pattern> {
    Ok(Pattern::new(soup(whole_grid(&rule).unwrap_or(patch), DENSITY, seed)?, rule))
}
