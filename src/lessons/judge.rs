//! Checks that an answer keeps to what was given, and holds it to its goal.

use super::puzzle::{Puzzle, changes_rule, rect_of};
use super::verdict::Verdict;
use super::{circuits, objects};
use crate::base::count::cells;
use crate::base::error::Result;
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Effect, Goal, Hand};
use crate::rule::Rule;

/// An answer is judged at once, and so may have no more cells than this, nor start later than this generation.
const MOST_CELLS: u128 = 600;
const LATEST_START: u64 = 100_000;

/// Judges the board that was tried, with the cells that are marked on it.
pub fn judge(puzzle: &Puzzle, attempt: &Pattern, marks: &Cells) -> Result<Verdict> {
    if let Some(objection) = objection(puzzle, attempt)? {
        return Ok(Verdict::refused(objection, attempt));
    }
    let given = &puzzle.given;
    match puzzle.goal {
        Goal::Prediction => objects::prediction(attempt, marks),
        Goal::StillLife { least, most } => objects::still_life(attempt, least.into()..=most.into()),
        Goal::Oscillator { period, settles } => objects::oscillator(attempt, period.into(), settles),
        Goal::Ship { target } => objects::ship(attempt, target.map(rect_of)),
        Goal::LongLife { cells, generations } => objects::long_life(attempt, cells.into(), generations.into()),
        Goal::Copies { generations } => objects::copies(attempt, &puzzle.solved()?, generations.into()),
        Goal::Crash { least, most } => circuits::crash(attempt, given, least.into()..=most.into()),
        Goal::Eater => circuits::eater(attempt, given),
        Goal::Output { lane, flows, generation } => circuits::output(attempt, lane, flows, generation.into()),
    }
}

/// Why an attempt is no answer to the question, if it is none.
fn objection(puzzle: &Puzzle, attempt: &Pattern) -> Result<Option<String>> {
    let population = attempt.cells.population();
    let keeps_cells = match puzzle.hand {
        Hand::Mark | Hand::Switches(_) => attempt.cells == puzzle.with_switches(&puzzle.switches_in(attempt))?.cells,
        Hand::Draw { .. } | Hand::Piece { .. } => true,
    };
    Ok(Some(if !is_allowed(puzzle, &attempt.rule) {
        "The rule or the world has been changed. Press Start again.".into()
    } else if !keeps_cells || attempt.generation > LATEST_START {
        "The board has been changed. Press Start again.".into()
    } else if population > MOST_CELLS {
        format!("That is {}, and far fewer will do. Press Start again.", cells(population))
    } else if population == 0 {
        "There are no live cells yet.".into()
    } else {
        return Ok(None);
    }))
}

/// Where a lesson has switches for the rule or the edges, any other way of changing those is as good.
fn is_allowed(puzzle: &Puzzle, rule: &Rule) -> bool {
    let given = &puzzle.given.rule;
    let is_plain = rule.table().is_some() && !rule.has_live_background();
    let base_is_allowed = rule.base() == given.base() || (puzzle.has_switch(changes_rule) && is_plain);
    let may_join_edges = puzzle.has_switch(|effect| *effect == Effect::Torus);
    let grid_is_allowed = rule.grid() == given.grid() || (may_join_edges && rule.grid().rect() == given.grid().rect());
    base_is_allowed && grid_is_allowed
}
