//! The page's state to a [`Record`] and back.

use super::App;
use super::protocol::{Bytes, Purpose, Reply};
use super::record::{self, Record};
use crate::error::Result;
use crate::history::Run;
use crate::play::Speed;

impl App {
    pub(super) fn record(&mut self, purpose: Purpose) -> Result<Reply> {
        let generation =
            if purpose == Purpose::Autosave { self.settled_generation() } else { self.player.generation() };
        let (run, universe) = (&self.past.run, self.player.universe());
        let (mut seed, mut origin) = (Some(run.seed().clone()), run.origin(generation).clone());
        let mut now = match purpose {
            // An autosave must not hold up play, so a large generation is left to be replayed.
            Purpose::Autosave => (universe.generation() == generation).then(|| universe.pattern_if_light()).flatten(),
            Purpose::Save | Purpose::Link => Some(universe.pattern()),
        };
        if purpose == Purpose::Link {
            (seed, origin) = (None, now.take().unwrap_or(origin));
        }
        let record = Record {
            view: self.camera.pose(),
            speed: self.player.speed.notch(),
            generation,
            seed: seed.filter(|seed| seed.generation < origin.generation),
            now: now.filter(|now| now.generation > origin.generation),
            origin,
        };
        Ok(Reply::Bytes(Bytes(self.writer.write(&record)?)))
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let Record { view, speed, generation, seed, origin, now } = record::read(bytes)?;
        let mut run = Run::resumed(seed.unwrap_or_else(|| origin.clone()), origin);
        run.reach(generation);
        now.into_iter().for_each(|now| run.checkpoint(now));
        self.start_run(run);
        self.seek(generation, true);
        self.player.speed = Speed::at_notch(speed);
        self.look_around().set_pose(view);
        Ok(())
    }
}
