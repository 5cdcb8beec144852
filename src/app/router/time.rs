//! The commands that move through time.

use super::state::App;
use crate::app::editor::Editor;
use crate::app::timeline::{Destination, Restored};
use crate::base::error::Result;

impl App {
    pub(super) fn step(&mut self) -> Result<()> {
        self.try_edit(Editor::finish)?;
        self.timeline.step();
        Ok(())
    }

    pub(super) fn toggle_play(&mut self) -> Result<()> {
        if self.timeline.player().is_playing() {
            self.timeline.pause();
            return Ok(());
        }
        self.timeline.catch_up()?;
        self.try_edit(Editor::finish)?;
        self.timeline.play();
        Ok(())
    }

    pub(super) fn go_to(&mut self, destination: Destination) -> Result<()> {
        self.try_edit(Editor::finish)?;
        self.timeline.go_to(destination);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        self.edit(Editor::abort);
        // Floating cells are the newest change, though not yet on the board.
        let had_ghost = self.editor.discard_ghost();
        if !had_ghost {
            let restored = self.timeline.undo();
            self.follow_undo(restored);
        }
    }

    pub(super) fn redo(&mut self) {
        self.edit(Editor::abort);
        let restored = self.timeline.redo();
        self.follow_undo(restored);
    }

    pub(super) fn follow_undo(&mut self, restored: Option<Restored>) {
        let Some(restored) = restored else { return };
        self.editor.unmark();
        self.overlays.forget_ages();
        if let Some(pose) = restored.pose {
            self.viewport.restore_pose(pose);
        }
    }
}
