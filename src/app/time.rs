//! Moving through time: steps, autoplay and rewinding.

use super::App;
use super::past::UndoKind;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::history::Moment;
use crate::play::{Clock, Pose};
use crate::protocol::Timeline;

/// A command waits about a third of a second for a replay.
const LONGEST_CATCH_UP: Budget = Budget::new(200_000_000);
/// The slider has a notch for each generation, up to this many.
const MOST_NOTCHES: u64 = 100_000;

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl App {
    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        let start = self.player.generation();
        let starts_run = self.player.is_playing() && self.past.newest != UndoKind::Autoplay;
        let before = starts_run.then(|| self.moment());
        let outcome = self.player.work(clock);
        if self.player.generation() > start {
            self.past.run.reach(self.player.generation());
            if let Some(before) = before {
                self.past.remember(before, UndoKind::Autoplay);
            }
            self.past.checkpointing = self.past.checkpointing.if_due(clock, || self.checkpoint());
            self.past.sampling = self.past.sampling.if_due(clock, || _ = self.sample());
        }
        outcome
    }

    /// Milliseconds until [`Self::work`] has something to do, if it ever will without a new command.
    pub fn wait(&self, now: f64) -> Option<f64> {
        self.player.wait(now)
    }

    /// Whether the generation shown would be one on the way to the one that was asked for.
    pub fn is_catching_up(&self) -> bool {
        self.player.destination() != self.player.generation()
    }
}

impl App {
    fn checkpoint(&mut self) {
        if let Some(pattern) = self.player.universe().pattern_if_light() {
            self.past.run.checkpoint(pattern);
        }
    }

    pub(super) fn settled_generation(&self) -> u64 {
        let [_, last] = self.past.run.span();
        self.player.destination().min(last)
    }

    /// Finishes a replay, for a command that acts on the generation that the user has asked for.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        let behind = self.settled_generation().saturating_sub(self.player.generation());
        if behind > 0 && self.player.hurry(behind, LONGEST_CATCH_UP)? < behind {
            return Err(Error::Invalid("the run is still being replayed; wait for it, or cancel it".into()));
        }
        Ok(())
    }

    /// Pauses, and heads for a generation of the run.
    pub(super) fn seek(&mut self, generation: u64, reload: bool) {
        self.player.halt();
        let nearest = self.past.run.nearest(generation);
        let now = self.player.generation();
        if reload || !(nearest.generation..=generation).contains(&now) {
            self.player.rewind(nearest.clone(), self.past.run.origin(generation));
        }
        self.player.step(generation - self.player.generation());
    }

    /// Gets ready to step on, and gives the state before that.
    fn set_off(&mut self) -> Result<Moment<Pose>> {
        self.settle_workbench()?;
        let before = self.moment();
        self.past.run.branch(before.generation);
        Ok(before)
    }

    pub(super) fn step(&mut self) -> Result<()> {
        let before = self.set_off()?;
        self.past.remember(before, UndoKind::Change);
        self.player.step(1);
        Ok(())
    }

    pub(super) fn toggle_play(&mut self) -> Result<()> {
        if !self.player.is_playing() {
            self.player.halt();
            let before = self.set_off()?;
            self.past.newest = UndoKind::Change;
            // Otherwise the undo step waits for the first generation, by when any later edits would be gone.
            if before.run.span() != self.past.run.span() {
                self.past.remember(before, UndoKind::Autoplay);
            }
        }
        self.player.set_playing(!self.player.is_playing());
        Ok(())
    }

    pub(super) fn previous(&mut self) -> Result<()> {
        let [first, _] = self.past.run.span();
        self.travel(self.settled_generation().saturating_sub(1).max(first), UndoKind::Change)
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        let [first, _] = self.past.run.span();
        if generation < first {
            return Err(Error::Invalid(format!("this run goes back only to generation {first}")));
        }
        self.travel(generation, UndoKind::Change)
    }

    pub(super) fn slide(&mut self, notch: u32) -> Result<()> {
        let [first, last] = self.past.run.span();
        let notches = (last - first).clamp(1, MOST_NOTCHES);
        let way = u128::from(last - first) * u128::from(notches.min(notch.into())) / u128::from(notches);
        self.travel(first + way as u64, UndoKind::Sliding)
    }

    pub(super) fn timeline(&self) -> Timeline {
        let [first, last] = self.past.run.span();
        let notches = (last - first).min(MOST_NOTCHES);
        let way = u128::from(self.settled_generation() - first) * u128::from(notches);
        Timeline { notch: way.div_ceil(u128::from(last - first).max(1)) as u32, notches: notches as u32 }
    }

    fn travel(&mut self, generation: u64, kind: UndoKind) -> Result<()> {
        self.settle_workbench()?;
        let before = self.moment();
        if generation != before.generation {
            self.past.remember(before, kind);
        }
        self.seek(generation, false);
        Ok(())
    }
}
