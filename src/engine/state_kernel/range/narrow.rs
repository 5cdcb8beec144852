//! Sums of 16 bits, and half a row of a tile at a time.
//!
//! Each count takes in the cell itself, so that of a cell in state 1 is one more than the rule's.

use fearless_simd::{mask8x32, mask16x16, prelude::*, u8x32, u16x16};

use super::taps::{BORDER, Tap, taps_with_middle};
use crate::base::budget::Budget;
use crate::engine::state_kernel::window::{Job, Mask, Window};
use crate::engine::tiling::SIDE;
use crate::rule::RangeRule;

/// A vector has this many cells, or half as many sums.
const CELLS: usize = 32;
const SUMS: usize = 16;
/// A vector of cells costs this many units of work, and more for each tap.
const WORK_PER_VECTOR: i64 = 6;
const WORK_PER_TAP: i64 = 1;
/// This many cells are added up in one unit of work.
const CELLS_PER_UNIT_OF_WORK: usize = 8;

/// The counts of a vector of cells.
type Counts<S> = [u16x16<S>; CELLS / SUMS];
/// What to add to the index of a cell's entry to find that of a tap, and the tap's weight.
type Offset = (usize, u16);

pub struct Narrow {
    taps: Vec<Tap>,
    sums: Vec<u16>,
    /// The entries in a row of the table.
    stride: usize,
    /// The taps at that stride.
    offsets: Vec<Offset>,
}

impl Narrow {
    /// Whether only state 1 counts, every cell has the same neighbourhood, and no two counts are 2^16 apart.
    pub fn suits(rule: &RangeRule) -> bool {
        let counts_state_1 =
            rule.state_weights().iter().zip(0..).all(|(&weight, state)| weight == u8::from(state == 1));
        counts_state_1 && !rule.flips_odd_cells() && rule.total_weight() < u16::MAX.into()
    }

    pub fn new(rule: &RangeRule) -> Self {
        Self { taps: taps_with_middle(rule), sums: Vec::new(), stride: 0, offsets: Vec::new() }
    }

    #[inline(always)]
    pub fn add_up<S: Simd>(&mut self, simd: S, window: &Window, budget: &mut Budget) {
        // The last vector of a row may reach into the next one. What it adds there is never read.
        let vectors = window.width.div_ceil(CELLS);
        let stride = vectors * CELLS + BORDER;
        if stride != self.stride {
            self.stride = stride;
            self.offsets = self.taps.iter().map(|tap| (tap.index(0, stride), tap.weight as u16)).collect();
        }
        self.sums.resize(self.sums.len().max(stride * (window.height + BORDER)), 0);
        self.sums[..BORDER * stride].fill(0);
        for y in 0..window.height {
            let (earlier, rest) = self.sums.split_at_mut((y + BORDER) * stride);
            let (border, row) = rest[..stride].split_at_mut(BORDER);
            border.copy_from_slice(&[0; BORDER]);
            let cells = &window.cells[y * window.width..].as_chunks::<CELLS>().0[..vectors];
            let above = &earlier[(y + BORDER - 1) * stride + BORDER..].as_chunks::<CELLS>().0[..vectors];
            let row = &mut row.as_chunks_mut::<CELLS>().0[..vectors];
            let mut before = u16x16::splat(simd, 0);
            for vector in 0..vectors {
                let (low, high) = sums_within_halves(simd, &cells[vector]).widen();
                for (half, start) in [(low, 0), (high, SUMS)] {
                    let sums = half + before + u16x16::from_slice(simd, &above[vector][start..start + SUMS]);
                    sums.store_slice(&mut row[vector][start..start + SUMS]);
                    before += half[SUMS - 1];
                }
            }
        }
        budget.spend((window.width * window.height / CELLS_PER_UNIT_OF_WORK) as i64);
    }

    #[inline(always)]
    pub fn step<S: Simd>(
        &self,
        simd: S,
        rule: &RangeRule,
        window: &Window,
        job: &mut Job,
        budget: &mut Budget,
    ) -> Mask {
        // A square has four taps, and a loop of a known length is unrolled.
        let changed = match <[Offset; 4]>::try_from(&self.offsets[..]) {
            Ok(corners) => self.step_by(simd, &corners, rule, window, job),
            Err(_) => self.step_by(simd, &self.offsets, rule, window, job),
        };
        let stale_vectors = job.stale.iter().map(|&row| i64::from(row as u32 != 0) + i64::from(row >> CELLS != 0));
        budget.spend(stale_vectors.sum::<i64>() * (WORK_PER_VECTOR + WORK_PER_TAP * self.taps.len() as i64));
        changed
    }

    #[inline(always)]
    fn step_by<S: Simd>(&self, simd: S, offsets: &[Offset], rule: &RangeRule, window: &Window, job: &mut Job) -> Mask {
        let step = rule.step(job.generation);
        let birth = step.birth.stretches();
        let survival = step.survival.stretches();
        let last_state = (rule.states() - 1) as u8;
        let sums = &self.sums[..];
        let stride = self.stride;
        let cells = &window.cells[..];
        let width = window.width;
        let first_row = job.row(0);
        let first_column = job.column(0);
        let stale = job.stale;
        let targets = &mut *job.target;
        let mut changed = [0; SIDE];
        for x in [0, CELLS] {
            let on_grid = mask8x32::from_bitmask(simd, job.on_grid >> x);
            let column = first_column.wrapping_add(x);
            for y in 0..SIDE {
                if (stale[y] >> x) as u32 == 0 {
                    continue;
                }
                let row = first_row.wrapping_add(y);
                let counts = counts(simd, sums, offsets, (row + BORDER) * stride + column + BORDER);
                let are_born = listed(simd, counts, birth, 0);
                let survive = listed(simd, counts, survival, 1);
                let states = u8x32::from_slice(simd, &cells[row * width + column..][..CELLS]);
                let next = aged(simd, states, are_born, survive, last_state);
                let next = on_grid.select(next, u8x32::splat(simd, 0));
                let target = &mut targets[y][x..x + CELLS];
                let same = next.simd_eq(u8x32::from_slice(simd, target)).to_bitmask() as u32;
                next.store_slice(target);
                changed[y] |= u64::from(!same) << x;
            }
        }
        changed
    }
}

/// The counts of a vector of cells, the first of which has its entry at `first`.
#[inline(always)]
fn counts<S: Simd>(simd: S, sums: &[u16], offsets: &[Offset], first: usize) -> Counts<S> {
    let mut counts = [u16x16::splat(simd, 0); CELLS / SUMS];
    for &(offset, weight) in offsets {
        let start = first.wrapping_add(offset);
        let entries = &sums[start..start + CELLS];
        let weight = u16x16::splat(simd, weight);
        counts[0] += weight * u16x16::from_slice(simd, &entries[..SUMS]);
        counts[1] += weight * u16x16::from_slice(simd, &entries[SUMS..]);
    }
    counts
}

/// For each cell, how many are in state 1 from the start of its half of the vector up to itself.
#[inline(always)]
fn sums_within_halves<S: Simd>(simd: S, cells: &[u8; CELLS]) -> u8x32<S> {
    let zero = u8x32::splat(simd, 0);
    let mut sums = u8x32::load_array_ref(simd, cells).simd_eq(1).select(u8x32::splat(simd, 1), zero);
    sums += zero.slide_within_blocks::<15>(sums);
    sums += zero.slide_within_blocks::<14>(sums);
    sums += zero.slide_within_blocks::<12>(sums);
    sums + zero.slide_within_blocks::<8>(sums)
}

/// Which counts are in some stretches, once `own` is taken off for the cell itself.
#[inline(always)]
fn listed<S: Simd>(simd: S, counts: Counts<S>, stretches: &[[i32; 2]], own: i32) -> mask8x32<S> {
    let mut are_listed = [mask16x16::splat(simd, false); CELLS / SUMS];
    for &[first, last] in stretches {
        // A count below the first wraps round to a large one.
        let length = u16x16::splat(simd, (last - first) as u16);
        let first = u16x16::splat(simd, (first + own) as u16);
        are_listed[0] |= (counts[0] - first).simd_le(length);
        are_listed[1] |= (counts[1] - first).simd_le(length);
    }
    are_listed[0].narrow(are_listed[1])
}

/// The next states of some cells, given which would be born if they were empty, and survive if they were in state 1.
#[inline(always)]
fn aged<S: Simd>(simd: S, states: u8x32<S>, are_born: mask8x32<S>, survive: mask8x32<S>, last_state: u8) -> u8x32<S> {
    let one = u8x32::splat(simd, 1);
    let is_empty = states.simd_eq(0);
    let older = (is_empty | states.simd_eq(last_state)).select(u8x32::splat(simd, 0), states + one);
    (is_empty & are_born | states.simd_eq(one) & survive).select(one, older)
}
