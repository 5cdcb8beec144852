//! The commands that move the view, and need the other parts to say where.

use super::state::App;
use crate::app::viewport::{PanelArea, Viewport};
use crate::base::geometry::{Point, Rect};
use crate::protocol::Screen;

impl App {
    /// Shows the whole grid if it is finite and not vast, and otherwise the live cells, with the labels near them.
    pub(super) fn fit(&mut self) {
        if let Some(classroom) = &self.classroom {
            let area = classroom.puzzle.area;
            // After a rewind the run may still be on its way to the attempt.
            let cells = if self.timeline.is_catching_up() { None } else { self.timeline.bounds() };
            return self.viewport.fit_exercise(cells.map_or(area, |cells| cells.union(area)));
        }
        let grid = self.timeline.rule().grid().small_rect();
        let subject = grid.or_else(|| self.timeline.bounds());
        let fit = |viewport: &mut Viewport, rect: Option<Rect>| match rect {
            Some(rect) if grid.is_some() => viewport.fit_grid(rect),
            _ => viewport.fit_cells(rect),
        };
        fit(&mut self.viewport, subject);
        // Making room for labels makes cells smaller, so that a label covers more of them. Twice is near enough.
        let rounds = if self.director.labels().is_empty() { 0 } else { 2 };
        for _ in 0..rounds {
            let widened = subject.map(|rect| self.director.widened(rect, &self.viewport, self.timeline.generation()));
            fit(&mut self.viewport, widened);
        }
    }

    /// A panel is about the selection, or else the grid or the cells. Nothing moves from under a pointer that is down.
    pub(super) fn resize(&mut self, screen: Screen) {
        let mut subject = None;
        if self.editor.is_in_gesture() {
            self.viewport.stay();
        } else if screen.has_panel {
            let whole = self.timeline.rule().grid().small_rect().or_else(|| self.timeline.bounds());
            let labelled = whole.map(|rect| self.director.widened(rect, &self.viewport, self.timeline.generation()));
            // The learning view needs large cells.
            let keeps_zoom = self.overlays.choice().explanation;
            subject = self.editor.marked_rect().or(labelled).map(|rect| PanelArea { rect, keeps_zoom });
        }
        let was_open = self.viewport.open_area(0.0);
        self.viewport.resize(screen, subject);
        // The tools for a ghost appear after it, and on a small screen may cover it.
        if let Some(ghost) = self.editor.ghost().filter(|_| !self.editor.is_in_gesture() && self.classroom.is_none())
            && was_open.encloses(ghost.rect())
            && self.viewport.has_room_for(ghost.rect())
        {
            self.viewport.reveal(ghost.rect());
        }
    }

    pub(super) fn find_cells(&mut self) {
        self.draw();
        let shows_nothing = self.entries().iter().all(|&entry| entry == 0);
        if let Some(bounds) = self.timeline.bounds().filter(|_| shows_nothing) {
            self.viewport.reveal(bounds);
        }
    }

    /// Makes sure that a run which starts again is in view, and large enough to draw on.
    pub(super) fn show_seed(&mut self) {
        let bounds = self.timeline.bounds();
        self.viewport.show_seed(bounds, self.timeline.rule().grid());
    }

    /// The cell of the grid that is nearest to the middle of the view.
    pub(super) fn middle_cell(&self) -> Point {
        self.timeline.rule().grid().allowed_area().nearest(self.viewport.middle_cell())
    }
}
