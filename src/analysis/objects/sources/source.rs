//! Recognises a source, by trying the motions that are suggested until one is proved.

use super::changes::Step;
use super::displacements::likely_displacements;
use super::end::{End, account_for};
use super::ends::find_ends;
use super::periods::likely_periods;
use super::proof::{Claim, MOST_CELLS, Proof, can_repeat};
use crate::analysis::settling::bisect::first_generation;
use crate::analysis::settling::motion::Motion;
#[cfg(any(test, feature = "search"))]
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::settling::scan::Scan;
#[cfg(any(test, feature = "pictures"))]
use crate::analysis::settling::separation::MovingBox;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// A proof fails while an end is near the source or another's lane, so it is tried this many times.
const ATTEMPTS: u32 = 8;
/// Between two attempts the pattern runs for half the time since the first, but for at least this many generations.
const SHORTEST_WAIT: u64 = 128;

/// A gun, a puffer or a rake.
pub struct Source {
    /// Its least period, and how far it moves in that.
    pub motion: Motion,
    /// The whole pattern, at a generation from which each period changes nothing but the ends.
    pub pattern: Pattern,
    pub(super) ends: Vec<End>,
}

impl Source {
    /// The source that a pattern is, if it is one, given a [`Scan`] of its run. The pattern is best a little later than
    /// the scan's start, so that its first ships are out.
    pub async fn detect(meter: &Meter, pattern: &Pattern, scan: &Scan) -> Result<Option<Self>> {
        if pattern.rule.grid().finite_rect().is_some() || pattern.cells.population() > MOST_CELLS {
            return Ok(None);
        }
        let mut later = pattern.clone();
        for period in likely_periods(meter, scan.populations(), pattern.rule.stride()).await {
            later = meter.advanced(&later, pattern.generation + period - later.generation).await?;
            if later.cells.population() > MOST_CELLS {
                break;
            }
            for displacement in likely_displacements(meter, &pattern.cells, &later.cells).await {
                let motion = Motion { period, dx: displacement.x, dy: displacement.y };
                if !can_repeat(pattern, motion) {
                    continue;
                }
                let step = Step::between(meter, pattern, &later, motion).await;
                // A multiple of a motion that gives ends would give the same ones, so this is the last to be tried.
                if let Some(ends) = find_ends(meter, &step, motion).await? {
                    return Self::confirmed(meter, pattern, motion, ends).await;
                }
            }
        }
        Ok(None)
    }

    /// The source that has these ends, if that can be proved. `motion` may span several of its periods.
    async fn confirmed(meter: &Meter, pattern: &Pattern, motion: Motion, ends: Vec<End>) -> Result<Option<Self>> {
        let Some(proof) = prove_in_time(meter, pattern, motion, &ends).await? else { return Ok(None) };
        let source = if proof.motion == motion && ends.iter().all(|end| end.is_whole_objects) {
            Self { motion, pattern: pattern.clone(), ends }
        } else {
            // A shorter period has other ends, and a wick is known to be passive only now that it is long enough.
            let step = one_period(meter, &proof.pattern, proof.motion).await?;
            let Some(ends) = find_ends(meter, &step, proof.motion).await? else { return Ok(None) };
            Self { motion: proof.motion, pattern: proof.pattern, ends }
        };
        Ok(source.holds_for(meter, &proof.later).await?.then_some(source))
    }

    /// Whether it leaves something that stays where it is.
    pub fn leaves_debris(&self) -> bool {
        self.ends.iter().any(|end| end.grows && !end.motion.travels())
    }

    /// The objects that are no part of the source's endless trails, and only get further from it.
    #[cfg(any(test, feature = "search"))]
    pub fn strays(&self) -> Vec<Periodic> {
        let of_objects = self.ends.iter().filter(|end| end.is_whole_objects && !end.before.pattern.cells.is_empty());
        of_objects.map(|end| end.before.clone()).collect()
    }

    /// The boxes round all that the period from [`Self::pattern`] changes.
    #[cfg(any(test, feature = "pictures"))]
    pub fn changing_boxes(&self) -> Vec<MovingBox> {
        self.ends.iter().flat_map(|end| [&end.before, &end.after]).filter_map(MovingBox::of).collect()
    }

    /// The first generation of the run from `start` at which a period changes nothing but the ends.
    pub async fn since(&self, meter: &Meter, start: &Pattern) -> Result<u64> {
        let holds = async |pattern: &Pattern| self.holds_for(meter, pattern).await;
        first_generation(meter, start, self.pattern.generation, holds).await
    }

    async fn holds_for(&self, meter: &Meter, pattern: &Pattern) -> Result<bool> {
        account_for(meter, &self.ends, &one_period(meter, pattern, self.motion).await?).await
    }
}

async fn one_period(meter: &Meter, pattern: &Pattern, motion: Motion) -> Result<Step> {
    let later = meter.advanced(pattern, motion.period).await?;
    Ok(Step::between(meter, pattern, &later, motion).await)
}

/// Tries the proof at later and later generations, for as long as the ends go on as they began.
async fn prove_in_time(meter: &Meter, pattern: &Pattern, motion: Motion, ends: &[End]) -> Result<Option<Proof>> {
    let Some(claim) = Claim::new(pattern, motion, ends) else { return Ok(None) };
    let mut universe = Universe::working_copy(pattern);
    for attempt in 0..ATTEMPTS {
        if attempt > 0 {
            let wait = SHORTEST_WAIT.max((universe.generation() - pattern.generation) / 2);
            meter.advance(&mut universe, wait).await?;
            let before = meter.pattern(&mut universe).await;
            meter.advance(&mut universe, motion.period).await?;
            let after = meter.pattern(&mut universe).await;
            if after.cells.population() > MOST_CELLS
                || !account_for(meter, ends, &Step::between(meter, &before, &after, motion).await).await?
            {
                break;
            }
        }
        if let Some(proof) = claim.prove(meter, &mut universe).await? {
            return Ok(Some(proof));
        }
    }
    Ok(None)
}
