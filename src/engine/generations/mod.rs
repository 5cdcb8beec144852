//! The stepper for Generations: tiles of bit planes, which sleep while they repeat with period 2. It runs on every grid.
//! See [`store`] for how cells are held.

mod step;
mod store;

use std::sync::Arc;

use fearless_simd::dispatch;

use self::step::Scratch;
use self::store::{Plane, Store, Tile, depth_for};
use super::contract::{Counted, Engine, LiveCells};
use super::kernel::{Circuits, Routine};
use super::tiling::{Lattice, Room, SIDE, Tiled};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::simd::level;
use crate::pattern::{Pattern, StateBlock};

/// A tile takes this many bytes for its share of the index, of the queues and of the room that lists keep to grow.
const OVERHEAD_PER_TILE: u64 = 2 * size_of::<Tile>() as u64 + 128;
/// A tile costs this many units of work for each of its planes.
const WORK_PER_PLANE: i64 = 50;
/// It costs this many for each gate of the circuit.
const WORK_PER_GATE: i64 = 2;
/// A tile at an edge costs this many more.
const WORK_PER_EDGE: i64 = 800;

pub struct GenerationsTiles {
    routine: Arc<Routine>,
    store: Store,
    scratch: Box<Scratch>,
    room: Room,
    generation: u64,
}

impl GenerationsTiles {
    pub fn room(states: u32, memory: u64) -> Room {
        Room::new(memory, (2 * depth_for(states) * size_of::<Plane>()) as u64 + OVERHEAD_PER_TILE)
    }

    /// Empty tiles, to be given the pattern's cells by `fill`. The circuits are those of the rule for state 1.
    pub fn with_room_for(pattern: &Pattern, circuits: &Circuits, memory: u64) -> Result<Self> {
        let Pattern { cells, rule, generation, .. } = pattern;
        Ok(Self {
            routine: circuits.routine(Scratch::SHAPE),
            room: Self::room(rule.states(), memory).holding(cells)?,
            store: Store::new(depth_for(rule.states()), Lattice::along(cells.extent()), rule.grid()),
            scratch: Box::new(Scratch::new(rule.states())),
            generation: *generation,
        })
    }

    /// The phase that holds the current generation.
    fn phase(&self) -> usize {
        self.generation as usize & 1
    }

    fn make_room(&mut self, budget: &mut Budget) -> Result<()> {
        if !self.room.needs_sweep(self.store.len()) {
            return Ok(());
        }
        self.store.sweep();
        self.room.note_sweep(self.store.len(), budget)
    }

    /// Steps stale tiles until there are none, a sweep is due, or the budget is spent.
    fn step_tiles(&mut self, budget: &mut Budget) {
        let next_phase = 1 - self.phase();
        let Self { routine, store, scratch, room, generation } = self;
        let work = WORK_PER_PLANE * store.depth as i64 + WORK_PER_GATE * routine.gates();
        dispatch!(level(), simd => {
            while let Some(id) = store.queues[next_phase].pop() {
                scratch.step(simd, routine, store, id, *generation);
                budget.spend(work + WORK_PER_EDGE * i64::from(store.tiles[id as usize].is_at_edge));
                if budget.is_spent() || room.needs_sweep(store.len()) {
                    break;
                }
            }
        });
    }
}

impl Engine for GenerationsTiles {
    fn generation(&self) -> u64 {
        self.generation
    }

    /// A generation may be left half done, because the current phase is only read.
    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation < target && !budget.is_spent() {
            if !self.store.queues[1 - self.phase()].is_empty() {
                self.make_room(budget)?;
                self.step_tiles(budget);
            } else if self.store.queues[self.phase()].is_empty() {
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

impl Tiled for GenerationsTiles {
    fn lattice(&self) -> Lattice {
        self.store.lattice
    }

    fn tile_count(&self) -> usize {
        self.store.len()
    }

    fn places(&self) -> Vec<Point> {
        self.store.existing().iter().map(|tile| tile.place).collect()
    }

    fn block(&self, place: Point, left: usize, top: usize) -> Option<StateBlock> {
        let planes = self.store.planes(place, self.phase())?;
        let mut block = StateBlock::EMPTY;
        for (row, y) in block.0.iter_mut().zip(top..) {
            let mut occupied = (planes.iter().fold(0, |cells, plane| cells | plane[y]) >> left) as u16;
            while occupied != 0 {
                let x = occupied.trailing_zeros() as usize;
                occupied &= occupied - 1;
                let count = planes[1..].iter().rev().fold(0, |count, plane| count << 1 | plane[y] >> (left + x) & 1);
                row[x] = count as u8 + 1;
            }
        }
        Some(block)
    }

    fn occupancy(&self, place: Point) -> Plane {
        self.store.planes(place, self.phase()).map_or([0; SIDE], |planes| cells_that_count(planes, Counted::Occupied))
    }

    fn write(&mut self, area: Rect, states: &[u8]) {
        self.store.write(self.phase(), area, states);
    }

    fn count(&mut self, counted: Counted) -> u128 {
        let depth = self.store.depth;
        let mut count = 0;
        dispatch!(level(), _simd => {
            for tile in self.store.existing() {
                for row in cells_that_count(&tile.planes[self.phase() * depth..][..depth], counted) {
                    count += u64::from(row.count_ones());
                }
            }
        });
        count.into()
    }
}

#[inline(always)]
fn cells_that_count(planes: &[Plane], counted: Counted) -> Plane {
    let mut cells = [0; SIDE];
    for plane in planes {
        for y in 0..SIDE {
            cells[y] |= plane[y];
        }
    }
    if counted == Counted::Odd {
        // A cell's state is odd if its counter is even.
        for y in 0..SIDE {
            cells[y] &= !planes[1][y];
        }
    }
    cells
}
