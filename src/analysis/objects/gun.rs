//! Recognises a gun: a pattern that is the same after each period, but for more ships at the far end of its streams.

use crate::analysis::settling::bisect::first_generation;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::parts::split_by_velocity;
use crate::analysis::settling::periodic::{Periodic, predict};
use crate::analysis::settling::scan::Scan;
use crate::analysis::settling::separation::{MovingBox, time_to_separate};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// The population's period may be a fraction of the gun's, so this many multiples of it are tried.
const MULTIPLES_TRIED: u64 = 8;
/// What a gun emits counts as ships only if it repeats within this many generations.
const LONGEST_SHIP_PERIOD: u64 = 128;
/// Orthogonal and diagonal paths that start in a box cross within this many times its width plus its height.
const CROSSING_DISTANCE_IN_BOXES: u64 = 3;
/// A ship is given this many periods beyond the last crossing, to make up for rounding and to get clear of it.
const SPARE_PERIODS: u64 = 2;

pub struct Gun {
    pub period: u64,
    /// The whole pattern, at a generation from which it is known to fire for ever.
    pub pattern: Pattern,
    /// The ships that are there after a period and were not before.
    pub gained: Vec<Periodic>,
    /// The ships that a period takes from where they were. They are strays, which belong to no stream.
    pub lost: Vec<Periodic>,
}

impl Gun {
    /// The gun that a pattern is, if it is one, given a [`Scan`] of it over `lookahead` generations.
    pub async fn detect(meter: &Meter, pattern: &Pattern, scan: &Scan, lookahead: u64) -> Result<Option<Self>> {
        let Some(trend) = scan.population_trend().filter(|trend| trend.growth > 0) else { return Ok(None) };
        let population_period = trend.strides * pattern.rule.stride();
        let later = meter.advanced(pattern, lookahead).await?;
        for multiple in 1..=MULTIPLES_TRIED {
            if let Some(gun) = Self::with_period(meter, &later, multiple * population_period).await? {
                return Ok(Some(gun));
            }
        }
        Ok(None)
    }

    /// The gun that a pattern is, if it is one of this period.
    async fn with_period(meter: &Meter, pattern: &Pattern, period: u64) -> Result<Option<Self>> {
        let before = &pattern.cells;
        let after = meter.advanced(pattern, period).await?.cells;
        let Some(gained) = as_ships(meter, pattern, after.masked(Mask::Remove, before)).await? else { return Ok(None) };
        let Some(lost) = as_ships(meter, pattern, before.masked(Mask::Remove, &after)).await? else { return Ok(None) };

        // A gun that still fires when nothing can hit it or its streams any more will fire for ever.
        let mut boxes: Vec<_> = gained.iter().chain(&lost).filter_map(MovingBox::of).collect();
        boxes.extend(before.bounds().map(|bounds| MovingBox { bounds, motion: Motion::stationary(period) }));
        let Some(time_to_cross) = time_to_cross(&boxes) else { return Ok(None) };
        let time_to_be_safe = time_to_separate(&boxes, pattern.rule.range()).max(time_to_cross);
        let gun = Self { period, pattern: meter.advanced(pattern, time_to_be_safe).await?, gained, lost };
        Ok(gun.holds_for(meter, &gun.pattern).await?.then_some(gun))
    }

    /// Whether one period changes a generation of the run by just the ships gained and lost.
    async fn holds_for(&self, meter: &Meter, pattern: &Pattern) -> Result<bool> {
        let lost = predict(meter, &self.lost, pattern.generation).await?;
        let gained = predict(meter, &self.gained, pattern.generation).await?;
        let expected = pattern.cells.masked(Mask::Remove, &lost).overlaid(&gained);
        Ok(meter.advanced(pattern, self.period).await?.cells == expected)
    }

    /// The first generation of the run from `start` at which it fires steadily.
    pub async fn since(&self, meter: &Meter, start: &Pattern) -> Result<u64> {
        let holds = async |pattern: &Pattern| self.holds_for(meter, pattern).await;
        first_generation(meter, start, self.pattern.generation, holds).await
    }
}

/// Some cells split by velocity, if they are all ships when put in the place of a pattern's own.
async fn as_ships(meter: &Meter, pattern: &Pattern, cells: Cells) -> Result<Option<Vec<Periodic>>> {
    let parts = split_by_velocity(meter, &pattern.with_cells(cells), LONGEST_SHIP_PERIOD).await?;
    Ok(parts.filter(|parts| parts.iter().all(|part| part.motion.travels())))
}

/// The generations after which every ship has passed the paths of the others, along which their streams lie.
///
/// Orthogonal and diagonal paths cross near where they start. For an oblique one there is no such bound, so there is
/// no answer unless it is the only path. The time follows from the ships' own speeds, whatever the rule's range.
fn time_to_cross(boxes: &[MovingBox]) -> Option<u64> {
    let all = boxes.iter().map(|each| each.bounds).reduce(Rect::union)?;
    let distance = all.width().saturating_add(all.height()).saturating_mul(CROSSING_DISTANCE_IN_BOXES);
    // One of the boxes is the gun's own.
    let has_several_paths = boxes.len() > 2;
    let mut longest = 0;
    for MovingBox { motion, .. } in boxes {
        let [x, y] = [motion.dx, motion.dy].map(i64::unsigned_abs);
        let is_oblique = x != 0 && y != 0 && x != y;
        if is_oblique && has_several_paths {
            return None;
        }
        let periods = distance.checked_div(x.max(y)).unwrap_or(0).saturating_add(SPARE_PERIODS);
        longest = longest.max(periods.saturating_mul(motion.period));
    }
    Some(longest)
}
