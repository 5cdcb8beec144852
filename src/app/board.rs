//! Commands that replace the whole board.

use rand_xoshiro::rand_core::Rng;

use super::App;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::history::Run;
use crate::pattern::{Cells, Pattern};
use crate::play::random_pattern;

/// Random fills no more of the view than this, in cells a side.
const LONGEST_RANDOM_PATCH: u64 = 1024;

impl App {
    /// Where a live cell may be.
    pub(super) fn field(&self) -> Rect {
        self.rule().grid().rect().and_then(|grid| grid.intersection(Rect::IN_RANGE)).unwrap_or(Rect::IN_RANGE)
    }

    pub(super) fn randomise(&mut self) -> Result<()> {
        let in_view = self.open_area(0.12).intersection(self.field());
        let patch = in_view.map_or(Rect::centred(64, 64), |area| {
            let [width, height] = [area.width(), area.height()].map(|side| side.min(LONGEST_RANDOM_PATCH));
            area.middle(width, height)
        });
        let seed = random_pattern(self.rule().clone(), patch, self.random.next_u64())?;
        self.start_run(Run::new(seed));
        if in_view.is_none() || patch.width() < self.open_area(0.12).width() / 4 {
            self.fit();
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.player.set_playing(false);
        self.start_run(Run::new(Pattern::new(Cells::default(), self.rule().clone())));
    }

    pub(super) fn reset(&mut self) {
        self.player.set_playing(false);
        if self.past.run.span() != [self.past.run.seed().generation; 2] {
            let is_edited = self.workbench.is_edited;
            self.start_run(Run::new(self.past.run.seed().clone()));
            self.workbench.is_edited = is_edited;
        }
    }

    pub(super) fn open_pattern(&mut self, pattern: Pattern) {
        self.player.set_playing(false);
        self.start_run(Run::new(pattern));
        self.fit();
    }
}
