//! Hands out the identities and revisions of boards.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::protocol::BoardRef;

pub struct Identities {
    random: SplitMix64,
    /// It only counts up, so a revision that was undone is never given to other cells.
    last_revision: u32,
}

impl Identities {
    pub fn new(seed: u64) -> Self {
        Self { random: SplitMix64::seed_from_u64(seed), last_revision: 0 }
    }

    /// The identity is random, so that it also differs from those of other tabs and of engines that have died.
    pub fn new_board(&mut self) -> BoardRef {
        let id = format!("{:016x}", self.random.next_u64());
        BoardRef { id, revision: self.next_revision() }
    }

    pub fn revised(&mut self, board: &BoardRef) -> BoardRef {
        BoardRef { id: board.id.clone(), revision: self.next_revision() }
    }

    fn next_revision(&mut self) -> u32 {
        self.last_revision = self.last_revision.wrapping_add(1);
        self.last_revision
    }
}
