//! The kernels that apply a rule to cells of a byte each.
//!
//! | Kernel | Rules | Idea |
//! |---|---|---|
//! | [`range`] | Larger than Life | Each count is a few entries of a table of running sums |
//! | [`look_up`] | All others | Each neighbourhood is worked out once, and then found in a hash table |
//!
//! A stepper copies the cells round some tiles into a [`Window`], and has the kernel step each of those tiles.

mod look_up;
mod range;
mod window;

use fearless_simd::dispatch;

pub use self::look_up::LookUp;
use self::range::RangeKernel;
pub use self::window::{Job, Mask, TileStates, Window};
use crate::base::budget::Budget;
use crate::base::simd::level;
use crate::rule::{Rule, Transition};

pub enum StateKernel {
    Range(RangeKernel),
    LookUp(LookUp),
}

impl StateKernel {
    pub fn new(rule: &Rule) -> Self {
        match rule.transition() {
            Transition::Range(range) => Self::Range(RangeKernel::new(range)),
            _ => Self::LookUp(LookUp::new(rule)),
        }
    }

    /// The tiles that share a window are a square of 2 to this power a side.
    pub fn patch_level(&self) -> u32 {
        if let Self::Range(range) = self { range.patch_level() } else { 0 }
    }

    /// Gets ready for the tiles of a window.
    pub fn prepare(&mut self, window: &Window, budget: &mut Budget) {
        if let Self::Range(range) = self {
            range.add_up(window, budget);
        }
    }

    /// Writes the next state of the stale cells of a tile, and perhaps of others in their rows, over their state of two
    /// generations before it. Returns the cells that this changed.
    pub fn step(&mut self, window: &Window, job: &mut Job, budget: &mut Budget) -> Mask {
        match self {
            Self::Range(kernel) => kernel.step(window, job, budget),
            Self::LookUp(kernel) => dispatch!(level(), simd => kernel.step(simd, window, job, budget)),
        }
    }
}
