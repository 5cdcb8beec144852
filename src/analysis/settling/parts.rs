//! Splits a pattern into parts by velocity: one for the ships of each velocity, and one for everything else.

use super::islands::{gap_in_blocks, islands};
use super::motion::Motion;
use super::periodic::Periodic;
use crate::base::error::Result;
use crate::base::period::common_period;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// A pattern of more blocks than this is not taken apart, because each block is handled singly.
const MOST_BLOCKS: u64 = 1 << 18;
/// An island of more cells than this is not tried as a ship: it is most likely the ash that stays behind.
const LARGEST_SHIP: u128 = 5000;
/// Each island is stepped for at most this many generations to see whether it is a ship.
const LONGEST_SHIP_PERIOD: u64 = 512;
/// The work of sorting one block into its island.
const WORK_PER_BLOCK: i64 = 1000;

/// All the ships of one velocity.
struct Fleet {
    cells: Cells,
    /// The motion of the first ship, which gives the velocity.
    motion: Motion,
    /// The generations after which every ship is back in its phase.
    period: u64,
}

/// The parts of a pattern, each as it would run alone, if every one repeats. The ships come first. What is left
/// without them must repeat within `lookahead` generations.
pub async fn split_by_velocity(meter: &Meter, pattern: &Pattern, lookahead: u64) -> Result<Option<Vec<Periodic>>> {
    if !pay_for_islands(meter, pattern).await {
        return Ok(None);
    }
    let (fleets, rest) = take_out_ships(meter, pattern, lookahead.min(LONGEST_SHIP_PERIOD)).await?;
    let mut candidates: Vec<_> = fleets.into_iter().map(|fleet| (fleet.cells, fleet.period)).collect();
    if !rest.is_empty() {
        candidates.push((rest, lookahead));
    }

    let mut parts: Vec<Periodic> = Vec::new();
    for (cells, longest_period) in candidates {
        let Some(part) = Periodic::detect(meter, pattern.with_cells(cells), longest_period).await? else {
            return Ok(None);
        };
        // Two parts of one velocity would never be seen to separate.
        if parts.iter().any(|other| other.motion.has_velocity_of(part.motion)) {
            return Ok(None);
        }
        parts.push(part);
    }
    Ok(Some(parts))
}

/// The cells of a pattern without the islands that are ships of at most this period. A huge pattern is left whole.
pub async fn without_ships(meter: &Meter, pattern: &Pattern, longest_period: u64) -> Result<Cells> {
    if !pay_for_islands(meter, pattern).await {
        return Ok(pattern.cells.clone());
    }
    let (_, rest) = take_out_ships(meter, pattern, longest_period).await?;
    Ok(rest)
}

/// Spends the work of splitting a pattern into islands, if it is small enough to be split.
async fn pay_for_islands(meter: &Meter, pattern: &Pattern) -> bool {
    // Under a wide range, a block costs as much as all those that it reaches.
    let reached = gap_in_blocks(pattern.rule.reach()).unsigned_abs().pow(2);
    let blocks = pattern.cells.block_count().saturating_mul(reached);
    if blocks > MOST_BLOCKS {
        return false;
    }
    meter.spend(WORK_PER_BLOCK * blocks as i64).await;
    true
}

/// The islands that are ships, gathered by velocity, and the cells that are left without them.
async fn take_out_ships(meter: &Meter, pattern: &Pattern, longest_period: u64) -> Result<(Vec<Fleet>, Cells)> {
    let mut fleets: Vec<Fleet> = Vec::new();
    let mut rest = pattern.cells.clone();
    for island in islands(&pattern.cells, pattern.rule.reach()) {
        if island.population() > LARGEST_SHIP {
            continue;
        }
        let periodic = Periodic::detect(meter, pattern.with_cells(island), longest_period).await?;
        let Some(ship) = periodic.filter(|periodic| periodic.motion.travels()) else { continue };
        rest = rest.masked(Mask::Remove, &ship.pattern.cells);
        match fleets.iter_mut().find(|fleet| fleet.motion.has_velocity_of(ship.motion)) {
            Some(fleet) => {
                fleet.cells = fleet.cells.overlaid(&ship.pattern.cells);
                fleet.period = common_period(fleet.period, ship.motion.period).unwrap_or(u64::MAX);
            }
            None => fleets.push(Fleet { cells: ship.pattern.cells, motion: ship.motion, period: ship.motion.period }),
        }
    }
    Ok((fleets, rest))
}
