//! The keyboard on the board: what the arrows and Enter do, and the cell cursor.

use super::App;
use super::pointer::Gesture;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::protocol::Tool;

/// With nothing to move, an arrow pans by this many CSS pixels.
const PAN_STEP: f64 = 64.0;

impl App {
    pub(super) fn toggle_cursor(&mut self) {
        self.abort();
        let middle = self.field().nearest(self.open_area(0.0).middle(1, 1).top_left());
        self.workbench.cursor = self.workbench.cursor.is_none().then_some(middle);
    }

    /// Moves the ghost, or else the cursor, or else the selection, or else the view.
    pub(super) fn arrow(&mut self, by: [i8; 2], selects: bool) {
        let [dx, dy] = by.map(i64::from);
        if let (None, None, Some(selection)) = (&self.workbench.ghost, self.workbench.cursor, self.workbench.selection)
        {
            self.lift(selection);
        }
        if let Some(ghost) = &mut self.workbench.ghost {
            let stride = if selects { 10 } else { 1 };
            ghost.move_to(ghost.pivot().offset(stride * dx, stride * dy));
        } else if let Some(cursor) = self.workbench.cursor {
            self.move_cursor(cursor, self.field().nearest(cursor.offset(dx, dy)), selects);
        } else {
            let step = PAN_STEP * self.screen.ratio;
            self.look_around().pan(by.map(|steps| -step * f64::from(steps)));
        }
    }

    fn move_cursor(&mut self, from: Point, to: Point, selects: bool) {
        match (&self.workbench.gesture, selects) {
            (None, true) => {
                self.workbench.gesture = Some(Gesture::Select { anchor: from, earlier: None });
                self.workbench.tool.get_or_insert(Tool::Draw);
            }
            (Some(Gesture::Select { .. }), false) if self.workbench.tool != Some(Tool::Select) => {
                self.workbench.gesture = None
            }
            _ => {}
        }
        self.workbench.cursor = Some(to);
        self.drag_cell(to);
        let margins = self.screen.margins;
        self.look_around().keep_in_view(Rect::spanning(to, to), margins);
    }

    /// Places the ghost, or else uses the tool at the cursor, or else plays or pauses.
    pub(super) fn enter(&mut self) -> Result<()> {
        match self.workbench.cursor {
            _ if self.workbench.ghost.is_some() || self.workbench.gesture.is_some() => self.settle_workbench(),
            Some(cursor) => {
                self.press_cell(cursor);
                // A line or a selection ends at the next Enter.
                if matches!(self.workbench.tool, Some(Tool::Line | Tool::Select)) { Ok(()) } else { self.release() }
            }
            None => self.toggle_play(),
        }
    }

    /// What a screen reader says of the ghost, or of the cell at the cursor.
    pub(super) fn announcement(&mut self) -> Option<String> {
        if let Some(rect) = self.workbench.ghost.as_ref().map(|ghost| ghost.rect()) {
            return Some(format!("Floating, {} by {} from {}, {}", rect.width(), rect.height(), rect.left, rect.top));
        }
        let Point { x, y } = self.workbench.cursor?;
        let state = if self.player.universe().get(x, y) { "Live" } else { "Dead" };
        let selected = self.workbench.selection.map(|rect| format!("; {} by {} selected", rect.width(), rect.height()));
        Some(format!("{state} cell at {x}, {y}{}", selected.unwrap_or_default()))
    }
}
