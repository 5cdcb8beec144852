//! Counts the objects of each kind in ash.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::clusters::{Cluster, clusters};
#[cfg(any(test, feature = "cli", feature = "lab"))]
use super::identity::Kind;
use super::names::{Naming, naming_of};
use super::split::{split_into_objects, with_own_period};
use super::unfold::{on_open_plane, unfolded};
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};

/// Looking a cluster's shape up costs a fixed amount of work, and some more for each of its cells.
const WORK_PER_CLUSTER: i64 = 500;
const WORK_PER_CELL: i64 = 100;

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub naming: Naming,
    pub motion: Motion,
    /// One of them, whole even if it lies across a joined edge.
    pub sample: Cells,
    /// The cells of each.
    pub objects: Vec<Vec<Point>>,
}

impl Tally {
    /// What these objects do, in a few words.
    #[cfg(any(test, feature = "cli", feature = "lab"))]
    pub fn description(&self) -> String {
        match Kind::of(self.motion) {
            Kind::Spaceship => self.motion.speed(),
            Kind::Oscillator => format!("period {}", self.motion.period),
            kind => kind.word().into(),
        }
    }
}

/// The tallies of the objects in some parts: the most common first, and then in the order of their apgcodes.
pub async fn tally_objects(meter: &Meter, parts: &[Periodic]) -> Result<Vec<Tally>> {
    let mut counter = Counter::default();
    for part in parts {
        for cluster in clusters(meter, part).await? {
            counter.count_cluster(meter, part, cluster).await?;
        }
    }
    let mut tallies = counter.tallies;
    tallies.sort_by_cached_key(|tally| (Reverse(tally.objects.len()), tally.naming.shape.clone()));
    Ok(tallies)
}

/// An object whose kind is known.
#[derive(Clone)]
struct Classified {
    /// The index of its kind's tally.
    tally: usize,
    cells: Vec<Point>,
}

#[derive(Default)]
struct Counter {
    tallies: Vec<Tally>,
    tally_by_shape: FxHashMap<String, usize>,
    /// Ash repeats a few shapes thousands of times, so each is classified once. A shape has its first cell at (0, 0).
    objects_by_shape: FxHashMap<Vec<(Point, u8)>, Vec<Classified>>,
}

impl Counter {
    async fn count_cluster(&mut self, meter: &Meter, part: &Periodic, cluster: Cluster) -> Result<()> {
        meter.spend(WORK_PER_CLUSTER + WORK_PER_CELL * cluster.cells.len() as i64).await;
        if !cluster.runs_anywhere {
            // It stays in place, and is not remembered.
            let pattern = part.pattern.with_cells(part.pattern.cells.picked(cluster.cells));
            let objects = self.classify(meter, pattern, part.motion).await?;
            self.record(&objects, Point::default());
            return Ok(());
        }

        let origin = cluster.cells[0];
        let in_shape = |&at: &Point| (at.offset(-origin.x, -origin.y), part.pattern.cells.state(at));
        let shape: Vec<(Point, u8)> = cluster.cells.iter().map(in_shape).collect();
        let objects = match self.objects_by_shape.get(&shape) {
            Some(known) => known.clone(),
            None => {
                let pattern = on_open_plane(&part.pattern, shape.iter().copied().collect());
                let objects = self.classify(meter, pattern, part.motion).await?;
                self.objects_by_shape.insert(shape, objects.clone());
                objects
            }
        };
        self.record(&objects, origin);
        Ok(())
    }

    /// Splits a cluster into objects, and finds the tally of each.
    async fn classify(&mut self, meter: &Meter, cluster: Pattern, motion_of_part: Motion) -> Result<Vec<Classified>> {
        let cluster = with_own_period(meter, cluster, motion_of_part).await?;
        let mut classified = Vec::new();
        for object in split_into_objects(meter, &cluster).await? {
            let cells = object.pattern.cells.points();
            let object = unfolded(meter, &object).await?.unwrap_or(object);
            let naming = naming_of(meter, &object).await?;
            classified.push(Classified { tally: self.tally_for(naming, object), cells });
        }
        Ok(classified)
    }

    /// The index of the tally for an object's kind, which is begun if need be. One too large to encode is always new.
    fn tally_for(&mut self, naming: Naming, object: Periodic) -> usize {
        let new_index = self.tallies.len();
        if let Some(shape) = &naming.shape {
            if let Some(&known) = self.tally_by_shape.get(shape) {
                return known;
            }
            self.tally_by_shape.insert(shape.clone(), new_index);
        }
        self.tallies.push(Tally { naming, motion: object.motion, sample: object.pattern.cells, objects: Vec::new() });
        new_index
    }

    /// Adds objects, whose cells are counted from `origin`, to their tallies.
    fn record(&mut self, objects: &[Classified], origin: Point) {
        for object in objects {
            let cells = object.cells.iter().map(|at| at.offset(origin.x, origin.y)).collect();
            self.tallies[object.tally].objects.push(cells);
        }
    }
}
