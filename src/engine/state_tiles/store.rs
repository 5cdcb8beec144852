//! The tiles, and which of their cells must be stepped.
//!
//! A tile is 64 × 64 bytes in two *phases*, for even and odd generations. Each phase has a bit for every cell that says
//! whether it is *stale*, and a queue lists the tiles that have such cells.
//!
//! The invariant: unless a cell is stale in a phase, its state there is what stepping the other phase gives. That also
//! holds for tiles that do not exist, which are empty. So a cell that comes out as it was two generations ago makes
//! nothing stale, and the work follows the signals in a circuit, not the length of its wires. Cells off the grid are
//! empty and never stale.

use rustc_hash::FxHashMap;

use crate::base::geometry::{Point, Rect};
use crate::engine::contract::Counted;
use crate::engine::state_kernel::{Mask, TileStates, Window};
use crate::engine::tiling::{Lattice, SIDE, for_each_piece, span};
use crate::rule::{Grid, Rule};

/// A tile takes this many bytes, with its share of the index and the queues.
pub const BYTES_PER_TILE: u64 = size_of::<Tile>() as u64 + 128;
/// Cells are copied this many at a time where they can be.
const CHUNK: usize = 16;

static EMPTY: TileStates = [[0; SIDE]; SIDE];

/// Each row of cells is one cache line.
#[repr(C, align(64))]
pub struct Tile {
    pub cells: [TileStates; 2],
    pub stale: [Mask; 2],
    /// Whether it has stale cells in each phase, and so is in that phase's queue.
    pub is_stale: [bool; 2],
    /// For each phase, how many cells are occupied and how many odd, if that has been asked since the last change.
    counts: [[Option<u16>; 2]; 2],
}

impl Tile {
    fn empty() -> Box<Self> {
        Box::new(Self { cells: [EMPTY; 2], stale: [[0; SIDE]; 2], is_stale: [false; 2], counts: [[None; 2]; 2] })
    }

    fn count(&mut self, phase: usize, counted: Counted) -> u16 {
        let in_row = |row: &[u8; SIDE]| row.iter().map(|state| u8::from(state & counted as u8 != 0)).sum::<u8>();
        let in_tile = || self.cells[phase].iter().map(|row| u16::from(in_row(row))).sum();
        *self.counts[phase][usize::from(counted == Counted::Odd)].get_or_insert_with(in_tile)
    }
}

pub struct Store {
    tiles: FxHashMap<Point, Box<Tile>>,
    /// The places of the stale tiles of each phase, and of some that have been stepped since they were listed.
    queues: [Vec<Point>; 2],
    pub lattice: Lattice,
    pub grid: Grid,
    /// How far the rule reaches.
    pub reach: i64,
}

impl Store {
    pub fn new(rule: &Rule, lattice: Lattice) -> Self {
        Self {
            tiles: FxHashMap::default(),
            queues: Default::default(),
            lattice,
            grid: rule.grid(),
            reach: rule.reach(),
        }
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn places(&self) -> Vec<Point> {
        self.tiles.keys().copied().collect()
    }

    pub fn tile(&self, place: Point) -> Option<&Tile> {
        self.tiles.get(&place).map(|tile| &**tile)
    }

    /// The tile at a place, which is added if it is missing. It forgets its counts.
    pub fn tile_mut(&mut self, place: Point) -> &mut Tile {
        let tile = self.tiles.entry(place).or_insert_with(Tile::empty);
        tile.counts = Default::default();
        tile
    }

    /// How many cells of a phase count.
    pub fn count(&mut self, phase: usize, counted: Counted) -> u128 {
        self.tiles.values_mut().map(|tile| u128::from(tile.count(phase, counted))).sum()
    }

    /// Takes the place of a stale tile off a phase's queue.
    pub fn next_stale(&mut self, phase: usize) -> Option<Point> {
        std::iter::from_fn(|| self.queues[phase].pop())
            .find(|place| self.tiles.get(place).is_some_and(|tile| tile.is_stale[phase]))
    }

    pub fn is_asleep(&self) -> bool {
        self.queues.iter().all(Vec::is_empty)
    }

    /// The stale cells of a tile, for a caller who will add some.
    pub fn stale_cells(&mut self, phase: usize, place: Point) -> &mut Mask {
        let tile = self.tiles.entry(place).or_insert_with(Tile::empty);
        let was_stale = std::mem::replace(&mut tile.is_stale[phase], true);
        if !was_stale {
            self.queues[phase].push(place);
        }
        &mut tile.stale[phase]
    }

    /// Makes stale the cells of an area, which must lie on the grid.
    pub fn mark(&mut self, phase: usize, area: Rect) {
        for (place, part) in self.lattice.parts(area) {
            let columns = span(part.left, part.right);
            for row in &mut self.stale_cells(phase, place)[part.top as usize..part.bottom as usize + 1] {
                *row |= columns;
            }
        }
    }

    /// Makes stale the cells that read those of an area. Joins work both ways, so they are the ones that the area reads.
    pub fn mark_readers(&mut self, phase: usize, area: Rect) {
        for_each_piece(self.grid, area.grown(self.reach), self.reach, &mut |piece, source| {
            self.mark(phase, Rect::sized(source, piece.width(), piece.height()));
        });
    }

    /// Replaces the states of an area within one tile, keeping the invariant. Those that are off the grid must be 0.
    pub fn write(&mut self, phase: usize, area: Rect, states: &[u8]) {
        for (place, part) in self.lattice.parts(area) {
            let rows = &mut self.tile_mut(place).cells[phase][part.top as usize..];
            for (row, states) in rows.iter_mut().zip(states.chunks(part.width() as usize)) {
                row[part.left as usize..][..states.len()].copy_from_slice(states);
            }
        }
        if let Some(area) = self.grid.clip(area) {
            self.mark(phase, area);
            self.mark_readers(1 - phase, area);
        }
    }

    /// The columns that a window has at each side of its tiles: the rule's reach, in whole chunks if that is over 1.
    pub fn margin(&self) -> i64 {
        if self.reach == 1 { 1 } else { (self.reach as usize).next_multiple_of(CHUNK) as i64 }
    }

    /// Fills a window with what stands in an area, across any joins. What lies further off the grid than the rule reaches
    /// means nothing.
    pub fn read(&self, phase: usize, area: Rect, window: &mut Window) {
        let width = area.width() as usize;
        window.resize(width, area.height() as usize);
        if self.grid.rect().is_some_and(|grid| !grid.encloses(area)) {
            window.cells[..width * window.height].fill(0);
        }
        // A torus may be followed as far as it is long, and whole chunks are quicker to copy.
        let shortest_side = self.grid.width.min(self.grid.height).into();
        let reach = if self.reach > 1 { self.margin().min(shortest_side) } else { 1 };
        for_each_piece(self.grid, area, reach, &mut |piece, source| {
            for (place, part) in self.lattice.parts(Rect::sized(source, piece.width(), piece.height())) {
                let corner = self.lattice.rect(place).top_left();
                let x = (corner.x + part.left - source.x) + (piece.left - area.left);
                let y = (corner.y + part.top - source.y) + (piece.top - area.top);
                let plane = self.tile(place).map_or(&EMPTY, |tile| &tile.cells[phase]);
                copy(plane, part, &mut window.cells[y as usize * width + x as usize..], width);
            }
        });
    }

    /// Drops the tiles that are empty and asleep in both phases.
    pub fn sweep(&mut self) {
        self.tiles.retain(|_, tile| tile.is_stale != [false; 2] || !tile.cells.iter().all(is_empty));
    }
}

fn is_empty(plane: &TileStates) -> bool {
    plane.as_flattened().as_chunks::<8>().0.iter().all(|word| u64::from_ne_bytes(*word) == 0)
}

/// Copies a part of a tile to the start of some rows of `stride` cells.
fn copy(plane: &TileStates, part: Rect, target: &mut [u8], stride: usize) {
    let rows = &plane[part.top as usize..part.bottom as usize + 1];
    let left = part.left as usize;
    let width = part.width() as usize;
    // A copy of a fixed length is a few instructions, and any other is a call.
    match width {
        1 => copy_columns::<1>(rows, left, target, stride),
        SIDE => copy_columns::<SIDE>(rows, 0, target, stride),
        _ => {
            let chunks_end = width / CHUNK * CHUNK;
            for x in (0..chunks_end).step_by(CHUNK) {
                copy_columns::<CHUNK>(rows, left + x, &mut target[x..], stride);
            }
            for x in chunks_end..width {
                copy_columns::<1>(rows, left + x, &mut target[x..], stride);
            }
        }
    }
}

fn copy_columns<const WIDTH: usize>(rows: &[[u8; SIDE]], left: usize, target: &mut [u8], stride: usize) {
    let mut start = 0;
    for row in rows {
        target[start..start + WIDTH].copy_from_slice(&row[left..left + WIDTH]);
        start += stride;
    }
}
