//! The stages of the recursion, each done for a whole batch of nodes.
//!
//! Nearly every look-up in a large forest misses the cache. One node's look-ups depend on each other, so it can only wait
//! for them in turn. Those of different nodes do not, and in a short loop over a batch the waits overlap.
//!
//! A stage that gives `None` has run out of memory, or of budget while an index grew. It can be run again from its start.

use super::base_case::BaseCase;
use super::forest::{BASE_LEVEL, Forest};
use super::layer::{Branch, ID_MASK, Id};
use super::leaf::Leaf;
use super::results::Step;
use crate::base::budget::Budget;
use crate::pattern::Block;

/// Working memory, which holds nothing from one stage to the next.
#[derive(Default)]
pub struct Lists {
    branches: Vec<Branch>,
    squares: Vec<[Leaf; 4]>,
    leaves: Vec<Leaf>,
    ids: Vec<Id>,
    places: Vec<u32>,
}

pub struct Stages<'a> {
    pub forest: &'a mut Forest,
    pub lists: &'a mut Lists,
    pub memory: u64,
    pub budget: &'a mut Budget,
}

/// The five squares that lie across the borders between four others: north, west, centre, east and south.
#[inline(always)]
fn squares_between([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

/// The first items of a list, which grows if it is shorter. They hold whatever they held.
#[inline(always)]
fn first<T: Copy + Default>(list: &mut Vec<T>, count: usize) -> &mut [T] {
    if list.len() < count {
        list.resize(count, T::default());
    }
    &mut list[..count]
}

impl Stages<'_> {
    /// Lists the nine nodes that overlap in each node of a batch: first the four corners of each, and then the five
    /// between those of each.
    pub fn nine_parts(&mut self, batch: &[Id], level: u32, parts: &mut Vec<Id>) -> Option<()> {
        parts.resize(9 * batch.len(), 0);
        let (corners, between) = parts.split_at_mut(4 * batch.len());
        let corners = &mut corners.as_chunks_mut::<4>().0[..batch.len()];
        for i in 0..batch.len() {
            corners[i] = self.forest.quarters(batch[i], level);
        }
        let layer = &*self.forest.layer(level - 1);
        let branches = &mut first(&mut self.lists.branches, between.len()).as_chunks_mut::<5>().0[..batch.len()];
        for i in 0..batch.len() {
            let squares = squares_between(layer.quarters_of(corners[i]));
            for j in 0..squares.len() {
                branches[i][j] = Branch::of(squares[j]);
            }
        }
        self.intern_branches(level - 1, between)
    }

    /// Lists the middles of those nine nodes as they are now, in the same order, without making the nine.
    pub fn nine_middles(&mut self, batch: &[Id], level: u32, middles: &mut Vec<Id>) -> Option<()> {
        let count = batch.len();
        let squares = first(&mut self.lists.branches, 9 * count);
        for i in 0..count {
            let corners = self.forest.quarters(batch[i], level);
            let corners = self.forest.layer(level - 1).quarters_of(corners);
            let between = squares_between(corners);
            for j in 0..corners.len() {
                squares[4 * i + j] = Branch::of(corners[j]);
            }
            for j in 0..between.len() {
                squares[4 * count + 5 * i + j] = Branch::of(between[j]);
            }
        }
        middles.resize(squares.len(), 0);
        if level - 2 == Block::LEVEL {
            let leaves = first(&mut self.lists.leaves, squares.len());
            for i in 0..squares.len() {
                leaves[i] = Leaf::middle(&self.forest.leaves.square_of(squares[i].quarters));
            }
            return self.intern_leaves(middles);
        }
        let layer = &*self.forest.layer(level - 2);
        for square in squares {
            let [nw, ne, sw, se] = layer.quarters_of(square.quarters);
            square.quarters = [nw[3], ne[2], sw[1], se[0]];
        }
        self.intern_branches(level - 2, middles)
    }

    /// Lists the four nodes of a level that each node's nine middles make.
    pub fn four_parts(&mut self, middles: &[Id], level: u32, parts: &mut Vec<Id>) -> Option<()> {
        let count = middles.len() / 9;
        let corners = &middles.as_chunks::<4>().0[..count];
        let between = &middles[4 * count..].as_chunks::<5>().0[..count];
        let branches = &mut first(&mut self.lists.branches, 4 * count).as_chunks_mut::<4>().0[..count];
        for i in 0..count {
            let [nw, ne, sw, se] = corners[i];
            let [north, west, centre, east, south] = between[i];
            branches[i] = [
                Branch::of([nw, north, west, centre]),
                Branch::of([north, ne, centre, east]),
                Branch::of([west, centre, sw, south]),
                Branch::of([centre, east, south, se]),
            ];
        }
        parts.resize(4 * count, 0);
        self.intern_branches(level, parts)
    }

    /// Lists the nodes of a level that have no result under a tag, each once.
    pub fn queue_lacking(&mut self, ids: &[Id], level: u32, tag: u32, queue: &mut Vec<Id>) {
        let (layer, results) = self.forest.layer_and_results(level);
        layer.get_mut(0).result = tag;
        let lacking = first(&mut self.lists.ids, ids.len());
        let mut count = 0;
        for &id in ids {
            lacking[count] = id;
            count += usize::from(layer.get(id).result ^ tag > ID_MASK);
        }
        queue.clear();
        for &id in &lacking[..count] {
            // A node that is in the queue has its place there for a result.
            let result = &mut layer.get_mut(id).result;
            let is_seen = queue.get(*result as usize) == Some(&id) || *result ^ tag <= ID_MASK;
            if !is_seen && !results.recall(id, result, tag) {
                *result = queue.len() as u32;
                queue.push(id);
            }
        }
    }

    /// Lists the results of some nodes of a level, which must have them.
    pub fn results(&mut self, ids: &[Id], level: u32, results: &mut Vec<Id>) {
        let layer = &*self.forest.layer(level);
        results.resize(ids.len(), 0);
        for i in 0..ids.len() {
            results[i] = layer.get(ids[i]).result & ID_MASK;
        }
    }

    /// Gives each node of a batch the result that the results of its four parts make.
    pub fn finish(&mut self, batch: &[Id], parts: &[Id], level: u32, tag: u32) -> Option<()> {
        let layer = &*self.forest.layer(level - 1);
        let parts = &parts.as_chunks::<4>().0[..batch.len()];
        let branches = first(&mut self.lists.branches, batch.len());
        for i in 0..batch.len() {
            for j in 0..4 {
                branches[i].quarters[j] = layer.get(parts[i][j]).result & ID_MASK;
            }
        }
        self.store_results(batch, level, tag, |stages, ids| stages.intern_branches(level - 1, ids))
    }

    /// Gives each node of a batch at the base level its result.
    pub fn base(&mut self, batch: &[Id], base_case: &mut BaseCase, step: Step, tag: u32) -> Option<()> {
        let squares = first(&mut self.lists.squares, batch.len());
        for i in 0..batch.len() {
            squares[i] = self.forest.leaves.square_of(self.forest.quarters(batch[i], BASE_LEVEL));
        }
        base_case.step(squares, step, first(&mut self.lists.leaves, batch.len()), self.budget);
        self.store_results(batch, BASE_LEVEL, tag, Self::intern_leaves)
    }

    #[inline(always)]
    fn store_results(
        &mut self,
        batch: &[Id],
        level: u32,
        tag: u32,
        intern: impl FnOnce(&mut Self, &mut [Id]) -> Option<()>,
    ) -> Option<()> {
        let mut ids = std::mem::take(&mut self.lists.ids);
        intern(self, first(&mut ids, batch.len()))?;
        let layer = self.forest.layer(level);
        for i in 0..batch.len() {
            layer.get_mut(batch[i]).result = ids[i] | tag;
        }
        self.lists.ids = ids;
        Some(())
    }

    /// Finds or adds the first of the listed branches, one for each of `ids`.
    fn intern_branches(&mut self, level: u32, ids: &mut [Id]) -> Option<()> {
        let branches = &self.lists.branches[..ids.len()];
        let missed = first(&mut self.lists.places, ids.len());
        let count = self.forest.layer(level).find_most(branches, ids, missed);
        for &place in &missed[..count] {
            self.forest.make_room(self.memory, self.budget).then_some(())?;
            ids[place as usize] = self.forest.branch(branches[place as usize].quarters, level);
        }
        Some(())
    }

    /// The same for the listed leaves.
    fn intern_leaves(&mut self, ids: &mut [Id]) -> Option<()> {
        let leaves = &self.lists.leaves[..ids.len()];
        let missed = first(&mut self.lists.places, ids.len());
        let count = self.forest.leaves.find_most(leaves, ids, missed);
        for &place in &missed[..count] {
            self.forest.make_room(self.memory, self.budget).then_some(())?;
            ids[place as usize] = self.forest.leaf(leaves[place as usize]);
        }
        Some(())
    }
}
