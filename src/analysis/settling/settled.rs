//! Recognises a pattern that has settled: it repeats as a whole, or in parts that will never meet again.

use super::bisect::first_generation;
use super::parts::split_by_velocity;
use super::periodic::{Periodic, predict};
use super::scan::Scan;
use super::separation::{MovingBox, time_to_separate};
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// Parts of different velocities that are the whole pattern for ever.
pub struct Settled {
    pub parts: Vec<Periodic>,
    /// A generation from which that is known to hold. It need not be the first.
    confirmed_at: u64,
}

impl Settled {
    /// Parts that have been shown in another way to be the whole pattern from a generation on.
    #[cfg(any(test, feature = "search"))]
    pub fn known(parts: Vec<Periodic>, generation: u64) -> Self {
        Self { parts, confirmed_at: generation }
    }

    /// What a pattern has settled into, if it has, given a [`Scan`] of it over `lookahead` generations.
    pub async fn detect(meter: &Meter, pattern: &Pattern, scan: &Scan, lookahead: u64) -> Result<Option<Self>> {
        if let Some(motion) = scan.motion {
            let whole = Periodic { pattern: pattern.clone(), motion };
            return Ok(Some(Self { parts: vec![whole], confirmed_at: pattern.generation }));
        }
        // Otherwise ships must be escaping. That takes endless room, and leaves the population periodic.
        let is_finite = pattern.rule.grid().finite_rect().is_some();
        if is_finite || !scan.has_periodic_population() {
            return Ok(None);
        }
        // By then ships that have only just left are further out.
        let later = meter.advanced(pattern, lookahead).await?;
        let Some(parts) = split_by_velocity(meter, &later, lookahead).await? else { return Ok(None) };

        // Parts that are still undisturbed when they are out of each other's reach will stay so.
        let boxes: Vec<_> = parts.iter().filter_map(MovingBox::of).collect();
        let separated = meter.advanced(&later, time_to_separate(&boxes, pattern.rule.reach())).await?;
        let settled = Self { parts, confirmed_at: separated.generation };
        Ok(settled.holds_for(meter, &separated).await?.then_some(settled))
    }

    /// Whether a generation of the run is nothing but these parts.
    async fn holds_for(&self, meter: &Meter, pattern: &Pattern) -> Result<bool> {
        Ok(predict(meter, &self.parts, pattern.generation).await? == pattern.cells)
    }

    /// The first generation from which the run from `start` is nothing but these parts.
    pub async fn since(&self, meter: &Meter, start: &Pattern) -> Result<u64> {
        first_generation(meter, start, self.confirmed_at, async |pattern| self.holds_for(meter, pattern).await).await
    }

    /// The one part that is the whole pattern, unless it is ash that flies apart.
    pub fn only_part(&self) -> Option<&Periodic> {
        if let [part] = self.parts.as_slice() { Some(part) } else { None }
    }

    pub fn is_extinct(&self) -> bool {
        self.parts.iter().all(|part| part.pattern.cells.is_empty())
    }
}
