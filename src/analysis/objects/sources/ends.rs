//! Sorts the changes of one period into ends, each of which repeats with a motion of its own.
//!
//! An end must be passive: ships or debris that would do the same if they were alone. That tells the source from its
//! ends, and rules out a trail that something eats or burns.

use super::changes::Step;
use super::end::{End, LONGEST_END_PERIOD, growth};
use super::spread::Spread;
use super::wick::wick_end;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::parts::{split_by_velocity, without_ships};
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::period::common_period;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// A change may be only a piece of an object, so the cells linked to it by steps of these lengths are taken along, in
/// turn and in multiples of the rule's range. Most objects hold together at 2. A dense stream comes apart only at 0.
const DISTANCES_TRIED: [i64; 3] = [2, 4, 0];
/// Linked cells are taken to run on along a trail once they are this many times the changes, plus the spare cells.
const MOST_CELLS_PER_CHANGE: usize = 3;
const SPARE_CELLS: usize = 200;
/// Objects that were cut out must run for this many generations as they do in their place.
const GENERATIONS_CHECKED: u64 = 4;

/// The ends that the changes of one period make, if they are all passive, none keeps up with the source, and one grows.
pub async fn find_ends(meter: &Meter, step: &Step, source: Motion) -> Result<Option<Vec<End>>> {
    let mut ends = ends_of_objects(meter, step, &step.changes).await?;
    if ends.is_none() && source.travels() {
        ends = ends_with_wick(meter, step).await?;
    }
    Ok(ends
        .filter(|ends| ends.iter().any(|end| end.grows) && ends.iter().all(|end| !end.motion.has_velocity_of(source))))
}

/// The ends that some of the changes make, if whole objects can be cut out round them.
async fn ends_of_objects(meter: &Meter, step: &Step, changes: &Cells) -> Result<Option<Vec<End>>> {
    let live_in_either = step.before.cells.overlaid(&step.after.cells);
    let mut last_tried = None;
    for multiple in DISTANCES_TRIED {
        let distance = multiple * step.before.rule.reach();
        let Some(places) = linked_cells(meter, &live_in_either, changes, distance).await else { continue };
        if last_tried.as_ref() == Some(&places) {
            continue;
        }
        if let Some(ends) = ends_in(meter, step, &places).await? {
            return Ok(Some(ends));
        }
        last_tried = Some(places);
    }
    Ok(None)
}

/// Some seeds with the cells that are linked to them by steps of at most `distance`, unless those are too many.
async fn linked_cells(meter: &Meter, cells: &Cells, seeds: &Cells, distance: i64) -> Option<Cells> {
    let most_added = (MOST_CELLS_PER_CHANGE - 1) * seeds.population() as usize + SPARE_CELLS;
    let mut spread = Spread::new(cells, seeds, distance);
    while spread.step(meter).await {
        if spread.reached.len() > most_added {
            return None;
        }
    }
    Some(seeds.overlaid(&spread.reached.into_iter().collect()))
}

/// The ends that the cells in some places make, if they repeat when alone and do the same in the pattern.
async fn ends_in(meter: &Meter, step: &Step, places: &Cells) -> Result<Option<Vec<End>>> {
    let Some(mut parts_after) = parts_in(meter, &step.after, places).await? else { return Ok(None) };
    let Some(parts_before) = parts_in(meter, &step.before, places).await? else { return Ok(None) };

    let mut pairs = Vec::new();
    for before in parts_before {
        // Whatever a period takes from one place, it must leave in another.
        let index = parts_after.iter().position(|after| after.motion.has_velocity_of(before.motion));
        let Some(index) = index else { return Ok(None) };
        pairs.push((before, parts_after.remove(index)));
    }
    for after in parts_after {
        let nothing = Periodic { pattern: after.pattern.with_cells(Cells::default()), motion: after.motion };
        pairs.push((nothing, after));
    }

    let mut ends = Vec::new();
    for (before, after) in pairs {
        let Some(period) = common_period(before.motion.period, after.motion.period) else { return Ok(None) };
        let motion = after.motion.over(period);
        let growth = growth(meter, &before.pattern, &after.pattern, period).await?;
        if growth < 0 {
            return Ok(None);
        }
        ends.push(End { motion, before, after, is_whole_objects: true, grows: growth > 0 });
    }
    Ok(Some(ends))
}

/// The cells in some places split by velocity, if they repeat when alone and begin to do the same in the pattern.
async fn parts_in(meter: &Meter, pattern: &Pattern, places: &Cells) -> Result<Option<Vec<Periodic>>> {
    let mut alone = pattern.with_cells(pattern.cells.masked(Mask::Keep, places));
    let Some(parts) = split_by_velocity(meter, &alone, LONGEST_END_PERIOD).await? else { return Ok(None) };
    let mut whole = pattern.clone();
    for _ in 0..GENERATIONS_CHECKED {
        alone = meter.advanced(&alone, 1).await?;
        whole = meter.advanced(&whole, 1).await?;
        if whole.cells.masked(Mask::Keep, &alone.cells) != alone.cells {
            return Ok(None);
        }
    }
    Ok(Some(parts))
}

/// The ends of a source whose debris does not come apart into objects, as a wick does not.
async fn ends_with_wick(meter: &Meter, step: &Step) -> Result<Option<Vec<End>>> {
    let mut resting = Cells::default();
    for pattern in [&step.before, &step.after] {
        let changed = pattern.with_cells(pattern.cells.masked(Mask::Keep, &step.changes));
        resting = resting.overlaid(&without_ships(meter, &changed, LONGEST_END_PERIOD).await?);
    }
    let Some(debris) = wick_end(meter, step, &resting).await? else { return Ok(None) };
    let moving = step.changes.masked(Mask::Remove, &resting);
    let Some(mut ends) = ends_of_objects(meter, step, &moving).await? else { return Ok(None) };
    if ends.iter().any(|end| !end.motion.travels()) {
        return Ok(None);
    }
    ends.push(debris);
    Ok(Some(ends))
}
