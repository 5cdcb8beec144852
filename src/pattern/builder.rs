//! Builds a tree from cells or blocks that come in any order.

use rustc_hash::FxHashMap;

use super::{Block, Cells, Extent, Node};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};

/// A block, and its column and row in a grid of blocks.
pub type Placed = (Point, Block);

/// The most tree nodes that one pattern may be built with, which keeps it under about 1 GiB.
pub const MAX_NODES: u64 = 6_000_000;

/// A longer run becomes a tree of shared nodes, whose size follows the logarithm of its length.
const LONGEST_PLAIN_RUN: u64 = 1 << 13;

/// Collects live cells. Time and memory follow the number of calls, however long the runs are.
#[derive(Default)]
pub struct Builder {
    blocks: Vec<Placed>,
    index: FxHashMap<Point, usize>,
    /// The block written last, which most cells fall into.
    recent: usize,
    long_runs: Cells,
    /// An estimate from above of the nodes that the tree will have.
    nodes: u64,
}

impl Builder {
    /// Makes `length` cells live, from `start` rightwards.
    pub fn run(&mut self, start: Point, length: u64) -> Result<()> {
        if length == 0 {
            return Ok(());
        }
        let run = Rect::sized(start, length, 1);
        if !Rect::IN_RANGE.encloses(run) {
            return Err(Error::out_of_range());
        }
        if length > LONGEST_PLAIN_RUN {
            // Joining trees is slow next to making a node, so it is charged as several.
            self.charge(16 * u64::from(length.ilog2()))?;
            self.long_runs = self.long_runs.overlaid(&Cells::filled(run));
            return Ok(());
        }
        for column in run.left >> 4..=run.right >> 4 {
            let cells = Block::span((run.left - column * 16).into(), (run.right - column * 16).into());
            self.block(Point::new(column, start.y >> 4))?.0[start.y as usize & 15] |= cells;
        }
        Ok(())
    }

    /// Makes a cell live for each set bit, the lowest at `start` and the others to its right.
    pub fn bits(&mut self, start: Point, bits: u64) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        let (first, last) = (start.offset(bits.trailing_zeros().into(), 0), start.offset(bits.ilog2().into(), 0));
        if !Rect::IN_RANGE.encloses(Rect::spanning(first, last)) {
            return Err(Error::out_of_range());
        }
        let aligned = u128::from(bits) << (start.x & 15);
        for column in first.x >> 4..=last.x >> 4 {
            let cells = (aligned >> (16 * (column - (start.x >> 4)))) as u16;
            self.block(Point::new(column, start.y >> 4))?.0[start.y as usize & 15] |= cells;
        }
        Ok(())
    }

    fn block(&mut self, place: Point) -> Result<&mut Block> {
        let recent = self.blocks.get(self.recent).map(|placed| placed.0);
        if recent != Some(place) {
            self.recent = match self.index.get(&place) {
                Some(&known) => known,
                None => {
                    // A block far from the last needs a branch for each level between them.
                    let gap = recent.map_or(1, |at| at.x.abs_diff(place.x) | at.y.abs_diff(place.y));
                    self.charge(1 + u64::from(gap.ilog2()))?;
                    self.index.insert(place, self.blocks.len());
                    self.blocks.push((place, Block::EMPTY));
                    self.blocks.len() - 1
                }
            };
        }
        Ok(&mut self.blocks[self.recent].1)
    }

    fn charge(&mut self, nodes: u64) -> Result<()> {
        self.nodes += nodes;
        if self.nodes > MAX_NODES {
            return Err(Error::Limit(format!("the pattern needs more than the limit of {MAX_NODES} tree nodes")));
        }
        Ok(())
    }

    pub fn finish(self) -> Cells {
        drop(self.index);
        Cells::from_blocks(Point::default(), self.blocks).overlaid(&self.long_runs)
    }
}

impl Cells {
    /// The tree of some blocks, each in its own place of a grid whose block (0, 0) starts at `origin`.
    pub fn from_blocks(origin: Point, mut blocks: Vec<Placed>) -> Self {
        let Some(&(first, _)) = blocks.first() else { return Self::default() };
        let low = blocks.iter().fold(first, |low, (at, _)| Point::new(low.x.min(at.x), low.y.min(at.y)));
        let spread = blocks.iter().fold(0, |bits, (at, _)| bits | at.x.abs_diff(low.x) | at.y.abs_diff(low.y));
        let depth = u64::BITS - spread.leading_zeros();
        let start = |origin: i64, low: i64| i128::from(origin) + 16 * i128::from(low);
        let extent = Extent { left: start(origin.x, low.x), top: start(origin.y, low.y), level: Block::LEVEL + depth };
        Self::from_tree(assemble(&mut blocks, low, depth), extent)
    }
}

/// The node over some blocks that lie in one square of 2^`depth` blocks a side, in a grid that starts at `low`.
fn assemble(blocks: &mut [Placed], low: Point, depth: u32) -> Node {
    let Some((_, first)) = blocks.first() else { return Node::Empty };
    if depth == 0 {
        return Node::leaf(*first);
    }
    let east = |at: Point| (at.x - low.x) >> (depth - 1) & 1 == 1;
    let (north, south) = split(blocks, |at| (at.y - low.y) >> (depth - 1) & 1 == 1);
    let ((nw, ne), (sw, se)) = (split(north, east), split(south, east));
    Node::branch([nw, ne, sw, se].map(|quarter| assemble(quarter, low, depth - 1)))
}

/// Reorders the blocks into those that are not `beyond`, and those that are.
fn split(blocks: &mut [Placed], beyond: impl Fn(Point) -> bool) -> (&mut [Placed], &mut [Placed]) {
    let mut before = 0;
    for i in 0..blocks.len() {
        if !beyond(blocks[i].0) {
            blocks.swap(before, i);
            before += 1;
        }
    }
    blocks.split_at_mut(before)
}
