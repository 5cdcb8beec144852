//! The operations that walk through nodes to answer a question.

use super::memo::Memo;
use super::node::Node;
use super::quarter::{EAST, SOUTH, quarter_corner};

impl Node {
    /// Whether two nodes of one level hold the same cells in the same states.
    pub fn same_cells(&self, other: &Self, level: u32, memo: &mut Memo<[usize; 2], bool>) -> bool {
        if self.identity() == other.identity() {
            return true;
        }
        match self {
            Self::Empty => other.is_empty(),
            Self::Leaf(block) => **block == *other.two_state_block(),
            Self::Branch(branch) => {
                branch.population == other.population()
                    && memo.recall(level, [self.identity(), other.identity()], |memo| {
                        branch.quarters.iter().zip(other.quarters()).all(|(a, b)| a.same_cells(b, level - 1, memo))
                    })
            }
        }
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

    /// A bit for each part that holds a live cell, numbered as quarters are, when the node is cut before a column and
    /// a row. While a memo is in use, the cuts that pass through nodes of one level must do so at the same place.
    pub fn live_parts(&self, level: u32, [column, row]: [i128; 2], memo: &mut Memo<usize, u64>) -> u64 {
        let part_at = |x: i128, y: i128| 1 << (usize::from(x >= column) * EAST + usize::from(y >= row) * SOUTH);
        let last = (1 << level) - 1;
        let corner_parts: u64 = part_at(0, 0) | part_at(last, last);
        let lies_in_one_part = corner_parts.is_power_of_two();
        match self {
            Self::Empty => 0,
            Self::Leaf(_) | Self::Branch(_) if lies_in_one_part => corner_parts,
            Self::Leaf(_) => {
                let mut live = 0;
                self.occupancy().for_each_cell(|x, y| live |= part_at(x.into(), y.into()));
                live
            }
            Self::Branch(branch) => {
                // The parts of the two corners tell which cuts pass through the node. Their four bits can be added to
                // its identity, because that is an address and a branch is larger than 16 bytes.
                let key = self.identity() + corner_parts as usize;
                memo.recall(level, key, |memo| {
                    (0..4).fold(0, |live, quarter| {
                        let (dx, dy) = quarter_corner(level, quarter);
                        live | branch.quarters[quarter].live_parts(level - 1, [column - dx, row - dy], memo)
                    })
                })
            }
        }
    }
}
