//! HashLife's recursion: the middle of a node, some generations on.
//!
//! A node of level k is cut into nine overlapping nodes of level k − 1. Their middles, a quarter of the way across on,
//! make four more such nodes, and the middles of those, as far on again, make the answer: 2^(k − 2) generations in all.
//! For a smaller step the first nine are not advanced. Every answer is stored in its node.

use super::collect::Root;
use super::forest::{BASE_LEVEL, Forest};
use super::layer::{Branch, Content, ID_BITS, ID_MASK, Id, Layer};
use super::leaf::{Leaf, MOST_GENERATIONS};
use crate::base::budget::Budget;

/// The units of work that a node with no result yet costs, apart from its smaller nodes.
const WORK_PER_BRANCH: i64 = 300;
/// The tag of a single step from an odd generation, where the rule makes that differ from an even one.
const ODD_TAG: u32 = 63;

/// Gives the middle of four leaves after some generations, from an odd one or not.
pub type BaseCase<'a> = &'a mut dyn FnMut([&Leaf; 4], bool, u32) -> Leaf;

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub base_case: BaseCase<'a>,
    /// The units of work that one call of the base case costs.
    pub base_cost: i64,
    pub budget: Budget,
    pub memory: u64,
    /// The step is 2^`exponent` generations.
    pub exponent: u32,
    /// Whether the step starts from an odd generation of a rule that alternates. It is then a step of 1.
    pub odd: bool,
    /// After a stop, the nodes that were being worked on. While they are kept, starting again repeats no work.
    pub unfinished: &'a mut Vec<Root>,
}

/// Nodes of one level whose results are wanted. Most are known, and those are found without a branch.
struct Batch<const N: usize> {
    squares: [[Id; 4]; N],
    /// An id is 0 where the node has not been found yet.
    ids: [Id; N],
    results: [Id; N],
    /// A bit for each result that is not there yet.
    lacking: u32,
}

impl<const N: usize> Batch<N> {
    #[inline(always)]
    fn new(squares: [[Id; 4]; N]) -> Self {
        Self { squares, ids: [0; N], results: [0; N], lacking: 0 }
    }

    /// `result` is a node's with the wanted tag taken off, so it is an id only if that was its tag.
    #[inline(always)]
    fn note(&mut self, i: usize, id: Id, result: u32) {
        self.ids[i] = id;
        self.results[i] = result;
        self.lacking |= u32::from(result > ID_MASK) << i;
    }

    #[inline(always)]
    fn guess(&mut self, i: usize, layer: &Layer<Branch>, tag: u32) {
        let wanted = Branch::of(self.squares[i]);
        let (id, node) = layer.guess(&wanted);
        // This is all ones if the guess is wrong, which clears the id and spoils the result without a branch.
        let wrong = u32::from(!node.same(&wanted)).wrapping_neg();
        self.note(i, id & !wrong, node.result ^ tag | wrong);
    }
}

impl Recursion<'_> {
    /// Tags results by their step, so that a change of speed clears none of them.
    #[inline(always)]
    fn tag(&self, level: u32) -> u32 {
        (if self.odd { ODD_TAG } else { self.exponent.min(level - 2) + 1 }) << ID_BITS
    }

    /// Gives `None` if the budget or the memory ran out first.
    #[inline(always)]
    pub fn result(&mut self, id: Id, level: u32) -> Option<Id> {
        let known = self.forest.layer(level).get(id).result ^ self.tag(level);
        if known <= ID_MASK {
            Some(known)
        } else if level == BASE_LEVEL {
            Some(self.compute_base(id))
        } else {
            self.compute(id, level)
        }
    }

    #[inline(never)]
    fn compute_base(&mut self, id: Id) -> Id {
        let [nw, ne, sw, se] = self.forest.quarters(id, BASE_LEVEL);
        let leaves = &self.forest.leaves;
        let generations = 1 << self.exponent.min(MOST_GENERATIONS.ilog2());
        let leaf =
            (self.base_case)([leaves.get(nw), leaves.get(ne), leaves.get(sw), leaves.get(se)], self.odd, generations);
        let result = self.forest.leaf(leaf);
        self.forest.layer(BASE_LEVEL).get_mut(id).result = result | self.tag(BASE_LEVEL);
        self.budget.spend(self.base_cost);
        result
    }

    #[inline(never)]
    fn compute(&mut self, id: Id, level: u32) -> Option<Id> {
        if self.budget.is_spent() || self.forest.crowded && !self.make_room() {
            return None;
        }
        let below = level - 1;
        let tag = self.tag(below);
        let corners = self.forest.quarters(id, level);
        let layer = &*self.forest.layer(below);
        let nodes = [layer.get(corners[0]), layer.get(corners[1]), layer.get(corners[2]), layer.get(corners[3])];
        let [nw, ne, sw, se] = [nodes[0].quarters, nodes[1].quarters, nodes[2].quarters, nodes[3].quarters];
        let north = [nw[1], ne[0], nw[3], ne[2]];
        let west = [nw[2], nw[3], sw[0], sw[1]];
        let centre = [nw[3], ne[2], sw[1], se[0]];
        let east = [ne[2], ne[3], se[0], se[1]];
        let south = [sw[1], se[0], sw[3], se[2]];
        let mut nine = Batch::new([nw, ne, sw, se, north, west, centre, east, south]);
        if self.exponent >= level - 2 {
            for i in 0..4 {
                nine.note(i, corners[i], nodes[i].result ^ tag);
            }
            for i in 4..9 {
                nine.guess(i, layer, tag);
            }
            self.complete(&mut nine, below)?;
        } else {
            for (middle, square) in nine.results.iter_mut().zip(nine.squares) {
                *middle = self.forest.middle(square, below - 1);
            }
        }
        let [nw, ne, sw, se, north, west, centre, east, south] = nine.results;
        let mut four = Batch::new([
            [nw, north, west, centre],
            [north, ne, centre, east],
            [west, centre, sw, south],
            [centre, east, south, se],
        ]);
        let layer = &*self.forest.layer(below);
        for i in 0..4 {
            four.guess(i, layer, tag);
        }
        if self.complete(&mut four, below).is_none() {
            return self.stop(&nine.ids, below);
        }
        let result = self.forest.branch(four.results, below);
        self.forest.layer(level).get_mut(id).result = result | self.tag(level);
        // The work is spent on the way out, so that the smallest budget still reaches new ground.
        self.budget.spend(WORK_PER_BRANCH);
        Some(result)
    }

    /// Finds or works out the results that a batch still lacks.
    #[inline(always)]
    fn complete<const N: usize>(&mut self, batch: &mut Batch<N>, level: u32) -> Option<()> {
        while batch.lacking != 0 {
            let i = batch.lacking.trailing_zeros() as usize;
            batch.lacking &= batch.lacking - 1;
            if batch.ids[i] == 0 {
                batch.ids[i] = self.forest.branch(batch.squares[i], level);
            }
            let Some(result) = self.result(batch.ids[i], level) else { return self.stop(&batch.ids, level) };
            batch.results[i] = result;
        }
        Some(())
    }

    #[cold]
    fn stop<T>(&mut self, ids: &[Id], level: u32) -> Option<T> {
        self.unfinished.extend(ids.iter().map(|&id| Root { level, id }));
        None
    }

    /// Growing an index changes no id, so it can be done in the middle of the recursion. Collecting cannot.
    #[cold]
    fn make_room(&mut self) -> bool {
        self.forest.make_room(self.memory, &mut self.budget)
    }
}
