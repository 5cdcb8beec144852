//! The pointer, and the keys that stand in for it.

use super::state::App;
use crate::app::draft::Draft;
use crate::app::editor::{Editor, Moved};
use crate::app::frame;
use crate::base::count;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::play::Pixel;
use crate::protocol::Reply;

impl App {
    pub(super) fn press(&mut self, at: Pixel) -> Result<()> {
        let cell = self.viewport.camera().cell_at(at);
        // A finger cannot hover, so in the learning view it points by pressing, unless it holds something.
        let is_explaining = frame::table_on_show(&self.overlays, &self.viewport, self.timeline.rule()).is_some();
        let holds_something = self.editor.has_tool() || self.editor.ghost().is_some();
        if is_explaining && self.overlays.choice().by_touch && !holds_something {
            self.press_to_pan(at);
        } else {
            self.try_edit(|editor, draft| editor.press(draft, cell))?;
            self.viewport.point_at(at);
        }
        Ok(())
    }

    pub(super) fn press_to_pan(&mut self, at: Pixel) {
        let cell = self.viewport.camera().cell_at(at);
        self.edit(|editor, draft| editor.press_to_pan(draft, cell));
        self.viewport.point_at(at);
    }

    pub(super) fn drag(&mut self, to: Pixel) {
        if self.editor.is_painting() && self.viewport.camera().is_too_far_to_paint() {
            let cell = self.viewport.camera().cell_at(to);
            self.edit(|editor, draft| editor.press_to_pan(draft, cell));
        }
        if self.editor.is_panning() {
            self.viewport.drag_to(to);
        } else {
            self.viewport.point_at(to);
        }
        let cell = self.viewport.camera().cell_at(to);
        self.edit(|editor, draft| editor.drag(draft, cell));
    }

    /// The pointer is up whatever else happens, so a ghost that cannot land is left floating, with a warning.
    pub(super) fn release(&mut self) -> Reply {
        let places = self.edit(Editor::let_go);
        if !places {
            return Reply::Done;
        }
        match self.try_edit(Editor::place) {
            Ok(()) => Reply::Done,
            Err(refusal) => Reply::Warning(refusal.to_string()),
        }
    }

    pub(super) fn arrow(&mut self, by: [i8; 2], with_shift: bool) -> Result<()> {
        match self.try_edit(|editor, draft| editor.arrow(draft, by, with_shift))? {
            Moved::Ghost => self.follow_nudge(),
            Moved::Cursor(cell) => self.viewport.follow_cursor(cell),
            Moved::Nothing => self.viewport.pan_by_arrow(by),
        }
        Ok(())
    }

    /// A nudged piece does not slip under the controls. A lesson keeps its whole exercise in view instead.
    fn follow_nudge(&mut self) {
        match self.editor.marked_rect().filter(|_| self.classroom.is_none()) {
            Some(rect) if self.viewport.has_room_for(rect) => self.viewport.reveal(rect),
            _ => self.show_marked(),
        }
    }

    pub(super) fn enter(&mut self) -> Result<()> {
        let uses_cursor = self.editor.ghost().is_none();
        self.try_edit(Editor::enter)?;
        match self.editor.cursor() {
            Some(cursor) if uses_cursor => self.viewport.show_if_unseen(Rect::of_cell(cursor)),
            _ => self.show_marked(),
        }
        Ok(())
    }

    /// Does something to the ghost or the selection.
    pub(super) fn edit_marked(&mut self, work: impl FnOnce(&mut Editor, &mut Draft) -> Result<()>) -> Result<()> {
        self.try_edit(work)?;
        self.show_marked();
        Ok(())
    }

    /// Brings the ghost or the selection back into view, so that no cell changes unseen.
    pub(super) fn show_marked(&mut self) {
        if let Some(rect) = self.editor.marked_rect() {
            self.viewport.show_if_unseen(rect);
        }
    }

    /// Takes the cursor along when the view leaves it behind. If none of the grid is in view, it stays where it is.
    pub(super) fn keep_cursor_in_view(&mut self) {
        let allowed = self.timeline.rule().grid().allowed_area();
        if let Some(area) = self.viewport.open_area(0.0).intersection(allowed) {
            self.editor.keep_cursor_within(area);
        }
    }

    /// Backs out of what the editor is doing, or else stops a jump, or else puts the tools away.
    pub(super) fn escape(&mut self) {
        let has_backed_out = self.edit(Editor::escape);
        if has_backed_out {
            return;
        }
        if self.timeline.is_catching_up() {
            self.timeline.halt();
        } else {
            self.edit(|editor, draft| editor.set_tool(draft, None));
        }
    }

    /// Looks at a cell, at a zoom at which it can be seen, and brings the ghost or the cursor there.
    pub(super) fn go_to_cell(&mut self, [x, y]: &[String; 2]) -> Result<()> {
        let cell = Point::new(count::parse_coordinate(x)?, count::parse_coordinate(y)?);
        if !self.timeline.rule().grid().allowed_area().contains(cell) {
            return Err(Error::Invalid(format!("the cell {}, {} is off the grid", cell.x, cell.y)));
        }
        self.viewport.look_at_cell(cell);
        self.edit(|editor, draft| editor.go_to(draft, cell));
        Ok(())
    }

    pub(super) fn toggle_cursor(&mut self) {
        let middle = self.middle_cell();
        self.edit(|editor, draft| editor.toggle_cursor(draft, middle));
    }
}
