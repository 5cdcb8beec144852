//! Bounded grids on tiles, for those too large or too empty for a dense board.
//!
//! While no live cell is near an edge the grid is just a plane. Otherwise each generation copies the outermost cells
//! into the ring outside, steps, and erases all that is outside.

use super::plane::Tiles;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::Block;
use crate::rule::Grid;

/// The units of work that it costs to copy one cell into the ring.
const WORK_PER_RING_CELL: i64 = 200;
/// The units of work that it costs to find how far one tile is from the edges.
const WORK_PER_CLEARANCE: i64 = 8;

/// The cells of a block that lie in a rectangle.
fn inside(block: &Block, corner: Point, rect: Rect) -> Block {
    let span = |first: i64, last: i64, start: i64| {
        Block::span(i128::from(first) - i128::from(start), i128::from(last) - i128::from(start))
    };
    let mask = Block::product(span(rect.left, rect.right, corner.x), span(rect.top, rect.bottom, corner.y));
    block.zip(&mask, |cells, mask| cells & mask)
}

/// How many cells lie between a block and the outside of a grid; negative if it juts out.
fn clearance(corner: Point, rect: Rect) -> i64 {
    let gaps = [(corner.x, rect.left), (corner.y, rect.top), (rect.right, corner.x + 15), (rect.bottom, corner.y + 15)];
    gaps.iter().fold(i64::MAX, |least, (far, near)| least.min(far.saturating_sub(*near)))
}

/// The cells of the ring, not counting its corners, that are beside a cell of the grid.
fn ring_beside(at: Point, rect: Rect) -> impl Iterator<Item = Point> {
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    sides.into_iter().map(move |(dx, dy)| at.offset(dx, dy)).filter(move |&beside| !rect.contains(beside))
}

/// The cells of the ring where a cell of the grid appears. Joins work both ways, so each one is a corner of the ring,
/// or lies beside a cell that appears beside this one.
fn copies(at: Point, grid: Grid, rect: Rect) -> impl Iterator<Item = Point> {
    let corners =
        grid.finite_rect().map(|rect| rect.grown(1)).into_iter().flat_map(|Rect { left, top, right, bottom }| {
            [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| Point::new(x, y))
        });
    let across = ring_beside(at, rect).filter_map(move |copy| grid.source(copy));
    across
        .flat_map(move |other| ring_beside(other, rect))
        .chain(corners)
        .filter(move |&copy| grid.source(copy) == Some(at))
}

impl Tiles {
    pub(super) fn advance_bounded(&mut self, rect: Rect, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation < target && !budget.is_spent() {
            let free = self.live().map(|(place, _)| clearance(self.corner(place), rect)).min().unwrap_or(i64::MAX);
            if free > 0 {
                // With every tile asleep, nothing will come any nearer to an edge.
                let is_asleep = free > 1 && self.store.is_asleep_in(0) && self.store.is_asleep_in(1);
                let stop = if is_asleep { target } else { target.min(self.generation.saturating_add(free as u64)) };
                self.advance_freely(stop, budget)?;
            } else {
                let copied = self.fill_ring(rect);
                // The ring must never be seen, so this generation cannot be left half done.
                let step = Budget::unlimited().measure(|budget| self.advance_freely(self.generation + 1, budget));
                self.erase_outside(rect);
                budget.spend(step.spent + WORK_PER_RING_CELL * copied as i64);
                step.result?;
            }
            budget.spend(WORK_PER_CLEARANCE * self.len() as i64);
        }
        Ok(())
    }

    /// Copies the outermost cells into the ring, and returns how many copies it made.
    fn fill_ring(&mut self, rect: Rect) -> usize {
        let mut outside = Vec::new();
        for (place, block) in self.live() {
            let corner = self.corner(place);
            if clearance(corner, rect) <= 0 {
                block.for_each_cell(|x, y| {
                    let at = corner.offset(x.into(), y.into());
                    if ring_beside(at, rect).next().is_some() {
                        outside.extend(copies(at, self.grid, rect));
                    }
                });
            }
        }
        for &copy in &outside {
            self.write_cell(copy, true);
        }
        outside.len()
    }

    fn erase_outside(&mut self, rect: Rect) {
        for id in 1..self.store.len() {
            let corner = self.corner(self.store.places[id]);
            if clearance(corner, rect) < 0 {
                let kept = inside(&self.store.cells[self.phase()][id].0, corner, rect);
                self.store.write(self.phase(), id as u32, kept);
            }
        }
    }
}
