//! Garbage collection: marks from the top layer down, then slides each layer's survivors together.

use super::forest::{BASE_LEVEL, Forest};
use super::layer::{Branch, ID_MASK, Id};
use super::results::Results;
use crate::pattern::Block;

/// A node that a collection must keep.
pub struct Root {
    pub level: u32,
    pub id: Id,
}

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

    /// Call this once all survivors are marked, and before [`Self::renamed`].
    fn count_survivors(&mut self) {
        let mut survivors = 0;
        self.before.reserve_exact(self.words.len());
        for word in &self.words {
            self.before.push(survivors);
            survivors += word.count_ones();
        }
    }

    /// The new id of a survivor, which is the number of survivors before it.
    fn renamed(&self, id: Id) -> Id {
        self.before[id as usize / 64] + (self.words[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }
}

/// The id in a result, or 0 if it has no tag.
fn result_of(result: u32) -> Id {
    if result > ID_MASK { result & ID_MASK } else { 0 }
}

impl Forest {
    /// Keeps what the roots need, and renames them. The results of those nodes are kept too if `keep_results`, and
    /// otherwise only where they survive anyway.
    pub fn collect(&mut self, roots: &mut [Root], keep_results: bool) {
        let sizes = [self.leaves.len()].into_iter().chain(self.branches.iter().map(|layer| layer.len()));
        let mut marks: Vec<Marks> = sizes.map(Marks::new).collect();
        let at = |level: u32| (level - Block::LEVEL) as usize;
        for &Root { level, id } in &*roots {
            marks[at(level)].set(id);
        }
        for (layer, level) in self.branches.iter().zip(BASE_LEVEL..BASE_LEVEL + self.branches.len() as u32).rev() {
            let (lower, upper) = marks.split_at_mut(at(level));
            let below = &mut lower[at(level - 1)];
            for node in upper[0].ids().map(|id| layer.get(id)) {
                node.quarters.into_iter().for_each(|id| below.set(id));
                below.set(if keep_results { result_of(node.result) } else { 0 });
            }
        }
        marks.iter_mut().for_each(Marks::count_survivors);
        self.leaves.compact(marks[0].ids(), |leaf| leaf);
        for (layer, pair) in self.branches.iter_mut().zip(marks.windows(2)) {
            let below = &pair[0];
            layer.compact(pair[1].ids(), |Branch { quarters, result }| {
                let tag = result & !ID_MASK;
                let result_id = result_of(result);
                let result = if below.has(result_id) { tag | below.renamed(result_id) } else { 0 };
                Branch { quarters: quarters.map(|id| below.renamed(id)), result }
            });
        }
        for Root { level, id } in roots {
            *id = marks[at(*level)].renamed(*id);
        }
        self.results.iter_mut().for_each(Results::forget_spares);
        self.populations = Default::default();
        // Each index is empty until it has been rebuilt.
        self.crowded = true;
    }
}
