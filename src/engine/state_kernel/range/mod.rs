//! Larger than Life, at a cost that follows the outline of the neighbourhood and not its area.
//!
//! The window is first added up into a table in which each entry is the sum of all the cells above it and to its left. A
//! cell is then the difference of four entries, so a count is a weighted sum of entries too. Wherever neighbouring
//! cells have the same weight their terms cancel, and only those at the corners of the outline are left: the *taps*.
//! A square has four, whatever its range.
//!
//! The sums wrap round, which does no harm as long as every count fits. The usual rules fit in 16 bits, and are stepped
//! half a row at a time by [`narrow`]. [`wide`] steps any rule, with sums of 32 bits.

mod narrow;
mod taps;
mod wide;

use std::sync::Arc;

use fearless_simd::dispatch;

use self::narrow::Narrow;
use self::taps::taps_of;
use self::wide::Wide;
use super::window::{Job, Mask, Window};
use crate::base::budget::Budget;
use crate::base::simd::level;
use crate::engine::tiling::SIDE;
use crate::rule::RangeRule;

/// A patch of tiles is at least this many times as wide as the reach, so that its window is not mostly margin.
const PATCH_SIDES_PER_REACH: u64 = 8;
/// A patch has at most this many cells a side.
const LONGEST_PATCH_SIDE: u64 = 1024;
/// A patch reads at most this many taps in all, unless it is one tile, since it cannot be interrupted.
const MOST_TAPS_PER_PATCH: u64 = 1 << 27;

enum Sums {
    Narrow(Narrow),
    Wide(Wide),
}

pub struct RangeKernel {
    rule: Arc<RangeRule>,
    sums: Sums,
    patch_level: u32,
}

impl RangeKernel {
    pub fn new(rule: &Arc<RangeRule>) -> Self {
        let near = taps_of(rule, 1, 1);
        let far = taps_of(rule, 2, 1);
        // A chequered neighbourhood has a corner at every cell. For such a one the table adds up every second cell.
        let is_chequered = 8 * far.len() < near.len();
        let taps = if is_chequered { far } else { near };
        let wanted_side = (PATCH_SIDES_PER_REACH * rule.reach() as u64).next_power_of_two().min(LONGEST_PATCH_SIDE);
        let affordable_side = (MOST_TAPS_PER_PATCH / taps.len().max(1) as u64).isqrt();
        let patch_level = (wanted_side.min(affordable_side) / SIDE as u64).max(1).ilog2();
        let sums = match is_chequered {
            false if Narrow::suits(rule) => Sums::Narrow(Narrow::new(rule)),
            false => Sums::Wide(Wide::new(rule, taps, 1)),
            true => Sums::Wide(Wide::new(rule, taps, 2)),
        };
        Self { rule: rule.clone(), sums, patch_level }
    }

    pub fn patch_level(&self) -> u32 {
        self.patch_level
    }

    /// Makes the table for a window.
    pub fn add_up(&mut self, window: &Window, budget: &mut Budget) {
        match &mut self.sums {
            Sums::Narrow(sums) => dispatch!(level(), simd => sums.add_up(simd, window, budget)),
            Sums::Wide(sums) => sums.add_up(&self.rule, window, budget),
        }
    }

    pub fn step(&self, window: &Window, job: &mut Job, budget: &mut Budget) -> Mask {
        match &self.sums {
            Sums::Narrow(sums) => dispatch!(level(), simd => sums.step(simd, &self.rule, window, job, budget)),
            Sums::Wide(sums) => dispatch!(level(), _simd => sums.step(&self.rule, window, job, budget)),
        }
    }
}
