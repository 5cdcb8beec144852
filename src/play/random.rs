//! The random pattern that a player starts on.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Block, Cells, Node, Pattern, soup};
use crate::rule::Rule;

/// Near the density from which Life soups last longest.
const DENSITY: f64 = 0.35;

/// A soup over the whole grid if that is small, and otherwise over `patch`.
pub fn random_pattern(rule: Rule, patch: Rect, seed: u64) -> Result<Pattern> {
    let rect = rule.grid().small_rect().unwrap_or(patch);
    let mut cells = soup(rect, DENSITY, seed)?;
    if rule.may_be_a_machine() {
        cells = with_random_states(&cells, rule.states(), seed);
    }
    Ok(Pattern::new(cells, rule))
}

/// The same cells, each in any of so many states but 0.
fn with_random_states(cells: &Cells, states: u32, seed: u64) -> Cells {
    let mut random = SplitMix64::seed_from_u64(!seed);
    let origin = cells.extent().corner();
    let mut leaves = Vec::new();
    cells.for_each_leaf(&mut |corner, leaf| {
        let mut block = leaf.states();
        for state in block.0.as_flattened_mut() {
            *state *= 1 + (random.next_u32() % (states - 1)) as u8;
        }
        let place = Point::new((corner.x - origin.x) >> Block::LEVEL, (corner.y - origin.y) >> Block::LEVEL);
        leaves.push((place, Node::of_states(&block)));
    });
    Cells::from_leaves(origin, leaves)
}
