//! The slow and obviously right stepper that every engine is held to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::{RangeRule, Rule, Transition};

/// The state of each cell that is not empty.
type States = FxHashMap<Point, u8>;

/// Steps cell by cell, asking the rule's definition about each.
pub fn plain_advance(pattern: &Pattern, generations: u64) -> Pattern {
    let rule = &pattern.rule;
    let mut states: States = pattern.cells.points().into_iter().map(|at| (at, pattern.cells.state(at))).collect();
    for generation in pattern.generation..pattern.generation + generations {
        let transition = rule.transition().at(generation);
        let within_range = |&at: &Point| rule.grid().square_round(at, rule.reach()).flatten();
        let candidates: FxHashSet<Point> = states.keys().flat_map(within_range).collect();
        let next_state = |at: Point| {
            let state_at =
                |dx, dy| rule.grid().source(at.offset(dx, dy)).and_then(|at| states.get(&at).copied()).unwrap_or(0);
            match &transition {
                Transition::Range(range) => range.next(generation, state_at(0, 0), count(rule, range, at, &state_at)),
                _ => transition.next(&std::array::from_fn(|i| state_at(i as i64 % 3 - 1, i as i64 / 3 - 1))),
            }
        };
        states = candidates.into_iter().map(|at| (at, next_state(at))).filter(|&(_, state)| state != 0).collect();
    }
    Pattern { cells: states.into_iter().collect(), generation: pattern.generation + generations, ..pattern.clone() }
}

/// The count of a cell under Larger than Life, given the state at each offset from it.
fn count(rule: &Rule, range: &RangeRule, at: Point, state_at: &dyn Fn(i64, i64) -> u8) -> i32 {
    let way_up = if rule.grid().is_odd_cell(at) && range.flips_odd_cells() { -1 } else { 1 };
    let mut count = 0;
    for dy in -rule.reach()..=rule.reach() {
        for dx in -rule.reach()..=rule.reach() {
            count += range.weight(dx, way_up * dy) * i32::from(range.state_weights()[usize::from(state_at(dx, dy))]);
        }
    }
    count
}
