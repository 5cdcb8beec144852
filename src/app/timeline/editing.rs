//! The changes to a board: edits, a new rule, a new board, and undoing any of them.

use super::state::{Covered, Timeline};
use super::undo_steps::{Snapshot, StepKind};
use crate::app::draft::Edit;
use crate::history::Run;
use crate::pattern::{Cells, Pattern};
use crate::play::Pose;

impl Timeline {
    /// Applies an edit that was made to the pattern that this timeline last gave out.
    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Preview(cells) => self.preview(cells),
            Edit::Withdraw => self.withdraw_preview(),
            Edit::Commit(cells) => self.commit(cells),
            Edit::Pause => self.player.halt(),
        }
    }

    /// Takes what an edit is about to cover: what the preview covers, or else the generation on show.
    fn take_covered(&mut self) -> Covered {
        self.covered.take().unwrap_or_else(|| {
            self.player.drop_owed();
            let pattern = self.player.universe().pattern();
            Covered { pattern, snapshot: self.snapshot() }
        })
    }

    fn preview(&mut self, cells: Cells) {
        let covered = self.take_covered();
        self.player.load(covered.pattern.with_cells(cells));
        // Otherwise the start of a line would have died before its end was drawn.
        self.player.set_held(true);
        self.covered = Some(covered);
        self.revise();
    }

    fn withdraw_preview(&mut self) {
        if let Some(covered) = self.covered.take() {
            self.uncover(covered);
        }
    }

    fn uncover(&mut self, Covered { pattern, snapshot }: Covered) {
        let origin = self.run.origin(pattern.generation);
        self.player.rewind(pattern, origin);
        self.player.set_held(false);
        self.board = snapshot.context.board;
    }

    /// An edit that changes no cell makes no revision and no undo step.
    fn commit(&mut self, cells: Cells) {
        let covered = self.take_covered();
        if cells == covered.pattern.cells {
            return self.uncover(covered);
        }
        let edited = Pattern { cells, ..covered.pattern };
        self.run.edit(edited.clone());
        self.undo_steps.remember(covered.snapshot, StepKind::Change, &self.run);
        self.player.load(edited);
        self.player.set_held(false);
        self.is_edited = true;
        self.revise();
    }

    /// Puts another board in this one's place. Autoplay carries on if it was on.
    pub fn open(&mut self, seed: Pattern) {
        self.open_run(Run::new(seed));
    }

    pub(super) fn open_run(&mut self, run: Run) {
        self.replace_run(run);
        self.board = self.identities.new_board();
        self.is_edited = false;
    }

    /// Starts this board's run again from another seed, such as its cells under a new rule.
    pub fn reseed(&mut self, seed: Pattern) {
        self.replace_run(Run::new(seed));
        self.revise();
    }

    /// Whether the run has gone anywhere from its seed.
    pub fn can_reset(&self) -> bool {
        self.run.span().last != self.run.seed().generation
    }

    /// Goes back to the seed, and forgets all after it. With no later edits to lose, the revision stays.
    pub fn reset(&mut self) {
        let loses_edits = self.run.has_edits_after(self.run.seed().generation);
        self.replace_run(Run::new(self.run.seed().clone()));
        if loses_edits {
            self.revise();
        }
    }

    /// Starts a new run, as one step to undo.
    fn replace_run(&mut self, run: Run) {
        self.withdraw_preview();
        let before = self.snapshot();
        self.player.load(run.origin(run.span().first).clone());
        self.run = run;
        if self.undo_steps.is_untouched() {
            self.undo_steps.close_step();
        } else {
            self.undo_steps.remember(before, StepKind::Change, &self.run);
        }
    }

    /// Goes back one step, if there is one.
    pub fn undo(&mut self) -> Option<Restored> {
        self.withdraw_preview();
        let now = self.snapshot();
        let earlier = self.undo_steps.undo(now)?;
        Some(self.return_to(earlier))
    }

    /// Goes forward one step that was undone, if there is one.
    pub fn redo(&mut self) -> Option<Restored> {
        self.withdraw_preview();
        let now = self.snapshot();
        let later = self.undo_steps.redo(now)?;
        Some(self.return_to(later))
    }

    fn return_to(&mut self, Snapshot { mut run, generation, pattern, context }: Snapshot) -> Restored {
        let is_elsewhere = context.board.id != self.board.id || run.seed().rule.grid() != self.rule().grid();
        run.inherit(&self.run);
        if let Some(pattern) = pattern {
            run.checkpoint(pattern);
        }
        self.run = run;
        self.board = context.board;
        self.is_edited = true;
        self.replay_to(generation);
        Restored { pose: is_elsewhere.then_some(context.pose) }
    }
}

/// What an undo or a redo asks of the camera.
pub struct Restored {
    /// The view comes back with a different board or grid, and stays put within the work on one.
    pub pose: Option<Pose>,
}
