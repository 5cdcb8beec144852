//! The page's state to a [`Record`] and back.

use super::App;
use super::record::{self, MOST_ORIGINS, Record};
use crate::base::error::Result;
use crate::history::Run;
use crate::pattern::Pattern;
use crate::play::Speed;
use crate::protocol::{Bytes, Purpose, Reply};

/// Edits from before the one that the current generation follows from are kept as far as they fit in this.
const MOST_EDIT_BYTES: u64 = 2 << 20;

impl App {
    pub(super) fn record(&mut self, purpose: Purpose) -> Result<Reply> {
        let generation =
            if purpose == Purpose::Autosave { self.settled_generation() } else { self.player.generation() };
        let (run, universe) = (&self.past.run, self.player.universe());
        let now = match purpose {
            // An autosave must not hold up play, so a large generation is left to be replayed.
            Purpose::Autosave => (universe.generation() == generation).then(|| universe.pattern_if_light()).flatten(),
            Purpose::Save | Purpose::Link => Some(universe.pattern()),
        };
        let (mut origins, mut last) = match purpose {
            Purpose::Link => (now.iter().cloned().collect(), generation),
            Purpose::Autosave | Purpose::Save => (run.edits_around(generation, MOST_EDIT_BYTES), run.span()[1]),
        };
        if let Some(first_dropped) = origins.get(MOST_ORIGINS) {
            last = first_dropped.generation - 1;
            origins.truncate(MOST_ORIGINS);
        }
        let is_origin = |pattern: &Pattern| origins.iter().any(|origin| origin.generation == pattern.generation);
        let record = Record {
            view: self.camera.pose(),
            speed: self.player.speed.notch(),
            generation,
            last,
            is_edited: self.workbench.is_edited,
            seed: Some(run.seed().clone()).filter(|seed| purpose != Purpose::Link && !is_origin(seed)),
            now: now.filter(|now| !is_origin(now)),
            origins,
        };
        Ok(Reply::Bytes(Bytes(self.writer.write(&record)?)))
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let Record { view, speed, generation, last, is_edited, seed, mut origins, now } = record::read(bytes)?;
        let first = origins.remove(0);
        let mut run = Run::resumed(seed.unwrap_or_else(|| first.clone()), first);
        origins.into_iter().for_each(|edit| run.edit(edit));
        run.reach(last);
        now.into_iter().for_each(|now| run.checkpoint(now));
        self.start_run(run);
        self.workbench.is_edited = is_edited;
        self.seek(generation, true);
        self.player.speed = Speed::at_notch(speed);
        self.look_around().set_pose(view);
        Ok(())
    }
}
