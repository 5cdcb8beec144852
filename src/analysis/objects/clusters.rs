//! Splits a part of a pattern into clusters that never come near each other.
//!
//! This is far cheaper than splitting into objects, and in ash most clusters are single objects of a few shapes.

use super::phases::for_each_phase;
use super::split::too_many_cells;
use crate::analysis::settling::groups::group_by_overlap;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::task::Meter;
use crate::pattern::Cells;

/// A part may cover at most this many cells in all its phases together. They are held singly, so this bounds memory.
const LARGEST_ENVELOPE: u128 = 500_000;
/// The envelope's cells times those of a neighbourhood may be at most this, since sorting them cannot be interrupted.
const MOST_LOOKS: i64 = 1 << 25;
/// The work of looking at one neighbour of a cell of the envelope.
const WORK_PER_LOOK: i64 = 67;

pub struct Cluster {
    /// Its live cells, sorted so that equal shapes give equal lists. There is at least one.
    pub cells: Vec<Point>,
    /// Whether it runs as it would anywhere on the open plane. It does not near a grid's edge, or on triangular cells.
    pub runs_anywhere: bool,
}

pub async fn clusters(meter: &Meter, part: &Periodic) -> Result<Vec<Cluster>> {
    let envelope = envelope(meter, part).await?;
    let grid = part.pattern.rule.grid();
    let range = part.pattern.rule.reach();
    let looks = envelope.population() as i64 * (2 * range + 1).pow(2);
    if looks > MOST_LOOKS {
        return Err(too_many_cells());
    }
    meter.spend(WORK_PER_LOOK * looks).await;

    let footprint = |at: Point| {
        // A ship also covers the place that it will be in a period later.
        let next_place = at.offset(part.motion.dx, part.motion.dy);
        grid.square_round(at, range).flatten().chain([next_place]).collect()
    };
    // A cell affects its neighbours, which in turn depend on theirs.
    let is_clear_of_edges =
        |at: &Point| grid.rect().is_none_or(|rect| rect.encloses(Rect::spanning(*at, *at).grown(2 * range)));

    let mut clusters = Vec::new();
    for places in group_by_overlap(&envelope.points(), &footprint) {
        let mut cells: Vec<Point> = places.iter().copied().filter(|&at| part.pattern.cells.get(at)).collect();
        cells.sort_unstable();
        if !cells.is_empty() {
            let runs_anywhere = !part.pattern.rule.has_two_kinds_of_cell() && places.iter().all(is_clear_of_edges);
            clusters.push(Cluster { cells, runs_anywhere });
        }
    }
    Ok(clusters)
}

/// Every cell that is live at some time in one period.
async fn envelope(meter: &Meter, part: &Periodic) -> Result<Cells> {
    if part.pattern.cells.population() > LARGEST_ENVELOPE {
        return Err(too_many_cells());
    }
    let mut envelope = Cells::default();
    for_each_phase(meter, &part.pattern, part.motion.period, &mut |phase| envelope = envelope.overlaid(&phase)).await?;
    if envelope.population() > LARGEST_ENVELOPE {
        return Err(too_many_cells());
    }
    Ok(envelope)
}
