//! The stepper for every rule that is not bit-sliced: tiles of bytes, of which only the cells near a change are
//! stepped. It runs on every grid. See [`store`] for the idea.

mod step;
mod stepper;
mod store;

use fearless_simd::{dispatch, prelude::*, u8x64};

pub use self::stepper::StateTiles;
use super::contract::{Counted, Engine, LiveCells};
use super::tiling::{Lattice, SIDE, Tiled};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::simd::level;
use crate::pattern::StateBlock;

impl Engine for StateTiles {
    fn generation(&self) -> u64 {
        self.generation
    }

    /// A generation may be left half done, because the current phase is only read.
    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation < target && !budget.is_spent() {
            self.make_room(budget)?;
            if let Some(place) = self.store.next_stale(1 - self.phase()) {
                self.step_patch(place, budget);
            } else if self.store.is_asleep() {
                // The two phases alternate for ever.
                self.generation = target;
            } else {
                self.generation += 1;
            }
        }
        Ok(())
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        if self.state(at) != state {
            self.make_room(&mut Budget::unlimited())?;
            self.write(Rect::of_cell(at), &[state]);
        }
        Ok(())
    }

    fn live_cells(&self) -> &dyn LiveCells {
        self
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self
    }
}

impl Tiled for StateTiles {
    fn lattice(&self) -> Lattice {
        self.store.lattice
    }

    fn tile_count(&self) -> usize {
        self.store.len()
    }

    fn places(&self) -> Vec<Point> {
        self.store.places()
    }

    fn block(&self, place: Point, left: usize, top: usize) -> Option<StateBlock> {
        let rows = &self.store.tile(place)?.cells[self.phase()][top..];
        let mut block = StateBlock::EMPTY;
        for (row, whole) in block.0.iter_mut().zip(rows) {
            row.copy_from_slice(&whole[left..left + 16]);
        }
        Some(block)
    }

    fn occupancy(&self, place: Point) -> [u64; SIDE] {
        let mut cells = [0; SIDE];
        if let Some(tile) = self.store.tile(place) {
            dispatch!(level(), simd => {
                for (bits, row) in cells.iter_mut().zip(&tile.cells[self.phase()]) {
                    *bits = !u8x64::load_array_ref(simd, row).simd_eq(0).to_bitmask();
                }
            });
        }
        cells
    }

    fn write(&mut self, area: Rect, states: &[u8]) {
        self.store.write(self.phase(), area, states);
    }

    fn count(&mut self, counted: Counted) -> u128 {
        self.store.count(self.phase(), counted)
    }
}
