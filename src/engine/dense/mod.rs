//! The dense stepper: every cell of a bounded grid, every generation. See [`board`] for the memory layout.

mod board;
mod ring;
mod sweep;
mod threads;

use fearless_simd::{dispatch, prelude::*};

use self::board::{BATCH, Board, RingWriter, Sizes};
use self::ring::Ring;
use self::sweep::Sweep;
use super::contract::{Engine, LiveCells};
use super::cycle::{CycleSearch, GENERATIONS_PER_LOOK};
use super::kernel::{Kernel, Logic};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::simd::level;
use crate::pattern::{Cells, Pattern};
use crate::rule::Edges;
use crate::view::View;

/// A board of more cells is not searched for a cycle, because the copy would take too much memory.
const LARGEST_SEARCHED_BOARD: u128 = 1 << 28;
/// With fewer generations than this to go, a cycle would be found too late to save any.
const SHORTEST_SEARCHED_RUN: u64 = 4 * GENERATIONS_PER_LOOK;
/// The ring words and the padding of a row take at most this many bytes.
const PADDING_BYTES_PER_ROW: u128 = 128;
/// The ring and the padding of the last batch take at most this many rows.
const PADDING_ROWS: u128 = 6;
/// The units of work that a generation costs however small the board is.
const WORK_PER_GENERATION: i64 = 50;
/// Passing a word through this many gates costs one unit of work.
const GATES_PER_UNIT_OF_WORK: i64 = 26;
/// The kernel for Life has this many gates.
const LIFE_GATES: i64 = 17;

pub struct Dense {
    kernel: Kernel,
    ring: Ring,
    generation: u64,
    board: Board,
    /// Whether a cell on an edge has been edited since the ring was filled.
    ring_is_stale: bool,
    /// Every finite board repeats in the end. Once it is seen to, any number of generations can be skipped.
    search: CycleSearch<Board>,
    /// A multiple of the board's period, once the search has found one.
    cycle_length: Option<u64>,
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}

impl Dense {
    /// The most memory that a board over `rect` takes: twice its size where threads step it, and once more for a copy.
    pub fn bytes(rect: Rect) -> u128 {
        let boards = if rect.area() <= LARGEST_SEARCHED_BOARD { 3 } else { 2 };
        let bytes_per_row = u128::from(rect.width()) / 8 + PADDING_BYTES_PER_ROW;
        boards * bytes_per_row * (u128::from(rect.height()) + PADDING_ROWS)
    }

    /// `rect` is the pattern's grid, whose [`Self::bytes`] must fit in memory.
    pub fn new(pattern: &Pattern, logic: &Logic, rect: Rect) -> Self {
        let lanes = dispatch!(level(), simd => lanes(simd));
        let sizes = Sizes::new(rect.width() as usize, rect.height() as usize, lanes);
        // Threads work on all parts of a board at once.
        let rows = sizes.stepped_rows();
        let is_shared = threads::are_worthwhile(rows * sizes.stride());
        let mut board = Board::new(sizes, if is_shared { rows } else { sweep::rows_per_band(sizes).min(rows) });
        pattern.cells.for_each_block(|corner, block| {
            board.add_block((corner.x - rect.left) as isize, (corner.y - rect.top) as isize, block);
        });
        Self {
            kernel: logic.kernel(sizes.shape()),
            ring: Ring { grid: pattern.rule.grid(), rect },
            generation: pattern.generation,
            board,
            ring_is_stale: true,
            search: CycleSearch::new(),
            cycle_length: None,
        }
    }

    /// Whether the board has been seen to repeat.
    pub fn knows_its_cycle(&self) -> bool {
        self.cycle_length.is_some()
    }

    /// Steps once, and returns the units of work that it cost.
    fn step(&mut self) -> i64 {
        let sizes = self.board.sizes;
        let rows = sizes.stepped_rows();
        let sweep = Sweep {
            kernel: &self.kernel,
            sizes,
            ring: RingWriter::new(sizes),
            band_words: sweep::rows_per_band(sizes) * sizes.stride(),
            generation: self.generation,
            is_upward: self.board.steps_upward(),
            wraps: u64::from(self.ring.grid.edges != Edges::Dead),
        };
        self.board.step(|source, target| {
            threads::for_each_slab(target, BATCH * sizes.stride(), |start, slab| {
                dispatch!(level(), simd => sweep.run(simd, &source[start..], slab));
            });
        });
        self.generation += 1;
        let ring_work = self.ring.fill_after_step(&mut self.board);
        let words = (rows * sizes.stride()) as i64;
        let gates = match &self.kernel {
            Kernel::Life => LIFE_GATES,
            Kernel::Routine(routine) => routine.gates(),
        };
        WORK_PER_GENERATION + words * gates / GATES_PER_UNIT_OF_WORK + ring_work
    }

    /// Skips the whole cycles that fit before `target`, or else goes on with the search for one.
    #[inline(always)]
    fn skip_cycles(&mut self, target: u64) {
        let left = target - self.generation;
        if let Some(length) = self.cycle_length {
            self.generation += left - left % length;
        } else if left >= SHORTEST_SEARCHED_RUN && self.generation.is_multiple_of(GENERATIONS_PER_LOOK) {
            self.look_for_cycle();
        }
    }

    fn look_for_cycle(&mut self) {
        if self.ring.rect.area() > LARGEST_SEARCHED_BOARD {
            return;
        }
        match self.search.saved() {
            Some(saved) if saved.state.same_cells(&self.board) => {
                self.cycle_length = Some(self.generation - saved.generation);
            }
            _ => self.search.count_look(self.generation, || self.board.copy()),
        }
    }

    /// The top-left cell of the block in a column and a row of blocks.
    fn block_corner(&self, column: usize, row: usize) -> Point {
        self.ring.rect.top_left().offset(16 * column as i64, 16 * row as i64)
    }
}

impl Engine for Dense {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        if self.ring_is_stale {
            self.ring.fill(&mut self.board);
            self.ring_is_stale = false;
        }
        while self.generation < target && !budget.is_spent() {
            budget.spend(self.step());
            self.skip_cycles(target);
        }
        Ok(())
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        let rect = self.ring.rect;
        self.board.set((at.x - rect.left) as usize, (at.y - rect.top) as usize, state != 0);
        if at.x == rect.left || at.x == rect.right || at.y == rect.top || at.y == rect.bottom {
            self.ring_is_stale = true;
        } else {
            // The ring words of a row also hold shifted copies of its first and last words.
            let writer = RingWriter::new(self.board.sizes);
            self.ring.fill_ends(&mut self.board, writer, at.y);
        }
        self.search = CycleSearch::new();
        self.cycle_length = None;
        Ok(())
    }

    fn live_cells(&self) -> &dyn LiveCells {
        self
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self
    }
}

impl LiveCells for Dense {
    fn state(&self, at: Point) -> u8 {
        let rect = self.ring.rect;
        u8::from(rect.contains(at) && self.board.get((at.x - rect.left) as usize, (at.y - rect.top) as usize) == 1)
    }

    fn population(&mut self) -> u128 {
        dispatch!(level(), _simd => self.board.population())
    }

    fn bounds(&mut self) -> Option<Rect> {
        let mut bounds = None;
        self.board.for_each_block(0..self.board.sizes.height.div_ceil(16), &mut |column, row, block| {
            bounds = Some(block.widen(bounds, self.block_corner(column, row)));
        });
        bounds
    }

    fn has_at_most(&self, nodes: u64) -> bool {
        self.ring.rect.area() / (16 * 16) <= nodes.into()
    }

    fn cells(&self) -> Cells {
        let mut blocks = Vec::new();
        self.board.for_each_block(0..self.board.sizes.height.div_ceil(16), &mut |column, row, block| {
            blocks.push((Point::new(column as i64, row as i64), *block));
        });
        Cells::from_blocks(self.ring.rect.top_left(), blocks)
    }

    fn draw(&mut self, view: &mut View) {
        let Some(shown) = view.window().rect().and_then(|rect| rect.intersection(self.ring.rect)) else { return };
        let Rect { left, top, .. } = self.ring.rect;
        let [first_row, last_row] = [shown.top, shown.bottom].map(|y| (y - top) as usize);
        if !view.takes_single_cells() {
            return self.board.for_each_block(first_row / 16..last_row / 16 + 1, &mut |column, row, block| {
                view.draw_block(self.block_corner(column, row), block);
            });
        }
        let first_column = (shown.left - left) as usize;
        let masks = self.board.sizes.masks(first_column..(shown.right - left) as usize + 1);
        for row in first_row..last_row + 1 {
            let mut pen = view.pen(Point::new(shown.left, top + row as i64));
            self.board.for_each_cell(
                row,
                &masks,
                #[inline(always)]
                |x| pen.draw(x - first_column),
            );
        }
    }
}
