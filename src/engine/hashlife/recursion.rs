//! HashLife's recursion: the middle of a node, some generations on.
//!
//! A node of level k is cut into nine overlapping nodes of level k − 1. Their middles, a quarter of the way across on,
//! make four more such nodes, and the middles of those, as far on again, make the answer: 2^(k − 2) generations in all.
//! For a smaller step the first nine are not advanced. Every answer is stored in its node.

use super::collect::Root;
use super::forest::{BASE_LEVEL, Forest};
use super::layer::{ID_BITS, ID_MASK, Id};
use super::leaf::{Leaf, MOST_GENERATIONS};
use crate::budget::Budget;

/// What a node costs that has no result yet, apart from its smaller nodes.
const WORK_PER_BRANCH: i64 = 220;
/// The tag of a single step from an odd generation, where the rule makes that differ from an even one.
const ODD_TAG: u32 = 63;

/// Gives the middle of four leaves after some generations, from an odd one or not.
pub type BaseCase<'a> = &'a mut dyn FnMut([&Leaf; 4], bool, u32) -> Leaf;

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub base_case: BaseCase<'a>,
    /// What one call of it costs.
    pub base_cost: i64,
    pub budget: Budget,
    pub memory: u64,
    /// The step is 2^`exponent` generations.
    pub exponent: u32,
    /// Only with a step of 1.
    pub odd: bool,
    /// After a stop, the nodes that were being worked on. While they are kept, starting again repeats no work.
    pub unfinished: &'a mut Vec<Root>,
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
        match id {
            _ if known <= ID_MASK => Some(known),
            0 => Some(0),
            _ if level == BASE_LEVEL => Some(self.compute_base(id)),
            _ => self.compute(id, level),
        }
    }

    #[inline(never)]
    fn compute_base(&mut self, id: Id) -> Id {
        let [nw, ne, sw, se] = self.forest.quarters(id, BASE_LEVEL);
        let (leaves, generations) = (&self.forest.leaves, MOST_GENERATIONS.min(1 << self.exponent.min(8)));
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
        let corners @ [nw, ne, sw, se] = self.forest.quarters(id, level);
        let [a, b, c, d] = [0, 1, 2, 3].map(
            #[inline(always)]
            |i| self.forest.quarters(corners[i], below),
        );
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let (mut nine, mut middles) = ([0; 9], [0; 9]);
        let [north, west, centre, east, south] = between;
        if self.exponent >= level - 2 {
            // All five are looked up before any is entered, so that their cache misses overlap.
            let [north, west, centre, east, south] = self.branches(between, below);
            nine = [nw, north, ne, west, centre, east, sw, south, se];
            middles = self.results(nine, below)?;
        } else {
            for (middle, square) in middles.iter_mut().zip([a, north, b, west, centre, east, c, south, d]) {
                *middle = self.forest.middle(square, below - 1);
            }
        }
        let square = |first: usize| [middles[first], middles[first + 1], middles[first + 3], middles[first + 4]];
        let four = self.branches([square(0), square(1), square(3), square(4)], below);
        let Some(quarters) = self.results(four, below) else { return self.stop(&nine, below) };
        let result = self.forest.branch(quarters, below);
        self.forest.layer(level).get_mut(id).result = result | self.tag(level);
        // Spent on the way out, so that the smallest budget still reaches new ground.
        self.budget.spend(WORK_PER_BRANCH);
        Some(result)
    }

    #[inline(always)]
    fn branches<const N: usize>(&mut self, squares: [[Id; 4]; N], level: u32) -> [Id; N] {
        let mut ids = [0; N];
        for (id, quarters) in ids.iter_mut().zip(squares) {
            *id = self.forest.branch(quarters, level);
        }
        ids
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Option<[Id; N]> {
        let mut results = [0; N];
        for (result, id) in results.iter_mut().zip(ids) {
            let Some(found) = self.result(id, level) else { return self.stop(&ids, level) };
            *result = found;
        }
        Some(results)
    }

    #[cold]
    fn stop<T>(&mut self, ids: &[Id], level: u32) -> Option<T> {
        self.unfinished.extend(ids.iter().map(|&id| (level, id)));
        None
    }

    /// Growing an index changes no id, so it can be done in the middle of the recursion. Collecting cannot.
    #[cold]
    fn make_room(&mut self) -> bool {
        !self.forest.exceeds(self.memory) && self.forest.maintain(&mut self.budget)
    }
}
