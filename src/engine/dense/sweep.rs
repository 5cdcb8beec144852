//! The dense stepper's inner loops: one generation of some rows.

use fearless_simd::prelude::*;

use super::board::{BATCH, RingWriter, Sizes};
use crate::engine::kernel::Kernel;
use crate::engine::kernel::life::{self, Row};

/// Rows are stepped in bands of about this many words, which stay in the first-level cache while they are worked on.
const BAND_WORDS: usize = 1200;

pub fn rows_per_band(sizes: Sizes) -> usize {
    (BAND_WORDS / sizes.stride()).max(2 * BATCH).next_multiple_of(BATCH)
}

/// One generation's pass over some rows.
#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub kernel: &'a Kernel,
    pub sizes: Sizes,
    pub ring: RingWriter,
    /// The words in a band of [`rows_per_band`] rows.
    pub band_words: usize,
    pub generation: u64,
    /// Going back the way the last generation came starts on the rows that are still in the cache.
    pub is_upward: bool,
    /// This is 1 if a row's ends are joined, and 0 if not.
    pub wraps: u64,
}

impl Sweep<'_> {
    /// `source` has one more line than `target` at each end.
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S, source: &[u64], target: &mut [u64]) {
        let stride = self.sizes.stride();
        let Self { ring, band_words, .. } = self;
        let bands = target.len().div_ceil(band_words);
        for band in 0..bands {
            let start = band_words * if self.is_upward { bands - 1 - band } else { band };
            let end = (start + band_words).min(target.len());
            for word in (0..self.sizes.words).step_by(S::u64s::LEN) {
                self.column(simd, word, &source[start..end + 2 * stride], &mut target[start..end]);
            }
            for line in target[start..end].chunks_exact_mut(stride) {
                ring.join_ends(line, self.wraps);
            }
        }
    }

    /// Steps one vector's width of a band, from top to bottom.
    #[inline(always)]
    fn column<S: Simd>(self, simd: S, word: usize, source: &[u64], target: &mut [u64]) {
        match self.kernel {
            Kernel::Life => self.life_column(simd, word, source, target),
            Kernel::Routine(routine) => {
                let rounds = target.len() / (BATCH * self.sizes.stride());
                let source = bytemuck::cast_slice(&source[word..]);
                routine.run(self.generation, source, bytemuck::cast_slice_mut(&mut target[word + 1..]), rounds);
            }
        }
    }

    #[inline(always)]
    fn life_column<S: Simd>(self, simd: S, word: usize, source: &[u64], mut target: &mut [u64]) {
        let stride = self.sizes.stride();
        let lanes = S::u64s::LEN;
        let (first, mut source) = source.split_at(2 * stride);
        let mut above = read(simd, &first[word..]);
        let mut middle = read(simd, &first[stride + word..]);
        let batch = BATCH * stride;
        let starts = [word, stride + word, 2 * stride + word, 3 * stride + word];
        // Checked once here, the bounds are not checked in the loop, where they were a third of wasm's instructions.
        for &start in &starts {
            assert!(start <= batch && batch - start >= lanes + 2);
        }
        // Chunks would cost two divisions for each column.
        while let (Some(rows), Some(next_rows)) = (source.split_off(..batch), target.split_off_mut(..batch)) {
            // The pairs are written out, because a loop is not always unrolled.
            let first = read(simd, &rows[starts[0]..]);
            let second = read(simd, &rows[starts[1]..]);
            let upper = life::step_two([above, middle, first, second]);
            write::<S>(upper[0], &mut next_rows[starts[0]..]);
            write::<S>(upper[1], &mut next_rows[starts[1]..]);
            above = read(simd, &rows[starts[2]..]);
            middle = read(simd, &rows[starts[3]..]);
            let lower = life::step_two([first, second, above, middle]);
            write::<S>(lower[0], &mut next_rows[starts[2]..]);
            write::<S>(lower[1], &mut next_rows[starts[3]..]);
        }
    }
}

/// The row whose left neighbours start at the first of `words`.
#[inline(always)]
fn read<S: Simd>(simd: S, words: &[u64]) -> Row<S::u64s> {
    let lanes = S::u64s::LEN;
    let words = &words[..lanes + 2];
    let left = S::u64s::from_slice(simd, &words[..lanes]);
    let cells = S::u64s::from_slice(simd, &words[1..][..lanes]);
    life::row(left, cells, S::u64s::from_slice(simd, &words[2..]))
}

/// Writes the cells whose left neighbours start at the first of `words`.
#[inline(always)]
fn write<S: Simd>(cells: S::u64s, words: &mut [u64]) {
    let lanes = S::u64s::LEN;
    cells.store_slice(&mut words[..lanes + 2][1..][..lanes]);
}
