//! Splits ash into objects, and counts each kind.
//!
//! Cells belong to one object if they need each other: if one is a parent of the other, or if some cell near both would
//! be born without one of them. So the objects, run apart, give the same cells as run together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::{Groups, around, sharing};
use super::identify::settle;
use super::motion::{Flock, Motion};
use super::names::{Label, label};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Edges, Grid, Transition};

/// Cells are handled one by one here, so these bound the memory: all that a flock ever covers, and all the phases of a piece.
const MOST_PLACES: u128 = 500_000;
const MOST_CELLS_IN_PHASES: u128 = 2_000_000;

fn too_many() -> Error {
    Error::Limit("there are too many cells to count their objects".into())
}

/// All the objects of one kind.
#[derive(Clone, Debug)]
pub struct Tally {
    pub label: Label,
    pub motion: Motion,
    /// One of them, whole even if it lies across a torus's edge.
    pub sample: Cells,
    /// The cells of each.
    pub objects: Vec<Vec<Point>>,
}

#[derive(Clone, Debug)]
pub struct Census {
    /// The first generation at which the pattern is only these objects.
    pub settled: u64,
    /// The generation at which they are where `tallies` says.
    pub generation: u64,
    /// The most common first.
    pub tallies: Vec<Tally>,
}

/// Runs a pattern until it has settled, and counts what is left. There is no census of a gun, which never does.
/// The objects are placed as they are when it settles, or at generation `earliest` if that is later.
pub async fn census(meter: &Meter, start: &Pattern, earliest: u64) -> Result<Option<Census>> {
    let Ok(settled) = settle(meter, start).await? else { return Ok(None) };
    let since = settled.since(meter, start).await?;
    let generation = since.max(earliest);
    let mut flocks = Vec::new();
    for flock in &settled.flocks {
        let pattern = Pattern { cells: flock.at(meter, generation).await?.in_range()?, generation, ..start.clone() };
        flocks.push(Flock { pattern, motion: flock.motion });
    }
    Ok(Some(Census { settled: since, generation, tallies: count(meter, &flocks).await? }))
}

/// The tallies of the objects in some flocks, the most common first.
pub async fn count(meter: &Meter, flocks: &[Flock]) -> Result<Vec<Tally>> {
    let mut tallies = Vec::<Tally>::new();
    let mut by_code = FxHashMap::<String, usize>::default();
    // Ash repeats a few shapes thousands of times. This has the tally and the cells of each object in a shape.
    let mut by_shape = FxHashMap::<Vec<Point>, Vec<(usize, Vec<Point>)>>::default();
    for flock in flocks {
        for (points, is_inland) in pieces(meter, flock).await? {
            let anchor = if is_inland { points[0] } else { Point::default() };
            let shape: Vec<Point> = points.iter().map(|at| at.offset(-anchor.x, -anchor.y)).collect();
            meter.spend(500 + 100 * shape.len() as i64).await;
            // A piece at an edge behaves as it does only there.
            let known = by_shape.get(&shape).filter(|_| is_inland).cloned();
            let mut objects = known.clone().unwrap_or_default();
            if known.is_none() {
                let rule =
                    if is_inland { flock.pattern.rule.with_grid(Grid::default()) } else { flock.pattern.rule.clone() };
                let piece = Pattern { cells: shape.iter().copied().collect(), rule, ..flock.pattern.clone() };
                for object in split(meter, &alone(meter, piece, flock.motion).await?).await? {
                    let cells = object.pattern.cells.points();
                    let object = unwrapped(meter, object).await?;
                    let label = label(meter, &object).await?;
                    let index = label
                        .apgcode
                        .clone()
                        .map_or(tallies.len(), |code| *by_code.entry(code).or_insert(tallies.len()));
                    if index == tallies.len() {
                        tallies.push(Tally {
                            label,
                            motion: object.motion,
                            sample: object.pattern.cells,
                            objects: Vec::new(),
                        });
                    }
                    objects.push((index, cells));
                }
                if is_inland {
                    by_shape.insert(shape, objects.clone());
                }
            }
            for (tally, cells) in objects {
                tallies[tally].objects.push(cells.iter().map(|at| at.offset(anchor.x, anchor.y)).collect());
            }
        }
    }
    let rank = |(index, tally): (usize, Tally)| {
        ((usize::MAX - tally.objects.len(), tally.label.apgcode.clone(), index), tally)
    };
    Ok(tallies.into_iter().enumerate().map(rank).collect::<BTreeMap<_, _>>().into_values().collect())
}

/// A part of a flock that needs none of the rest, with its own period.
async fn alone(meter: &Meter, part: Pattern, whole: Motion) -> Result<Flock> {
    let flock = Flock::of(meter, part.clone(), whole.period).await?;
    Ok(flock.unwrap_or(Flock { pattern: part, motion: whole }))
}

/// The cells of each part of a flock that never comes near another, and whether it stays clear of the grid's edges.
async fn pieces(meter: &Meter, flock: &Flock) -> Result<Vec<(Vec<Point>, bool)>> {
    let (cells, grid) = (&flock.pattern.cells, flock.pattern.rule.grid());
    if cells.population() > MOST_PLACES {
        return Err(too_many());
    }
    let mut envelope = Cells::default();
    flock.for_each_phase(meter, &mut |phase| envelope = envelope.overlaid(&phase)).await?;
    if envelope.population() > MOST_PLACES {
        return Err(too_many());
    }
    // A ship also claims the places that it will next be in.
    let Motion { dx, dy, .. } = flock.motion;
    meter.spend(600 * envelope.population() as i64).await;
    let claims = |at: Point| around(at, grid).flatten().chain([at.offset(dx, dy)]).collect();
    let piece = |places: Vec<Point>| {
        let is_inland =
            grid.rect().is_none_or(|rect| places.iter().all(|&at| rect.encloses(Rect::spanning(at, at).grown(2))));
        let points: BTreeSet<Point> = places.into_iter().filter(|&at| cells.get(at)).collect();
        (points.into_iter().collect::<Vec<_>>(), is_inland)
    };
    Ok(sharing(&envelope.points(), &claims).into_iter().map(piece).filter(|(points, _)| !points.is_empty()).collect())
}

/// The objects of a flock.
pub async fn split(meter: &Meter, flock: &Flock) -> Result<Vec<Flock>> {
    let grid = flock.pattern.rule.grid();
    let Transition::TwoState(table) = flock.pattern.rule.transition();
    let tables = table.steps();
    if flock.pattern.cells.population() * u128::from(flock.motion.period) > MOST_CELLS_IN_PHASES {
        return Err(too_many());
    }
    // Objects may use one cell at different times, so each live cell of each phase has a key of its own.
    let mut phases = Vec::<FxHashMap<Point, Point>>::new();
    let mut add_phase = |cells: Cells| {
        let phase = phases.len() as i64;
        phases.push(cells.points().into_iter().zip(0..).map(|(at, i)| (at, Point::new(i, phase))).collect());
    };
    flock.for_each_phase(meter, &mut add_phase).await?;
    let (mut groups, start) = (Groups::default(), flock.pattern.cells.points());
    for at in &start {
        let again = phases[phases.len() - 1].get(&at.offset(flock.motion.dx, flock.motion.dy));
        groups.join(phases[0][at], again.copied().unwrap_or(phases[0][at]));
    }
    // Joining two groups can make them give a birth together that a third prevents, so this goes on until nothing joins.
    let mut joined = true;
    while std::mem::take(&mut joined) {
        for (pair, generation) in phases.windows(2).zip(flock.pattern.generation % 2..) {
            meter.spend(3000 * pair[0].len() as i64).await;
            let near: FxHashSet<Point> = pair[0].keys().flat_map(|&at| around(at, grid)).flatten().collect();
            for cell in near {
                let owners: Vec<Option<Point>> =
                    around(cell, grid).map(|at| Some(groups.find(*pair[0].get(&at?)?))).collect();
                let gives_life = |owner: &&Point| {
                    let own = owners.iter().fold(0, |bits, each| bits << 1 | u16::from(*each == Some(**owner)));
                    tables[generation as usize % 2].next(own)
                };
                if let Some(&first) = pair[1].get(&cell).or_else(|| owners.iter().flatten().find(gives_life)) {
                    owners.iter().flatten().for_each(|&owner| joined |= groups.join(first, owner));
                }
            }
        }
    }
    let keys: Vec<Point> = start.iter().map(|at| phases[0][at]).collect();
    let mut objects = Vec::new();
    for keys in groups.sort(&keys) {
        let points = keys.into_iter().map(|key| start[key.x as usize]);
        objects.push(alone(meter, Pattern { cells: points.collect(), ..flock.pattern.clone() }, flock.motion).await?);
    }
    Ok(objects)
}

/// An object of a bounded grid as it is on the open plane, if it repeats there too: a glider that rounds a torus is
/// still a glider.
async fn unwrapped(meter: &Meter, object: Flock) -> Result<Flock> {
    let (grid, points) = (object.pattern.rule.grid(), object.pattern.cells.points());
    let Some(first) = points.first().copied().filter(|_| grid.rect().is_some()) else { return Ok(object) };
    let nearest = |offset: i64, side: u32| match i64::from(side) {
        side if side > 0 && grid.edges == Edges::TORUS => (offset + side / 2).rem_euclid(side) - side / 2,
        _ => offset,
    };
    let cells = points
        .iter()
        .map(|at| Point::new(nearest(at.x - first.x, grid.width), nearest(at.y - first.y, grid.height)))
        .collect();
    let open = Pattern { cells, rule: object.pattern.rule.with_grid(Grid::default()), ..object.pattern.clone() };
    Ok(Flock::of(meter, open, object.motion.period.min(512)).await?.unwrap_or(object))
}
