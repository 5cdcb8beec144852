//! Tiles on a plane with no edges: loading them, stepping them, and keeping them within the memory limit.

use std::hash::BuildHasher;

use fearless_simd::{dispatch, prelude::*};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::squares;
use super::step::Stepper;
use super::store::{MAX_TILES, Store};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::simd::level;
use crate::engine::contract::{TileStepper, out_of_memory};
use crate::engine::kernel::Logic;
use crate::engine::scout::Scout;
use crate::pattern::{Block, Cells, Pattern};
use crate::rule::Grid;

/// A tile takes this many bytes for its cells, links, marks and index entry, with room for their arrays to double.
const BYTES_PER_TILE: u64 = 256;
/// Sweeping fewer tiles than this is not worth its time.
const FIRST_SWEEP: usize = 256;
/// A store of up to this many tiles may double between sweeps, since its empty tiles cost no cache.
const SMALL_STORE: usize = 4096;
/// At most this many tiles are sampled to tell whether a pattern is regular.
const SAMPLED_TILES: usize = 8192;
/// The units of work that a list of stale tiles costs however short it is.
const WORK_PER_LIST: i64 = 20;
/// This many marks are scanned in one unit of work.
const MARKS_PER_UNIT_OF_WORK: i64 = 16;
/// The units of work that it costs to show one square to a scout.
const WORK_PER_SHOWN_SQUARE: i64 = 6;
/// The units of work that a sweep costs for each tile.
const WORK_PER_SWEPT_TILE: i64 = 40;

pub struct Tiles {
    pub(super) grid: Grid,
    pub(super) store: Store,
    stepper: Box<Stepper>,
    /// The top-left cell of the tile at column 0, row 0, in phase 0.
    origin: Point,
    pub(super) generation: u64,
    /// The generation that was loaded, in phase 0.
    first_generation: u64,
    /// Empty tiles are swept out when there are this many tiles.
    sweep_at: usize,
    pub(super) memory: u64,
}

impl Tiles {
    /// Whether so many live blocks fit in `memory` bytes, with some room for the tiles round them.
    pub fn fits(blocks: u64, memory: u64) -> bool {
        blocks.saturating_add(blocks / 8) <= Self::most_tiles(memory) as u64
    }

    pub fn most_tiles(memory: u64) -> usize {
        (memory / BYTES_PER_TILE).min(MAX_TILES as u64 / 2) as usize
    }

    pub fn new(pattern: &Pattern, logic: &Logic, memory: u64) -> Result<Self> {
        let mut tiles = Self::with_room_for(pattern, logic, memory)?;
        tiles.fill(&pattern.cells);
        Ok(tiles)
    }

    /// Empty tiles, to be given the pattern's cells by [`TileStepper::fill`].
    pub fn with_room_for(pattern: &Pattern, logic: &Logic, memory: u64) -> Result<Self> {
        if !Self::fits(pattern.cells.block_count(), memory) {
            return Err(out_of_memory(memory));
        }
        let extent = pattern.cells.extent();
        let origin = Point::new((extent.left & 15) as i64, (extent.top & 15) as i64);
        Ok(Self {
            grid: pattern.rule.grid(),
            sweep_at: 0,
            store: Store::new(),
            stepper: Stepper::new(logic),
            origin,
            generation: pattern.generation,
            first_generation: pattern.generation,
            memory,
        })
    }

    fn next_sweep(store: &Store, memory: u64) -> usize {
        let growth = (store.len() / 2).max(store.len().min(SMALL_STORE));
        (store.len() + growth).max(FIRST_SWEEP).min(Self::most_tiles(memory))
    }

    /// The number of tiles in use, live or not.
    pub fn len(&self) -> u64 {
        self.store.len() as u64
    }

    #[inline(always)]
    pub(super) fn phase(&self) -> usize {
        (self.generation - self.first_generation) as usize & 1
    }

    /// The top-left cell of the tile at a place, in the current phase.
    pub(super) fn corner(&self, place: Point) -> Point {
        let shift = self.phase() as i64;
        self.origin.offset(16 * place.x + shift, 16 * place.y + shift)
    }

    /// The place of the tile that holds a cell, in the current phase.
    pub(super) fn place(&self, at: Point) -> Point {
        let corner = self.corner(Point::default());
        let at = at.offset(-corner.x, -corner.y);
        Point::new(at.x >> 4, at.y >> 4)
    }

    /// Changes one cell of the current generation, whether or not it is on the grid and whatever memory that takes.
    pub(super) fn write_cell(&mut self, at: Point, alive: bool) {
        let place = self.place(at);
        let corner = self.corner(place);
        let id = self.store.find_or_add(place);
        let mut block = self.store.cells[self.phase()][id as usize].0;
        block.set((at.x - corner.x) as u32, (at.y - corner.y) as u32, alive);
        self.store.write(self.phase(), id, block);
    }

    /// Each tile that holds a live cell, with its place.
    pub(super) fn live(&self) -> impl Iterator<Item = (Point, &Block)> {
        let tiles = self.store.places.iter().zip(&self.store.cells[self.phase()]);
        tiles.map(|(&place, tile)| (place, &tile.0)).filter(|(_, block)| !block.is_empty())
    }

    /// A hash of where the live cells lie from a point, however the tiles happen to cut them.
    pub fn digest(&self, from: Point) -> u64 {
        let mut digest = 0u64;
        for (place, block) in self.live() {
            let corner = self.corner(place);
            let left = corner.x.wrapping_sub(from.x);
            let top = corner.y.wrapping_sub(from.y);
            block.for_each_cell(|x, y| {
                let hash = FxBuildHasher.hash_one((left.wrapping_add(x.into()), top.wrapping_add(y.into())));
                // The hash is nearly linear, and two ships that fly apart would cancel out.
                digest = digest.wrapping_add(hash.wrapping_mul(hash));
            });
        }
        digest
    }

    /// Steps as if the plane had no edges.
    pub(super) fn advance_freely(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        dispatch!(level(), simd => self.run(simd, target, budget))
    }

    /// A generation may be left half done, because the current phase is only read.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, target: u64, budget: &mut Budget) -> Result<()> {
        let work_per_tile = self.stepper.work_per_tile();
        while self.generation < target {
            let phase = self.phase();
            let mut cursor = 0;
            let mut idle = true;
            while cursor < self.store.stale[0].len() {
                if self.store.len() >= self.sweep_at {
                    self.sweep(budget)?;
                    cursor = 0;
                }
                if budget.is_spent() {
                    return Ok(());
                }
                let store = &mut self.store;
                let start = cursor;
                let stepped = match phase {
                    0 => self.stepper.step::<S, 0>(simd, store, &mut cursor, self.generation),
                    _ => self.stepper.step::<S, 1>(simd, store, &mut cursor, self.generation),
                };
                let scanning = (cursor - start) as i64 / MARKS_PER_UNIT_OF_WORK;
                budget.spend(WORK_PER_LIST + work_per_tile * stepped as i64 + scanning);
                idle &= stepped == 0;
            }
            self.generation += 1;
            if idle && self.store.is_asleep_in(phase) {
                // Every tile is asleep, so the two phases alternate for ever.
                self.generation = target;
            }
        }
        Ok(())
    }

    #[cold]
    fn sweep(&mut self, budget: &mut Budget) -> Result<()> {
        budget.spend(WORK_PER_SWEPT_TILE * self.len() as i64);
        self.store.sweep();
        if !Self::fits(self.len(), self.memory) {
            return Err(out_of_memory(self.memory));
        }
        self.sweep_at = Self::next_sweep(&self.store, self.memory);
        Ok(())
    }
}

impl TileStepper for Tiles {
    fn fill(&mut self, cells: &Cells) {
        cells.for_each_block(|corner, block| {
            let id = self.store.find_or_add(Point::new(corner.x >> 4, corner.y >> 4));
            self.store.write(0, id, *block);
        });
        self.sweep_at = Self::next_sweep(&self.store, self.memory);
    }

    fn blocks(&self) -> u64 {
        self.len()
    }

    fn is_regular(&self) -> bool {
        let tiles = self.store.cells[self.phase()].iter().step_by(self.store.len().div_ceil(SAMPLED_TILES));
        let sample: Vec<&Block> = tiles.map(|tile| &tile.0).filter(|block| !block.is_empty()).collect();
        let distinct: FxHashSet<_> = sample.iter().collect();
        2 * distinct.len() <= sample.len()
    }

    fn show_squares(&self, scout: &mut Scout, budget: &mut Budget) -> usize {
        let shown = dispatch!(level(), simd => squares::show(simd, &self.store, self.phase(), scout));
        budget.spend(WORK_PER_SHOWN_SQUARE * shown as i64 + self.len() as i64 / MARKS_PER_UNIT_OF_WORK);
        shown
    }
}
