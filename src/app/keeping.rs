//! The page's state to a [`Record`] and back.

use super::App;
use super::protocol::{Bytes, Purpose, Reply};
use super::record::{self, Record};
use crate::error::Result;
use crate::history::Run;
use crate::pattern::Pattern;
use crate::play::Speed;

/// If a run's edits take more memory than this, only the one that the current generation follows from is kept.
const MOST_EDIT_BYTES: u64 = 2 << 20;

impl App {
    pub(super) fn record(&mut self, purpose: Purpose) -> Result<Reply> {
        if purpose != Purpose::Autosave {
            self.settle_workbench()?;
        }
        let generation =
            if purpose == Purpose::Autosave { self.settled_generation() } else { self.player.generation() };
        let (run, universe) = (&self.past.run, self.player.universe());
        let now = match purpose {
            // An autosave must not hold up play, so a large generation is left to be replayed.
            Purpose::Autosave => (universe.generation() == generation).then(|| universe.pattern_if_light()).flatten(),
            Purpose::Save | Purpose::Link => Some(universe.pattern()),
        };
        let (origins, last) = match run.edits_within(MOST_EDIT_BYTES) {
            _ if purpose == Purpose::Link => (now.iter().cloned().collect(), generation),
            Some(edits) => (edits, run.span()[1]),
            None => (vec![run.origin(generation).clone()], generation),
        };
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
