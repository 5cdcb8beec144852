//! Recognises a pattern that has settled: into one flock, or into several that will never meet again.

use super::groups::islands;
use super::motion::{Flock, Motion, Scan, lcm};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// A pattern of more blocks is not taken apart.
const MOST_BLOCKS: u64 = 1 << 18;
/// An island with more cells, or a longer period, is not tried as a ship.
const LARGEST_SHIP: u128 = 5000;
const LONGEST_SHIP_PERIOD: u64 = 512;

/// Flocks of different velocities that, from generation `sure` on, are the whole pattern for ever.
pub struct Settled {
    pub flocks: Vec<Flock>,
    pub sure: u64,
}

impl Settled {
    /// What a pattern has settled into, given a [`Scan`] of it over `reach` generations.
    pub async fn of(meter: &Meter, pattern: &Pattern, scan: &Scan, reach: u64) -> Result<Option<Self>> {
        if let Some(motion) = scan.motion {
            return Ok(Some(Self {
                flocks: vec![Flock { pattern: pattern.clone(), motion }],
                sure: pattern.generation,
            }));
        }
        if pattern.rule.grid().finite_rect().is_some() || !matches!(scan.rhythm(), Some((_, 0))) {
            return Ok(None);
        }
        // By then ships that have only just left are further out.
        let later = meter.advanced(pattern, reach).await?;
        let Some(flocks) = flocks(meter, &later, reach).await? else { return Ok(None) };
        let boxes: Vec<_> =
            flocks.iter().filter_map(|flock| Some((flock.pattern.cells.bounds()?, flock.motion))).collect();
        let parted = meter.advanced(&later, time_to_part(&boxes)).await?;
        let settled = Self { flocks, sure: parted.generation };
        Ok((foretell(meter, &settled.flocks, settled.sure).await? == parted.cells).then_some(settled))
    }

    /// The first generation from which the run from `start` is nothing but these flocks.
    pub async fn since(&self, meter: &Meter, start: &Pattern) -> Result<u64> {
        let holds =
            async |pattern: &Pattern| Ok(foretell(meter, &self.flocks, pattern.generation).await? == pattern.cells);
        first_generation(meter, start.clone(), self.sure, holds).await
    }

    /// The motion of the whole, unless it is ash that flies apart.
    pub fn motion(&self) -> Option<Motion> {
        (self.flocks.len() == 1).then(|| self.flocks[0].motion)
    }

    pub fn is_empty(&self) -> bool {
        self.flocks.iter().all(|flock| flock.pattern.cells.is_empty())
    }
}

/// Sorts a pattern's islands into flocks, each as it would run alone, if all of them repeat.
pub async fn flocks(meter: &Meter, pattern: &Pattern, reach: u64) -> Result<Option<Vec<Flock>>> {
    let blocks = pattern.cells.block_count();
    if blocks > MOST_BLOCKS {
        return Ok(None);
    }
    meter.spend(1000 * blocks as i64).await;
    let part = |cells: Cells| Pattern { cells, ..pattern.clone() };
    let (mut rest, mut fleets) = (pattern.cells.clone(), Vec::<(Cells, Motion)>::new());
    for island in islands(&pattern.cells).into_iter().filter(|island| island.population() <= LARGEST_SHIP) {
        let ship = Flock::of(meter, part(island), reach.min(LONGEST_SHIP_PERIOD)).await?;
        let Some(Flock { pattern: ship, motion }) = ship.filter(|ship| ship.motion.travels()) else { continue };
        rest = rest.masked(Mask::Remove, &ship.cells);
        match fleets.iter_mut().find(|fleet| fleet.1.lead_of(motion) == [0, 0]) {
            Some((cells, shared)) => {
                *cells = cells.overlaid(&ship.cells);
                // Only the period and the velocity are used below.
                let times = lcm(shared.period, motion.period) / shared.period;
                *shared = Motion {
                    period: shared.period * times,
                    dx: shared.dx * times as i64,
                    dy: shared.dy * times as i64,
                };
            }
            None => fleets.push((ship.cells, motion)),
        }
    }
    let mut flocks = Vec::<Flock>::new();
    let parts = fleets.into_iter().map(|(cells, motion)| (cells, motion.period)).chain([(rest, reach)]);
    for (cells, reach) in parts.filter(|(cells, _)| !cells.is_empty()) {
        match Flock::of(meter, part(cells), reach).await? {
            // Two flocks of one velocity would never be seen to part.
            Some(flock) if flocks.iter().all(|other| other.motion.lead_of(flock.motion) != [0, 0]) => {
                flocks.push(flock)
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(flocks))
}

/// Generations after which things in these boxes, with different velocities, are out of each other's reach for ever.
pub fn time_to_part(things: &[(Rect, Motion)]) -> u64 {
    let pair = |&(a, motion): &(Rect, Motion), &(b, other): &(Rect, Motion)| {
        // Within a period, cells stray no further than that from a box that moves evenly.
        let margin = i128::from(2 * (motion.period + other.period) + 3);
        let spans =
            [[a.left, a.right, b.left, b.right], [a.top, a.bottom, b.top, b.bottom]].map(|span| span.map(i128::from));
        let time = |(lead, [a_first, a_last, b_first, b_last]): (i128, [i128; 4])| {
            let overlap = margin + if lead > 0 { a_last - b_first } else { b_last - a_first };
            overlap.max(0).saturating_mul(i128::from(motion.period) * i128::from(other.period)).checked_div(lead.abs())
        };
        motion.lead_of(other).into_iter().zip(spans).filter_map(time).min().unwrap_or(0)
    };
    let longest = things.iter().flat_map(|a| things.iter().map(move |b| pair(a, b))).max().unwrap_or(0);
    u64::try_from(longest + 1).unwrap_or(u64::MAX)
}

/// All the flocks at a generation, as if none disturbed another.
pub async fn foretell(meter: &Meter, flocks: &[Flock], generation: u64) -> Result<Cells> {
    let mut cells = Cells::default();
    for flock in flocks {
        cells = cells.overlaid(&flock.at(meter, generation).await?);
    }
    Ok(cells)
}

/// The first generation from `early` on at which something holds that goes on holding, given that it does at `late`.
pub async fn first_generation(
    meter: &Meter,
    mut early: Pattern,
    mut late: u64,
    holds: impl AsyncFn(&Pattern) -> Result<bool>,
) -> Result<u64> {
    if holds(&early).await? {
        return Ok(early.generation);
    }
    while late - early.generation > 1 {
        let middle = meter.advanced(&early, (late - early.generation) / 2).await?;
        if holds(&middle).await? { late = middle.generation } else { early = middle }
    }
    Ok(late)
}
