//! The tiles of a plane, their links, and which of them are awake.
//!
//! A tile is a 16 × 16 block in two *phases*, for alternate generations. Phase 1 lies one cell further right and down
//! than phase 0. A tile's next state therefore depends on four tiles, not nine: itself and its neighbours east, south
//! and south-east when leaving phase 0, or west, north and north-west when leaving phase 1. And those same three
//! neighbours are the ones that read the result.
//!
//! The invariant: unless a tile is marked stale in a phase, its cells there are what stepping the other phase gives.
//! That also holds for tiles that do not exist, which are empty. So a tile that comes out as it was two generations ago
//! marks nothing, and still lifes and blinkers cost no work.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::base::geometry::Point;
use crate::pattern::Block;

/// Ids index the arrays below. Tile 0 is empty for ever, and marking it means nothing.
pub type Id = u32;

/// A link to a tile that does not exist has this bit, then the direction, then the id of the tile that it starts from.
const MISSING: Id = 1 << 31;
const DIRECTION_SHIFT: u32 = 28;
/// The most tiles that ids can tell apart.
pub const MAX_TILES: usize = 1 << DIRECTION_SHIFT;

/// Marks are scanned this many at a time, and their arrays are padded to it.
pub const MARKS_PER_WORD: usize = 64;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Tile(pub Block);

/// A tile's own id, then its horizontal, vertical and diagonal neighbours: bit 0 of the index moves x, and bit 1 y.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Links(pub [Id; 4]);

pub struct Store {
    /// The cells of each phase. Each array has one more tile at its end, which is empty and stands for the missing
    /// ones.
    pub cells: [Vec<Tile>; 2],
    /// The tiles read when leaving each phase.
    pub links: [Vec<Links>; 2],
    /// The mark of each tile in each phase: 1 if it is stale, and 0 if not.
    pub stale: [Vec<u8>; 2],
    /// Each tile's column and row.
    pub places: Vec<Point>,
    ids: FxHashMap<Point, Id>,
}

/// The place of the neighbour that is read in a direction when leaving a phase.
fn neighbour(place: Point, phase: usize, direction: usize) -> Point {
    let sign = if phase == 0 { 1 } else { -1 };
    Point::new(place.x + sign * (direction as i64 & 1), place.y + sign * (direction as i64 >> 1))
}

fn missing(from: Id, direction: usize) -> Id {
    MISSING | (direction as Id) << DIRECTION_SHIFT | from
}

impl Store {
    pub fn new() -> Self {
        Self {
            cells: [vec![Tile::default(); 2], vec![Tile::default(); 2]],
            links: [vec![Links([0; 4])], vec![Links([0; 4])]],
            stale: [vec![0; MARKS_PER_WORD], vec![0; MARKS_PER_WORD]],
            places: vec![Point::default()],
            ids: FxHashMap::default(),
        }
    }

    /// The number of tiles, tile 0 included.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn find(&self, place: Point) -> Option<Id> {
        self.ids.get(&place).copied()
    }

    pub fn find_or_add(&mut self, place: Point) -> Id {
        self.find(place).unwrap_or_else(|| self.add(place))
    }

    fn add(&mut self, place: Point) -> Id {
        let id = self.len() as Id;
        self.places.push(place);
        self.ids.insert(place, id);
        for phase in 0..2 {
            self.cells[phase].push(Tile::default());
            self.links[phase].push(Links([id; 4]));
            self.stale[phase].resize(self.places.len().next_multiple_of(MARKS_PER_WORD), 0);
        }
        for phase in 0..2 {
            for direction in 1..4 {
                let other = self.find(neighbour(place, phase, direction));
                self.links[phase][id as usize].0[direction] = other.unwrap_or(missing(id, direction));
                if let Some(other) = other {
                    self.links[1 - phase][other as usize].0[direction] = id;
                }
            }
        }
        id
    }

    /// Whether no tile is stale in a phase. The mark of tile 0, which stands for those that are missing, means nothing.
    #[inline(always)]
    pub fn is_asleep_in(&self, phase: usize) -> bool {
        !self.stale[phase][1..].contains(&1)
    }

    /// Marks stale in `phase` the tile that one of that phase's links leads to, adding it if it is missing.
    #[cold]
    pub fn wake(&mut self, phase: usize, link: Id) {
        let id = if link & MISSING == 0 {
            link
        } else {
            let from = link as usize % MAX_TILES;
            let direction = (link & !MISSING) >> DIRECTION_SHIFT;
            self.find_or_add(neighbour(self.places[from], phase, direction as usize))
        };
        self.stale[phase][id as usize] = 1;
    }

    /// Replaces a tile's cells in one phase, keeping the invariant.
    pub fn write(&mut self, phase: usize, id: Id, block: Block) {
        if std::mem::replace(&mut self.cells[phase][id as usize].0, block) != block {
            self.stale[phase][id as usize] = 1;
            for link in self.links[1 - phase][id as usize].0 {
                self.wake(1 - phase, link);
            }
        }
    }

    /// Drops the tiles that are empty and asleep in both phases. The others get new ids.
    pub fn sweep(&mut self) {
        let mut renamed = vec![0; self.len()];
        let mut kept = 1;
        for (id, new) in renamed.iter_mut().enumerate().skip(1) {
            if (0..2).all(|phase| self.stale[phase][id] == 0 && self.cells[phase][id].0.is_empty()) {
                continue;
            }
            *new = kept as Id;
            self.places[kept] = self.places[id];
            for phase in 0..2 {
                self.cells[phase][kept] = self.cells[phase][id];
                self.links[phase][kept] = self.links[phase][id];
                self.stale[phase][kept] = self.stale[phase][id];
            }
            kept += 1;
        }
        self.places.truncate(kept);
        for phase in 0..2 {
            self.cells[phase].truncate(kept);
            self.cells[phase].push(Tile::default());
            self.links[phase].truncate(kept);
            self.stale[phase].truncate(kept);
            self.stale[phase].resize(kept.next_multiple_of(MARKS_PER_WORD), 0);
            for (id, links) in self.links[phase].iter_mut().enumerate().skip(1) {
                for (direction, link) in links.0.iter_mut().enumerate() {
                    let survivor = renamed.get(*link as usize).filter(|&&new| new != 0);
                    *link = survivor.copied().unwrap_or(missing(id as Id, direction));
                }
            }
        }
        // Starting afresh is faster than removing, and leaves no tombstones to slow the look-ups.
        self.ids.clear();
        self.ids.extend(self.places.iter().copied().zip(0..).skip(1));
    }
}
