//! The end of debris that does not come apart into objects, as a wick does not.
//!
//! It cannot be cut out and run alone, so it must be shown to be passive in another way. A signal travels only through
//! cells that change. If no chain of those leads away from the end, it holds no gun, and sends nothing to the source.

use super::changes::{Patch, Step, differences};
use super::end::{End, LONGEST_END_PERIOD, growth};
use super::spread::Spread;
use crate::analysis::objects::phases::phases_of;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};
use crate::universe::Universe;

/// A chain of this many changing cells is taken to carry a signal. It is less than the narrowest margin of a proof, so
/// once a proof holds, any chain that leads to the source is longer.
const SHORTEST_SIGNAL_PATH: u32 = 12;

/// The end that some changes make, if they repeat in place, add cells, and send nothing out.
pub async fn wick_end(meter: &Meter, step: &Step, changes: &Cells) -> Result<Option<End>> {
    let Some(bounds) = changes.bounds() else { return Ok(None) };
    // The changes and the damage from the cut both spread at the speed of light at most, and must not meet.
    let margin = 2 * step.before.rule.reach() * (LONGEST_END_PERIOD as i64 + 1);
    let before = step.before.with_cells(step.before.cells.cropped(bounds.grown(margin)));
    let unchanged = before.cells.masked(Mask::Remove, changes);
    let after = before.with_cells(unchanged.overlaid(&step.after.cells.masked(Mask::Keep, changes)));

    let Some(period) = period_of_changes(meter, &before, &after).await? else { return Ok(None) };
    if growth(meter, &before, &after, period).await? <= 0 || may_send_signal(meter, &before, changes, period).await? {
        return Ok(None);
    }
    let motion = Motion::stationary(period);
    let [before, after] = [before, after].map(|pattern| Periodic { pattern, motion });
    Ok(Some(End { motion, before, after, is_whole_objects: false, grows: true }))
}

/// The generations after which two patterns differ just as they do now.
async fn period_of_changes(meter: &Meter, before: &Pattern, after: &Pattern) -> Result<Option<u64>> {
    let patch_between = async |before: &Cells, after_it: &Cells| {
        Patch::at(differences(meter, &after.rule, before, after_it).await, before, after_it)
    };
    let first_patch = patch_between(&before.cells, &after.cells).await;
    let first_gain = after.cells.population().wrapping_sub(before.cells.population());

    let stride = before.rule.stride();
    let mut run_of_before = Universe::working_copy(before);
    let mut run_of_after = Universe::working_copy(after);
    for period in (stride..=LONGEST_END_PERIOD).step_by(stride as usize) {
        meter.advance(&mut run_of_before, stride).await?;
        meter.advance(&mut run_of_after, stride).await?;
        if run_of_after.population().wrapping_sub(run_of_before.population()) != first_gain {
            continue;
        }
        let before = meter.pattern(&mut run_of_before).await;
        let after = meter.pattern(&mut run_of_after).await;
        if patch_between(&before.cells, &after.cells).await == first_patch {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Whether a chain of cells that change within a period leads away from some places.
async fn may_send_signal(meter: &Meter, pattern: &Pattern, places: &Cells, period: u64) -> Result<bool> {
    let phases = phases_of(meter, pattern, period).await?;
    let mut rotor = Cells::default();
    for phase in &phases[1..] {
        rotor = rotor.overlaid(&differences(meter, &pattern.rule, &pattern.cells, phase).await);
    }
    let mut spread = Spread::new(&rotor, places, pattern.rule.reach());
    for _ in 0..SHORTEST_SIGNAL_PATH {
        if !spread.step(meter).await {
            return Ok(false);
        }
    }
    Ok(true)
}
