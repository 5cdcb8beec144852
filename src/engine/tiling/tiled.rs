//! Reads and fills the current generation of either stepper, a block at a time.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::lattice::{BLOCKS_PER_TILE, Lattice, SIDE};
use crate::base::geometry::{Point, Rect};
use crate::engine::contract::{Counted, Engine, LiveCells, TileStepper};
use crate::pattern::{Block, Cells, Node, StateBlock};
use crate::view::View;

/// At most this many tiles are sampled to tell whether a pattern is regular.
const SAMPLED_TILES: usize = 512;

/// The tiles of a stepper at its current generation.
pub trait Tiled {
    fn lattice(&self) -> Lattice;

    fn tile_count(&self) -> usize;

    /// The place of every tile.
    fn places(&self) -> Vec<Point>;

    /// The block that starts at a column and a row of a tile, unless there is no such tile.
    fn block(&self, place: Point, left: usize, top: usize) -> Option<StateBlock>;

    /// Which cells of a tile are occupied, a word for each row.
    fn occupancy(&self, place: Point) -> [u64; SIDE];

    /// How many cells there are in all that count.
    fn count(&mut self, counted: Counted) -> u128;

    /// Replaces the states of an area within one tile. Those that are off the grid must be 0.
    fn write(&mut self, area: Rect, states: &[u8]);
}

/// Calls `visit` with each block of a tile that is not empty, and its top-left cell.
fn for_each_block(tiles: &dyn Tiled, place: Point, visit: &mut dyn FnMut(Point, &StateBlock)) {
    let corner = tiles.lattice().rect(place).top_left();
    let occupied = tiles.occupancy(place);
    for (band, rows) in occupied.chunks(16).enumerate() {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        for left in [0, 16, 32, 48].into_iter().filter(|left| (columns >> left) as u16 != 0) {
            if let Some(block) = tiles.block(place, left, 16 * band) {
                visit(corner.offset(left as i64, 16 * band as i64), &block);
            }
        }
    }
}

fn bounds(tiles: &dyn Tiled) -> Option<Rect> {
    let of_tile = |place| {
        let rows = tiles.occupancy(place);
        let top = rows.iter().position(|&row| row != 0)?;
        let bottom = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let corner = tiles.lattice().rect(place).top_left();
        let top_left = corner.offset(columns.trailing_zeros().into(), top as i64);
        Some(Rect::spanning(top_left, corner.offset(columns.ilog2().into(), bottom as i64)))
    };
    tiles.places().into_iter().filter_map(of_tile).reduce(Rect::union)
}

fn cells(tiles: &dyn Tiled) -> Cells {
    let origin = tiles.lattice().origin;
    let mut leaves = Vec::new();
    for place in tiles.places() {
        for_each_block(tiles, place, &mut |corner, block| {
            let place = Point::new((corner.x - origin.x) >> Block::LEVEL, (corner.y - origin.y) >> Block::LEVEL);
            leaves.push((place, Node::of_states(block)));
        });
    }
    Cells::from_leaves(origin, leaves)
}

fn draw(tiles: &dyn Tiled, view: &mut View) {
    let Some(shown) = view.window().rect() else { return };
    for place in tiles.places() {
        let rect = tiles.lattice().rect(place);
        if shown.intersection(rect).is_none() {
            continue;
        }
        if view.shows_states() {
            for_each_block(tiles, place, &mut |corner, block| view.draw_states(corner, block));
            continue;
        }
        let rows = tiles.occupancy(place);
        for i in 0..BLOCKS_PER_TILE as usize {
            let left = i % 4 * 16;
            let top = i / 4 * 16;
            let block = Block(std::array::from_fn(|y| (rows[top + y] >> left) as u16));
            if !block.is_empty() {
                view.draw_block(rect.top_left().offset(left as i64, top as i64), &block);
            }
        }
    }
}

/// Whether most blocks in a sample have a twin in it.
fn is_regular(tiles: &dyn Tiled) -> bool {
    let places = tiles.places();
    let mut sampled = 0;
    let mut distinct = FxHashSet::default();
    for &place in places.iter().step_by(places.len().div_ceil(SAMPLED_TILES).max(1)) {
        for_each_block(tiles, place, &mut |_, block| {
            sampled += 1;
            distinct.insert(FxBuildHasher.hash_one(block));
        });
    }
    2 * distinct.len() <= sampled
}

impl<T: Tiled + Engine> TileStepper for T {
    fn fill(&mut self, cells: &Cells) {
        cells
            .for_each_leaf(&mut |corner, leaf| self.write(Rect::sized(corner, 16, 16), leaf.states().0.as_flattened()));
    }

    fn blocks(&self) -> u64 {
        self.tile_count() as u64 * BLOCKS_PER_TILE
    }

    fn is_regular(&self) -> bool {
        is_regular(self)
    }
}

impl<T: Tiled> LiveCells for T {
    fn state(&self, at: Point) -> u8 {
        let place = self.lattice().place(at);
        let corner = self.lattice().rect(place).top_left();
        let x = (at.x - corner.x) as usize;
        let y = (at.y - corner.y) as usize;
        self.block(place, x / 16 * 16, y / 16 * 16).map_or(0, |block| block.0[y % 16][x % 16])
    }

    fn population(&mut self) -> u128 {
        self.count(Counted::Occupied)
    }

    #[cfg(any(test, feature = "cli", feature = "web"))]
    fn odd_population(&mut self) -> u128 {
        self.count(Counted::Odd)
    }

    fn bounds(&mut self) -> Option<Rect> {
        bounds(self)
    }

    fn has_at_most(&self, nodes: u64) -> bool {
        self.tile_count() as u64 * BLOCKS_PER_TILE <= nodes
    }

    fn cells(&self) -> Cells {
        cells(self)
    }

    fn draw(&mut self, view: &mut View) {
        draw(self, view);
    }
}
