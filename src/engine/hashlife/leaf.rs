//! HashLife's leaves, and the base case of its recursion: a 32 × 32 square stepped as four vectors.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u16x16, u32x4, u32x8, u64x4};

use crate::engine::kernel::life::{self, Row};
use crate::engine::kernel::{Routine, Shape, Strides};
use crate::pattern::Block;

/// A block with its rows dealt out in turn to four words: row `4j + k` is the `j`th 16 bits of word `k`.
///
/// A square of four leaves is then four vectors in which the rows above and below are the same lane of the next vector,
/// so a generation needs only two moves across lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaf(pub [u64; 4]);

impl Leaf {
    pub fn of(block: &Block) -> Self {
        Self(std::array::from_fn(|k| (0..4).fold(0, |word, j| word | u64::from(block.0[4 * j + k]) << (16 * j))))
    }

    pub fn block(&self) -> Block {
        Block(std::array::from_fn(|y| (self.0[y % 4] >> (16 * (y / 4))) as u16))
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The middle of a square of four.
    #[inline(always)]
    pub fn middle([nw, ne, sw, se]: &[Self; 4]) -> Self {
        const LEFT: u64 = 0x00ff_00ff_00ff_00ff;
        let join = |west: u64, east: u64| west >> 8 & LEFT | (east & LEFT) << 8;
        Self(std::array::from_fn(|k| join(nw.0[k], ne.0[k]) >> 32 | join(sw.0[k], se.0[k]) << 32))
    }
}

/// A square of 32 × 32 cells. What enters at its edges is wrong, and moves in by one cell a generation.
type Square<S> = [u32x8<S>; 4];

/// The cells of one vector, in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Stored([u32; 8]);

/// Where a square is laid out for a routine.
#[derive(Zeroable)]
pub struct Scratch {
    /// The left neighbours, cells and right neighbours of the four vectors, with one more above and one below.
    source: [[Stored; 3]; 6],
    target: [Stored; 4],
}

impl Scratch {
    /// One round steps the whole square.
    pub const SHAPE: Shape = Shape {
        width: size_of::<Stored>(),
        rows: 4,
        across: size_of::<Stored>(),
        source: Strides { row: size_of::<[Stored; 3]>(), round: 0 },
        target: Strides { row: size_of::<Stored>(), round: 0 },
    };

    /// The middle of a square of four leaves, `count` generations after generation `first`.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, routine: &Routine, leaves: &[Leaf; 4], first: u64, count: u32) -> Leaf {
        let mut square = square_of(simd, leaves);
        for generation in first..first + u64::from(count) {
            let [a, b, c, d] = square;
            let rows = [d.rotate_elements_left::<7>(), a, b, c, d, a.rotate_elements_left::<1>()];
            for k in 0..rows.len() {
                let [left, cells, right] = &mut self.source[k];
                (rows[k] << 1).store_array(&mut left.0);
                rows[k].store_array(&mut cells.0);
                (rows[k] >> 1).store_array(&mut right.0);
            }
            let source = bytemuck::cast_slice(self.source.as_flattened());
            routine.run(generation, source, bytemuck::cast_slice_mut(&mut self.target), 1);
            for k in 0..square.len() {
                square[k] = u32x8::load_array_ref(simd, &self.target[k].0);
            }
        }
        middle_of(simd, square)
    }
}

/// The middle of a square of four leaves after `count` generations of Life, which are stepped in registers.
#[inline(always)]
pub fn step_life<S: Simd>(simd: S, leaves: &[Leaf; 4], count: u32) -> Leaf {
    let mut square = square_of(simd, leaves);
    for _ in 0..count {
        let [a, b, c, d] = [row(square[0]), row(square[1]), row(square[2]), row(square[3])];
        [square[0], square[1]] = life::step_two([rotate::<S, 7>(d), a, b, c]);
        [square[2], square[3]] = life::step_two([b, c, d, rotate::<S, 1>(a)]);
    }
    middle_of(simd, square)
}

#[inline(always)]
fn square_of<S: Simd>(simd: S, leaves: &[Leaf; 4]) -> Square<S> {
    let [n0, n1, n2, n3] = side_by_side(simd, &leaves[0], &leaves[1]);
    let [s0, s1, s2, s3] = side_by_side(simd, &leaves[2], &leaves[3]);
    [simd.combine_u32x4(n0, s0), simd.combine_u32x4(n1, s1), simd.combine_u32x4(n2, s2), simd.combine_u32x4(n3, s3)]
}

#[inline(always)]
fn middle_of<S: Simd>(simd: S, square: Square<S>) -> Leaf {
    let upper = middle_rows(simd, square[0], square[1]);
    let lower = middle_rows(simd, square[2], square[3]);
    Leaf(upper.unzip_low(lower).bitcast::<u64x4<S>>().to_array())
}

/// The rows of two leaves joined, for each of the four words.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, west: &Leaf, east: &Leaf) -> [u32x4<S>; 4] {
    let west: u16x16<S> = u64x4::load_array_ref(simd, &west.0).bitcast();
    let east: u16x16<S> = u64x4::load_array_ref(simd, &east.0).bitcast();
    let (a, b) = simd.split_u32x8(west.zip_low(east).bitcast());
    let (c, d) = simd.split_u32x8(west.zip_high(east).bitcast());
    [a, b, c, d]
}

#[inline(always)]
fn row<S: Simd>(cells: u32x8<S>) -> Row<u32x8<S>> {
    life::row(cells << 1, cells, cells >> 1)
}

#[inline(always)]
fn rotate<S: Simd, const BY: usize>([a, b, c]: Row<u32x8<S>>) -> Row<u32x8<S>> {
    [a.rotate_elements_left::<BY>(), b.rotate_elements_left::<BY>(), c.rotate_elements_left::<BY>()]
}

/// The four middle rows of two vectors, with the middle columns of each in the even lanes.
#[inline(always)]
fn middle_rows<S: Simd>(simd: S, first: u32x8<S>, second: u32x8<S>) -> u16x16<S> {
    let (first_north, first_south) = simd.split_u32x8(first);
    let (second_north, second_south) = simd.split_u32x8(second);
    let rows = simd.combine_u32x4(first_north.slide::<2>(first_south), second_north.slide::<2>(second_south));
    (rows >> 8).bitcast()
}
