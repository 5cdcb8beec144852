//! Splits periodic cells into objects.
//!
//! Cells belong to one object if they need each other: if one is a parent of the other, or if some cell near both would
//! be born without one of them. So the objects, run apart, give the same cells as run together.
//!
//! Under Larger than Life, where nearly all the cells within range have a say, nothing is split.

use rustc_hash::{FxHashMap, FxHashSet};

use super::phases::for_each_phase;
use crate::analysis::settling::groups::Groups;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Around, Grid, Rule, Table, Transition, bit_of};

/// The population times the period may be at most this. Each cell of each phase is held singly, so it bounds memory.
const MOST_CELLS_IN_PHASES: u128 = 2_000_000;
/// The work of looking at the neighbourhoods round one live cell of one phase.
const WORK_PER_CELL: i64 = 3000;
/// The work of judging a rivalry: a cell that is dead next, and has neighbours in several groups.
const WORK_PER_RIVALRY: i64 = 300;
/// The range of the rules whose objects are split.
const RANGE: i64 = 1;

/// One live cell of one phase. Objects may use the same place at different times, so a place would not tell them apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellId {
    phase: usize,
    /// Its position in the list of that phase's points.
    index: usize,
    state: u8,
}

/// The live cells of one phase, by their places.
type Phase = FxHashMap<Point, CellId>;

/// The live cells of a neighbourhood, in reading order.
type Neighbours = Vec<Option<CellId>>;

pub fn too_many_cells() -> Error {
    Error::Limit("there are too many cells to count their objects".into())
}

/// The objects that some periodic cells consist of, each with its own period.
pub async fn split_into_objects(meter: &Meter, whole: &Periodic) -> Result<Vec<Periodic>> {
    if whole.pattern.rule.is_larger_than_life() {
        return Ok(vec![whole.clone()]);
    }
    if whole.pattern.cells.population() * u128::from(whole.motion.period) > MOST_CELLS_IN_PHASES {
        return Err(too_many_cells());
    }
    let phases = list_phases(meter, whole).await?;
    let points = whole.pattern.cells.points();

    // A cell at the end of the period is the same cell as at its start.
    let mut groups = Groups::new();
    let first_phase = &phases[0];
    let last_phase = &phases[phases.len() - 1];
    for at in &points {
        if let Some(&again) = last_phase.get(&at.offset(whole.motion.dx, whole.motion.dy)) {
            groups.join(first_phase[at], again);
        }
    }
    join_dependent_cells(meter, &mut groups, &phases, &whole.pattern).await;

    let ids: Vec<CellId> = points.iter().map(|at| first_phase[at]).collect();
    let mut objects = Vec::new();
    for group in groups.partition(&ids) {
        let cells = whole.pattern.cells.picked(group.into_iter().map(|id| points[id.index]));
        objects.push(with_own_period(meter, whole.pattern.with_cells(cells), whole.motion).await?);
    }
    Ok(objects)
}

/// Some cells that need none of the rest of a periodic whole. Their period may be shorter than that of the whole.
pub async fn with_own_period(meter: &Meter, pattern: Pattern, motion_of_whole: Motion) -> Result<Periodic> {
    let detected = Periodic::detect(meter, pattern.clone(), motion_of_whole.period).await?;
    Ok(detected.unwrap_or(Periodic { pattern, motion: motion_of_whole }))
}

/// Each generation of one period, and then the one that ends it.
async fn list_phases(meter: &Meter, whole: &Periodic) -> Result<Vec<Phase>> {
    let mut phases: Vec<Phase> = Vec::new();
    let mut add_phase = |cells: Cells| {
        let phase = phases.len();
        let with_id = |(index, at)| (at, CellId { phase, index, state: cells.state(at) });
        phases.push(cells.points().into_iter().enumerate().map(with_id).collect());
    };
    for_each_phase(meter, &whole.pattern, whole.motion.period, &mut add_phase).await?;
    Ok(phases)
}

/// Joins groups until each would run alone as it does among the others. `start` is the pattern of the first phase.
async fn join_dependent_cells(meter: &Meter, groups: &mut Groups<CellId>, phases: &[Phase], start: &Pattern) {
    let transitions_by_parity = [0, 1].map(|generation| start.rule.transition().at(generation));
    let is_neighbour = neighbours_of(&start.rule);
    let first_parity = (start.generation % 2) as usize;
    let grid = start.rule.grid();
    let neighbours_in_phase = |phase: usize, cell: Point| live_neighbours(&phases[phase], cell, grid, is_neighbour);

    // A cell that is live needs all its parents.
    let mut rivalries = Vec::new();
    for (phase, pair) in phases.windows(2).enumerate() {
        meter.spend(WORK_PER_CELL * pair[0].len() as i64).await;
        let affected: FxHashSet<Point> =
            pair[0].keys().flat_map(|&at| grid.square_round(at, RANGE)).flatten().collect();
        for cell in affected {
            let neighbours = neighbours_in_phase(phase, cell);
            match pair[1].get(&cell) {
                Some(&child) => join_all(groups, child, &neighbours),
                None if are_apart(groups, &neighbours) => rivalries.push((phase, cell)),
                None => {}
            }
        }
    }

    // One that is dead needs all its neighbours if some of them alone would make it live. Two groups, once joined, may
    // give a birth together that a third prevents, so this goes on until nothing joins. Each round judges all before
    // it joins any, or the objects would depend on their place and orientation.
    loop {
        let mut prevented_births = Vec::new();
        for &(phase, cell) in &rivalries {
            meter.spend(WORK_PER_RIVALRY).await;
            let transition = &transitions_by_parity[(first_parity + phase) % 2];
            let neighbours = neighbours_in_phase(phase, cell);
            if are_apart(groups, &neighbours)
                && let Some(parent) = parent_if_alone(groups, &neighbours, transition)
            {
                prevented_births.push((parent, phase, cell));
            }
        }
        if prevented_births.is_empty() {
            return;
        }
        for (parent, phase, cell) in prevented_births {
            join_all(groups, parent, &neighbours_in_phase(phase, cell));
        }
    }
}

/// Which cells of the 3 × 3 square can be parents of its centre, in reading order. Under a hexagonal rule, two corners
/// cannot, and an object must not hold together by those in one orientation and fall apart in another.
fn neighbours_of(rule: &Rule) -> [bool; 9] {
    std::array::from_fn(|place| match rule.table() {
        Some(table) => bit_of(place) == Table::CENTRE || table.depends_on(bit_of(place)),
        None => rule.cells_read() & bit_of(place) != 0,
    })
}

fn live_neighbours(phase: &Phase, cell: Point, grid: Grid, is_neighbour: [bool; 9]) -> Neighbours {
    let places = grid.square_round(cell, RANGE).zip(is_neighbour);
    let parent_places = places.map(|(place, is_neighbour)| place.filter(|_| is_neighbour));
    parent_places.map(|place| phase.get(&place?).copied()).collect()
}

fn join_all(groups: &mut Groups<CellId>, cell: CellId, neighbours: &Neighbours) {
    for &neighbour in neighbours.iter().flatten() {
        groups.join(cell, neighbour);
    }
}

/// Whether the live cells of a neighbourhood are in more than one group.
fn are_apart(groups: &mut Groups<CellId>, neighbours: &Neighbours) -> bool {
    let mut roots = neighbours.iter().flatten().map(|&id| groups.root(id));
    let first = roots.next();
    roots.any(|root| Some(root) != first)
}

/// A group that would make the centre of a neighbourhood live, if the others were not there.
fn parent_if_alone(groups: &mut Groups<CellId>, neighbours: &Neighbours, transition: &Transition) -> Option<CellId> {
    let roots: Neighbours = neighbours.iter().map(|cell| cell.map(|id| groups.root(id))).collect();
    let gives_life_alone = |group: &CellId| {
        let own_cell = |place: usize| neighbours[place].filter(|_| roots[place] == Some(*group));
        let around: Around = std::array::from_fn(|place| own_cell(place).map_or(0, |cell| cell.state));
        transition.next(&around) != 0
    };
    roots.iter().flatten().copied().find(gives_life_alone)
}
