//! The dense stepper's inner loops: one generation of some rows.

use fearless_simd::prelude::*;

use super::board::{Layout, RingWriter};
use crate::engine::kernel::{BATCH, Kernel, Row};

/// Rows are stepped in bands of about this many words, which stay in the first-level cache while they are worked on.
const BAND_WORDS: usize = 1200;

/// One generation's pass over some rows.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub layout: Layout,
    pub generation: u64,
    /// This is 1 if a row's ends are joined, and 0 if not.
    pub wraps: u64,
}

impl Sweep {
    /// `source` has one more line than `target` at each end.
    #[inline(always)]
    pub fn run<S: Simd, K: Kernel<S::u64s>>(self, simd: S, kernel: &mut K, source: &[u64], target: &mut [u64]) {
        let stride = self.layout.stride();
        let ring = RingWriter::new(self.layout);
        let band_words = (BAND_WORDS / stride).max(2 * BATCH).next_multiple_of(BATCH) * stride;
        let bands = target.len().div_ceil(band_words);
        for band in 0..bands {
            // Going back the way the last generation came starts on the rows that are still in the cache.
            let start = band_words * if self.generation & 1 == 0 { band } else { bands - 1 - band };
            let end = (start + band_words).min(target.len());
            for word in (0..self.layout.words).step_by(S::u64s::LEN) {
                self.column(simd, kernel, word, &source[start..end + 2 * stride], &mut target[start..end]);
            }
            for line in target[start..end].chunks_exact_mut(stride) {
                ring.join_ends(line, self.wraps);
            }
        }
    }

    /// Steps one vector's width of a band, from top to bottom.
    #[inline(always)]
    fn column<S: Simd, K: Kernel<S::u64s>>(
        self,
        simd: S,
        kernel: &mut K,
        word: usize,
        source: &[u64],
        mut target: &mut [u64],
    ) {
        let stride = self.layout.stride();
        let lanes = S::u64s::LEN;
        let (first, mut source) = source.split_at(2 * stride);
        let mut above = read::<S, K>(simd, &first[word..]);
        let mut middle = read::<S, K>(simd, &first[stride + word..]);
        let batch = BATCH * stride;
        let starts = [word, stride + word, 2 * stride + word, 3 * stride + word];
        // Checked once here, the bounds are not checked in the loop, where they were a third of wasm's instructions.
        for &start in &starts {
            assert!(start <= batch && batch - start >= lanes + 2);
        }
        // Chunks would cost two divisions for each column.
        while let (Some(rows), Some(next_rows)) = (source.split_off(..batch), target.split_off_mut(..batch)) {
            kernel.step(
                self.generation,
                #[inline(always)]
                |slot| {
                    let rows = [above, middle, read::<S, K>(simd, &rows[starts[slot]..])];
                    [_, above, middle] = rows;
                    rows
                },
                #[inline(always)]
                |slot, next| next.store_slice(&mut next_rows[starts[slot]..][..lanes + 2][1..][..lanes]),
            );
        }
    }
}

/// The row whose left neighbours start at the first of `words`.
#[inline(always)]
fn read<S: Simd, K: Kernel<S::u64s>>(simd: S, words: &[u64]) -> Row<S::u64s> {
    let lanes = S::u64s::LEN;
    let words = &words[..lanes + 2];
    let left = S::u64s::from_slice(simd, &words[..lanes]);
    let cells = S::u64s::from_slice(simd, &words[1..][..lanes]);
    K::row(left, cells, S::u64s::from_slice(simd, &words[2..]))
}
