//! The slow and obviously right stepper that every engine is held to.

use std::collections::BTreeSet;

use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Transition;

/// The nine cells round one, in reading order.
fn around(at: Point) -> impl Iterator<Item = Point> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| at.offset(dx, dy)))
}

/// Steps cell by cell, looking each neighbourhood up in the rule's table.
pub fn plain_advance(pattern: &Pattern, generations: u64) -> Pattern {
    let grid = pattern.rule.grid();
    let Transition::TwoState(table) = pattern.rule.transition();
    let tables = table.steps();
    let mut live: rustc_hash::FxHashSet<Point> = pattern.cells.points().into_iter().collect();
    for generation in pattern.generation..pattern.generation + generations {
        let mut candidates: BTreeSet<Point> =
            live.iter().flat_map(|&at| around(at)).filter_map(|at| grid.source(at)).collect();
        candidates.retain(|&at| {
            let is_live = |at| grid.source(at).is_some_and(|source| live.contains(&source));
            let neighbourhood = around(at).fold(0, |bits, at| bits << 1 | u16::from(is_live(at)));
            tables[generation as usize % 2].next(neighbourhood)
        });
        live = candidates.into_iter().collect();
    }
    Pattern { cells: live.into_iter().collect(), generation: pattern.generation + generations, ..pattern.clone() }
}
