//! Lines up the neighbours of each cell of a tile: in registers for Life, and in memory for a routine.
//!
//! `FROM` is the phase that is stepped from. A tile reads the two nearest columns of the one beside it, and the two
//! nearest rows of the two that are below it in phase 0 and above it in phase 1.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask32x4, prelude::*, u16x8, u16x16, u32x4, u32x8, u64x2};

use super::store::{Id, Links, Tile};
use crate::engine::kernel::life::{self, Row};
use crate::engine::kernel::{Shape, Strides};

/// A tile, and then its horizontal, vertical and diagonal neighbours.
pub type Square<S> = [u16x16<S>; 4];

#[inline(always)]
pub fn read<S: Simd>(simd: S, tiles: &[Tile], id: Id, Links([_, horizontal, vertical, diagonal]): &Links) -> Square<S> {
    [load(simd, tiles, id), load(simd, tiles, *horizontal), load(simd, tiles, *vertical), load(simd, tiles, *diagonal)]
}

/// A link to a missing tile is a huge number, and reads the empty tile at the end. That is the bounds check too.
#[inline(always)]
fn load<S: Simd>(simd: S, tiles: &[Tile], link: Id) -> u16x16<S> {
    u16x16::load_array_ref(simd, &tiles[(link as usize).min(tiles.len() - 1)].0.0)
}

/// The left neighbours, the cells and the right neighbours of some rows, in the columns of the next phase.
#[inline(always)]
fn shifted<S: Simd, V: SimdInt<S>, const FROM: usize>(own: V, beside: V) -> [V; 3] {
    if FROM == 0 {
        [own, own >> 1 | beside << 15, own >> 2 | beside << 14]
    } else {
        [own << 2 | beside >> 14, own << 1 | beside >> 15, own]
    }
}

/// The rows above, at and below each row of a tile's next phase.
#[inline(always)]
pub fn life_rows<S: Simd, const FROM: usize>([own, horizontal, vertical, diagonal]: Square<S>) -> [Row<u16x16<S>>; 3] {
    let [left, cells, right] = shifted::<S, _, FROM>(own, horizontal);
    let own = life::row(left, cells, right);
    let [left, cells, right] = shifted::<S, _, FROM>(vertical, diagonal);
    let other = life::row(left, cells, right);
    if FROM == 0 {
        [own, slide::<S, 1>(own, other), slide::<S, 2>(own, other)]
    } else {
        [slide::<S, 14>(other, own), slide::<S, 15>(other, own), own]
    }
}

/// The 16 rows from row `BY` of two tiles, one above the other.
#[inline(always)]
fn slide<S: Simd, const BY: usize>(upper: Row<u16x16<S>>, lower: Row<u16x16<S>>) -> Row<u16x16<S>> {
    [upper[0].slide::<BY>(lower[0]), upper[1].slide::<BY>(lower[1]), upper[2].slide::<BY>(lower[2])]
}

/// Which tiles of a square read none of the cells that a step has changed in the first. A neighbour reads only the two
/// nearest columns, the two nearest rows, or the corner where they meet.
#[inline(always)]
pub fn unaffected<S: Simd, const FROM: usize>(simd: S, changes: u16x16<S>) -> mask32x4<S> {
    // Each lane holds two rows. The turns below gather the changes of all rows in one lane.
    let (upper, lower) = simd.split_u32x8(changes.bitcast::<u32x8<S>>());
    let any = upper | lower;
    let any = any | any.rotate_elements_left::<2>();
    // This turn is a shift, because V8 makes a slow shuffle of a turn by one lane.
    let halves = any.bitcast::<u64x2<S>>();
    let any = any | if FROM == 0 { halves << 32 } else { halves >> 32 }.bitcast::<u32x4<S>>();
    // The four lanes match the four tiles: all rows twice, and then the two nearest rows twice.
    let parts = if FROM == 0 {
        let pair = any.zip_high(lower);
        pair.zip_high(pair)
    } else {
        let pair = any.zip_low(upper);
        pair.zip_low(pair)
    };
    // This masks the two nearest columns in both rows of a lane.
    let columns = if FROM == 0 { 0xc000_c000 } else { 0x0003_0003 };
    (parts & u32x4::load_array(simd, [!0, columns, !0, columns])).simd_eq(0)
}

/// The rows of two tiles, one above the other, in one cache line. Only the nearer half of the neighbour is filled in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Column([u16; 32]);

/// The left neighbours, the cells and the right neighbours that one tile reads. A routine finds the rows above and below
/// by loading from one row earlier and later, which costs nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LaidOut([Column; 3]);

impl LaidOut {
    /// A round is a tile.
    pub const SHAPE: Shape = Shape {
        width: size_of::<Tile>(),
        rows: 1,
        across: size_of::<Column>(),
        source: Strides { row: size_of::<u16>(), round: size_of::<Self>() },
        target: Strides { row: 0, round: size_of::<Tile>() },
    };

    #[inline(always)]
    pub fn fill<S: Simd, const FROM: usize>(&mut self, simd: S, [own, horizontal, vertical, diagonal]: Square<S>) {
        let own = shifted::<S, _, FROM>(own, horizontal);
        let other =
            shifted::<S, _, FROM>(nearer_half::<S, FROM>(simd, vertical), nearer_half::<S, FROM>(simd, diagonal));
        let [own_rows, other_rows] = if FROM == 0 { [0..16, 16..24] } else { [16..32, 8..16] };
        for x in 0..3 {
            own[x].store_slice(&mut self.0[x].0[own_rows.clone()]);
            other[x].store_slice(&mut self.0[x].0[other_rows.clone()]);
        }
    }

    /// The bytes from the first row that is read.
    #[inline(always)]
    pub fn source<const FROM: usize>(tiles: &[Self]) -> &[u8] {
        let first_row = if FROM == 0 { 0 } else { 14 };
        &bytemuck::cast_slice(tiles)[first_row * size_of::<u16>()..]
    }
}

#[inline(always)]
fn nearer_half<S: Simd, const FROM: usize>(simd: S, tile: u16x16<S>) -> u16x8<S> {
    let (upper, lower) = simd.split_u16x16(tile);
    if FROM == 0 { upper } else { lower }
}
