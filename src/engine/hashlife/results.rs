//! What the results in one layer mean.
//!
//! A step of any length asks a level for at most two kinds of result: the *full* step, which is as far as its nodes can
//! see, and one *partial* step. A tag above a result's id tells which step it is for, so a change of speed clears none.
//! A node has room for one result. Where a step needs both kinds, the other waits among the *spares*.

use super::layer::{Branch, ID_BITS, ID_MASK, Id, Layer};
use crate::base::budget::Budget;

/// The tag of the full step.
const FULL: u32 = 1 << ID_BITS;
/// The tags from this one up are those of partial steps.
const FIRST_PARTIAL: usize = 2;
const MOST_PARTIAL: usize = (1 << (u32::BITS - ID_BITS)) - FIRST_PARTIAL;
/// Clearing the result of one node costs this many units of work.
const WORK_PER_CLEARED_NODE: i64 = 2;

/// The generations of a full step at a level. At the very highest it is only more than any step that is taken.
#[inline(always)]
pub fn full_step(level: u32) -> u64 {
    1 << (level - 2).min(u64::BITS - 1)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub generations: u64,
    /// Whether it starts from an odd generation of a rule that alternates. It is then a single generation.
    pub is_from_odd: bool,
}

#[derive(Default)]
pub struct Results {
    /// The partial steps that have tags, in the order of those.
    partial_steps: Vec<Step>,
    /// The tag of what the step in progress leaves for this level, once all the full steps that fit are taken out.
    rest_tag: u32,
    /// A second result for each node. It is empty until one is needed.
    spares: Vec<u32>,
}

impl Results {
    /// Gets ready for a step. When the tags run out, the layer loses all its partial results.
    pub fn prepare(&mut self, step: Step, level: u32, layer: &mut Layer<Branch>, budget: &mut Budget) {
        let rest = Step { generations: ((step.generations - 1) & (full_step(level) - 1)) + 1, ..step };
        if rest.generations == full_step(level) {
            self.rest_tag = FULL;
            return;
        }
        let place = self.partial_steps.iter().position(|&known| known == rest).unwrap_or_else(|| {
            if self.partial_steps.len() == MOST_PARTIAL {
                self.forget_partial_results(layer, budget);
            }
            self.partial_steps.push(rest);
            self.partial_steps.len() - 1
        });
        self.rest_tag = ((FIRST_PARTIAL + place) as u32) << ID_BITS;
    }

    fn forget_partial_results(&mut self, layer: &mut Layer<Branch>, budget: &mut Budget) {
        let forget = |result: &mut u32| *result = if *result & !ID_MASK == FULL { *result } else { 0 };
        (0..layer.len() as Id).for_each(|id| forget(&mut layer.get_mut(id).result));
        self.spares.iter_mut().for_each(forget);
        self.partial_steps.clear();
        budget.spend(WORK_PER_CLEARED_NODE * layer.len() as i64);
    }

    /// The tag of so many generations, which are the level's full step or what the prepared step leaves for it.
    #[inline(always)]
    pub fn tag(&self, generations: u64, level: u32) -> u32 {
        if generations == full_step(level) { FULL } else { self.rest_tag }
    }

    /// For a node whose result lacks a tag: brings back its spare if that has it, and says whether it did. Either way
    /// the result that the node had becomes the spare, if the step in progress may want it again.
    #[inline(always)]
    pub fn recall(&mut self, id: Id, result: &mut u32, tag: u32) -> bool {
        let old_tag = *result & !ID_MASK;
        let is_wanted_again = old_tag == FULL || old_tag == self.rest_tag;
        let has_spare = self.spares.get(id as usize).is_some_and(|spare| spare & !ID_MASK == tag);
        if is_wanted_again || has_spare {
            self.spares.resize(self.spares.len().max(id as usize + 1), 0);
            std::mem::swap(result, &mut self.spares[id as usize]);
        }
        has_spare
    }

    pub fn forget_spares(&mut self) {
        self.spares = Vec::new();
    }

    pub fn bytes(&self) -> u64 {
        (self.spares.capacity() * size_of::<u32>()) as u64
    }
}
