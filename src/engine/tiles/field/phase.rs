//! The field's tiles in one phase, and the step from one phase to the other.

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u16x16};

use super::place::{Place, SIDE};
use super::tile_set::TileSet;
use crate::engine::kernel::life;
use crate::engine::tiles::circuit::{CircuitStepper, TILES_PER_CALL};
use crate::engine::tiles::neighbours::{self, Square};
use crate::engine::tiles::store::Tile;

/// Indices are taken modulo this power of two, which changes none of them and saves their bounds checks.
const INDICES: usize = (SIDE * SIDE).next_power_of_two();
/// From a tile's index to that of the one diagonally below it.
const DIAGONAL: usize = SIDE + 1;
/// Its hexadecimal digit number n is n with its four bits in reverse order.
const REVERSED_DIGITS: u64 = 0xf7b3_d591_e6a2_c480;

#[derive(Zeroable)]
pub struct Phase {
    pub tiles: [Tile; INDICES + DIAGONAL],
    pub stale: TileSet,
}

/// The top-left tile of the square of four that a tile reads when leaving phase `FROM`. The same four read the result.
#[inline(always)]
pub fn square_start<const FROM: usize>(place: Place) -> Place {
    Place { column: place.column - FROM, row: place.row - FROM }
}

/// Computes the stale tiles of the other phase from phase `FROM`, by a circuit or else under Life. Returns their number.
#[inline(always)]
pub fn step<S: Simd, const FROM: usize>(
    simd: S,
    [even, odd]: &mut [Phase; 2],
    circuit: Option<&mut CircuitStepper>,
) -> usize {
    let (source, target) = if FROM == 0 { (even, odd) } else { (odd, even) };
    let mut stale = target.stale.drain();
    let mut count = 0;
    let Some(circuit) = circuit else {
        while stale.has_more() {
            let start = square_start::<FROM>(stale.take());
            let rows = neighbours::life_rows::<S, FROM>(read::<S, FROM>(simd, source, start));
            write::<S, FROM>(simd, &mut target.tiles, start, life::step(rows), &mut source.stale);
            count += 1;
        }
        return count;
    };
    let mut starts = [Place::default(); TILES_PER_CALL];
    while stale.has_more() {
        let mut in_call = 0;
        while in_call < TILES_PER_CALL && stale.has_more() {
            starts[in_call] = square_start::<FROM>(stale.take());
            circuit.fill::<S, FROM>(simd, in_call, read::<S, FROM>(simd, source, starts[in_call]));
            in_call += 1;
        }
        circuit.run::<FROM>(FROM as u64, in_call);
        for i in 0..in_call {
            write::<S, FROM>(simd, &mut target.tiles, starts[i], circuit.result(simd, i), &mut source.stale);
        }
        count += in_call;
    }
    count
}

#[inline(always)]
fn read<S: Simd, const FROM: usize>(simd: S, source: &Phase, start: Place) -> Square<S> {
    let first = start.index() % INDICES;
    let north_west = u16x16::load_array_ref(simd, &source.tiles[first].0.0);
    let north_east = u16x16::load_array_ref(simd, &source.tiles[first + 1].0.0);
    let south_west = u16x16::load_array_ref(simd, &source.tiles[first + SIDE].0.0);
    let south_east = u16x16::load_array_ref(simd, &source.tiles[first + DIAGONAL].0.0);
    if FROM == 0 {
        [north_west, north_east, south_west, south_east]
    } else {
        [south_east, south_west, north_east, north_west]
    }
}

/// Writes the tile that was stepped from a square, and marks those tiles of the square that read what has changed.
#[inline(always)]
fn write<S: Simd, const FROM: usize>(
    simd: S,
    tiles: &mut [Tile; INDICES + DIAGONAL],
    start: Place,
    next: u16x16<S>,
    stale: &mut TileSet,
) {
    let cells = &mut tiles[start.index() % INDICES + FROM * DIAGONAL].0.0;
    let changes = next ^ u16x16::load_array_ref(simd, cells);
    next.store_array(cells);
    let affected = neighbours::unaffected::<S, FROM>(simd, changes).to_bitmask() ^ 15;
    // When leaving phase 1, a square's tiles come in the reverse of reading order.
    let chosen = if FROM == 0 { affected } else { REVERSED_DIGITS >> (4 * affected) & 15 };
    stale.add_of_square(start, chosen);
}
