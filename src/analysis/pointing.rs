//! Names the object at one cell of a board that may be busy elsewhere.

use super::census::split;
use super::groups::within;
use super::gun::Gun;
use super::identify::{Identity, Kind, of_gun};
use super::motion::{Flock, scan};
use super::names::label;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};
use crate::rule::Grid;

/// How far from the cell an object may reach.
pub const SURROUNDINGS: i64 = 96;
/// How far from a live cell one may point.
const AIM: i64 = 2;
/// The widest gaps within an object that are tried, in turn. Most objects hold together within two cells.
const GAPS: [i64; 6] = [2, 1, 3, 5, 8, 12];
const LONGEST_PERIOD: u64 = 256;

/// The object nearest to a cell and its cells, if there is one that repeats and is not about to be hit.
pub async fn object_at(meter: &Meter, board: &Pattern, at: Point) -> Result<Option<(Identity, Cells)>> {
    let cell = Rect::spanning(at, at);
    let board = Pattern { cells: board.cells.cropped(cell.grown(SURROUNDINGS)), ..board.clone() };
    let distance = |other: &Point| (other.x - at.x).pow(2) + (other.y - at.y).pow(2);
    let Some(target) = board.cells.cropped(cell.grown(AIM)).points().into_iter().min_by_key(distance) else {
        return Ok(None);
    };
    let (points, open) = (board.cells.points(), board.rule.with_grid(Grid::default()));
    let mut tried = Cells::default();
    for gap in GAPS {
        meter.spend(30 * points.len() as i64 * gap * gap).await;
        let cells: Cells =
            within(&points, gap).into_iter().find(|group| group.contains(&target)).into_iter().flatten().collect();
        if std::mem::replace(&mut tried, cells.clone()) == cells {
            continue;
        }
        let candidate = Pattern { cells, rule: open.clone(), ..board.clone() };
        let scan = scan(meter, &candidate, LONGEST_PERIOD).await?;
        if let Some(motion) = scan.motion {
            let objects = split(meter, &Flock { pattern: candidate, motion }).await?;
            let Some(object) = objects.into_iter().find(|object| object.pattern.cells.get(target)) else { continue };
            if lasts(meter, &object.pattern, object.motion.period, &board).await? {
                let (label, motion) = (label(meter, &object).await?, object.motion);
                let identity =
                    Identity { kind: Kind::of(motion), motion, since: board.generation, label, emits: Vec::new() };
                return Ok(Some((identity, object.pattern.cells)));
            }
        } else if let Some(gun) = Gun::of(meter, &candidate, &scan, LONGEST_PERIOD).await?
            && lasts(meter, &candidate, gun.period, &board).await?
        {
            let identity = of_gun(meter, &gun, &candidate).await?;
            return Ok(Some((identity, candidate.cells)));
        }
    }
    Ok(None)
}

/// Whether the board, too, has the object's cells in the next generations. A row of three in a pulsar is no blinker.
async fn lasts(meter: &Meter, object: &Pattern, period: u64, board: &Pattern) -> Result<bool> {
    for generations in 1..=period.clamp(2, 4) {
        let later = meter.advanced(board, generations).await?;
        if !meter.advanced(object, generations).await?.cells.masked(Mask::Remove, &later.cells).is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
