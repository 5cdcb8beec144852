//! The field: a fixed square of tiles, for running many small soups one after another.
//!
//! Its tiles have the two phases of [`store`](super::store), and sleep in the same way. But they lie in an array, so
//! nothing is hashed, linked or allocated, and emptying the field costs only as much as was used of it.
//!
//! The field always stands at an even generation, with the next one computed too.

mod phase;
mod place;
#[cfg(test)]
mod tests;
mod tile_set;

use fearless_simd::{Level, Simd, dispatch};

use self::phase::{Phase, square_start};
pub use self::place::{Place, cells_within};
use self::place::{SIDE, line_of};
use self::tile_set::TileSet;
pub use self::tile_set::spread;
use super::circuit::{self, CircuitStepper};
use crate::base::geometry::{Point, Rect};
use crate::base::simd::level;
use crate::engine::kernel::Logic;
use crate::pattern::Block;
use crate::rule::Table;

/// The field advances by this many generations at a time. A change spreads less than a tile in that time.
pub const LEAP: u64 = 12;
/// No tile this near an edge may be awake before a leap. So the cells stay a tile further in than the tiles that are
/// stepped, and those a tile further in than the ones that they read.
const MARGIN: usize = 3;
/// Where cells can be put.
pub const ROOM: Rect = cells_within(MARGIN);

pub struct Field {
    phases: Box<[Phase; 2]>,
    /// There is none under Life.
    circuit: Option<Box<CircuitStepper>>,
    level: Level,
    /// The tiles that have been awake before a leap. Every live cell lies in one of them or next to one.
    visited: TileSet,
    /// A bit for each column that has such a tile.
    visited_columns: u64,
    /// Working memory, for the tiles that are emptied.
    reached: Vec<Place>,
    generation: u64,
    tiles_stepped: usize,
}

impl Field {
    pub fn new(table: &Table) -> Self {
        Self {
            phases: bytemuck::zeroed_box(),
            circuit: CircuitStepper::new(&Logic::new(table)),
            level: level(),
            visited: TileSet::EMPTY,
            visited_columns: 0,
            reached: Vec::new(),
            generation: 0,
            tiles_stepped: 0,
        }
    }

    /// Empties the field, and takes it back to generation 0.
    pub fn clear(&mut self) {
        self.visited.list_spread(&mut self.reached);
        let [even, odd] = &mut *self.phases;
        for i in 0..self.reached.len() {
            even.tiles[self.reached[i].index()].0 = Block::EMPTY;
            odd.tiles[self.reached[i].index()].0 = Block::EMPTY;
        }
        even.stale = TileSet::EMPTY;
        self.visited = TileSet::EMPTY;
        self.visited_columns = 0;
        self.generation = 0;
        self.tiles_stepped = 0;
    }

    /// Flips some cells, which must lie in [`ROOM`].
    pub fn flip(&mut self, cells: &[Point]) {
        let [even, odd] = &mut *self.phases;
        let last_in_tile = Block::SIDE - 1;
        for i in 0..cells.len() {
            let place = Place::holding(cells[i]);
            even.tiles[place.index()].0.0[(cells[i].y & last_in_tile) as usize] ^= 1 << (cells[i].x & last_in_tile);
            if i == 0 || place != Place::holding(cells[i - 1]) {
                self.visited.add(place);
                self.visited_columns |= 1 << place.column;
                even.stale.add(place);
                odd.stale.add_of_square(square_start::<1>(place), 0b1111);
            }
        }
        dispatch!(self.level, simd => self.step::<_, 0>(simd));
    }

    /// Advances by [`LEAP`] generations, unless cells might leave the field. Returns whether it did.
    #[must_use]
    pub fn leap(&mut self) -> bool {
        dispatch!(self.level, simd => self.leap_with(simd))
    }

    #[inline(always)]
    fn leap_with<S: Simd>(&mut self, simd: S) -> bool {
        self.visited_columns |= self.visited.add_all(&self.phases[0].stale);
        let inner_lines = lines_before((SIDE - MARGIN) as i64) & !lines_before(MARGIN as i64);
        if (self.visited_columns | self.visited.rows()) & !inner_lines != 0 {
            return false;
        }
        for _ in 0..LEAP / 2 {
            self.step::<S, 1>(simd);
            self.step::<S, 0>(simd);
        }
        self.generation += LEAP;
        true
    }

    #[inline(always)]
    fn step<S: Simd, const FROM: usize>(&mut self, simd: S) {
        self.tiles_stepped += phase::step::<S, FROM>(simd, &mut self.phases, self.circuit.as_deref_mut());
    }

    #[inline(always)]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The units of work that have been spent since the field was cleared.
    #[inline(always)]
    pub fn work(&self) -> i64 {
        self.tiles_stepped as i64 * circuit::work_per_tile(self.circuit.as_deref())
    }

    /// Lists the tiles that may be different in two generations. If there are none, the field has a period of 1 or 2.
    pub fn list_awake(&self, places: &mut Vec<Place>) {
        self.phases[0].stale.list(places);
    }

    /// Lists the tiles that may hold a live cell, now or in the next generation.
    pub fn list_reached(&self, places: &mut Vec<Place>) {
        self.visited.list_spread(places);
    }

    #[inline(always)]
    pub fn block(&self, place: Place) -> &Block {
        &self.phases[0].tiles[place.index()].0
    }

    /// A tile in the next generation, in which it lies one cell further right and down.
    #[inline(always)]
    pub fn next_block(&self, place: Place) -> &Block {
        &self.phases[1].tiles[place.index()].0
    }

    /// Whether all the tiles that a rectangle touches are empty. It may reach off the field.
    #[inline(always)]
    pub fn is_empty_at(&self, rect: Rect) -> bool {
        let columns = spread(self.visited_columns) & lines_between(rect.left, rect.right);
        let mut rows =
            if columns == 0 { 0 } else { spread(self.visited.rows()) & lines_between(rect.top, rect.bottom) };
        while rows != 0 {
            let mut columns_left = columns;
            while columns_left != 0 {
                let place =
                    Place { column: columns_left.trailing_zeros() as usize, row: rows.trailing_zeros() as usize };
                if !self.block(place).is_empty() {
                    return false;
                }
                columns_left &= columns_left - 1;
            }
            rows &= rows - 1;
        }
        true
    }
}

/// A bit for each of the field's columns or rows that lies between two coordinates.
#[inline(always)]
fn lines_between(first: i64, last: i64) -> u64 {
    lines_before(line_of(last) + 1) & !lines_before(line_of(first))
}

#[inline(always)]
fn lines_before(line: i64) -> u64 {
    (1 << line.clamp(0, SIDE as i64)) - 1
}
