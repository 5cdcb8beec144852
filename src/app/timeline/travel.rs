//! Moving through time: steps, autoplay and rewinding. There must be no preview when time is asked to move.

use super::slider;
use super::state::Timeline;
use super::undo_steps::{Snapshot, StepKind};
use crate::base::error::{Error, Result};
use crate::play::{Clock, Speed};

/// For each millisecond that a checkpoint takes, it must save this many units of replay, which is about twice as long.
const REPLAY_WORK_PER_CHECKPOINT_MS: f64 = 2e6;

/// A generation to go to, which has been checked, so that going there cannot fail.
#[derive(Clone, Copy)]
pub struct Destination {
    generation: u64,
    kind: StepKind,
}

impl Timeline {
    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        let start = self.generation();
        let begins_autoplay = self.player.is_playing() && !self.undo_steps.continues(StepKind::Autoplay);
        let before = begins_autoplay.then(|| self.snapshot());
        let outcome = self.player.work(clock);
        if self.generation() > start {
            self.run.reach(self.generation());
            if let Some(before) = before {
                self.undo_steps.remember(before, StepKind::Autoplay, &self.run);
                self.touch();
            }
            if self.player.stepping_work() >= self.work_for_next_checkpoint {
                self.checkpointing = self.checkpointing.run_if_due(clock, || self.checkpoint(clock));
            }
            self.sampling = self.sampling.run_if_due(clock, || {
                self.population();
            });
        }
        self.loop_if_due();
        outcome
    }

    /// Has autoplay pause at one generation, and go back to the start at another.
    pub fn set_cues(&mut self, stop_at: Option<u64>, loop_at: Option<u64>) {
        self.loop_at = loop_at.filter(|&generation| generation > self.origin().generation);
        self.player.set_stops(stop_at, self.loop_at);
    }

    pub fn loop_at(&self) -> Option<u64> {
        self.loop_at
    }

    /// A loop starts from the last edit, so that it loses none.
    fn loop_if_due(&mut self) {
        let is_due = self.loop_at.is_some_and(|generation| self.generation() >= generation);
        if is_due && self.player.is_playing() && self.covered.is_none() {
            let start = self.origin().clone();
            self.player.rewind(start.clone(), &start);
        }
    }

    fn checkpoint(&mut self, clock: Clock) {
        let start = clock();
        if let Some(pattern) = self.player.universe().pattern_if_light() {
            self.run.checkpoint(pattern);
        }
        let replay_work = REPLAY_WORK_PER_CHECKPOINT_MS * (clock() - start);
        self.work_for_next_checkpoint = self.player.stepping_work() + replay_work as i64;
    }

    /// Gets ready to step on, and gives the state before that. Stepping does not repeat later edits, so they stay
    /// with the board that is left.
    fn branch(&mut self) -> Snapshot {
        let before = self.snapshot();
        if self.run.has_edits_after(before.generation) {
            self.run.branch(before.generation);
            self.leave(&before);
            self.touch();
        }
        before
    }

    pub fn step(&mut self) {
        let before = self.branch();
        self.undo_steps.remember(before, StepKind::Change, &self.run);
        self.player.step(1);
        self.touch();
    }

    /// Starts autoplay from the generation on show.
    pub fn play(&mut self) {
        self.player.halt();
        let before = self.branch();
        self.undo_steps.close_step();
        // Otherwise the undo step waits for the first generation, by when any later edits would be gone.
        if before.context.board != self.board {
            self.undo_steps.remember(before, StepKind::Autoplay, &self.run);
        }
        self.player.set_playing(true);
    }

    /// Stops autoplay. Steps that were asked for while paused still go on.
    pub fn pause(&mut self) {
        self.player.set_playing(false);
    }

    /// Stops autoplay or a jump, at the generation reached.
    pub fn halt(&mut self) {
        self.player.halt();
    }

    /// Makes autoplay some notches faster, or slower if they are negative.
    pub fn shift_speed(&mut self, notches: i32) {
        self.player.set_speed(self.player.speed().shifted(notches));
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.player.set_speed(speed);
    }

    pub fn previous_generation(&self) -> Destination {
        Destination { generation: self.intended_generation().saturating_sub(1), kind: StepKind::Change }
    }

    /// Fails if the run does not go back so far.
    pub fn find_generation(&self, generation: u64) -> Result<Destination> {
        let first = self.run.span().first;
        if generation < first {
            return Err(Error::Invalid(format!("this run goes back only to generation {first}")));
        }
        Ok(Destination { generation, kind: StepKind::Change })
    }

    pub fn generation_at_notch(&self, notch: u32) -> Destination {
        Destination { generation: slider::generation_at(self.run.span(), notch), kind: StepKind::Sliding }
    }

    /// Pauses, and heads for a generation, or for the first one if the run no longer goes back so far.
    pub fn go_to(&mut self, destination: Destination) {
        let generation = destination.generation.max(self.run.span().first);
        let before = self.snapshot();
        if generation != before.generation {
            self.undo_steps.remember(before, destination.kind, &self.run);
            self.touch();
        }
        self.head_for(generation);
    }
}
