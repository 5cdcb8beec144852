//! Garbage collection: marks from the top layer down, then slides each layer's survivors together.

use super::forest::{BASE_LEVEL, Forest};
use super::layer::{Branch, ID_MASK, Id};
use crate::pattern::Block;

/// A node, by its level and id.
pub type Root = (u32, Id);

/// The survivors of one layer, a bit each, which also tell every survivor's new id.
struct Marks {
    words: Vec<u64>,
    /// How many survive before each word.
    before: Vec<Id>,
}

impl Marks {
    fn new(nodes: usize) -> Self {
        let mut marks = Self { words: vec![0; nodes.div_ceil(64)], before: Vec::new() };
        marks.set(0);
        marks
    }

    fn set(&mut self, id: Id) {
        self.words[id as usize / 64] |= 1 << (id % 64);
    }

    fn has(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    /// Every survivor but the empty node.
    fn ids(&self) -> impl Iterator<Item = Id> {
        let bits = |(&word, first): (&u64, Id)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
        };
        self.words.iter().zip((0..).step_by(64)).flat_map(bits).skip(1)
    }

    fn number(&mut self) {
        let counts = self.words.iter().scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())));
        self.before = counts.collect();
    }

    fn renamed(&self, id: Id) -> Id {
        self.before[id as usize / 64] + (self.words[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }
}

impl Forest {
    /// Keeps what the roots need, and renames them. The results of those nodes are kept too if `keep_results`, and
    /// otherwise only where they survive anyway.
    pub fn collect(&mut self, roots: &mut [Root], keep_results: bool) {
        let sizes = [self.leaves.len()].into_iter().chain(self.branches.iter().map(|layer| layer.len()));
        let mut marks: Vec<Marks> = sizes.map(Marks::new).collect();
        let at = |level: u32| (level - Block::LEVEL) as usize;
        for &(level, id) in &*roots {
            marks[at(level)].set(id);
        }
        for (layer, level) in self.branches.iter().zip(BASE_LEVEL..BASE_LEVEL + self.branches.len() as u32).rev() {
            let (lower, upper) = marks.split_at_mut(at(level));
            let below = &mut lower[at(level - 1)];
            for node in upper[0].ids().map(|id| layer.get(id)) {
                node.quarters.into_iter().for_each(|id| below.set(id));
                below.set(if keep_results { node.result & ID_MASK } else { 0 });
            }
        }
        marks.iter_mut().for_each(Marks::number);
        self.leaves.compact(marks[0].ids(), |leaf| leaf);
        for (layer, pair) in self.branches.iter_mut().zip(marks.windows(2)) {
            layer.compact(pair[1].ids(), |Branch { quarters, result }| Branch {
                quarters: quarters.map(|id| pair[0].renamed(id)),
                result: if pair[0].has(result & ID_MASK) {
                    result & !ID_MASK | pair[0].renamed(result & ID_MASK)
                } else {
                    0
                },
            });
        }
        for (level, id) in roots {
            *id = marks[at(*level)].renamed(*id);
        }
        (self.populations, self.crowded) = (Default::default(), true);
    }
}
