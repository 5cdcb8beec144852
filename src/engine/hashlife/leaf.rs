//! HashLife's leaves, and the base case of its recursion: a 32 × 32 square stepped in registers.

use fearless_simd::{prelude::*, u16x16, u32x4, u32x8, u64x4};

use crate::engine::kernel::{Kernel, Row};
use crate::pattern::Block;

/// The most generations that the middle of a 32 × 32 square can be known for.
pub const MOST_GENERATIONS: u32 = 8;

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
    #[inline]
    pub fn middle([nw, ne, sw, se]: [&Self; 4]) -> Self {
        const LEFT: u64 = 0x00ff_00ff_00ff_00ff;
        let join = |west: u64, east: u64| west >> 8 & LEFT | (east & LEFT) << 8;
        Self(std::array::from_fn(|k| join(nw.0[k], ne.0[k]) >> 32 | join(sw.0[k], se.0[k]) << 32))
    }
}

/// The middle of a square of four leaves, `count` generations after generation `first`.
#[inline(always)]
pub fn step<S: Simd, K: Kernel<u32x8<S>>>(simd: S, kernel: &mut K, square: [&Leaf; 4], first: u64, count: u32) -> Leaf {
    let [n0, n1, n2, n3] = side_by_side(simd, square[0], square[1]);
    let [s0, s1, s2, s3] = side_by_side(simd, square[2], square[3]);
    let mut cells = [
        simd.combine_u32x4(n0, s0),
        simd.combine_u32x4(n1, s1),
        simd.combine_u32x4(n2, s2),
        simd.combine_u32x4(n3, s3),
    ];
    for generation in first..first + u64::from(count) {
        // What enters at the edges is wrong, and moves in by one cell a generation.
        let [a, b, c, d] = [row::<S, K>(cells[0]), row::<S, K>(cells[1]), row::<S, K>(cells[2]), row::<S, K>(cells[3])];
        let rows = [rotate::<S, 7>(d), a, b, c, d, rotate::<S, 1>(a)];
        kernel.step(
            generation,
            #[inline(always)]
            |k| [rows[k], rows[k + 1], rows[k + 2]],
            #[inline(always)]
            |k, next| cells[k] = next,
        );
    }
    let upper = middle_rows(simd, cells[0], cells[1]);
    let lower = middle_rows(simd, cells[2], cells[3]);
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
fn row<S: Simd, K: Kernel<u32x8<S>>>(cells: u32x8<S>) -> Row<u32x8<S>> {
    K::row(cells << 1, cells, cells >> 1)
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
