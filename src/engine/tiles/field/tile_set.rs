//! A set of the field's tiles, as a word of bits for each row.
//!
//! A soup keeps only a handful of tiles awake, and which those are cannot be predicted. So tiles go in and come out
//! without a branch, and no address depends on what a step has found, which would hold up the loads of the next.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::place::{Place, SIDE};

/// Rows are taken modulo this, which changes none of them and saves their bounds checks.
const ROWS: usize = SIDE.next_power_of_two();

/// It never holds a tile at an edge of the field.
#[derive(Clone, Copy, Zeroable)]
pub struct TileSet {
    /// For each row, a bit for each column.
    columns: [u64; ROWS],
    /// A bit for each row that has a tile.
    rows: u64,
}

/// Some bits, and those next to them.
#[inline(always)]
pub fn spread(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

impl TileSet {
    pub const EMPTY: Self = Self { columns: [0; ROWS], rows: 0 };

    #[inline(always)]
    pub fn rows(&self) -> u64 {
        self.rows
    }

    #[inline(always)]
    pub fn add(&mut self, place: Place) {
        self.add_of_square(place, 1);
    }

    /// Adds some tiles of the square of four that starts at a place. `chosen` has a bit for each, in reading order.
    #[inline(always)]
    pub fn add_of_square(&mut self, Place { column, row }: Place, chosen: u64) {
        let upper = chosen & 3;
        let lower = chosen >> 2;
        self.columns[row % ROWS] |= upper << column;
        self.columns[(row + 1) % ROWS] |= lower << column;
        self.rows |= ((upper != 0) as u64 | ((lower != 0) as u64) << 1) << row;
    }

    /// Adds all of another set, and returns a bit for each column in which that has a tile.
    #[inline(always)]
    pub fn add_all(&mut self, other: &Self) -> u64 {
        let mut any_in_column = 0;
        let mut rows = other.rows;
        while rows != 0 {
            let row = rows.trailing_zeros() as usize % ROWS;
            rows &= rows - 1;
            self.columns[row] |= other.columns[row];
            any_in_column |= other.columns[row];
        }
        self.rows |= other.rows;
        any_in_column
    }

    /// Takes the tiles out, in reading order. It must be gone through to its end.
    #[inline(always)]
    pub fn drain(&mut self) -> Drain<'_> {
        let rows = self.rows;
        self.rows = 0;
        Drain { set: &mut self.columns, rows, row: 0, columns: 0 }
    }

    /// Lists the tiles.
    pub fn list(&self, places: &mut Vec<Place>) {
        places.clear();
        let mut rows = self.rows;
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            push_row(places, row, self.columns[row]);
        }
    }

    /// Lists the tiles and all those next to them.
    pub fn list_spread(&self, places: &mut Vec<Place>) {
        places.clear();
        let mut rows = spread(self.rows);
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let nearby = self.columns[(row + ROWS - 1) % ROWS] | self.columns[row] | self.columns[(row + 1) % ROWS];
            push_row(places, row, spread(nearby));
        }
    }
}

#[inline(always)]
fn push_row(places: &mut Vec<Place>, row: usize, mut columns: u64) {
    while columns != 0 {
        places.push(Place { column: columns.trailing_zeros() as usize, row });
        columns &= columns - 1;
    }
}

pub struct Drain<'a> {
    set: &'a mut [u64; ROWS],
    /// The rows that have not been begun.
    rows: u64,
    /// The row in hand, and the columns that are left in it.
    row: usize,
    columns: u64,
}

impl Drain<'_> {
    #[inline(always)]
    pub fn has_more(&self) -> bool {
        self.rows | self.columns != 0
    }

    /// There must be one more.
    #[inline(always)]
    pub fn take(&mut self) -> Place {
        let next_row = self.rows.trailing_zeros() as usize % ROWS;
        let is_row_done = self.columns == 0;
        self.row = select_unpredictable(is_row_done, next_row, self.row);
        self.columns = select_unpredictable(is_row_done, self.set[next_row], self.columns);
        self.rows &= self.rows.wrapping_sub(is_row_done as u64);
        self.set[self.row % ROWS] = 0;
        let column = self.columns.trailing_zeros() as usize % ROWS;
        self.columns &= self.columns.wrapping_sub(1);
        Place { column, row: self.row }
    }
}
