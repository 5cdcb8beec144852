//! The bottom of the recursion, under each kind of rule: the middle of a square of four leaves, a few generations on.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::dispatch;

use super::leaf::{self, Leaf, Scratch};
use super::results::Step;
use super::state_leaf;
use crate::base::budget::Budget;
use crate::base::simd::level;
use crate::engine::kernel::{Kernel, Routine};
use crate::engine::layout::Layout;
use crate::engine::state_kernel::LookUp;
use crate::rule::Rule;

/// The units of work that a square costs under Life.
const WORK_PER_LIFE_SQUARE: i64 = 110;
/// Under a circuit it costs this many more for each gate.
const WORK_PER_GATE: i64 = 3;
/// The units of work that a square of bytes costs, apart from what its look-ups have to work out.
const WORK_PER_STATE_SQUARE: i64 = 150;

pub enum BaseCase {
    Life,
    Routine(Arc<Routine>, Box<Scratch>),
    Bytes(LookUp),
}

impl BaseCase {
    pub fn new(layout: &Layout, rule: &Rule) -> Self {
        match layout {
            Layout::Bits(logic) => match logic.kernel(Scratch::SHAPE) {
                Kernel::Life => Self::Life,
                Kernel::Routine(routine) => Self::Routine(routine, Box::new(Scratch::zeroed())),
            },
            Layout::Planes(..) | Layout::Bytes => Self::Bytes(LookUp::new(rule)),
        }
    }

    /// How many levels the forest has more than the pattern.
    pub fn scale(&self) -> u32 {
        if matches!(self, Self::Bytes(_)) { state_leaf::SCALE } else { 0 }
    }

    /// Steps each square, and writes its middle to the same place of `middles`.
    pub fn step(&mut self, squares: &[[Leaf; 4]], step: Step, middles: &mut [Leaf], budget: &mut Budget) {
        let generations = step.generations as u32;
        let middles = &mut middles[..squares.len()];
        let work_per_square = match self {
            Self::Life => {
                dispatch!(level(), simd => {
                    for i in 0..squares.len() {
                        middles[i] = leaf::step_life(simd, &squares[i], generations);
                    }
                });
                WORK_PER_LIFE_SQUARE
            }
            Self::Routine(routine, scratch) => {
                dispatch!(level(), simd => {
                    for i in 0..squares.len() {
                        middles[i] = scratch.step(simd, routine, &squares[i], step.is_from_odd.into(), generations);
                    }
                });
                WORK_PER_LIFE_SQUARE + WORK_PER_GATE * routine.gates()
            }
            Self::Bytes(look_up) => {
                for i in 0..squares.len() {
                    middles[i] = state_leaf::step(look_up, &squares[i], generations >> state_leaf::SCALE);
                }
                look_up.pay(budget);
                WORK_PER_STATE_SQUARE
            }
        };
        budget.spend(work_per_square * squares.len() as i64);
    }
}
