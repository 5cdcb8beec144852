//! One end of a source's trails, whose changes at any generation follow from one period.

use super::changes::{Patch, Step, differences};
use crate::analysis::objects::phases::for_each_phase;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// The ships of one velocity, or the debris, must repeat within this many generations.
pub const LONGEST_END_PERIOD: u64 = 128;

/// The changes that have one velocity.
pub struct End {
    pub motion: Motion,
    /// Cells that differ by just these changes, at any generation: those that a period takes, and those that it leaves.
    pub before: Periodic,
    pub after: Periodic,
    /// Whether those are whole objects. Otherwise they are a piece of the pattern, cut wide of the changes.
    pub is_whole_objects: bool,
    /// Whether a period adds cells here. It adds none to strays, which only get further from the source.
    pub grows: bool,
}

impl End {
    /// What the period from a generation does here, if the end has always moved as it does now.
    pub async fn patch_at(&self, meter: &Meter, generation: u64) -> Result<Patch> {
        let before = self.before.cells_at(meter, generation).await?;
        let after = self.after.cells_at(meter, generation).await?;
        let places = differences(meter, &self.before.pattern.rule, &before, &after).await;
        Ok(Patch::at(places, &before, &after))
    }
}

/// Whether a period changes just what these ends foresee.
pub async fn account_for(meter: &Meter, ends: &[End], step: &Step) -> Result<bool> {
    let mut expected = Patch::default();
    for end in ends {
        expected = expected.overlaid(&end.patch_at(meter, step.before.generation).await?);
    }
    Ok(expected.places == step.changes
        && expected == Patch::at(step.changes.clone(), &step.before.cells, &step.after.cells))
}

/// How many more cells one pattern has than another, summed over the phases of a period.
pub async fn growth(meter: &Meter, before: &Pattern, after: &Pattern, period: u64) -> Result<i128> {
    let mut growth = 0;
    for_each_phase(meter, after, period - 1, &mut |phase| growth += phase.population() as i128).await?;
    for_each_phase(meter, before, period - 1, &mut |phase| growth -= phase.population() as i128).await?;
    Ok(growth)
}
