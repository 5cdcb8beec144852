//! Steps tiles under a rule other than Life: they are laid out in memory, and a routine runs on several at a time.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u16x16};

use super::neighbours::{LaidOut, Square};
use super::store::Tile;
use crate::engine::kernel::{Kernel, Logic, Routine};

/// A routine is called for this many tiles at a time.
pub const TILES_PER_CALL: usize = 32;
/// The units of work that stepping one tile costs under Life.
const WORK_PER_LIFE_TILE: i64 = 9;
/// Under a circuit it costs one more for each this many gates.
const GATES_PER_UNIT_OF_WORK: i64 = 10;

pub struct CircuitStepper {
    routine: Arc<Routine>,
    source: [LaidOut; TILES_PER_CALL],
    target: [Tile; TILES_PER_CALL],
}

impl CircuitStepper {
    /// There is none under Life.
    pub fn new(logic: &Logic) -> Option<Box<Self>> {
        let Kernel::Routine(routine) = logic.kernel(LaidOut::SHAPE) else { return None };
        Some(Box::new(Self { routine, source: Zeroable::zeroed(), target: Zeroable::zeroed() }))
    }

    /// Lays out what one tile of the next call reads.
    #[inline(always)]
    pub fn fill<S: Simd, const FROM: usize>(&mut self, simd: S, index: usize, square: Square<S>) {
        self.source[index].fill::<S, FROM>(simd, square);
    }

    /// Steps the first so many tiles from a generation.
    #[inline(always)]
    pub fn run<const FROM: usize>(&mut self, generation: u64, count: usize) {
        let source = LaidOut::source::<FROM>(&self.source);
        self.routine.run(generation, source, bytemuck::cast_slice_mut(&mut self.target), count);
    }

    /// The next state of one tile of the last call.
    #[inline(always)]
    pub fn result<S: Simd>(&self, simd: S, index: usize) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.target[index].0.0)
    }
}

/// The units of work that stepping one tile costs, by a circuit or else under Life.
#[inline(always)]
pub fn work_per_tile(circuit: Option<&CircuitStepper>) -> i64 {
    match circuit {
        None => WORK_PER_LIFE_TILE,
        Some(circuit) => WORK_PER_LIFE_TILE + circuit.routine.gates() / GATES_PER_UNIT_OF_WORK,
    }
}
