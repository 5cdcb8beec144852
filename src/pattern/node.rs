//! Immutable quadtree nodes.
//!
//! A node of level k is a square of 2^k cells a side. It knows neither its level nor its place, so one node can stand
//! in many places, and a tree of a few nodes can hold 10^30 cells.
//!
//! A leaf can be read in two ways. [`Node::occupancy`] tells where the cells are, whatever their states, and serves
//! bounds, populations, masks and densities. Code that copies or compares cells must keep their states, so it matches
//! on the kind of leaf or calls [`Node::two_state_block`]. No match on a node has a catch-all arm, so a new kind of
//! leaf stops the compiler at each place that must decide what to do with it.

use std::sync::Arc;

use super::block::Block;
use super::quarter::quarter_at;

/// A square with no live cell is always `Empty`, whatever its level.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    /// A square of level [`Block::LEVEL`] whose cells are dead or live, and in no other state.
    Leaf(Arc<Block>),
    Branch(Arc<Branch>),
}

#[derive(Clone)]
pub struct Branch {
    pub(super) population: u128,
    /// The north-west, north-east, south-west and south-east quarters.
    pub(super) quarters: [Node; 4],
}

static EMPTY_QUARTERS: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    pub fn leaf(block: Block) -> Self {
        if block.is_empty() { Self::Empty } else { Self::Leaf(Arc::new(block)) }
    }

    pub fn branch(quarters: [Self; 4]) -> Self {
        match quarters.iter().fold(0, |sum: u128, quarter| sum.saturating_add(quarter.population())) {
            0 => Self::Empty,
            population => Self::Branch(Arc::new(Branch { population, quarters })),
        }
    }

    /// A branch with `self` as one quarter and nothing in the others.
    pub fn alone_in(self, quarter: usize) -> Self {
        let mut quarters = EMPTY_QUARTERS.clone();
        quarters[quarter] = self;
        Self::branch(quarters)
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Leaf(_) | Self::Branch(_) => false,
        }
    }

    /// The number of occupied cells.
    pub fn population(&self) -> u128 {
        match self {
            Self::Empty => 0,
            Self::Leaf(block) => block.population().into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The quarters of a node above the leaf level.
    pub fn quarters(&self) -> &[Self; 4] {
        match self {
            Self::Branch(branch) => &branch.quarters,
            Self::Empty | Self::Leaf(_) => &EMPTY_QUARTERS,
        }
    }

    /// Which cells of a node at the leaf level are occupied, in whatever state. A copy of this has no states.
    pub fn occupancy(&self) -> &Block {
        match self {
            Self::Leaf(block) => block,
            Self::Empty | Self::Branch(_) => &Block::EMPTY,
        }
    }

    /// The whole content of a node at the leaf level. One block can hold that only while cells have two states: a leaf
    /// with more must not answer with its occupancy, because every caller has to carry its states.
    pub fn two_state_block(&self) -> &Block {
        match self {
            Self::Leaf(block) => block,
            Self::Empty | Self::Branch(_) => &Block::EMPTY,
        }
    }

    /// Tells nodes apart for as long as they live. Equal nodes need not share an identity; `Empty` has 0.
    pub fn identity(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(block) => Arc::as_ptr(block) as usize,
            Self::Branch(branch) => Arc::as_ptr(branch) as usize,
        }
    }

    /// Changes the cell at (`x`, `y`) from the top-left, which must now be `!alive`. Shared nodes are copied first.
    pub fn flip(&mut self, level: u32, x: u128, y: u128, alive: bool) {
        match self {
            Self::Empty => {
                // An empty node is given room for the cell first.
                *self = if level == Block::LEVEL {
                    Self::Leaf(Arc::default())
                } else {
                    Self::Branch(Arc::new(Branch { population: 0, quarters: EMPTY_QUARTERS.clone() }))
                };
                return self.flip(level, x, y, alive);
            }
            Self::Leaf(block) => Arc::make_mut(block).set(x as u32 % 16, y as u32 % 16, alive),
            Self::Branch(branch) => {
                let branch = Arc::make_mut(branch);
                branch.population = if alive { branch.population + 1 } else { branch.population - 1 };
                branch.quarters[quarter_at(level, x, y)].flip(level - 1, x, y, alive);
            }
        }
        if self.population() == 0 {
            *self = Self::Empty;
        }
    }
}
