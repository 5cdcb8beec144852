//! Advancing a pattern for `run` and `render`, with a progress bar and a deadline.

use anyhow::{Context, Result};

use super::deadline::Deadline;
use super::progress::Progress;
use crate::base::budget::Budget;
use crate::base::count;
use crate::base::error::Error;
use crate::universe::Universe;

/// The units of budget charged for each step, so that a slice ends even where the steps cost the engine nothing.
const WORK_PER_STEP: i64 = 10;

/// Reads the value of `--step`.
pub fn parse_step(text: &str) -> Result<u64, Error> {
    match count::parse(text)? {
        0 => Err(Error::Invalid("a step must be at least 1".into())),
        step => Ok(step),
    }
}

/// Advances `total` generations, at most `step` at a time.
pub fn with_progress(universe: &mut Universe, total: u64, step: u64, deadline: Deadline) -> Result<()> {
    // Reading the file may have taken all the time.
    deadline.check(universe.generation())?;
    let mut progress = Progress::start();
    let mut budget = Budget::slice();
    let mut done = 0;
    while done < total {
        if budget.is_spent() {
            deadline.check(universe.generation())?;
            progress.report(done as f64 / total as f64, || format!("Generation {}", universe.generation()));
            budget = Budget::slice();
        }
        let rest_of_step = step - done % step;
        let advanced = universe.advance_within(rest_of_step.min(total - done), &mut budget);
        done += advanced.with_context(|| format!("stopped at generation {}", universe.generation()))?;
        budget.spend(WORK_PER_STEP);
    }
    Ok(())
}
