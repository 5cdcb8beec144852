//! What a search for a circuit has spent, and its random choices. Both are the same on every run and every machine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Effort {
    /// How many truth tables have been looked at.
    pub looks: usize,
    random: SplitMix64,
}

impl Effort {
    pub fn new() -> Self {
        Self { looks: 0, random: SplitMix64::seed_from_u64(0) }
    }

    /// A random number that is less than `end`.
    #[inline(always)]
    pub fn below(&mut self, end: usize) -> usize {
        ((u64::from(self.random.next_u32()) * end as u64) >> 32) as usize
    }

    /// This is true so many times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.below(i + 1));
        }
    }
}
