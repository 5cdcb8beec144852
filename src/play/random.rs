//! The random pattern that a player starts on.

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::{Pattern, soup};
use crate::rule::Rule;

/// Near the density from which Life soups last longest.
const DENSITY: f64 = 0.35;

/// A soup over the whole grid if that is small, and otherwise over `patch`.
pub fn random_pattern(rule: Rule, patch: Rect, seed: u64) -> Result<Pattern> {
    let rect = rule.grid().small_rect().unwrap_or(patch);
    Ok(Pattern::new(soup(rect, DENSITY, seed)?, rule))
}
