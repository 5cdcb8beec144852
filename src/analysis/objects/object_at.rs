//! Names the object at one cell of a board that may be busy elsewhere.

use super::activity::Activity;
use super::identify::identify_source;
use super::identity::{Identity, Kind};
use super::names::naming_of;
use super::sources::Source;
use super::split::split_into_objects;
use super::unfold::{gather, on_open_plane};
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::settling::scan::{Scan, scan};
use crate::analysis::subject::subject;
use crate::analysis::surroundings::{REACH, surroundings};
use crate::analysis::walk::Walker;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};

/// The pointer may miss a live cell by this many cells along either axis.
const POINTER_TOLERANCE: i64 = 2;
/// Cells this far apart, in multiples of the rule's range, are tried as one object, in turn. Most objects hold together
/// at 2, which is as far as two cells can be from each other and still share a neighbour.
const DISTANCES_TRIED: [i64; 6] = [2, 1, 3, 5, 8, 12];
/// Each candidate is stepped for at most this many generations, so that the answer comes at once.
const LONGEST_PERIOD: u64 = 256;
/// An object must last on the board for its period, but for no fewer and no more generations than these.
const FEWEST_GENERATIONS_CHECKED: u64 = 2;
const MOST_GENERATIONS_CHECKED: u64 = 4;

/// The object nearest to a cell and its cells, if there is one that repeats and is not about to be hit.
pub async fn object_at(meter: &Meter, board: &Pattern, at: Point) -> Result<Option<(Identity, Cells)>> {
    let board = subject(&surroundings(board, at));
    let Some(target) = nearest_live_cell(&board.cells, at) else { return Ok(None) };

    let mut last_tried = Cells::default();
    for multiple in DISTANCES_TRIED {
        let distance = REACH.min(multiple * board.rule.reach());
        let cells = gather(meter, &board, target, distance).await;
        if cells == last_tried {
            continue;
        }
        last_tried = cells.clone();
        let candidate = on_open_plane(&board, cells);
        if let Some(found) = object_in(meter, candidate, target, &board).await? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn nearest_live_cell(cells: &Cells, at: Point) -> Option<Point> {
    let near = cells.cropped(Rect::of_cell(at).grown(POINTER_TOLERANCE));
    let squared_distance = |other: &Point| (other.x - at.x).pow(2) + (other.y - at.y).pow(2);
    near.points().into_iter().min_by_key(squared_distance)
}

/// The object that holds `target`, if the candidate repeats or is a gun when it runs alone, and lasts on the board.
async fn object_in(
    meter: &Meter,
    candidate: Pattern,
    target: Point,
    board: &Pattern,
) -> Result<Option<(Identity, Cells)>> {
    let scan = scan(meter, &candidate, LONGEST_PERIOD).await?;
    if let Some(motion) = scan.motion {
        let objects = split_into_objects(meter, &Periodic { pattern: candidate, motion }).await?;
        if let Some(object) = objects.into_iter().find(|object| object.pattern.cells.get(target))
            && let Some(cells) = lasting_cells(meter, &object.pattern, object.motion.period, target, board).await?
        {
            let mut activity = Activity::measure(meter, &object).await?;
            if let Some(Activity { sites, .. }) = &mut activity {
                *sites =
                    sites.as_ref().and_then(|sites| sites.moved_onto(board, &|at| place_on_grid(board, target, at)));
            }
            let identity = Identity {
                kind: Kind::of(object.motion),
                motion: object.motion,
                since: board.generation,
                naming: naming_of(meter, &object).await?,
                emits: Vec::new(),
                background: None,
                activity,
            };
            return Ok(Some((identity, cells)));
        }
    } else if let Some(gun) = gun_in(meter, &candidate, &scan).await?
        && let Some(cells) = lasting_cells(meter, &candidate, gun.motion.period, target, board).await?
    {
        let identity = identify_source(meter, &gun, &candidate).await?;
        return Ok(Some((identity, cells)));
    }
    Ok(None)
}

/// The gun that a candidate is. A puffer does not count, since many a piece of a ship is one when it runs alone.
async fn gun_in(meter: &Meter, candidate: &Pattern, scan: &Scan) -> Result<Option<Source>> {
    let firing = meter.advanced(candidate, LONGEST_PERIOD).await?;
    Ok(Source::detect(meter, &firing, scan).await?.filter(|source| !source.motion.travels()))
}

/// An object's cells on the board, if the board has them in the next generations too. A row of three in a pulsar is no
/// blinker. The object lies on the open plane, and has `target` in common with the board.
async fn lasting_cells(
    meter: &Meter,
    object: &Pattern,
    period: u64,
    target: Point,
    board: &Pattern,
) -> Result<Option<Cells>> {
    let on_grid = |at: Point| place_on_grid(board, target, at);
    for generations in 1..=period.clamp(FEWEST_GENERATIONS_CHECKED, MOST_GENERATIONS_CHECKED) {
        let later_board = meter.advanced(board, generations).await?;
        let later_object = meter.advanced(object, generations).await?;
        let is_on_board =
            |at| on_grid(at).is_some_and(|there| later_board.cells.state(there) == later_object.cells.state(at));
        if !later_object.cells.points().into_iter().all(is_on_board) {
            return Ok(None);
        }
    }
    Ok(object.cells.points().into_iter().map(on_grid).collect())
}

/// Where on the board's grid a cell of the open plane lies, if the two have `target` in common.
fn place_on_grid(board: &Pattern, target: Point, at: Point) -> Option<Point> {
    let there = Walker::new(board.rule.grid(), target).walked(at.x - target.x, at.y - target.y)?;
    Some(there.at)
}
