//! Any rule of range 1, through a hash table of the neighbourhoods that have been met.
//!
//! A rule of 32 states has 2^45 neighbourhoods, but a pattern meets few of them, over and over. So nothing is compiled:
//! each is worked out from the rule's definition when it first turns up. One look-up then takes the place of the nine
//! that a decision tree needs, however large the rule is.

use fearless_simd::{prelude::*, u8x64};

use super::window::{Job, Mask, Window};
use crate::base::budget::Budget;
use crate::engine::tiling::SIDE;
use crate::rule::{Around, Rule, Transition, bit_of};

/// The table starts with 2 to this power of slots.
const FIRST_SIZE: u32 = 9;
/// At 2 to this power of slots, which take 4 MiB, a full table is emptied and no longer doubled.
const LARGEST_SIZE: u32 = 18;
/// The table is full when one slot in this many is taken. Most look-ups then end at their first slot.
const SLOTS_PER_ENTRY: usize = 4;
/// The units of work that a cell costs when its neighbourhood is known.
const WORK_PER_CELL: i64 = 5;
/// The units of work that it costs to work a neighbourhood out, and more for each line of a rule's table.
const WORK_PER_NEW_NEIGHBOURHOOD: i64 = 150;
const WORK_PER_TABLE_LINE: i64 = 2;
/// The three cells of a row are the low bytes of a word, and the next state is kept above those of the middle row.
const ROW_BITS: u32 = 24;

/// An empty slot is all zeros, which is also the true entry for empty space.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The row above, and in the upper half the row below.
    outer_rows: u64,
    middle_row_and_next: u32,
}

pub struct LookUp {
    transition: Transition,
    /// The bytes of each row that the rule reads. The others are left out of the key.
    masks: [u32; 3],
    /// Whether nothing is ever born, as in a circuit. Its signals then cost only the cells of their wires.
    skips_empty_cells: bool,
    slots: Vec<Slot>,
    /// There are 2 to this power of slots.
    size: u32,
    entries: usize,
    /// The neighbourhoods that have been worked out and not yet paid for.
    unpaid: i64,
}

impl LookUp {
    pub fn new(rule: &Rule) -> Self {
        let mut masks = [0; 3];
        for cell in (0..9).filter(|&cell| rule.cells_read() & bit_of(cell) != 0) {
            masks[cell / 3] |= 0xff << (8 * (cell % 3));
        }
        let slots = vec![Slot::default(); 1 << FIRST_SIZE];
        let transition = rule.transition().clone();
        let skips_empty_cells = transition.keeps_empty_cells_empty();
        Self { transition, masks, skips_empty_cells, slots, size: FIRST_SIZE, entries: 0, unpaid: 0 }
    }

    /// The next state of a cell, from the rows above, at and below it. Each starts at its lowest byte with the column to
    /// the west, and its highest byte is ignored.
    #[inline(always)]
    pub fn next(&mut self, above: u32, middle: u32, below: u32) -> u8 {
        let outer_rows = u64::from(above & self.masks[0]) | u64::from(below & self.masks[2]) << 32;
        let middle = middle & self.masks[1];
        let slot = self.slots[self.home(outer_rows, middle)];
        if slot.has(outer_rows, middle) { slot.next() } else { self.search(outer_rows, middle) }
    }

    #[inline(always)]
    fn home(&self, outer_rows: u64, middle: u32) -> usize {
        let hash =
            outer_rows.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(middle).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (hash >> (u64::BITS - self.size)) as usize
    }

    /// The place of a neighbourhood's slot, or else of the empty one where it belongs.
    fn probe(&self, outer_rows: u64, middle: u32) -> usize {
        let mut place = self.home(outer_rows, middle);
        while !self.slots[place].has(outer_rows, middle) && !self.slots[place].has(0, 0) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    /// Finds a neighbourhood that is not in its first slot, or adds it.
    #[inline(never)]
    fn search(&mut self, outer_rows: u64, middle: u32) -> u8 {
        let place = self.probe(outer_rows, middle);
        if self.slots[place].has(outer_rows, middle) {
            return self.slots[place].next();
        }
        let [nw, n, ne, _, sw, s, se, _] = outer_rows.to_le_bytes();
        let [w, cell, e, _] = middle.to_le_bytes();
        let around: Around = [nw, n, ne, w, cell, e, sw, s, se];
        let next = self.transition.next(&around);
        self.slots[place] = Slot { outer_rows, middle_row_and_next: middle | u32::from(next) << ROW_BITS };
        self.entries += 1;
        self.unpaid += 1;
        if self.entries * SLOTS_PER_ENTRY > self.slots.len() {
            self.make_room();
        }
        next
    }

    fn make_room(&mut self) {
        if self.size == LARGEST_SIZE {
            self.slots.fill(Slot::default());
            self.entries = 0;
            return;
        }
        self.size += 1;
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); 1 << self.size]) {
            let place = self.probe(slot.outer_rows, slot.middle_row());
            self.slots[place] = slot;
        }
    }

    /// Pays for the neighbourhoods that have been worked out since the last call.
    pub fn pay(&mut self, budget: &mut Budget) {
        if self.unpaid > 0 {
            let price = WORK_PER_NEW_NEIGHBOURHOOD + WORK_PER_TABLE_LINE * self.transition.table_lines() as i64;
            budget.spend(price * std::mem::take(&mut self.unpaid));
        }
    }

    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, window: &Window, job: &mut Job, budget: &mut Budget) -> Mask {
        let mut changed = [0; SIDE];
        let mut cells = 0;
        for (y, changed) in changed.iter_mut().enumerate() {
            let mut stale = job.stale[y];
            if stale == 0 {
                continue;
            }
            let north_west = (job.row(y) - 1) * window.width + job.column(0) - 1;
            let above = &window.cells[north_west..][..SIDE + 3];
            let middle = &window.cells[north_west + window.width..][..SIDE + 3];
            let below = &window.cells[north_west + 2 * window.width..][..SIDE + 3];
            let target = &mut job.target[y];
            if self.skips_empty_cells {
                // A cell that has been erased may still have to be cleared in the target.
                let states = u8x64::from_slice(simd, &middle[1..SIDE + 1]) | u8x64::load_array_ref(simd, target);
                stale &= !states.simd_eq(0).to_bitmask();
            }
            let mut differences = 0;
            cells += stale.count_ones();
            while stale != 0 {
                let x = stale.trailing_zeros() as usize % SIDE;
                stale &= stale - 1;
                let next = self.next(word(above, x), word(middle, x), word(below, x));
                differences |= u64::from(target[x] != next) << x;
                target[x] = next;
            }
            *changed = differences;
        }
        budget.spend(WORK_PER_CELL * i64::from(cells));
        self.pay(budget);
        changed
    }
}

impl Slot {
    #[inline(always)]
    fn middle_row(self) -> u32 {
        self.middle_row_and_next & ((1 << ROW_BITS) - 1)
    }

    #[inline(always)]
    fn has(self, outer_rows: u64, middle: u32) -> bool {
        (self.outer_rows ^ outer_rows) | u64::from(self.middle_row() ^ middle) == 0
    }

    #[inline(always)]
    fn next(self) -> u8 {
        (self.middle_row_and_next >> ROW_BITS) as u8
    }
}

#[inline(always)]
fn word(row: &[u8], x: usize) -> u32 {
    u32::from_le_bytes([row[x], row[x + 1], row[x + 2], row[x + 3]])
}
