//! The tiles, and which of them must be stepped.
//!
//! A tile is 64 × 64 cells in two *phases*, for even and odd generations. A phase is some *planes* of a bit for each
//! cell. The first has the cells in state 1. The others are the binary digits of a counter, which is 0 for those and for
//! empty cells, and one less than the state for any other.
//!
//! The invariant: unless a tile is *stale* in a phase, it holds there what stepping the other phase gives. That is also
//! true of tiles that do not exist, which are empty. Cells off the grid are empty.

use rustc_hash::FxHashMap;

use crate::base::geometry::{Point, Rect};
use crate::engine::tiling::{Lattice, SIDE, for_each_piece};
use crate::rule::Grid;

/// A bit for each cell of a tile. The lowest bit of a row is leftmost.
pub type Plane = [u64; SIDE];
/// The index of a tile.
pub type Id = u32;

/// This tile is always empty, and stands for any that does not exist.
const MISSING: Id = 0;
/// In the nine tiles round one, in reading order, this is its own.
pub const OWN: usize = 4;

pub struct Tile {
    pub place: Point,
    /// Those of the even phase, and then those of the odd one.
    pub planes: Box<[Plane]>,
    /// The nine tiles round it, in reading order.
    pub near: [Id; 9],
    /// Whether it is stale in each phase, and so is in that phase's queue.
    pub is_stale: [bool; 2],
    /// Whether some of its cells, or of their neighbours, are off the grid.
    pub is_at_edge: bool,
}

pub struct Store {
    pub tiles: Vec<Tile>,
    ids: FxHashMap<Point, Id>,
    /// The stale tiles of each phase.
    pub queues: [Vec<Id>; 2],
    /// The planes in one phase.
    pub depth: usize,
    pub lattice: Lattice,
    pub grid: Grid,
}

/// The planes that a rule of so many states needs. The rule must have at least three states.
pub fn depth_for(states: u32) -> usize {
    2 + (states - 2).ilog2() as usize
}

impl Store {
    pub fn new(depth: usize, lattice: Lattice, grid: Grid) -> Self {
        let mut store =
            Self { tiles: Vec::new(), ids: FxHashMap::default(), queues: Default::default(), depth, lattice, grid };
        store.tiles.push(store.empty_tile(Point::default()));
        store
    }

    fn empty_tile(&self, place: Point) -> Tile {
        let is_at_edge = self.grid.rect().is_some_and(|grid| !grid.encloses(self.lattice.rect(place).grown(1)));
        let planes = vec![[0; SIDE]; 2 * self.depth].into();
        Tile { place, planes, near: [MISSING; 9], is_stale: [false; 2], is_at_edge }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Every tile that exists.
    pub fn existing(&self) -> &[Tile] {
        &self.tiles[1..]
    }

    /// The planes of a phase of the tile at a place, if it exists.
    pub fn planes(&self, place: Point, phase: usize) -> Option<&[Plane]> {
        Some(&self.tiles[*self.ids.get(&place)? as usize].planes[phase * self.depth..][..self.depth])
    }

    /// The tile at a place, which is added if it is missing.
    fn id_at(&mut self, place: Point) -> Id {
        match self.ids.get(&place) {
            Some(&id) => id,
            None => self.add(self.empty_tile(place)),
        }
    }

    /// Adds a tile, and links it with those round it.
    fn add(&mut self, tile: Tile) -> Id {
        let id = self.tiles.len() as Id;
        let place = tile.place;
        self.ids.insert(place, id);
        for phase in (0..2).filter(|&phase| tile.is_stale[phase]) {
            self.queues[phase].push(id);
        }
        self.tiles.push(Tile { near: [MISSING; 9], ..tile });
        for side in 0..9 {
            if let Some(&other) = self.ids.get(&beside(place, side)) {
                self.tiles[id as usize].near[side] = other;
                self.tiles[other as usize].near[8 - side] = id;
            }
        }
        id
    }

    #[inline(always)]
    fn mark(&mut self, phase: usize, id: Id) {
        let was_stale = std::mem::replace(&mut self.tiles[id as usize].is_stale[phase], true);
        if !was_stale {
            self.queues[phase].push(id);
        }
    }

    /// Makes stale one of the nine tiles round one that is not at an edge.
    #[inline(always)]
    pub fn mark_near(&mut self, phase: usize, id: Id, side: usize) {
        let tile = &self.tiles[id as usize];
        let near = if tile.near[side] == MISSING { self.id_at(beside(tile.place, side)) } else { tile.near[side] };
        self.mark(phase, near);
    }

    /// Makes stale the tiles that read the cells of an area. Joins work both ways, so they are those that the area reads.
    pub fn mark_readers(&mut self, phase: usize, area: Rect) {
        for_each_piece(self.grid, area.grown(1), 1, &mut |piece, source| {
            for (place, _) in self.lattice.parts(Rect::sized(source, piece.width(), piece.height())) {
                let id = self.id_at(place);
                self.mark(phase, id);
            }
        });
    }

    /// Replaces the states of an area within one tile, keeping the invariant. Those that are off the grid must be 0.
    pub fn write(&mut self, phase: usize, area: Rect, states: &[u8]) {
        for (place, part) in self.lattice.parts(area) {
            let id = self.id_at(place);
            let planes = &mut self.tiles[id as usize].planes[phase * self.depth..][..self.depth];
            for (row, y) in states.chunks(part.width() as usize).zip(part.top as usize..) {
                for (&state, x) in row.iter().zip(part.left..) {
                    // Bit `n` of this goes to plane `n`.
                    let bits = if state == 1 { 1 } else { u64::from(state.saturating_sub(1)) << 1 };
                    for (digit, plane) in planes.iter_mut().enumerate() {
                        plane[y] = plane[y] & !(1 << x) | (bits >> digit & 1) << x;
                    }
                }
            }
            self.mark(phase, id);
        }
        if let Some(area) = self.grid.clip(area) {
            self.mark_readers(1 - phase, area);
        }
    }

    /// Drops the tiles that are empty and asleep in both phases. The others get new ids.
    pub fn sweep(&mut self) {
        let old = std::mem::replace(self, Self::new(self.depth, self.lattice, self.grid));
        for tile in old.tiles {
            if tile.is_stale != [false; 2] || tile.planes.as_flattened().iter().any(|&row| row != 0) {
                self.add(tile);
            }
        }
    }
}

/// The place of one of the nine tiles round one.
fn beside(place: Point, side: usize) -> Point {
    Point::new(place.x + side as i64 % 3 - 1, place.y + side as i64 / 3 - 1)
}
