//! Finds by bisection the generation at which something begins to hold.

use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// The first generation of the run from `start` at which `holds` is true. It must be true at the generation
/// `known_to_hold`, and stay true once it is.
pub async fn first_generation(
    meter: &Meter,
    start: &Pattern,
    known_to_hold: u64,
    holds: impl AsyncFn(&Pattern) -> Result<bool>,
) -> Result<u64> {
    if holds(start).await? {
        return Ok(start.generation);
    }
    let mut too_early = start.clone();
    let mut late_enough = known_to_hold;
    while late_enough - too_early.generation > 1 {
        let middle = meter.advanced(&too_early, (late_enough - too_early.generation) / 2).await?;
        if holds(&middle).await? {
            late_enough = middle.generation;
        } else {
            too_early = middle;
        }
    }
    Ok(late_enough)
}
