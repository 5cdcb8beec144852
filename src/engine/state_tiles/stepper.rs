//! The stepper's state.

use super::store::{BYTES_PER_TILE, Store};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::engine::state_kernel::{StateKernel, Window};
use crate::engine::tiling::{Lattice, Room};
use crate::pattern::Pattern;

pub struct StateTiles {
    pub(super) kernel: StateKernel,
    pub(super) store: Store,
    pub(super) window: Window,
    /// The places of the tiles that are being stepped together.
    pub(super) patch: Vec<Point>,
    pub(super) generation: u64,
    room: Room,
}

impl StateTiles {
    pub fn room(memory: u64) -> Room {
        Room::new(memory, BYTES_PER_TILE)
    }

    /// Empty tiles, to be given the pattern's cells by `fill`.
    pub fn with_room_for(pattern: &Pattern, memory: u64) -> Result<Self> {
        let Pattern { cells, rule, generation, .. } = pattern;
        Ok(Self {
            room: Self::room(memory).holding(cells)?,
            kernel: StateKernel::new(rule),
            store: Store::new(rule, Lattice::along(cells.extent())),
            window: Window::default(),
            patch: Vec::new(),
            generation: *generation,
        })
    }

    /// The phase that holds the current generation.
    pub(super) fn phase(&self) -> usize {
        self.generation as usize & 1
    }

    /// Sweeps out the empty tiles if that is due, and fails if the others leave no room to grow.
    pub(super) fn make_room(&mut self, budget: &mut Budget) -> Result<()> {
        if !self.room.needs_sweep(self.store.len()) {
            return Ok(());
        }
        self.store.sweep();
        self.room.note_sweep(self.store.len(), budget)
    }
}
