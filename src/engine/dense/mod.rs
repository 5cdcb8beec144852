//! The dense stepper: every cell of a bounded grid, every generation. See [`board`] for the memory layout.

mod board;
mod cycle;
mod threads;

use fearless_simd::{Level, dispatch, prelude::*};

use self::board::{Board, Closer, Layout};
use self::cycle::Cycle;
use super::kernel::{BATCH, Kernel, Logic, Row, with_kernel};
use super::{Engine, Present};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::{Edges, Grid};
use crate::view::View;

/// Rows are stepped in bands of about this many words, which stay in the first-level cache while they are worked on.
const BAND_WORDS: usize = 1200;

pub struct Dense {
    logic: Logic,
    grid: Grid,
    rect: Rect,
    generation: u64,
    /// The current generation, with its ring in place.
    board: Board,
    spare: Board,
    cycle: Cycle,
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}

impl Dense {
    /// The memory that a board over `rect` takes, from above.
    pub fn bytes(rect: Rect) -> u128 {
        let boards = 2 + u128::from(rect.area() <= cycle::LARGEST_BOARD);
        boards * (u128::from(rect.width()) / 8 + 128) * (u128::from(rect.height()) + 6)
    }

    /// `rect` is the pattern's grid, whose [`Self::bytes`] must fit in memory.
    pub fn new(pattern: &Pattern, rect: Rect) -> Self {
        let lanes = dispatch!(Level::new(), simd => lanes(simd));
        let layout = Layout::new(rect.width() as usize, rect.height() as usize, lanes);
        let mut board = Board::new(layout);
        pattern.cells.for_each_block(|corner, block| {
            board.add_block((corner.x - rect.left) as isize, (corner.y - rect.top) as isize, block);
        });
        let (logic, grid) = (Logic::new(&pattern.rule), pattern.rule.grid());
        let mut dense = Self {
            logic,
            grid,
            rect,
            generation: pattern.generation,
            board,
            spare: Board::new(layout),
            cycle: Cycle::default(),
        };
        dense.fill_ring();
        dense
    }

    /// Fills the ring round the board cell by cell, for any grid.
    fn fill_ring(&mut self) {
        let Self { board, grid, rect, .. } = self;
        let (layout, closer) = (board.layout, Closer::new(board.layout));
        let cell = |board: &Board, x: i64, y: i64| {
            let source = grid.source(Point::new(x, y));
            source.map_or(0, |at| board.get((at.x - rect.left) as usize, (at.y - rect.top) as usize))
        };
        for (row, y) in (rect.top - 1..=rect.bottom + 1).enumerate() {
            if row == 0 || row > layout.height {
                board.lines_mut(row, 1).fill(0);
                for (column, x) in (rect.left..=rect.right).enumerate() {
                    let ((word, bit), alive) = (layout.locate(column), cell(board, x, y));
                    board.lines_mut(row, 1)[word] |= alive << bit;
                }
            }
            let (left, right) = (cell(board, rect.left - 1, y), cell(board, rect.right + 1, y));
            closer.close(board.lines_mut(row, 1), left, right);
        }
    }

    /// Fills the ring after a step, which has already joined each row's own ends. That is most of the work on the two
    /// common grids.
    fn finish_ring(&mut self) {
        let Layout { height, .. } = self.board.layout;
        let stride = self.board.layout.stride();
        let lines = self.board.lines_mut(0, height + 2);
        match self.grid.edges {
            Edges::Dead => lines[(height + 1) * stride..].fill(0),
            Edges::TORUS => {
                lines.copy_within(height * stride..(height + 1) * stride, 0);
                lines.copy_within(stride..2 * stride, (height + 1) * stride);
            }
            _ => self.fill_ring(),
        }
    }

    /// Steps once, and returns what it cost.
    fn step(&mut self) -> i64 {
        let layout = self.board.layout;
        let rows = layout.stepped_rows();
        let (source, target) = (self.board.lines(0, rows + 2), self.spare.lines_mut(1, rows));
        let work = Sweep { layout, generation: self.generation, wraps: u64::from(self.grid.edges != Edges::Dead) };
        threads::for_each_slab(target, BATCH * layout.stride(), |start, slab| {
            with_kernel!(&self.logic, simd, kernel => work.run(simd, kernel, &source[start..], slab));
        });
        std::mem::swap(&mut self.board, &mut self.spare);
        self.generation += 1;
        self.finish_ring();
        let twisted = !matches!(self.grid.edges, Edges::Dead | Edges::TORUS);
        50 + self.logic.cost() * (rows * layout.stride()) as i64 * 2 / 3
            + i64::from(twisted) * 40 * (layout.width + rows) as i64
    }
}

/// One generation's pass over some rows.
#[derive(Clone, Copy)]
struct Sweep {
    layout: Layout,
    generation: u64,
    /// 1 if a row's ends are joined, else 0.
    wraps: u64,
}

impl Sweep {
    /// `source` has one more line than `target` at each end.
    #[inline(always)]
    fn run<S: Simd, K: Kernel<S::u64s>>(self, simd: S, kernel: &mut K, source: &[u64], target: &mut [u64]) {
        let (stride, closer) = (self.layout.stride(), Closer::new(self.layout));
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
                closer.close_straight(line, self.wraps);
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
        let (stride, lanes) = (self.layout.stride(), S::u64s::LEN);
        let (first, mut source) = source.split_at(2 * stride);
        let mut above = read::<S, K>(simd, &first[word..]);
        let mut middle = read::<S, K>(simd, &first[stride + word..]);
        let (batch, starts) = (BATCH * stride, [word, stride + word, 2 * stride + word, 3 * stride + word]);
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

impl Engine for Dense {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation < target && !budget.is_spent() {
            budget.spend(self.step());
            self.generation += self.cycle.skippable(&self.board, self.generation, target - self.generation);
        }
        Ok(())
    }

    fn present(&mut self) -> &mut dyn Present {
        self
    }
}

impl Present for Dense {
    fn population(&mut self) -> u128 {
        dispatch!(Level::new(), _simd => self.board.population())
    }

    fn bounds(&mut self) -> Option<Rect> {
        let mut bounds = None;
        self.board.for_each_block(0..self.board.layout.height.div_ceil(16), &mut |column, row, block| {
            bounds = Some(block.widen(bounds, self.rect.top_left().offset(16 * column as i64, 16 * row as i64)));
        });
        bounds
    }

    fn has_at_most(&mut self, nodes: u64) -> bool {
        self.rect.area() / 256 <= nodes.into()
    }

    fn cells(&mut self) -> Cells {
        let mut blocks = Vec::new();
        self.board.for_each_block(0..self.board.layout.height.div_ceil(16), &mut |column, row, block| {
            blocks.push((Point::new(column as i64, row as i64), *block));
        });
        Cells::from_blocks(self.rect.top_left(), blocks)
    }

    fn draw(&mut self, view: &mut View) {
        let Some(shown) = view.window().rect().and_then(|rect| rect.intersection(self.rect)) else { return };
        let [first, last] = [shown.top, shown.bottom].map(|y| (y - self.rect.top) as usize / 16);
        self.board.for_each_block(first..last + 1, &mut |column, row, block| {
            view.draw_block(self.rect.top_left().offset(16 * column as i64, 16 * row as i64), block);
        });
    }
}
