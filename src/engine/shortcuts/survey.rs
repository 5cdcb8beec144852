//! Parts a pattern into ships and a background, and flies the ships as far as they are sure to be left alone.
//!
//! The cells are gathered in clusters, and each cluster is run alone on the open plane. Those that come back moved are
//! the ships. All the other cells are the background, which is run on the real grid, since it may lean on an edge, and
//! must come back in place. How the cells are gathered decides only whether a flight is found: the check of
//! [`encounter`](super::encounter) is what makes it true.

use rustc_hash::FxHashSet;

use super::cover::Cover;
use super::encounter::{Encounters, Track};
use super::lattice::Vector;
use crate::base::budget::Budget;
use crate::base::geometry::Point;
use crate::base::period::common_period;
use crate::engine::contract::{Engine, LiveCells};
use crate::engine::kernel::Logic;
use crate::engine::tiles::Tiles;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;

/// A flight of fewer generations saves less than the survey costs. It is longer than any period that is looked for.
pub const SHORTEST_FLIGHT: u64 = 1024;
/// A ship or a background is given this many generations to come back.
const LONGEST_PERIOD: u64 = 512;
/// This spacing parts a small ship from the ash beside it.
pub const CLOSE_CLUSTERS: i64 = 3;
/// This spacing holds together a ship that is made of separate pieces, and costs some fifty times as much.
pub const WIDE_CLUSTERS: i64 = 24;
/// The units of work that it costs to ask whether one cell is live while gathering a cluster.
const WORK_PER_PROBE: i64 = 8;
/// The units of work that it costs to load a pattern into tiles or to copy it out, for each tile.
const WORK_PER_COPIED_TILE: i64 = 500;
/// The units of work that it costs to count the cells on one tile.
const WORK_PER_COUNTED_TILE: i64 = 8;
/// Each live cell takes about this many bytes while clusters are gathered.
const BYTES_PER_CELL: u128 = 64;

struct Ship {
    /// The cells lie on the cover, so a ship that is crossing an edge is in one piece.
    cells: Cells,
    track: Track,
}

struct Parts {
    ships: Vec<Ship>,
    background: Pattern,
}

/// How a pattern comes back.
struct Motion {
    period: u64,
    shift: Vector,
}

pub struct Survey<'a> {
    pub rule: &'a Rule,
    pub logic: &'a Logic,
    pub cover: &'a Cover,
    /// The most bytes that the survey may hold.
    pub memory: u64,
    /// Cells that are at most this many times the rule's range apart belong to one cluster.
    pub spacing: i64,
}

impl Survey<'_> {
    /// The engine's pattern as far on towards `target` as its ships fly freely. There is none if the pattern has no
    /// ship, has not settled, will soon have an encounter, or takes more than the budget to survey.
    ///
    /// `target` must be at least [`SHORTEST_FLIGHT`] generations away.
    pub fn fly(&self, engine: &mut dyn Engine, target: u64, budget: &mut Budget) -> Option<Pattern> {
        let population = engine.live_cells_mut().population();
        if population * BYTES_PER_CELL > self.memory.into() {
            return None;
        }
        let distance = self.spacing * self.rule.reach();
        let probes = population as i64 * (2 * distance + 1).pow(2);
        budget.spend(WORK_PER_PROBE * probes);
        if budget.is_spent() {
            return None;
        }
        let pattern = engine.pattern(self.rule);
        let parts = self.part(&pattern, distance, budget)?;
        if parts.ships.is_empty() {
            // The searches for a cycle do better, since they need no survey.
            return None;
        }
        self.fly_parts(parts, target, budget)
    }

    /// Tells the ships from the background.
    fn part(&self, pattern: &Pattern, distance: i64, budget: &mut Budget) -> Option<Parts> {
        let open_plane = self.rule.on_plane();
        let mut ships = Vec::new();
        let mut background = pattern.clone();
        for cluster in self.clusters(&pattern.cells, distance) {
            let cells = cluster.iter().copied().collect();
            let alone = Pattern { cells, rule: open_plane.clone(), ..pattern.clone() };
            if let Some(track) = self.track_if_ship(&alone, budget) {
                for at in cluster {
                    background.cells.set(self.cover.fold(at)?, false);
                }
                ships.push(Ship { cells: alone.cells, track });
            }
            if budget.is_spent() {
                return None;
            }
        }
        Some(Parts { ships, background })
    }

    fn fly_parts(&self, Parts { ships, background }: Parts, target: u64, budget: &mut Budget) -> Option<Pattern> {
        let motion = self.motion(&background, budget).filter(|motion| motion.shift == Vector::ZERO)?;
        let mut obstacles = Vec::new();
        self.all_phases(&background, motion.period, budget)?.for_each_block(|corner, block| {
            obstacles.push(Track::stationary(block.widen(None, corner)));
        });
        let free_time = self.free_time(&ships, &obstacles, budget)?.min(target - background.generation);
        let period = ships.iter().try_fold(motion.period, |period, ship| common_period(period, ship.track.period))?;
        let generations = free_time - free_time % period;
        if generations == 0 {
            return None;
        }

        let mut landing = background;
        landing.generation += generations;
        for Ship { cells, track } in ships {
            let laps = generations / track.period;
            landing.cells = landing.cells.overlaid(&self.cover.moved(&cells, track.shift * laps.into()));
        }
        Some(landing)
    }

    /// Gathers cells that are at most `distance` apart, across joined edges too. Each is given at its place on the
    /// cover.
    fn clusters(&self, cells: &Cells, distance: i64) -> Vec<Vec<Point>> {
        let points = cells.points();
        let mut ungathered: FxHashSet<Point> = points.iter().copied().collect();
        let mut clusters = Vec::new();
        for seed in points {
            if !ungathered.remove(&seed) {
                continue;
            }
            let mut cluster = vec![seed];
            let mut visited = 0;
            while let Some(&centre) = cluster.get(visited) {
                visited += 1;
                for dy in -distance..distance + 1 {
                    for dx in -distance..distance + 1 {
                        let near = centre.offset(dx, dy);
                        let Some(on_grid) = self.cover.fold(near) else { continue };
                        if ungathered.remove(&on_grid) {
                            cluster.push(near);
                        }
                    }
                }
            }
            clusters.push(cluster);
        }
        clusters
    }

    fn track_if_ship(&self, alone: &Pattern, budget: &mut Budget) -> Option<Track> {
        let Motion { period, shift } = self.motion(alone, budget).filter(|motion| motion.shift != Vector::ZERO)?;
        let envelope = self.all_phases(alone, period, budget)?.bounds()?;
        Some(Track { envelope, period, shift })
    }

    /// How a pattern first comes back, if it does so within [`LONGEST_PERIOD`].
    fn motion(&self, pattern: &Pattern, budget: &mut Budget) -> Option<Motion> {
        let stride = self.rule.stride();
        let Some(start) = pattern.cells.bounds() else { return Some(Motion { period: stride, shift: Vector::ZERO }) };
        let mut tiles = self.load(pattern, budget)?;
        for period in (stride..=LONGEST_PERIOD).step_by(stride as usize) {
            advance(&mut tiles, pattern.generation + period, budget)?;
            budget.spend(WORK_PER_COUNTED_TILE * tiles.len() as i64);
            if tiles.population() != pattern.cells.population() {
                continue;
            }
            let bounds = tiles.bounds()?;
            if bounds.width() != start.width() || bounds.height() != start.height() {
                continue;
            }
            budget.spend(WORK_PER_COPIED_TILE * tiles.len() as i64);
            let shift = Vector::from(bounds.top_left()) - Vector::from(start.top_left());
            if tiles.cells() == pattern.cells.translated(shift.x, shift.y) {
                return Some(Motion { period, shift });
            }
        }
        None
    }

    /// Every cell that is live at some time in a period, both ends included.
    fn all_phases(&self, pattern: &Pattern, period: u64, budget: &mut Budget) -> Option<Cells> {
        let mut tiles = self.load(pattern, budget)?;
        let mut cells = pattern.cells.clone();
        for phase in 1..=period {
            advance(&mut tiles, pattern.generation + phase, budget)?;
            budget.spend(WORK_PER_COPIED_TILE * tiles.len() as i64);
            cells = cells.overlaid(&tiles.cells());
        }
        Some(cells)
    }

    /// The generations before any ship has an encounter, unless they are too few for a flight.
    fn free_time(&self, ships: &[Ship], obstacles: &[Track], budget: &mut Budget) -> Option<u64> {
        let encounters = Encounters { cover: self.cover, reach: 2 * self.rule.reach() };
        let long_enough = |time: u64| (time >= SHORTEST_FLIGHT).then_some(time);
        let mut time = u64::MAX;
        for (index, ship) in ships.iter().enumerate() {
            time = time.min(long_enough(encounters.time_alone(ship.track, budget))?);
            let earlier_ships = ships[..index].iter().map(|other| &other.track);
            for &other in earlier_ships.chain(obstacles) {
                time = time.min(long_enough(encounters.time_apart(ship.track, other, budget))?);
            }
        }
        Some(time)
    }

    fn load(&self, pattern: &Pattern, budget: &mut Budget) -> Option<Tiles> {
        let tiles = Tiles::new(pattern, self.logic, self.memory).ok()?;
        budget.spend(WORK_PER_COPIED_TILE * tiles.len() as i64);
        Some(tiles)
    }
}

/// Gives `None` if the memory or the budget runs out before `target`.
fn advance(tiles: &mut Tiles, target: u64, budget: &mut Budget) -> Option<()> {
    tiles.advance_to(target, budget).ok()?;
    (tiles.generation() == target).then_some(())
}
