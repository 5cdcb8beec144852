//! The tile stepper: only the parts of the plane where something happens. See [`store`] for the idea.

mod edges;
mod step;
mod store;

use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use rustc_hash::{FxBuildHasher, FxHashSet};

use self::step::Lists;
use self::store::{MAX_TILES, Store};
use super::kernel::{Kernel, Logic, with_kernel};
use super::{Engine, Present, out_of_memory};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Block, Cells, Pattern};
use crate::rule::Grid;
use crate::view::View;

/// A tile's cells, links, marks and index entry, with room for their arrays to double.
const BYTES_PER_TILE: u64 = 256;
/// Sweeping fewer tiles than this is not worth its time.
const FIRST_SWEEP: usize = 256;

pub struct Tiles {
    logic: Logic,
    grid: Grid,
    store: Store,
    lists: Box<Lists>,
    /// The top-left cell of the tile at column 0, row 0, in phase 0.
    origin: Point,
    generation: u64,
    /// The generation that was loaded, in phase 0.
    first_generation: u64,
    /// Empty tiles are swept out when there are this many tiles.
    sweep_at: usize,
    memory: u64,
}

impl Tiles {
    /// Whether so many live blocks fit in `memory` bytes, with some room for the tiles round them.
    pub fn fits(blocks: u64, memory: u64) -> bool {
        blocks.saturating_add(blocks / 8) <= Self::most_tiles(memory) as u64
    }

    pub fn most_tiles(memory: u64) -> usize {
        (memory / BYTES_PER_TILE).min(MAX_TILES as u64 / 2) as usize
    }

    pub fn new(pattern: &Pattern, memory: u64) -> Result<Self> {
        let mut tiles = Self::with_room_for(pattern, memory)?;
        tiles.fill(&pattern.cells);
        Ok(tiles)
    }

    /// Empty tiles, to be given the pattern's cells by [`Self::fill`].
    pub fn with_room_for(pattern: &Pattern, memory: u64) -> Result<Self> {
        if !Self::fits(pattern.cells.block_count(), memory) {
            return Err(out_of_memory(memory));
        }
        let extent = pattern.cells.extent();
        let origin = Point::new((extent.left & 15) as i64, (extent.top & 15) as i64);
        Ok(Self {
            logic: Logic::new(&pattern.rule),
            grid: pattern.rule.grid(),
            sweep_at: 0,
            store: Store::new(),
            lists: Lists::new(),
            origin,
            generation: pattern.generation,
            first_generation: pattern.generation,
            memory,
        })
    }

    pub fn fill(&mut self, cells: &Cells) {
        cells.for_each_block(|corner, block| {
            let id = self.store.find_or_add(Point::new(corner.x >> 4, corner.y >> 4));
            self.store.write(0, id, *block);
        });
        self.sweep_at = Self::next_sweep(&self.store, self.memory);
    }

    fn next_sweep(store: &Store, memory: u64) -> usize {
        // A small store may double, since its empty tiles cost no cache.
        (store.len() + (store.len() / 2).max(store.len().min(4096))).max(FIRST_SWEEP).min(Self::most_tiles(memory))
    }

    /// The number of tiles in use, live or not.
    pub fn len(&self) -> u64 {
        self.store.len() as u64
    }

    #[inline(always)]
    fn phase(&self) -> usize {
        (self.generation - self.first_generation) as usize & 1
    }

    /// The top-left cell of the tile at a place, in the current phase.
    fn corner(&self, place: Point) -> Point {
        let shift = self.phase() as i64;
        self.origin.offset(16 * place.x + shift, 16 * place.y + shift)
    }

    /// The place of the tile that holds a cell, in the current phase.
    fn place(&self, at: Point) -> Point {
        let corner = self.corner(Point::default());
        let at = at.offset(-corner.x, -corner.y);
        Point::new(at.x >> 4, at.y >> 4)
    }

    /// Each tile that holds a live cell, with its place.
    fn live(&self) -> impl Iterator<Item = (Point, &Block)> {
        let tiles = self.store.places.iter().zip(&self.store.cells[self.phase()]);
        tiles.map(|(&place, tile)| (place, &tile.0)).filter(|(_, block)| !block.is_empty())
    }

    /// Whether most tiles in a sample have a twin in it, as in ash or a machine and not in chaos.
    pub fn is_regular(&self) -> bool {
        let tiles = self.store.cells[self.phase()].iter().step_by(self.store.len().div_ceil(8192));
        let sample: Vec<&Block> = tiles.map(|tile| &tile.0).filter(|block| !block.is_empty()).collect();
        2 * sample.iter().collect::<FxHashSet<_>>().len() <= sample.len()
    }

    /// A hash of where the live cells lie from a point, however the tiles happen to cut them.
    pub fn digest(&self, from: Point) -> u64 {
        let mut digest = 0u64;
        for (place, block) in self.live() {
            let corner = self.corner(place);
            let (left, top) = (corner.x.wrapping_sub(from.x), corner.y.wrapping_sub(from.y));
            block.for_each_cell(|x, y| {
                let hash = FxBuildHasher.hash_one((left.wrapping_add(x.into()), top.wrapping_add(y.into())));
                // The hash is nearly linear, and two ships that fly apart would cancel out.
                digest = digest.wrapping_add(hash.wrapping_mul(hash));
            });
        }
        digest
    }

    /// Steps as if the plane had no edges.
    fn advance_freely(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        let logic = self.logic.clone();
        with_kernel!(&logic, simd, kernel => self.run(simd, kernel, target, budget))
    }

    /// A generation may be left half done, because the current phase is only read.
    #[inline(always)]
    fn run<S: Simd, K: Kernel<u16x16<S>>>(
        &mut self,
        simd: S,
        kernel: &mut K,
        target: u64,
        budget: &mut Budget,
    ) -> Result<()> {
        let work_per_tile = 9 * self.logic.cost();
        while self.generation < target {
            let (phase, mut cursor, mut idle) = (self.phase(), 0, true);
            while cursor < self.store.stale[0].len() {
                if self.store.len() >= self.sweep_at {
                    self.sweep(budget)?;
                    cursor = 0;
                }
                if budget.is_spent() {
                    return Ok(());
                }
                let (store, start) = (&mut self.store, cursor);
                let stepped = match phase {
                    0 => self.lists.step::<S, K, 0>(simd, kernel, store, &mut cursor, self.generation),
                    _ => self.lists.step::<S, K, 1>(simd, kernel, store, &mut cursor, self.generation),
                };
                budget.spend(20 + work_per_tile * stepped as i64 + (cursor - start) as i64 / 16);
                idle &= stepped == 0;
            }
            self.generation += 1;
            if idle && !self.store.stale[phase][1..].contains(&1) {
                // Every tile is asleep, so the two phases alternate for ever.
                self.generation = target;
            }
        }
        Ok(())
    }

    #[cold]
    fn sweep(&mut self, budget: &mut Budget) -> Result<()> {
        budget.spend(40 * self.len() as i64);
        self.store.sweep();
        if !Self::fits(self.len(), self.memory) {
            return Err(out_of_memory(self.memory));
        }
        self.sweep_at = Self::next_sweep(&self.store, self.memory);
        Ok(())
    }
}

impl Engine for Tiles {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        match self.grid.rect() {
            Some(rect) => self.advance_bounded(rect, target, budget),
            None => self.advance_freely(target, budget),
        }
    }

    fn present(&mut self) -> &mut dyn Present {
        self
    }
}

impl Present for Tiles {
    fn population(&mut self) -> u128 {
        let tiles = &self.store.cells[self.phase()];
        dispatch!(Level::new(), _simd => {
            let mut population = 0;
            for tile in tiles {
                population += u64::from(tile.0.population());
            }
            population.into()
        })
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.live().fold(None, |bounds, (place, block)| Some(block.widen(bounds, self.corner(place))))
    }

    fn has_at_most(&mut self, nodes: u64) -> bool {
        self.len() <= nodes
    }

    fn cells(&mut self) -> Cells {
        let blocks = self.live().map(|(place, block)| (place, *block)).collect();
        Cells::from_blocks(self.corner(Point::default()), blocks)
    }

    fn draw(&mut self, view: &mut View) {
        let Some(rect) = view.window().rect() else { return };
        let shown = Rect::spanning(self.place(rect.top_left()), self.place(rect.bottom_right()));
        let tiles = &self.store.cells[self.phase()];
        // Looking a tile up costs about as much as passing over sixteen.
        if shown.area() < u128::from(self.len() / 16) {
            let places =
                (shown.top..=shown.bottom).flat_map(|y| (shown.left..=shown.right).map(move |x| Point::new(x, y)));
            for (place, id) in places.filter_map(|place| Some((place, self.store.find(place)?))) {
                view.draw_block(self.corner(place), &tiles[id as usize].0);
            }
        } else {
            for (&place, tile) in self.store.places.iter().zip(tiles) {
                if shown.contains(place) && !tile.0.is_empty() {
                    view.draw_block(self.corner(place), &tile.0);
                }
            }
        }
    }
}
