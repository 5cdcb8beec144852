//! Undo and redo, and the changes that make their steps.

use std::sync::Arc;

use super::App;
use crate::history::{Moment, Run, UndoStack};
use crate::pattern::Pattern;
use crate::play::{Pose, Ration};

/// Taking checkpoints, and counting the population for the graph, during a run.
const CHECKPOINTING: Ration = Ration::new(30.0, 60.0);
const SAMPLING: Ration = Ration::new(50.0, 0.0);

/// What an undo step stands for. More autoplay, or more sliding, belongs to the step before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UndoKind {
    /// Nothing has been on the board yet, so there is nothing to go back to.
    Nothing,
    Change,
    Autoplay,
    Sliding,
}

pub struct Past {
    pub run: Run,
    pub undo: UndoStack<Pose>,
    pub newest: UndoKind,
    pub checkpointing: Ration,
    pub sampling: Ration,
}

impl Past {
    pub fn new() -> Self {
        Self {
            run: Run::new(Pattern::default()),
            undo: UndoStack::new(),
            newest: UndoKind::Nothing,
            checkpointing: CHECKPOINTING,
            sampling: SAMPLING,
        }
    }

    /// Keeps the state before what has just happened.
    pub fn remember(&mut self, before: Moment<Pose>, kind: UndoKind) {
        if kind == UndoKind::Change || kind != self.newest {
            self.undo.remember(before, &self.run);
        }
        self.newest = kind;
    }
}

impl App {
    /// The present, for undo. A generation that is being replayed counts as reached; one never seen does not.
    pub(super) fn moment(&mut self) -> Moment<Pose> {
        let generation = self.settled_generation();
        let is_here = generation == self.player.generation();
        let pattern = is_here.then(|| self.player.universe().pattern_if_light()).flatten();
        Moment { run: self.past.run.without_checkpoints(), generation, pattern, extra: self.camera.pose() }
    }

    /// Starts a new run, as one step to undo.
    pub(super) fn start_run(&mut self, run: Run) {
        self.abort();
        let before = self.moment();
        self.player.load(run.origin(0).clone());
        self.past.run = run;
        self.workbench.clear();
        self.ages.forget();
        match self.past.newest {
            UndoKind::Nothing => self.past.newest = UndoKind::Change,
            _ => self.past.remember(before, UndoKind::Change),
        }
    }

    /// Replaces the current generation, as one step to undo, unless nothing differs.
    pub(super) fn commit(&mut self, before: Moment<Pose>, pattern: Pattern) {
        if before.pattern.as_ref().is_none_or(|old| old.cells != pattern.cells) {
            self.past.run.edit(pattern.clone());
            self.past.remember(before, UndoKind::Change);
            (self.workbench.is_edited, self.workbench.highlight) = (true, None);
            self.player.load(pattern);
        } else {
            self.player.rewind(pattern, self.past.run.origin(before.generation));
        }
    }

    pub(super) fn undo(&mut self) {
        self.abort();
        // Floating cells are the newest change, though not yet on the board.
        if self.workbench.ghost.take().is_none() {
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
        (self.past.run, self.past.newest) = (run, UndoKind::Change);
        (self.workbench.ghost, self.workbench.selection, self.workbench.is_edited) = (None, None, true);
        self.ages.forget();
        self.seek(generation, true);
    }
}
