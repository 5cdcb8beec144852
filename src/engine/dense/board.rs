//! How a dense board lies in memory.
//!
//! A row has `words` 64-bit words, and cell x is bit `x / words` of word `x % words`. Horizontal neighbours are thus
//! the same bit of adjacent words, and the stepper needs no shifts. One ring word on each side of a row and one ring
//! row above and below hold what lies beyond the edges, so it needs no edge cases either.
//!
//! A board is stepped almost in place, which halves the cache that it needs. Each generation is written a *pass* of rows
//! above or below the last, in turn, over rows that have been read for the last time.
//!
//! Bits past the last column hold rubbish, except the first, which is the right-hand ring cell. Readers mask them.

use std::ops::Range;

use crate::engine::kernel::{Shape, Strides};
use crate::pattern::Block;

/// Rows are stepped this many at a time.
pub const BATCH: usize = 4;
/// A cache line holds this many words.
const WORDS_PER_CACHE_LINE: usize = 8;

/// Where a column lies within a line.
#[derive(Clone, Copy)]
pub struct BitPosition {
    pub word: usize,
    pub bit: u32,
}

/// The sizes of a board, in cells and in words.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub width: usize,
    pub height: usize,
    /// The words in a row, which are a multiple of the vector length.
    pub words: usize,
    /// The words in a vector. A row's own words start after one vector, which ends in the left ring word.
    pub lanes: usize,
}

impl Sizes {
    pub fn new(width: usize, height: usize, lanes: usize) -> Self {
        Self { width, height, words: width.div_ceil(64).next_multiple_of(lanes), lanes }
    }

    /// Words from one row to the next. The first word of the padding is the right ring word.
    #[inline(always)]
    pub fn stride(self) -> usize {
        self.words + self.lanes
    }

    /// A round is one vector's width of a batch of rows, and the next round is below it.
    pub fn shape(self) -> Shape {
        let word = size_of::<u64>();
        let strides = Strides { row: self.stride() * word, round: BATCH * self.stride() * word };
        Shape { width: self.lanes * word, rows: BATCH, across: word, source: strides, target: strides }
    }

    /// Rows that are stepped: the board's own, and a few more to fill the last batch.
    pub fn stepped_rows(self) -> usize {
        self.height.next_multiple_of(BATCH)
    }

    /// The index of the left ring word of a row, counted from the ring row above. A *line* starts there.
    #[inline(always)]
    pub fn line(self, row: usize) -> usize {
        row * self.stride() + self.lanes - 1
    }

    /// The place of column `x`, from 0 to the right-hand ring at `width`.
    #[inline(always)]
    pub fn locate(self, x: usize) -> BitPosition {
        if x == 64 * self.words {
            BitPosition { word: self.words + 1, bit: 63 }
        } else {
            BitPosition { word: 1 + x % self.words, bit: (x / self.words) as u32 }
        }
    }

    /// For each word of a row, the bits that are cells in some columns of the board.
    pub fn masks(self, columns: Range<usize>) -> Vec<u64> {
        let before = |word: usize, x: usize| ((1u128 << ((x + self.words - 1 - word) / self.words)) - 1) as u64;
        (0..self.words).map(|word| before(word, columns.end) & !before(word, columns.start)).collect()
    }
}

/// Writes the ring words of lines.
#[derive(Clone, Copy)]
pub struct RingWriter {
    words: usize,
    last_column: BitPosition,
    right_ring: BitPosition,
}

impl RingWriter {
    pub fn new(sizes: Sizes) -> Self {
        Self { words: sizes.words, last_column: sizes.locate(sizes.width - 1), right_ring: sizes.locate(sizes.width) }
    }

    /// Sets the cells left and right of a row, each 0 or 1.
    #[inline(always)]
    pub fn set_ends(self, line: &mut [u64], left: u64, right: u64) {
        let BitPosition { word, bit } = self.right_ring;
        if word <= self.words {
            line[word] = line[word] & !(1 << bit) | right << bit;
        }
        line[0] = line[self.words] << 1 | left;
        line[self.words + 1] = line[1] >> 1 | right << 63;
    }

    /// Joins a row's ends if `wraps` is 1, and makes them dead if it is 0.
    #[inline(always)]
    pub fn join_ends(self, line: &mut [u64], wraps: u64) {
        let last_cell = line[self.last_column.word] >> self.last_column.bit;
        self.set_ends(line, last_cell & wraps, line[1] & wraps);
    }
}

/// One generation of a board, and room for the next.
pub struct Board {
    pub sizes: Sizes,
    storage: Vec<u64>,
    /// This many words come before the current generation. Rows start on a cache line.
    start: usize,
    /// This many will come before the next.
    next_start: usize,
    /// This many rows are stepped at a time. It is a multiple of [`BATCH`].
    rows_per_pass: usize,
}

impl Board {
    pub fn new(sizes: Sizes, rows_per_pass: usize) -> Self {
        // A pass reads one row more than it writes, at each end.
        let shift = (rows_per_pass + 1) * sizes.stride();
        let storage = vec![0; sizes.line(sizes.stepped_rows() + 2) + shift + WORDS_PER_CACHE_LINE];
        let start = storage.as_ptr().align_offset(8 * WORDS_PER_CACHE_LINE).min(WORDS_PER_CACHE_LINE);
        Self { sizes, storage, start, next_start: start + shift, rows_per_pass }
    }

    /// A copy to compare with, which has no room for a next generation.
    pub fn copy(&self) -> Self {
        let storage = self.storage[self.start..][..self.sizes.line(self.sizes.stepped_rows() + 2)].to_vec();
        Self { sizes: self.sizes, storage, start: 0, next_start: 0, rows_per_pass: 0 }
    }

    /// Whether the next step goes from the bottom to the top.
    pub fn steps_upward(&self) -> bool {
        self.next_start > self.start
    }

    /// Has `pass` write all the rows of the next generation, and makes that the current one. Its source has one more line
    /// than its target at each end. The ring rows are left as rubbish.
    #[inline(always)]
    pub fn step(&mut self, mut pass: impl FnMut(&[u64], &mut [u64])) {
        let sizes = self.sizes;
        let is_upward = self.steps_upward();
        let passes = sizes.stepped_rows().div_ceil(self.rows_per_pass);
        for done in 0..passes {
            let first = self.rows_per_pass * if is_upward { passes - 1 - done } else { done };
            let words = self.rows_per_pass.min(sizes.stepped_rows() - first) * sizes.stride();
            let source = self.start + sizes.line(first);
            let target = self.next_start + sizes.line(first + 1);
            let ranges = [source..source + words + 2 * sizes.stride(), target..target + words];
            let [source, target] = self.storage.get_disjoint_mut(ranges).expect("the generations lie a pass apart");
            pass(source, target);
        }
        std::mem::swap(&mut self.start, &mut self.next_start);
    }

    /// The lines of `count` rows from `first`, counted from the ring row above.
    #[inline(always)]
    pub fn lines(&self, first: usize, count: usize) -> &[u64] {
        &self.storage[self.start + self.sizes.line(first)..][..count * self.sizes.stride()]
    }

    #[inline(always)]
    pub fn lines_mut(&mut self, first: usize, count: usize) -> &mut [u64] {
        &mut self.storage[self.start + self.sizes.line(first)..][..count * self.sizes.stride()]
    }

    /// The cell at (`x`, `y`) from the top-left, as 0 or 1.
    #[inline(always)]
    pub fn get(&self, x: usize, y: usize) -> u64 {
        let BitPosition { word, bit } = self.sizes.locate(x);
        self.lines(y + 1, 1)[word] >> bit & 1
    }

    /// Changes the cell at (`x`, `y`) from the top-left, and leaves the ring as it was.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        let BitPosition { word, bit } = self.sizes.locate(x);
        let cells = &mut self.lines_mut(y + 1, 1)[word];
        *cells = *cells & !(1 << bit) | u64::from(alive) << bit;
    }

    /// Adds the live cells of a block that starts at (`x`, `y`) from the top-left. They must lie on the board.
    pub fn add_block(&mut self, x: isize, y: isize, block: &Block) {
        let sizes = self.sizes;
        let columns: [_; 16] = std::array::from_fn(|dx| sizes.locate((x + dx as isize).max(0) as usize));
        for dy in 0..block.0.len() {
            let mut cells = block.0[dy];
            if cells != 0 {
                let line = self.lines_mut((y + dy as isize) as usize + 1, 1);
                while cells != 0 {
                    let BitPosition { word, bit } = columns[cells.trailing_zeros() as usize];
                    line[word] |= 1 << bit;
                    cells &= cells - 1;
                }
            }
        }
    }

    #[inline(always)]
    pub fn population(&self) -> u128 {
        let Sizes { width, height, .. } = self.sizes;
        let masks = self.sizes.masks(0..width);
        let mut population = 0;
        for line in self.lines(1, height).chunks_exact(self.sizes.stride()) {
            for (cells, mask) in line[1..].iter().zip(&masks) {
                population += u64::from((cells & mask).count_ones());
            }
        }
        population.into()
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let masks = self.sizes.masks(0..self.sizes.width);
        (1..=self.sizes.height).all(|row| {
            let pairs = self.lines(row, 1)[1..].iter().zip(&other.lines(row, 1)[1..]);
            pairs.zip(&masks).all(|((own, other), mask)| (own ^ other) & mask == 0)
        })
    }

    /// Calls `visit` with the column of each live cell in a row that is under [`Sizes::masks`], in no order.
    #[inline(always)]
    pub fn for_each_cell(&self, y: usize, masks: &[u64], mut visit: impl FnMut(usize)) {
        let line = &self.lines(y + 1, 1)[1..][..masks.len()];
        for word in 0..masks.len() {
            let mut cells = line[word] & masks[word];
            while cells != 0 {
                visit(cells.trailing_zeros() as usize * masks.len() + word);
                cells &= cells - 1;
            }
        }
    }

    /// Calls `visit` with the column, row and cells of each live block in some rows of blocks.
    pub fn for_each_block(&self, rows: Range<usize>, visit: &mut dyn FnMut(usize, usize, &Block)) {
        let Sizes { width, height, .. } = self.sizes;
        let masks = self.sizes.masks(0..width);
        let mut blocks = vec![Block::EMPTY; width.div_ceil(16)];
        for row in rows {
            for dy in 0..(height - row * 16).min(16) {
                self.for_each_cell(
                    row * 16 + dy,
                    &masks,
                    #[inline(always)]
                    |x| blocks[x / 16].0[dy] |= 1 << (x % 16),
                );
            }
            for (column, block) in blocks.iter_mut().enumerate().filter(|(_, block)| !block.is_empty()) {
                visit(column, row, &std::mem::take(block));
            }
        }
    }
}
