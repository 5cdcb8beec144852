//! Every node that HashLife knows, by level, and the ways in and out of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layer::{Branch, Id, Layer};
use super::leaf::Leaf;
use crate::base::budget::Budget;
use crate::pattern::{Block, Memo, Node, Tree, quarter_at};

/// The level of the nodes whose quarters are leaves.
pub const BASE_LEVEL: u32 = Block::LEVEL + 1;
/// Populations are kept from this level up; below it they are quicker to count.
const FIRST_COUNTED_LEVEL: u32 = 7;
/// The populations are forgotten when there are this many. They are outside the nodes, which stepping keeps small.
const MOST_POPULATIONS: usize = 1 << 19;
/// A remembered population takes this many bytes, with its key and its share of the table.
const BYTES_PER_POPULATION: u64 = 40;

/// Where a cell lies from the top-left of a tree.
#[derive(Clone, Copy)]
pub struct Offset {
    pub x: u128,
    pub y: u128,
}

impl Offset {
    /// Which quarter holds the cell, in the node of a level that holds it.
    fn quarter(self, level: u32) -> usize {
        quarter_at(level, self.x, self.y)
    }
}

pub struct Forest {
    pub leaves: Layer<Leaf>,
    /// There is a layer for each level from [`BASE_LEVEL`] up.
    pub branches: Vec<Layer<Branch>>,
    /// Whether some layer needs [`Self::maintain`].
    pub crowded: bool,
    /// The populations that have been counted, by level and id.
    pub populations: FxHashMap<(u32, Id), u128>,
}

impl Forest {
    pub fn new() -> Self {
        Self { leaves: Layer::new(), branches: Vec::new(), crowded: false, populations: FxHashMap::default() }
    }

    /// Makes the layers up to a level.
    pub fn reach(&mut self, level: u32) {
        self.branches.resize_with(self.branches.len().max((level + 1 - BASE_LEVEL) as usize), Layer::new);
    }

    #[inline(always)]
    pub fn layer(&mut self, level: u32) -> &mut Layer<Branch> {
        &mut self.branches[(level - BASE_LEVEL) as usize]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id, level: u32) -> [Id; 4] {
        self.branches[(level - BASE_LEVEL) as usize].get(id).quarters
    }

    #[inline(always)]
    pub fn leaf(&mut self, leaf: Leaf) -> Id {
        if leaf.0.iter().fold(0, |any, word| any | word) == 0 { 0 } else { self.leaves.intern(leaf, &mut self.crowded) }
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4], level: u32) -> Id {
        if quarters.iter().fold(0, |any, id| any | id) == 0 {
            return 0;
        }
        self.branches[(level - BASE_LEVEL) as usize].intern(Branch::of(quarters), &mut self.crowded)
    }

    /// The middle of a square of four nodes of a level, as a node of that level.
    #[inline]
    pub fn middle(&mut self, square: [Id; 4], level: u32) -> Id {
        if level == Block::LEVEL {
            return self.leaf(Leaf::middle(square.map(|id| self.leaves.get(id))));
        }
        self.branch(std::array::from_fn(|i| self.quarters(square[i], level)[3 - i]), level)
    }

    pub fn bytes(&self) -> u64 {
        let populations = self.populations.capacity() as u64 * BYTES_PER_POPULATION;
        self.leaves.bytes() + self.branches.iter().map(Layer::bytes).sum::<u64>() + populations
    }

    pub fn nodes(&self) -> usize {
        self.leaves.len() + self.branches.iter().map(Layer::len).sum::<usize>()
    }

    /// Whether the nodes need more than `memory` bytes, or more ids than there are.
    pub fn exceeds(&self, memory: u64) -> bool {
        self.bytes() > memory || self.leaves.is_full() || self.branches.iter().any(Layer::is_full)
    }

    /// Nothing may be added until this has returned true.
    pub fn maintain(&mut self, budget: &mut Budget) -> bool {
        self.crowded = !(self.leaves.maintain(budget) && self.branches.iter_mut().all(|layer| layer.maintain(budget)));
        !self.crowded
    }

    /// Makes sure that a few nodes can be added to each layer. Returns false if the memory or the budget runs out.
    #[inline(always)]
    pub fn make_room(&mut self, memory: u64, budget: &mut Budget) -> bool {
        !self.crowded || !self.exceeds(memory) && self.maintain(budget)
    }

    /// Whether a cell of a tree is live.
    pub fn cell(&self, root: Id, level: u32, at: Offset) -> bool {
        let mut id = root;
        for level in (BASE_LEVEL..level + 1).rev() {
            id = self.quarters(id, level)[at.quarter(level)];
        }
        self.leaves.get(id).block().get(at.x as u32 % 16, at.y as u32 % 16)
    }

    /// The tree that differs from another in one cell. It adds at most one node to each layer.
    pub fn with_cell(&mut self, id: Id, level: u32, at: Offset, alive: bool) -> Id {
        if level == Block::LEVEL {
            let mut block = self.leaves.get(id).block();
            block.set(at.x as u32 % 16, at.y as u32 % 16, alive);
            return self.leaf(Leaf::of(&block));
        }
        let mut quarters = self.quarters(id, level);
        let changed = at.quarter(level);
        quarters[changed] = self.with_cell(quarters[changed], level - 1, at, alive);
        self.branch(quarters, level)
    }

    /// Takes in a pattern's tree, unless it needs more than `memory` bytes.
    pub fn import(&mut self, node: &Node, level: u32, memory: u64, memo: &mut Memo<usize, Option<Id>>) -> Option<Id> {
        if node.is_empty() {
            return Some(0);
        }
        memo.recall(level, node.identity(), |memo| {
            let mut quarters = [0; 4];
            if level > Block::LEVEL {
                for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
                    *id = self.import(quarter, level - 1, memory, memo)?;
                }
            }
            if !self.make_room(memory, &mut Budget::unlimited()) {
                return None;
            }
            Some(if level == Block::LEVEL {
                self.leaf(Leaf::of(node.two_state_block()))
            } else {
                self.branch(quarters, level)
            })
        })
    }

    /// A pattern's tree that shares every node that is shared here.
    pub fn export(&self, id: Id, level: u32, made: &mut FxHashMap<(u32, Id), Node>) -> Node {
        if id == 0 {
            return Node::Empty;
        }
        if let Some(node) = made.get(&(level, id)) {
            return node.clone();
        }
        let node = match level {
            Block::LEVEL => Node::leaf(self.leaves.get(id).block()),
            _ => Node::branch(self.quarters(id, level).map(|quarter| self.export(quarter, level - 1, made))),
        };
        made.insert((level, id), node.clone());
        node
    }

    /// Whether a tree has at most so many distinct nodes.
    pub fn has_at_most(&self, mut nodes: usize, root: Id, level: u32) -> bool {
        let mut ids = FxHashSet::from_iter([root]);
        (BASE_LEVEL..=level).rev().all(|level| {
            ids = ids.iter().flat_map(|&id| self.quarters(id, level)).collect();
            nodes = nodes.saturating_sub(ids.len());
            nodes > 0
        })
    }

    /// Call it before a count, not during one: that could make it take exponential time.
    pub fn trim_populations(&mut self) {
        if self.populations.len() > MOST_POPULATIONS {
            self.populations = FxHashMap::default();
        }
    }
}

impl Tree for Forest {
    type Node = Id;

    fn identity(id: Id) -> usize {
        id as usize
    }

    fn population(&mut self, id: Id, level: u32) -> u128 {
        if id == 0 {
            return 0;
        }
        if level == Block::LEVEL {
            return self.leaves.get(id).population().into();
        }
        let is_kept = level >= FIRST_COUNTED_LEVEL;
        if is_kept && let Some(&known) = self.populations.get(&(level, id)) {
            return known;
        }
        let quarters = Self::quarters(self, id, level);
        let population = quarters.iter().fold(0, |sum: u128, &id| sum.saturating_add(self.population(id, level - 1)));
        if is_kept {
            self.populations.insert((level, id), population);
        }
        population
    }

    fn quarters(&self, id: Id, level: u32) -> [Id; 4] {
        Self::quarters(self, id, level)
    }

    fn occupancy(&self, leaf: Id) -> Block {
        self.leaves.get(leaf).block()
    }
}
