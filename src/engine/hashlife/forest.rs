//! Every node that HashLife knows, by level.

use rustc_hash::FxHashMap;

use super::layer::{Branch, Id, Layer};
use super::leaf::Leaf;
use super::results::{Results, Step};
use crate::base::budget::Budget;
use crate::engine::contract::Counted;
use crate::pattern::Block;

/// The level of the nodes whose quarters are leaves.
pub const BASE_LEVEL: u32 = Block::LEVEL + 1;
/// A remembered population takes this many bytes, with its key and its share of the table.
const BYTES_PER_POPULATION: u64 = 40;

pub struct Forest {
    pub leaves: Layer<Leaf>,
    /// There is a layer for each level from [`BASE_LEVEL`] up.
    pub branches: Vec<Layer<Branch>>,
    /// There is one for each of those layers.
    pub results: Vec<Results>,
    /// Whether some layer needs [`Self::maintain`].
    pub crowded: bool,
    /// The populations that have been counted, by level, which cells count, and id.
    pub populations: FxHashMap<(u8, Counted, Id), u128>,
}

impl Forest {
    pub fn new() -> Self {
        Self {
            leaves: Layer::new(),
            branches: Vec::new(),
            results: Vec::new(),
            crowded: false,
            populations: FxHashMap::default(),
        }
    }

    /// Makes the layers up to a level.
    pub fn add_layers_to(&mut self, level: u32) {
        self.branches.resize_with(self.branches.len().max((level + 1 - BASE_LEVEL) as usize), Layer::new);
        self.results.resize_with(self.branches.len(), Results::default);
    }

    #[inline(always)]
    pub fn layer(&mut self, level: u32) -> &mut Layer<Branch> {
        &mut self.branches[(level - BASE_LEVEL) as usize]
    }

    #[inline(always)]
    pub fn layer_and_results(&mut self, level: u32) -> (&mut Layer<Branch>, &mut Results) {
        let place = (level - BASE_LEVEL) as usize;
        (&mut self.branches[place], &mut self.results[place])
    }

    /// Gets the layers up to a level ready for a step.
    pub fn prepare(&mut self, step: Step, top_level: u32, budget: &mut Budget) {
        for level in BASE_LEVEL..top_level + 1 {
            let (layer, results) = self.layer_and_results(level);
            results.prepare(step, level, layer, budget);
        }
    }

    /// See [`Results::tag`].
    #[inline(always)]
    pub fn tag(&self, generations: u64, level: u32) -> u32 {
        self.results[(level - BASE_LEVEL) as usize].tag(generations, level)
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

    pub fn bytes(&self) -> u64 {
        let populations = self.populations.capacity() as u64 * BYTES_PER_POPULATION;
        let spares: u64 = self.results.iter().map(Results::bytes).sum();
        self.leaves.bytes() + self.branches.iter().map(Layer::bytes).sum::<u64>() + spares + populations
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
}
