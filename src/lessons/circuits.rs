//! The goals in which gliders meet something: a crash, an eater, and the output of a gate.

use std::ops::RangeInclusive;

use super::film::{Film, advanced};
use super::objects::{HORIZON, closest_approach};
use super::puzzle::{output_of, point_of};
use super::verdict::Verdict;
use crate::analysis::watch::{Fate, fate_after};
use crate::base::count::cells;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Mask, Pattern};

/// A glider has this many generations to reach what it is aimed at.
const LONGEST_APPROACH: u64 = 400;
/// A miss is shown for at least this many generations.
const SHORTEST_APPROACH: u64 = 12;
/// The guns of the lessons fire with this period.
const GUN_PERIOD: u64 = 30;
/// A glider has got away once it is this many cells past the gun and the eater.
const GETAWAY: i64 = 6;
/// An eater's fixed cells are within this many of the last cell of a glider that it eats.
const EATER_REACH: i64 = 3;
/// A glider's cells keep within this many columns of the middle of its lane.
const LANE_REACH: u64 = 2;

/// What the attempt has besides what was given, unless some of that is gone.
fn piece_of(attempt: &Pattern, given: &Pattern) -> Result<Option<Cells>> {
    let given = advanced(given, attempt.generation)?.cells;
    Ok(attempt.cells.includes(&given).then(|| attempt.cells.masked(Mask::Remove, &given)))
}

fn refusal_of_change(attempt: &Pattern) -> Verdict {
    Verdict::refused("Some of what was given has been changed. Press Start again.", attempt)
}

/// What is given must hold still.
pub fn crash(attempt: &Pattern, given: &Pattern, leftovers: RangeInclusive<u128>) -> Result<Verdict> {
    let Some((piece, target)) = piece_of(attempt, given)?.zip(given.cells.bounds()) else {
        return Ok(refusal_of_change(attempt));
    };
    let ship = attempt.with_cells(piece);
    let is_ship = matches!(fate_after(&ship, 0), Some(Fate::Travels { .. }));
    let alone = Film::of(&ship, LONGEST_APPROACH)?;
    let together = Film::of(attempt, LONGEST_APPROACH)?;
    let contact = (0..=LONGEST_APPROACH).find(|&age| *together.at(age) != alone.at(age).overlaid(&given.cells));
    if !is_ship || contact == Some(1) {
        return Ok(Verdict::refused("Start with a whole glider, a few cells away, and let it fly in.", attempt));
    }
    if contact.is_none() {
        let age = closest_approach(&alone, target).0.max(SHORTEST_APPROACH);
        let nearest = alone.at(age).bounds().map(|bounds| target.nearest(bounds.top_left()));
        let untouched = nearest.filter(|&cell| given.cells.get(cell));
        return Ok(Verdict::wrong(
            "The glider misses, so nothing disturbs the outlined cell.",
            &together,
            age,
            untouched,
        ));
    }
    let fate = fate_after(attempt, HORIZON);
    let Some(since) = fate.map(Fate::since) else { return Verdict::of_wrong_fate(attempt, fate, "") };
    let left = advanced(attempt, since - attempt.generation)?.cells.population();
    let outcome =
        if left == 0 { "A hit, and nothing is left.".into() } else { format!("A hit, which leaves {}.", cells(left)) };
    if leftovers.contains(&left) {
        return Ok(Verdict::right(outcome, since));
    }
    let verdict = Verdict::of_wrong_fate(attempt, fate, "")?;
    Ok(Verdict { text: outcome, ..verdict })
}

/// What is given is a gun.
pub fn eater(attempt: &Pattern, given: &Pattern) -> Result<Verdict> {
    let Some((piece, gun)) = piece_of(attempt, given)?.zip(given.cells.bounds()) else {
        return Ok(refusal_of_change(attempt));
    };
    if let Some(Fate::Repeats { period, since }) = fate_after(attempt, HORIZON) {
        // A gun that fires no more is no longer what the gun alone would be.
        let with_eater = advanced(attempt, since - attempt.generation)?.cells.cropped(gun);
        if period.is_multiple_of(GUN_PERIOD) && with_eater.includes(&advanced(given, since)?.cells.cropped(gun)) {
            return Ok(Verdict::right("Every glider is eaten.", since + 2 * GUN_PERIOD).playing_on());
        }
    }
    let film = Film::of(attempt, LONGEST_APPROACH)?;
    let last_whole = (0..=film.last_age()).rfind(|&age| film.at(age).includes(&piece)).unwrap_or(0);
    if last_whole < film.last_age() - GUN_PERIOD {
        let broken = film.dying(last_whole).into_iter().find(|&cell| piece.get(cell));
        return Ok(Verdict::wrong(
            "The eater is struck in the wrong place, and breaks at the outlined cell.",
            &film,
            last_whole,
            broken,
        ));
    }
    let reach = piece.bounds().map_or(gun, |bounds| bounds.union(gun)).grown(GETAWAY);
    let escape_at = |age: u64| Some((age, film.born(age).into_iter().find(|&cell| !reach.contains(cell))?));
    Ok(match (0..film.last_age()).find_map(escape_at) {
        Some((age, cell)) => Verdict::wrong("A glider misses the eater, and gets away.", &film, age, Some(cell)),
        None => Verdict::refused("The eater is too far off. Bring it nearer to the gun, on the dotted line.", attempt),
    })
}

pub fn output(attempt: &Pattern, lane: [[i32; 2]; 2], should_flow: bool, age: u64) -> Result<Verdict> {
    let film = Film::of(&advanced(attempt, age)?, GUN_PERIOD)?;
    let ages = || 0..GUN_PERIOD;
    let is_output = |cell: &Point| output_of(lane).contains(*cell);
    let arrival = ages().find_map(|age| Some((age, film.born(age).into_iter().find(is_output)?)));
    Ok(match (arrival, should_flow) {
        (Some(_), true) => Verdict::right("Gliders reach Out.", film.start.generation).playing_on(),
        (None, false) => Verdict::right("No glider reaches Out.", film.start.generation).playing_on(),
        (Some((age, cell)), false) => {
            Verdict::wrong("Gliders still reach Out, at the outlined cell.", &film, age, Some(cell))
        }
        (None, true) => {
            let furthest = end_of_stream(&film, lane);
            // An eater is there at every moment, and a crash leaves nothing between two gliders.
            let is_fixed = |at: Point| ages().all(|age| film.at(age).get(at));
            let is_eaten = furthest.is_some_and(|(_, cell)| {
                Cells::filled(Rect::of_cell(cell).grown(EATER_REACH)).points().into_iter().any(is_fixed)
            });
            let text = if is_eaten {
                "The gliders for Out are eaten at the outlined cell: that gun is off."
            } else {
                "The gliders for Out crash into another stream at the outlined cell."
            };
            Verdict::wrong(text, &film, furthest.map_or(0, |(age, _)| age), furthest.map(|(_, cell)| cell))
        }
    })
}

/// The age and the cell of the last death along a lane before it falls empty. Another stream may cross it further on.
fn end_of_stream(film: &Film, lane: [[i32; 2]; 2]) -> Option<(u64, Point)> {
    let [from, to] = lane.map(point_of);
    let across = (to.x - from.x).signum();
    let is_on_lane = |cell: &Point| cell.x.abs_diff(from.x + across * (cell.y - from.y)) <= LANE_REACH;
    let deaths_at = |age: u64| film.dying(age).into_iter().filter(is_on_lane).map(move |cell| (age, cell));
    let deaths: Vec<_> = (0..film.last_age()).flat_map(deaths_at).collect();
    (from.y..=to.y).map_while(|row| deaths.iter().copied().find(|(_, cell)| cell.y == row)).last()
}
