//! Recognises a gun: a pattern that after each period is the same again, but for more ships at the far end of its streams.

use super::motion::{Flock, Motion, Scan, stride};
use super::settling::{first_generation, flocks, foretell, time_to_part};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// The population may repeat in a part of the true period. So many multiples of its rhythm are tried.
const MULTIPLES: u64 = 8;

pub struct Gun {
    pub period: u64,
    /// At a generation from which it is known to fire for ever.
    pub pattern: Pattern,
    /// The ships that a period adds, and the stray ones that it takes from where they were.
    pub gained: Vec<Flock>,
    pub lost: Vec<Flock>,
}

impl Gun {
    /// The gun that a pattern is, given a [`Scan`] of it over `reach` generations.
    pub async fn of(meter: &Meter, pattern: &Pattern, scan: &Scan, reach: u64) -> Result<Option<Self>> {
        let Some((strides, 1..)) = scan.rhythm() else { return Ok(None) };
        let pattern = meter.advanced(pattern, reach).await?;
        for period in (1..=MULTIPLES).map(|times| times * strides * stride(&pattern)) {
            let next = meter.advanced(&pattern, period).await?;
            let Some(gained) = ships(meter, &next.cells, &pattern).await? else { continue };
            let (earlier, later) = (&pattern.cells, Pattern { cells: next.cells, ..pattern.clone() });
            let Some(lost) = ships(meter, earlier, &later).await? else { continue };
            let standing = pattern.cells.bounds().map(|bounds| (bounds, Motion { period, dx: 0, dy: 0 }));
            let boxes =
                gained.iter().chain(&lost).filter_map(|flock| Some((flock.pattern.cells.bounds()?, flock.motion)));
            let things: Vec<_> = boxes.chain(standing).collect();
            let Some(crossing) = time_to_cross(&things) else { continue };
            let parted = meter.advanced(&pattern, time_to_part(&things).max(crossing)).await?;
            let gun = Self { period, pattern: parted, gained, lost };
            if gun.holds(meter, &gun.pattern).await? {
                return Ok(Some(gun));
            }
        }
        Ok(None)
    }

    async fn holds(&self, meter: &Meter, pattern: &Pattern) -> Result<bool> {
        let kept = pattern.cells.masked(Mask::Remove, &foretell(meter, &self.lost, pattern.generation).await?);
        let expected = kept.overlaid(&foretell(meter, &self.gained, pattern.generation).await?);
        Ok(meter.advanced(pattern, self.period).await?.cells == expected)
    }

    /// The first generation of the run from `start` at which it fires steadily.
    pub async fn since(&self, meter: &Meter, start: &Pattern) -> Result<u64> {
        first_generation(meter, start.clone(), self.pattern.generation, async |pattern| {
            self.holds(meter, pattern).await
        })
        .await
    }
}

/// Generations after which every ship has passed the paths of the others, along which their streams lie. Orthogonal and
/// diagonal paths cross near where they start; for oblique ones there is no such bound.
fn time_to_cross(things: &[(Rect, Motion)]) -> Option<u64> {
    let all = things.iter().map(|thing| thing.0).reduce(Rect::union)?;
    let distance = all.width().saturating_add(all.height()).saturating_mul(3);
    things.iter().try_fold(0, |longest: u64, (_, Motion { period, dx, dy })| {
        let (x, y) = (dx.unsigned_abs(), dy.unsigned_abs());
        let periods = distance.checked_div(x.max(y)).unwrap_or(0).saturating_add(2);
        (x == 0 || y == 0 || x == y || things.len() <= 2).then(|| longest.max(periods.saturating_mul(*period)))
    })
}

/// The cells that are not in `other`, at its generation, if they are all ships.
async fn ships(meter: &Meter, cells: &Cells, other: &Pattern) -> Result<Option<Vec<Flock>>> {
    let extra = Pattern { cells: cells.masked(Mask::Remove, &other.cells), ..other.clone() };
    Ok(flocks(meter, &extra, 128).await?.filter(|flocks| flocks.iter().all(|flock| flock.motion.travels())))
}
