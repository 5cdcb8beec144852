//! The goals that are about what one object does.

use std::ops::RangeInclusive;

use super::film::{Film, differences};
use super::verdict::Verdict;
use super::words::heading;
use crate::analysis::settling::motion::Motion;
use crate::analysis::watch::{Fate, fate_after};
use crate::base::count::{cells, grouped};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};

/// An answer's fate is sought this many generations on.
pub const HORIZON: u64 = 1500;
/// A ship is watched for this many generations on its way to a target, and for at least this many in any case.
const LONGEST_FLIGHT: u64 = 300;
const SHORTEST_FLIGHT: u64 = 12;

pub fn prediction(attempt: &Pattern, marks: &Cells) -> Result<Verdict> {
    if marks.is_empty() {
        return Ok(Verdict::refused("First mark the cells that will be alive. Then check.", attempt));
    }
    let film = Film::of(attempt, 1)?;
    let mistakes = differences(marks, film.last());
    let Some(&cell) = mistakes.first() else {
        return Ok(Verdict::right("What you marked is what lives.", attempt.generation + 1));
    };
    let mistake = if marks.get(cell) { "has a mark, but will not be alive" } else { "will be alive, but has no mark" };
    let others = match mistakes.len() - 1 {
        0 => "The rest is right.".into(),
        1 => "One other cell is wrong too.".into(),
        more => format!("{more} other cells are wrong too."),
    };
    Ok(Verdict::wrong(format!("The outlined cell {mistake}. {others}"), &film, 0, Some(cell)))
}

pub fn still_life(attempt: &Pattern, sizes: RangeInclusive<u128>) -> Result<Verdict> {
    let film = Film::of(attempt, 1)?;
    let population = attempt.cells.population();
    Ok(if *film.last() != attempt.cells {
        Verdict::wrong("It does not hold still: the outlined cell changes.", &film, 0, film.telling_cell(0))
    } else if sizes.contains(&population) {
        Verdict::right(format!("Its {} hold still.", cells(population)), attempt.generation + 1)
    } else {
        let [least, most] = [sizes.start(), sizes.end()];
        Verdict::refused(format!("It holds still, but has {}. Try {least} to {most}.", cells(population)), attempt)
    })
}

pub fn oscillator(attempt: &Pattern, least_period: u64, may_settle: bool) -> Result<Verdict> {
    let fate = fate_after(attempt, HORIZON);
    match fate {
        Some(Fate::Repeats { period, since }) if period >= least_period => {
            if since == attempt.generation || may_settle {
                let text = format!("It repeats every {period} generations.");
                return Ok(Verdict::right(text, since + period).playing_on());
            }
            let ending = format!("It turns into an oscillator by generation {}", grouped(since));
            never_comes_back(attempt, &ending, since, Motion::stationary(period))
        }
        Some(Fate::Repeats { .. }) => Verdict::of_wrong_fate(attempt, fate, "That beat is too quick."),
        _ => Verdict::of_wrong_fate(attempt, fate, ""),
    }
}

/// Blames a cell in which an attempt differs from what it turns into.
fn never_comes_back(attempt: &Pattern, ending: &str, since: u64, motion: Motion) -> Result<Verdict> {
    let periods = (since - attempt.generation).div_ceil(motion.period);
    let film = Film::of(attempt, periods * motion.period)?;
    let [dx, dy] = [motion.dx, motion.dy].map(|cells| -i128::from(cells) * i128::from(periods));
    let strays = differences(&attempt.cells, &film.last().translated(dx, dy));
    let changes_at_once = |cell: &Point| film.at(1).get(*cell) != attempt.cells.get(*cell);
    let cell = strays.into_iter().find(changes_at_once).or_else(|| film.telling_cell(0));
    Ok(Verdict::wrong(format!("{ending}, but the shape that you drew never comes back."), &film, 0, cell))
}

pub fn ship(attempt: &Pattern, target: Option<Rect>) -> Result<Verdict> {
    let start = attempt.generation;
    let motion = match fate_after(attempt, HORIZON) {
        Some(Fate::Travels { motion, since }) if since == start => motion,
        Some(Fate::Travels { motion, since }) => {
            let ending = format!("It turns into a ship by generation {}", grouped(since));
            return never_comes_back(attempt, &ending, since, motion);
        }
        fate => return Verdict::of_wrong_fate(attempt, fate, ""),
    };
    let flight = format!("It flies {}", heading(motion));
    let Some(target) = target else {
        return Ok(Verdict::right(format!("{flight}."), start + SHORTEST_FLIGHT).playing_on());
    };
    let film = Film::of(attempt, LONGEST_FLIGHT)?;
    let (age, gap) = closest_approach(&film, target);
    if gap > 0 {
        let miss = if age < motion.period { "away from the target" } else { "and passes the target" };
        let age = age.max(SHORTEST_FLIGHT);
        let foremost = film.born(age).into_iter().max_by_key(|at| at.x * motion.dx + at.y * motion.dy);
        return Ok(Verdict::wrong(format!("{flight}, {miss}."), &film, age, foremost));
    }
    Ok(match age {
        0 => Verdict::refused("It starts on the target. Let it fly there from further off.", attempt),
        _ => Verdict::right(format!("{flight}, into the target."), start + age + SHORTEST_FLIGHT / 2),
    })
}

/// The first age before the last at which a film's cells are nearest to a box, and how far from it they are then.
pub fn closest_approach(film: &Film, target: Rect) -> (u64, u64) {
    let gap_to = |at: Point| {
        let nearest = target.nearest(at);
        at.x.abs_diff(nearest.x).max(at.y.abs_diff(nearest.y))
    };
    let gap_at = |age: u64| film.at(age).points().into_iter().map(gap_to).min().unwrap_or(u64::MAX);
    (0..film.last_age()).map(|age| (age, gap_at(age))).min_by_key(|&(_, gap)| gap).unwrap_or_default()
}

pub fn long_life(attempt: &Pattern, most_cells: u128, least_life: u64) -> Result<Verdict> {
    let population = attempt.cells.population();
    if population > most_cells {
        return Ok(Verdict::refused(format!("That is {}. Use at most {most_cells}.", cells(population)), attempt));
    }
    let start = attempt.generation;
    let horizon = HORIZON.max(least_life);
    let fate = fate_after(attempt, horizon);
    match fate.map(Fate::since) {
        None => Ok(Verdict::right(format!("It outlasts {} generations.", grouped(horizon)), start + horizon)),
        Some(since) if since - start >= least_life => Ok(Verdict::right(
            format!("From {}, it lasts {} generations.", cells(population), grouped(since - start)),
            since,
        )),
        Some(_) => Verdict::of_wrong_fate(attempt, fate, "That is too soon."),
    }
}

/// `model` is a board that does it, and is used only to find the cell at which a wrong one first goes its own way.
pub fn copies(attempt: &Pattern, model: &Pattern, generations: u64) -> Result<Verdict> {
    let film = Film::of(attempt, generations)?;
    let first = attempt.cells.points()[0];
    let starts_copy = |at: &Point| {
        let moved = attempt.cells.translated((at.x - first.x).into(), (at.y - first.y).into());
        film.last().includes(&moved)
    };
    let has_twice_the_cells = film.last().population() == 2 * attempt.cells.population();
    if has_twice_the_cells && film.last().points().into_iter().filter(starts_copy).count() == 2 {
        let text = format!("After {generations} generations there are two of it.");
        return Ok(Verdict::right(text, attempt.generation + generations));
    }
    let model = Film::of(model, generations)?;
    let parting = (1..=generations).find_map(|age| Some((age - 1, *differences(film.at(age), model.at(age)).first()?)));
    let text = "It does not copy itself. The outlined cell is the first to go wrong.";
    Ok(Verdict::wrong(text, &film, parting.map_or(0, |(age, _)| age), parting.map(|(_, cell)| cell)))
}
