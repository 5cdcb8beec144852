//! Moving through time: steps, autoplay, rewinding, undo and redo.

use std::sync::Arc;

use super::App;
use super::pointer::Gesture;
use super::protocol::{Bytes, Reply, Timeline};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::history::{Moment, Run, UndoStack};
use crate::pattern::Pattern;
use crate::play::{Clock, Pose};

/// Checkpoints are at least this many milliseconds of running apart...
const CHECKPOINT_MS: f64 = 60.0;
/// ...and at least this many times what the last one took.
const CHECKPOINT_REST: f64 = 30.0;
/// Counting the population rests for this many times what it took.
const SAMPLE_REST: f64 = 50.0;
/// A command waits about a third of a second for a replay.
const LONGEST_CATCH_UP: Budget = Budget::new(200_000_000);
/// The slider has a notch for each generation, up to this many.
const MOST_NOTCHES: u64 = 100_000;

/// What the newest undo step stands for, where more of the same belongs to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recorded {
    /// Nothing has been on the board yet, so there is nothing to go back to.
    Nothing,
    Change,
    Autoplay,
    Sliding,
}

pub struct Past {
    pub run: Run,
    pub undo: UndoStack<Pose>,
    recorded: Recorded,
    next_checkpoint: f64,
    next_sample: f64,
}

impl Past {
    pub fn new() -> Self {
        Self {
            run: Run::new(Pattern::default()),
            undo: UndoStack::new(),
            recorded: Recorded::Nothing,
            next_checkpoint: 0.0,
            next_sample: 0.0,
        }
    }

    /// Records the state before the change that was just made.
    pub fn record(&mut self, before: Moment<Pose>) {
        self.record_as(before, Recorded::Change);
    }

    fn record_as(&mut self, before: Moment<Pose>, kind: Recorded) {
        if kind == Recorded::Change || kind != self.recorded {
            self.undo.record(before, &self.run);
        }
        self.recorded = kind;
    }
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl App {
    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        let start = self.player.generation();
        let starts_run = self.player.is_playing() && self.past.recorded != Recorded::Autoplay;
        let before = starts_run.then(|| self.moment());
        let outcome = self.player.work(clock);
        if self.player.generation() > start {
            self.past.run.reach(self.player.generation());
            if let Some(before) = before {
                self.past.record_as(before, Recorded::Autoplay);
            }
            self.checkpoint(clock);
            self.sample_if_due(clock);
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
    fn sample_if_due(&mut self, clock: Clock) {
        let start = clock();
        if start >= self.past.next_sample {
            self.sample();
            let end = clock();
            self.past.next_sample = end + SAMPLE_REST * (end - start);
        }
    }

    /// Counts the population, and notes it in the graph unless a stroke has yet to become part of the run.
    pub(super) fn sample(&mut self) -> u128 {
        let population = self.player.universe().population();
        if !matches!(self.bench.gesture, Some(Gesture::Paint(_))) {
            self.past.run.sample((self.player.generation(), population));
        }
        population
    }

    pub(super) fn graph(&self) -> Reply {
        let mut csv = String::from("generation,population\n");
        for (generation, population) in self.past.run.samples() {
            csv += &format!("{generation},{population}\n");
        }
        Reply::Bytes(Bytes(csv.into()))
    }

    fn checkpoint(&mut self, clock: Clock) {
        let start = clock();
        if start >= self.past.next_checkpoint {
            if let Some(pattern) = self.player.universe().pattern_if_light() {
                self.past.run.checkpoint(pattern);
            }
            let end = clock();
            self.past.next_checkpoint = end + CHECKPOINT_MS.max(CHECKPOINT_REST * (end - start));
        }
    }

    /// The present, for undo. A generation that is being replayed counts as reached; one never seen does not.
    pub(super) fn moment(&mut self) -> Moment<Pose> {
        let generation = self.settled_generation();
        let is_here = generation == self.player.generation();
        let pattern = is_here.then(|| self.player.universe().pattern_if_light()).flatten();
        Moment { run: self.past.run.without_checkpoints(), generation, pattern, extra: self.camera.pose() }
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

    /// Starts a new run, as one step to undo.
    pub(super) fn start_run(&mut self, run: Run) {
        self.abort();
        let before = self.moment();
        self.player.load(run.origin(0).clone());
        self.past.run = run;
        self.bench.clear();
        self.ages.forget();
        match self.past.recorded {
            Recorded::Nothing => self.past.recorded = Recorded::Change,
            _ => self.past.record(before),
        }
    }

    /// Replaces the current generation, as one step to undo, unless nothing differs.
    pub(super) fn commit(&mut self, before: Moment<Pose>, pattern: Pattern) {
        if before.pattern.as_ref().is_none_or(|old| old.cells != pattern.cells) {
            self.past.run.edit(pattern.clone());
            self.past.record(before);
            (self.bench.is_hand_made, self.bench.highlight) = (true, None);
            self.player.load(pattern);
        } else {
            self.player.rewind(pattern, self.past.run.origin(before.generation));
        }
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
        self.settle_bench()?;
        let before = self.moment();
        self.past.run.branch(before.generation);
        Ok(before)
    }

    pub(super) fn step(&mut self) -> Result<()> {
        let before = self.set_off()?;
        self.past.record(before);
        self.player.step(1);
        Ok(())
    }

    pub(super) fn toggle_play(&mut self) -> Result<()> {
        if !self.player.is_playing() {
            self.player.halt();
            self.set_off()?;
            self.past.recorded = Recorded::Change;
        }
        self.player.set_playing(!self.player.is_playing());
        Ok(())
    }

    pub(super) fn previous(&mut self) -> Result<()> {
        let [first, _] = self.past.run.span();
        self.travel(self.settled_generation().saturating_sub(1).max(first), Recorded::Change)
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        let [first, _] = self.past.run.span();
        if generation < first {
            return Err(Error::Invalid(format!("this run goes back only to generation {first}")));
        }
        self.travel(generation, Recorded::Change)
    }

    pub(super) fn slide(&mut self, notch: u32) -> Result<()> {
        let [first, last] = self.past.run.span();
        let notches = (last - first).clamp(1, MOST_NOTCHES);
        let way = u128::from(last - first) * u128::from(notches.min(notch.into())) / u128::from(notches);
        self.travel(first + way as u64, Recorded::Sliding)
    }

    pub(super) fn timeline(&self) -> Timeline {
        let [first, last] = self.past.run.span();
        let notches = (last - first).min(MOST_NOTCHES);
        let way = u128::from(self.settled_generation() - first) * u128::from(notches);
        Timeline { notch: way.div_ceil(u128::from(last - first).max(1)) as u32, notches: notches as u32 }
    }

    fn travel(&mut self, generation: u64, kind: Recorded) -> Result<()> {
        self.settle_bench()?;
        let before = self.moment();
        if generation != before.generation {
            self.past.record_as(before, kind);
        }
        self.seek(generation, false);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        self.abort();
        // Floating cells are the newest change, though not yet on the board.
        if self.bench.ghost.take().is_none() {
            let now = self.moment();
            let moment = self.past.undo.undo(now);
            self.return_to(moment);
        }
    }

    pub(super) fn redo(&mut self) {
        self.abort();
        let now = self.moment();
        let moment = self.past.undo.redo(now);
        self.return_to(moment);
    }

    fn return_to(&mut self, moment: Option<Moment<Pose>>) {
        let Some(Moment { mut run, generation, pattern, extra: pose }) = moment else { return };
        // The view comes back with a different pattern or grid, and stays put within the work on one.
        let (then, now) = (run.seed(), self.past.run.seed());
        if !Arc::ptr_eq(&then.notes, &now.notes) || then.rule.grid() != now.rule.grid() {
            self.camera.set_pose(pose);
        }
        run.inherit(&self.past.run);
        if let Some(pattern) = pattern {
            run.checkpoint(pattern);
        }
        (self.past.run, self.past.recorded) = (run, Recorded::Change);
        (self.bench.ghost, self.bench.selection, self.bench.is_hand_made) = (None, None, true);
        self.ages.forget();
        self.seek(generation, true);
    }
}
