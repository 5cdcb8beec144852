//! Sums of 32 bits, taken a row at a time. This takes every rule of the family.

use super::taps::{BORDER, Tap, taps_of};
use crate::base::budget::Budget;
use crate::engine::state_kernel::window::{Job, Mask, Window};
use crate::engine::tiling::SIDE;
use crate::rule::RangeRule;

/// A cell costs this many units of work, apart from its taps.
const WORK_PER_CELL: i64 = 3;
/// A tap costs one unit of work for a row, and one more for every so many cells of it.
const CELLS_TAPPED_PER_UNIT_OF_WORK: usize = 8;

pub struct Wide {
    /// The table adds up cells that are this far apart, which is 1 or 2.
    spacing: usize,
    taps: Vec<Tap>,
    /// The taps of the neighbourhood upside down, if odd cells have that.
    flipped_taps: Option<Vec<Tap>>,
    sums: Vec<i32>,
}

impl Wide {
    pub fn new(rule: &RangeRule, taps: Vec<Tap>, spacing: usize) -> Self {
        let flipped_taps = rule.flips_odd_cells().then(|| taps_of(rule, spacing as i64, -1));
        Self { spacing, taps, flipped_taps, sums: Vec::new() }
    }

    pub fn add_up(&mut self, rule: &RangeRule, window: &Window, budget: &mut Budget) {
        let stride = window.width + BORDER;
        self.sums.clear();
        self.sums.resize(stride * (window.height + BORDER), 0);
        let weights = rule.state_weights();
        for y in 0..window.height {
            let (earlier, row) = self.sums.split_at_mut((y + BORDER) * stride + BORDER);
            let above = &earlier[(y + BORDER - self.spacing) * stride + BORDER..][..window.width];
            let cells = &window.cells[y * window.width..][..window.width];
            // These are the sums along the row, up to the last column and the one before it.
            let mut last = 0;
            let mut before_last = 0;
            for x in 0..window.width {
                let along =
                    if self.spacing == 1 { last } else { before_last } + i32::from(weights[usize::from(cells[x])]);
                (before_last, last) = (last, along);
                row[x] = above[x].wrapping_add(along);
            }
        }
        budget.spend((window.width * window.height) as i64);
    }

    #[inline(always)]
    pub fn step(&self, rule: &RangeRule, window: &Window, job: &mut Job, budget: &mut Budget) -> Mask {
        let mut changed = [0; SIDE];
        for (y, changed) in changed.iter_mut().enumerate() {
            let mut stale = job.stale[y];
            if stale == 0 {
                continue;
            }
            let first = stale.trailing_zeros() as usize;
            let length = stale.ilog2() as usize + 1 - first;
            let start = [job.column(first), job.row(y)];
            let upright = self.counts(&self.taps, window, start, length, budget);
            let flipped = match &self.flipped_taps {
                Some(taps) => self.counts(taps, window, start, length, budget),
                None => upright,
            };
            budget.spend(i64::from(stale.count_ones()) * WORK_PER_CELL);
            while stale != 0 {
                let x = stale.trailing_zeros() as usize;
                stale &= stale - 1;
                let is_odd = job.starts_odd == (x + y).is_multiple_of(2);
                let count = if is_odd { flipped[x - first] } else { upright[x - first] };
                let next = rule.next(job.generation, window.cells[job.row(y) * window.width + job.column(x)], count);
                *changed |= u64::from(job.target[y][x] != next) << x;
                job.target[y][x] = next;
            }
        }
        changed
    }

    /// The counts of some cells in a row, from a column and a row of the window. Each tap reads a stretch of the table,
    /// which the compiler adds up with vectors.
    #[inline(always)]
    fn counts(
        &self,
        taps: &[Tap],
        window: &Window,
        [x, y]: [usize; 2],
        length: usize,
        budget: &mut Budget,
    ) -> [i32; SIDE] {
        let stride = window.width + BORDER;
        let own = (y + BORDER) * stride + x + BORDER;
        let mut all_counts = [0i32; SIDE];
        let counts = &mut all_counts[..length];
        for tap in taps {
            let sums = &self.sums[tap.index(own, stride)..][..length];
            for i in 0..length {
                counts[i] = counts[i].wrapping_add(sums[i].wrapping_mul(tap.weight));
            }
        }
        budget.spend((taps.len() * (1 + length / CELLS_TAPPED_PER_UNIT_OF_WORK)) as i64);
        all_counts
    }
}
