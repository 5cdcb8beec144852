//! The ways in and out of the forest, in the cells and levels of a pattern, whichever kind of leaf it has.

use rustc_hash::{FxHashMap, FxHashSet};

use super::forest::Forest;
use super::layer::Id;
use super::leaf::Leaf;
use super::state_leaf::{self, SCALE};
use crate::base::budget::Budget;
use crate::engine::contract::Counted;
use crate::pattern::{Block, Memo, Node, StateBlock, Tree, quarter_at};

/// Populations are kept from this level of the forest up; below it they are quicker to count.
const FIRST_COUNTED_LEVEL: u32 = 7;
/// The populations are forgotten when there are this many. They are outside the nodes, which stepping keeps small.
const MOST_POPULATIONS: usize = 1 << 19;

/// Where a cell lies from the top-left of a tree.
#[derive(Clone, Copy)]
pub struct Offset {
    pub x: u128,
    pub y: u128,
}

/// A forest, seen as trees of cells. Every level here is a pattern's, which is `scale` less than the forest's.
pub struct CellForest {
    pub forest: Forest,
    /// This is 0 for leaves of bits, and [`SCALE`] for leaves of bytes.
    pub scale: u32,
}

impl CellForest {
    fn has_states(&self) -> bool {
        self.scale == SCALE
    }

    /// The state of a cell of a tree.
    pub fn cell(&self, root: Id, level: u32, at: Offset) -> u8 {
        let mut id = root;
        for level in (Block::LEVEL - self.scale + 1..level + 1).rev() {
            id = self.quarters(id, level)[quarter_at(level, at.x, at.y)];
        }
        let leaf = self.forest.leaves.get(id);
        if self.has_states() {
            return leaf.states()[at.y as usize % state_leaf::SIDE].to_le_bytes()[at.x as usize % state_leaf::SIDE];
        }
        leaf.block().get(at.x as u32 % 16, at.y as u32 % 16).into()
    }

    /// The tree that differs from another in one cell. It adds only a few nodes to each layer.
    pub fn with_cell(&mut self, id: Id, level: u32, at: Offset, state: u8) -> Id {
        if level > Block::LEVEL {
            let mut quarters = self.quarters(id, level);
            let changed = quarter_at(level, at.x, at.y);
            quarters[changed] = self.with_cell(quarters[changed], level - 1, at, state);
            return self.forest.branch(quarters, level + self.scale);
        }
        let mut leaf = self.export_leaf(id);
        leaf.set(level, at.x, at.y, state);
        self.import_leaf(&leaf)
    }

    /// Takes in a pattern's tree, unless it needs more than `memory` bytes.
    pub fn import(&mut self, node: &Node, level: u32, memory: u64, memo: &mut Memo<usize, Option<Id>>) -> Option<Id> {
        if node.is_empty() {
            return Some(0);
        }
        memo.recall(level + self.scale, node.identity(), |memo| {
            let mut quarters = [0; 4];
            if level > Block::LEVEL {
                for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
                    *id = self.import(quarter, level - 1, memory, memo)?;
                }
            }
            if !self.forest.make_room(memory, &mut Budget::unlimited()) {
                return None;
            }
            Some(if level == Block::LEVEL {
                self.import_leaf(node)
            } else {
                self.forest.branch(quarters, level + self.scale)
            })
        })
    }

    fn import_leaf(&mut self, leaf: &Node) -> Id {
        if self.has_states() {
            return self.import_states(&leaf.states(), Block::LEVEL + SCALE, 0, 0);
        }
        self.forest.leaf(Leaf::of(leaf.occupancy()))
    }

    /// The node, at a level of the forest, of the square of a block that starts at (`x`, `y`).
    fn import_states(&mut self, states: &StateBlock, forest_level: u32, x: usize, y: usize) -> Id {
        if forest_level == Block::LEVEL {
            let row = |dy: usize| u32::from_le_bytes(states.0[y + dy].as_chunks().0[x / state_leaf::SIDE]);
            return self.forest.leaf(Leaf::of_states(std::array::from_fn(row)));
        }
        let half = 1 << (forest_level - SCALE - 1);
        let quarter = |i: usize| self.import_states(states, forest_level - 1, x + i % 2 * half, y + i / 2 * half);
        let quarters = std::array::from_fn(quarter);
        self.forest.branch(quarters, forest_level)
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
            Block::LEVEL => self.export_leaf(id),
            _ => Node::branch(self.quarters(id, level).map(|quarter| self.export(quarter, level - 1, made))),
        };
        made.insert((level, id), node.clone());
        node
    }

    fn export_leaf(&self, id: Id) -> Node {
        self.higher_states(id).map_or_else(|| Node::leaf(self.occupancy(id)), |states| Node::of_states(&states))
    }

    /// Whether a tree has at most so many distinct nodes.
    pub fn has_at_most(&self, mut nodes: usize, root: Id, level: u32) -> bool {
        let mut ids = FxHashSet::from_iter([root]);
        (Block::LEVEL + 1..=level).rev().all(|level| {
            ids = ids.iter().flat_map(|&id| self.quarters(id, level)).collect();
            nodes = nodes.saturating_sub(ids.len());
            nodes > 0
        })
    }

    /// Call it before a count, not during one: that could make it take exponential time.
    pub fn trim_populations(&mut self) {
        if self.forest.populations.len() > MOST_POPULATIONS {
            self.forest.populations = FxHashMap::default();
        }
    }

    /// How many cells of a tree count.
    pub fn count(&mut self, id: Id, level: u32, counted: Counted) -> u128 {
        let forest_level = level + self.scale;
        if id == 0 {
            return 0;
        }
        if forest_level == Block::LEVEL {
            let leaf = self.forest.leaves.get(id);
            return if self.has_states() { leaf.count_states(counted) } else { leaf.population() }.into();
        }
        let is_kept = forest_level >= FIRST_COUNTED_LEVEL;
        let key = (level as u8, counted, id);
        if is_kept && let Some(&known) = self.forest.populations.get(&key) {
            return known;
        }
        let quarters = self.quarters(id, level);
        let count = quarters.iter().fold(0, |sum: u128, &id| sum.saturating_add(self.count(id, level - 1, counted)));
        if is_kept {
            self.forest.populations.insert(key, count);
        }
        count
    }
}

impl Tree for CellForest {
    type Node = Id;

    fn identity(id: Id) -> usize {
        id as usize
    }

    fn population(&mut self, id: Id, level: u32) -> u128 {
        self.count(id, level, Counted::Occupied)
    }

    fn quarters(&self, id: Id, level: u32) -> [Id; 4] {
        self.forest.quarters(id, level + self.scale)
    }

    fn occupancy(&self, leaf: Id) -> Block {
        self.higher_states(leaf).map_or_else(|| self.forest.leaves.get(leaf).block(), |states| states.occupancy())
    }

    #[inline]
    fn higher_states(&self, leaf: Id) -> Option<StateBlock> {
        if !self.has_states() {
            return None;
        }
        let mut states = StateBlock::EMPTY;
        for (i, quarter) in self.quarters(leaf, Block::LEVEL).into_iter().enumerate() {
            for (j, sixteenth) in self.quarters(quarter, Block::LEVEL - 1).into_iter().enumerate() {
                let column = i % 2 * 2 + j % 2;
                let top = (i / 2 * 2 + j / 2) * state_leaf::SIDE;
                for (row, cells) in states.0[top..].iter_mut().zip(self.forest.leaves.get(sixteenth).states()) {
                    row.as_chunks_mut().0[column] = cells.to_le_bytes();
                }
            }
        }
        Some(states)
    }
}
