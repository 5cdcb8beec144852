//! Steps a pattern to see whether it comes back as it was, and where.

use super::motion::Motion;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// A scan records no more populations than this, which take a mebibyte.
const MOST_POPULATIONS: usize = 1 << 16;
/// A trend is sought in no more than this many, because finding it can cost the square of their number.
const MOST_POPULATIONS_COMPARED: usize = 1 << 14;

/// The work of starting an engine on the pattern.
const WORK_TO_START: i64 = 5000;
/// Counting the population costs a fixed amount of work, and one more unit for every few cells up to a limit.
const WORK_PER_COUNT: i64 = 200;
const CELLS_COUNTED_PER_WORK: i64 = 2;
const MOST_CELLS_CHARGED: u128 = 1 << 24;

/// What stepping a pattern has shown.
pub struct Scan {
    /// How the whole pattern came back, if it did.
    pub motion: Option<Motion>,
    /// The population after each of the rule's strides, up to [`MOST_POPULATIONS`] of them.
    populations: Vec<u128>,
}

/// Steps until the pattern is back, for at most `lookahead` generations. It can travel only along an infinite side.
///
/// A B0 rule may treat odd and even generations differently, so only a multiple of the rule's stride is a period.
pub async fn scan(meter: &Meter, pattern: &Pattern, lookahead: u64) -> Result<Scan> {
    let mut populations = Vec::new();
    if pattern.cells.is_empty() {
        return Ok(Scan { motion: Some(Motion::stationary(1)), populations });
    }
    let first_bounds = pattern.cells.bounds();
    let stride = pattern.rule.stride();
    let mut universe = Universe::working_copy(pattern);
    meter.spend(WORK_TO_START).await;

    for period in (stride..=lookahead.max(stride)).step_by(stride as usize) {
        meter.advance(&mut universe, stride).await?;
        let population = universe.population();
        meter.spend(WORK_PER_COUNT + population.min(MOST_CELLS_CHARGED) as i64 / CELLS_COUNTED_PER_WORK).await;
        if populations.len() < MOST_POPULATIONS {
            populations.push(population);
        }

        // The cheap tests come first: the population, then the box, and only then the cells.
        if population != pattern.cells.population() {
            continue;
        }
        let Some((first, now)) = first_bounds.zip(universe.bounds()) else { continue };
        let dx = now.left - first.left;
        let dy = now.top - first.top;
        let has_same_size = now.width() == first.width() && now.height() == first.height();
        let can_go_on = pattern.rule.grid().is_endless_along(dx.into(), dy.into());
        if !has_same_size || !can_go_on || !pattern.rule.is_same_when_moved(dx.into(), dy.into()) {
            continue;
        }
        if meter.pattern(&mut universe).await.cells == pattern.cells.translated(dx.into(), dy.into()) {
            return Ok(Scan { motion: Some(Motion { period, dx, dy }), populations });
        }
    }
    Ok(Scan { motion: None, populations })
}

impl Scan {
    /// The population after each of the rule's strides, as far as they were recorded.
    pub fn populations(&self) -> &[u128] {
        &self.populations
    }

    /// Drops the populations of the first strides.
    #[cfg(any(test, feature = "pictures"))]
    pub fn forget_first(&mut self, strides: usize) {
        self.populations.drain(..strides.min(self.populations.len()));
    }

    /// Whether the recorded populations repeat, over two periods at least.
    pub fn has_periodic_population(&self) -> bool {
        let populations = &self.populations[..self.populations.len().min(MOST_POPULATIONS_COMPARED)];
        let repeats_after = |strides: usize| populations[strides..] == populations[..populations.len() - strides];
        (1..=populations.len() / 2).any(repeats_after)
    }
}
