//! Commands that change the whole board.

use rand_xoshiro::rand_core::Rng;

use super::App;
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::play::random_seed;

/// Random fills no more of the view than this, in cells a side.
const LONGEST_RANDOM_PATCH: u64 = 1024;

impl App {
    /// Replaces the current generation. Before the first step, that is the seed.
    pub(super) fn edit(&mut self, pattern: Pattern) {
        if pattern.generation == self.seed.generation {
            self.seed = pattern.clone();
        }
        self.player.load(pattern);
    }

    /// Starts a new run.
    pub(super) fn sow(&mut self, seed: Pattern) {
        self.release();
        self.seed = seed.clone();
        self.player.load(seed);
    }

    pub(super) fn randomise(&mut self) -> Result<()> {
        let rule = self.seed.rule.clone();

        let in_view = self.open_area(0.12).intersection(rule.grid().rect().unwrap_or(Rect::WORLD));
        let in_view = in_view.and_then(|area| area.intersection(Rect::WORLD));
        let patch = in_view.map_or(Rect::centred(64, 64), |area| {
            let [width, height] = [area.width(), area.height()].map(|side| side.min(LONGEST_RANDOM_PATCH));
            area.middle(width, height)
        });
        let seed = random_seed(rule, patch, self.random.next_u64())?;
        self.sow(seed);
        if in_view.is_none() {
            self.fit();
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.player.set_playing(false);
        self.sow(Pattern::new(Cells::default(), self.seed.rule.clone()));
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation < self.seed.generation {
            return Err(Error::Invalid(format!("this run starts at generation {}", self.seed.generation)));
        }
        if generation < self.player.generation() {
            self.reset();
        }
        self.player.halt();
        self.player.step(generation - self.player.generation());
        Ok(())
    }

    pub(super) fn reset(&mut self) {
        self.player.set_playing(false);
        self.sow(self.seed.clone());
    }
}
