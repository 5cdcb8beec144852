//! Immutable quadtree nodes, and the operations that rebuild them.
//!
//! A node of level k is a square of 2^k cells a side. It knows neither its level nor its place, so one node can stand
//! in many places, and a tree of a few nodes can hold 10^30 cells. Every operation here therefore remembers what it has
//! done for each distinct node: its cost follows the nodes, never the area.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Block;
use crate::base::geometry::{Point, Symmetry};

/// A square with no live cell is always `Empty`, whatever its level.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Block>),
    Branch(Arc<Branch>),
}

#[derive(Clone)]
pub struct Branch {
    population: u128,
    /// North-west, north-east, south-west, south-east: bit 0 of the index means east, and bit 1 south.
    quarters: [Node; 4],
}

static NO_QUARTERS: [Node; 4] = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

/// Below this level, doing the work again is cheaper than looking it up.
const FIRST_REMEMBERED_LEVEL: u32 = 6;

/// Results so far, by the identity of the nodes that they were made from.
pub struct Memo<K, V = Node>(FxHashMap<K, V>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// How many results are remembered.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn recall(&mut self, level: u32, key: K, make: impl FnOnce(&mut Self) -> V) -> V {
        if level < FIRST_REMEMBERED_LEVEL {
            return make(self);
        }
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let made = make(self);
        self.0.insert(key, made.clone());
        made
    }
}

/// What becomes of the cells that a mask covers. A mask's own states play no part, only where it is occupied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mask {
    /// They stay, and all others go.
    Keep,
    /// They go, and all others stay.
    Remove,
}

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
        let mut quarters = NO_QUARTERS.clone();
        quarters[quarter] = self;
        Self::branch(quarters)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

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
            _ => &NO_QUARTERS,
        }
    }

    /// The cells of a node at the leaf level.
    pub fn occupancy(&self) -> &Block {
        match self {
            Self::Leaf(block) => block,
            _ => &Block::EMPTY,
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
        if self.is_empty() {
            *self = match level {
                Block::LEVEL => Self::Leaf(Arc::default()),
                _ => Self::Branch(Arc::new(Branch { population: 0, quarters: NO_QUARTERS.clone() })),
            };
        }
        match self {
            Self::Empty => {}
            Self::Leaf(block) => Arc::make_mut(block).set(x as u32 & 15, y as u32 & 15, alive),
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

    /// The node of the same level that starts at (`dx`, `dy`) within a square of four.
    pub fn window(square: [&Self; 4], level: u32, dx: u128, dy: u128, memo: &mut Memo<[usize; 4]>) -> Self {
        if (dx, dy) == (0, 0) || square.iter().all(|node| node.is_empty()) {
            return square[0].clone();
        }
        if level == Block::LEVEL {
            return Self::leaf(Block::window(square.map(Self::occupancy), dx as u32, dy as u32));
        }
        // A node that the window misses must not spoil the look-up.
        let used = [true, dx != 0, dy != 0, dx != 0 && dy != 0];
        let key = std::array::from_fn(|i| if used[i] { square[i].identity() } else { 0 });
        memo.recall(level, key, |memo| {
            let half = 1 << (level - 1);
            let sixteenth = |x: usize, y: usize| &square[x / 2 + y / 2 * 2].quarters()[x % 2 + y % 2 * 2];
            Self::branch(std::array::from_fn(|quarter| {
                let (x, y) = (usize::from(dx >= half) + quarter % 2, usize::from(dy >= half) + quarter / 2);
                let square = [sixteenth(x, y), sixteenth(x + 1, y), sixteenth(x, y + 1), sixteenth(x + 1, y + 1)];
                Self::window(square, level - 1, dx & (half - 1), dy & (half - 1), memo)
            }))
        })
    }

    /// This node with the cells of another laid over it.
    pub fn overlaid(&self, above: &Self, level: u32, memo: &mut Memo<[usize; 2]>) -> Self {
        if self.is_empty() {
            return above.clone();
        }
        match above {
            Self::Empty => self.clone(),
            Self::Leaf(block) => Self::leaf(self.occupancy().zip(block, |below, above| below | above)),
            Self::Branch(branch) => memo.recall(level, [self.identity(), above.identity()], |memo| {
                Self::branch(std::array::from_fn(|i| self.quarters()[i].overlaid(&branch.quarters[i], level - 1, memo)))
            }),
        }
    }

    /// This node with only, or without, the cells that `mask` covers.
    pub fn masked(&self, how: Mask, mask: &Self, level: u32, memo: &mut Memo<[usize; 2]>) -> Self {
        let is_full = level < 64 && mask.population() == 1 << (2 * level);
        if is_full || mask.is_empty() {
            let keeps_all = is_full == (how == Mask::Keep);
            return if keeps_all { self.clone() } else { Self::Empty };
        }
        match self {
            Self::Empty => Self::Empty,
            Self::Leaf(block) => Self::leaf(block.zip(mask.occupancy(), |cells, covered| match how {
                Mask::Keep => cells & covered,
                Mask::Remove => cells & !covered,
            })),
            Self::Branch(branch) => memo.recall(level, [self.identity(), mask.identity()], |memo| {
                let quarter = |i: usize| branch.quarters[i].masked(how, &mask.quarters()[i], level - 1, memo);
                Self::branch(std::array::from_fn(quarter))
            }),
        }
    }

    /// Turned or mirrored within its own square.
    pub fn transformed(&self, symmetry: Symmetry, level: u32, memo: &mut Memo<usize>) -> Self {
        // Where a part of a square with a side of `mask + 1` goes. Its negated coordinates are one too large.
        let image = |x: u32, y: u32, mask: i64| {
            let at = symmetry.apply(Point::new(x.into(), y.into()));
            (((at.x - i64::from(symmetry.flips_x)) & mask) as u32, ((at.y - i64::from(symmetry.flips_y)) & mask) as u32)
        };
        match self {
            Self::Empty => Self::Empty,
            Self::Leaf(block) => {
                let mut turned = Block::EMPTY;
                block.for_each_cell(|x, y| {
                    let (x, y) = image(x, y, 15);
                    turned.set(x, y, true);
                });
                Self::leaf(turned)
            }
            Self::Branch(branch) => memo.recall(level, self.identity(), |memo| {
                let mut quarters = NO_QUARTERS.clone();
                for (quarter, i) in branch.quarters.iter().zip(0..) {
                    let (x, y) = image(i % 2, i / 2, 1);
                    quarters[(x + 2 * y) as usize] = quarter.transformed(symmetry, level - 1, memo);
                }
                Self::branch(quarters)
            }),
        }
    }

    /// Roughly the memory of the nodes that do not also stand in the same place in `other`.
    pub fn bytes_beyond(&self, other: &Self, level: u32, memo: &mut Memo<usize>) -> u64 {
        let mut bytes = 0;
        if !self.is_empty() && self.identity() != other.identity() {
            // A node that is remembered has been counted.
            memo.recall(level, self.identity(), |memo| {
                let quarters = self.quarters().iter().zip(other.quarters());
                bytes = 96 + quarters.map(|(own, other)| own.bytes_beyond(other, level - 1, memo)).sum::<u64>();
                Self::Empty
            });
        }
        bytes
    }

    /// Whether two nodes of one level hold the same cells.
    pub fn same_cells(&self, other: &Self, level: u32, memo: &mut Memo<[usize; 2], bool>) -> bool {
        if self.identity() == other.identity() || level == Block::LEVEL {
            return self.occupancy() == other.occupancy();
        }
        self.population() == other.population()
            && memo.recall(level, [self.identity(), other.identity()], |memo| {
                self.quarters().iter().zip(other.quarters()).all(|(a, b)| a.same_cells(b, level - 1, memo))
            })
    }

    /// A node that is live from the first to the last of `columns` and of `rows`, counted from its top-left.
    pub fn filled(level: u32, columns: [i128; 2], rows: [i128; 2], memo: &mut Memo<(u32, [[i128; 2]; 2])>) -> Self {
        let clip = |[first, last]: [i128; 2]| [first.max(0), last.min((1 << level) - 1)];
        let (columns, rows) = (clip(columns), clip(rows));
        if columns[0] > columns[1] || rows[0] > rows[1] {
            return Self::Empty;
        }
        if level == Block::LEVEL {
            return Self::leaf(Block::product(Block::span(columns[0], columns[1]), Block::span(rows[0], rows[1])));
        }
        memo.recall(level, (level, [columns, rows]), |memo| {
            Self::branch(std::array::from_fn(|quarter| {
                let (dx, dy) = quarter_corner(level, quarter);
                Self::filled(level - 1, columns.map(|x| x - dx), rows.map(|y| y - dy), memo)
            }))
        })
    }

    /// A bit for each part that holds a live cell, numbered as quarters are, when the node is cut before a column and
    /// a row. While a memo is in use, the cuts that pass through nodes of one level must do so at the same place.
    pub fn live_parts(&self, level: u32, cuts: [i128; 2], memo: &mut Memo<usize, u64>) -> u64 {
        let part = |x: i128, y: i128| 1 << (u32::from(x >= cuts[0]) + 2 * u32::from(y >= cuts[1]));
        let (first, last) = (part(0, 0), part((1 << level) - 1, (1 << level) - 1));
        let mut live = 0;
        match self {
            Self::Empty => {}
            _ if first == last => live = first,
            Self::Leaf(block) => block.for_each_cell(|x, y| live |= part(x.into(), y.into())),
            // The two corners tell how it is cut. A branch is larger than their bits, so no two keys are the same.
            Self::Branch(branch) => {
                live = memo.recall(level, self.identity() + (first | last) as usize, |memo| {
                    (0..4).fold(0, |live, i| {
                        let (dx, dy) = quarter_corner(level, i);
                        live | branch.quarters[i].live_parts(level - 1, [cuts[0] - dx, cuts[1] - dy], memo)
                    })
                })
            }
        }
        live
    }

    /// How many blocks hold a live cell, each counted in every place where it stands.
    pub fn block_count(&self, level: u32, memo: &mut Memo<usize, u64>) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => memo.recall(level, self.identity(), |memo| {
                branch.quarters.iter().fold(0, |sum: u64, node| sum.saturating_add(node.block_count(level - 1, memo)))
            }),
        }
    }
}

/// Which quarter of a node holds the cell at (`x`, `y`) from its top-left. Higher bits are ignored.
pub fn quarter_at(level: u32, x: u128, y: u128) -> usize {
    (x >> (level - 1) & 1 | (y >> (level - 1) & 1) << 1) as usize
}

/// Where a quarter starts, from the top-left of its node.
pub fn quarter_corner(level: u32, quarter: usize) -> (i128, i128) {
    ((quarter as i128 & 1) << (level - 1), (quarter as i128 >> 1) << (level - 1))
}
