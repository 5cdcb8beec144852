//! Cheap signs of where to look on the field. They only suggest: whatever follows from one is checked on the cells.

use crate::base::geometry::Rect;
use crate::engine::field::{Field, Place};

/// Cells that are alone are tried as a ship if their box has at most this many cells a side.
const LONGEST_LONE_SIDE: u64 = 4;
/// The population of the awake tiles seems periodic if so many counts in a row are what they were one lag earlier.
const REPEATS_NEEDED: usize = 3;
/// A lag is at most this many counts.
const LONGEST_LAG: usize = 8;

/// Whether a tile has live cells, and those of the nine tiles round it are close enough together to be one small ship.
#[inline(always)]
pub fn may_hold_lone_ship(field: &Field, place: Place) -> bool {
    if field.block(place).is_empty() {
        return false;
    }
    let mut occupied = 0u32;
    for number in 0..9 {
        occupied |= (!field.block(place.neighbour(number)).is_empty() as u32) << number;
    }
    let spans_three_columns = occupied & 0b001_001_001 != 0 && occupied & 0b100_100_100 != 0;
    let spans_three_rows = occupied & 0b000_000_111 != 0 && occupied & 0b111_000_000 != 0;
    if spans_three_columns || spans_three_rows {
        return false;
    }
    let mut bounds: Option<Rect> = None;
    while occupied != 0 {
        let place = place.neighbour(occupied.trailing_zeros() as usize);
        occupied &= occupied - 1;
        let widened = field.block(place).widen(bounds, place.corner());
        if widened.width() > LONGEST_LONE_SIDE || widened.height() > LONGEST_LONE_SIDE {
            return false;
        }
        bounds = Some(widened);
    }
    true
}

/// The populations of the awake tiles, at even intervals.
#[derive(Default)]
pub struct Pulse(Vec<u32>);

impl Pulse {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes the next count, and tells whether the counts now seem periodic.
    #[inline(always)]
    pub fn seems_periodic(&mut self, field: &Field, awake: &[Place]) -> bool {
        let mut population = 0;
        for i in 0..awake.len() {
            population += field.block(awake[i]).population();
        }
        self.0.push(population);
        let counts = &self.0[..];
        let last = counts.len() - 1;
        let mut lag = 1;
        while lag <= LONGEST_LAG && lag + REPEATS_NEEDED <= counts.len() {
            let mut repeats = 0;
            while repeats < REPEATS_NEEDED && counts[last - repeats] == counts[last - repeats - lag] {
                repeats += 1;
            }
            if repeats == REPEATS_NEEDED {
                return true;
            }
            lag += 1;
        }
        false
    }
}
