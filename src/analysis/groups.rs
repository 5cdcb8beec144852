//! Sorts cells and blocks into groups by what they touch.

use rustc_hash::FxHashMap;

use crate::base::geometry::Point;
use crate::pattern::{Block, Cells, Extent};
use crate::rule::Grid;

/// Disjoint sets of points. A point that was never joined to another is a set of its own.
#[derive(Default)]
pub struct Groups {
    parents: FxHashMap<Point, Point>,
}

impl Groups {
    /// The point that stands for the whole set.
    pub fn find(&mut self, mut at: Point) -> Point {
        while let Some(&parent) = self.parents.get(&at) {
            let Some(&grandparent) = self.parents.get(&parent) else { return parent };
            self.parents.insert(at, grandparent);
            at = grandparent;
        }
        at
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, a: Point, b: Point) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        a != b && self.parents.insert(b, a).is_none()
    }

    /// The points of each set, in the order in which the sets first appear.
    pub fn sort(&mut self, points: &[Point]) -> Vec<Vec<Point>> {
        let (mut sets, mut index) = (Vec::new(), FxHashMap::default());
        for &at in points {
            let set = *index.entry(self.find(at)).or_insert(sets.len());
            sets.resize(sets.len().max(set + 1), Vec::new());
            sets[set].push(at);
        }
        sets
    }
}

/// The nine cells round one, in reading order. There is none beyond a dead edge.
pub fn around(at: Point, grid: Grid) -> impl Iterator<Item = Option<Point>> {
    (0..9).map(move |i| grid.source(at.offset(i % 3 - 1, i / 3 - 1)))
}

/// Groups points so that any two within `gap` cells of each other on the open plane are together.
pub fn within(points: &[Point], gap: i64) -> Vec<Vec<Point>> {
    let side = gap + 1;
    sharing(points, &|at| (0..side * side).map(|i| at.offset(i % side, i / side)).collect())
}

/// Groups points so that any two that claim the same point are together.
pub fn sharing(points: &[Point], claims: &dyn Fn(Point) -> Vec<Point>) -> Vec<Vec<Point>> {
    let (mut groups, mut owners) = (Groups::default(), FxHashMap::default());
    for &at in points {
        for claimed in claims(at) {
            groups.join(*owners.entry(claimed).or_insert(at), at);
        }
    }
    groups.sort(points)
}

/// Splits cells where at least a block's width of empty space parts them.
pub fn islands(cells: &Cells) -> Vec<Cells> {
    let (mut places, mut origin) = (Vec::new(), Point::default());
    cells.for_each_block(|corner, _| {
        origin = Point::new(corner.x & 15, corner.y & 15);
        places.push(Point::new(corner.x >> 4, corner.y >> 4));
    });
    let block = |place: Point| {
        let extent = Extent::at(origin.offset(16 * place.x, 16 * place.y), Block::LEVEL);
        (place, *cells.window(extent).occupancy())
    };
    within(&places, 1)
        .into_iter()
        .map(|island| Cells::from_blocks(origin, island.into_iter().map(block).collect()))
        .collect()
}
