//! The canvas: its size, and what the camera shows on it.

use super::App;
use crate::base::geometry::Rect;
use crate::play::Camera;
use crate::protocol::Screen;

/// Fit makes cells no larger than this many CSS pixels, which is easy to hit and leaves room to grow.
const READABLE_CELL: f64 = 16.0;

impl App {
    pub(super) fn resize(&mut self, screen: Screen) {
        self.camera.resize(screen.size, screen.ratio as u32);
        self.screen = screen;
    }

    /// Shows the whole grid if it is finite and not vast, and otherwise the live cells.
    pub(super) fn fit(&mut self) {
        let grid = self.rule().grid().small_rect();
        let rect = grid.or_else(|| self.player.universe().bounds()).unwrap_or(Rect::centred(2, 2));
        self.fit_to(rect, if grid.is_some() { 3.0 * READABLE_CELL } else { READABLE_CELL });
    }

    pub(super) fn bring_into_view(&mut self, rect: Rect) {
        self.keeps_in_view = false;
        self.fit_to(rect, READABLE_CELL);
    }

    /// `largest_cell` is in CSS pixels.
    fn fit_to(&mut self, rect: Rect, largest_cell: f64) {
        let dots = self.screen.ratio / self.screen.ratio.floor().max(1.0);
        self.camera.fit(rect, self.screen.margins, (largest_cell * dots).log2());
    }

    /// The camera, for the user to move. That ends Keep in view, which would move it straight back.
    pub(super) fn look_around(&mut self) -> &mut Camera {
        self.keeps_in_view = false;
        &mut self.camera
    }

    pub(super) fn follow(&mut self) {
        if self.keeps_in_view
            && self.workbench.gesture.is_none()
            && let Some(bounds) = self.player.universe().bounds()
        {
            self.camera.keep_in_view(bounds, self.screen.margins);
        }
    }

    /// The cells that no control covers, less a share of them at each side.
    pub(super) fn open_area(&self, share: f64) -> Rect {
        let [left, top, right, bottom] = self.screen.margins.map(f64::from);
        let [width, height] = self.camera.size().map(f64::from);
        let (dx, dy) = (share * (width - left - right), share * (height - top - bottom));
        let corners = [[left + dx, top + dy], [width - right - dx, height - bottom - dy]];
        Rect::spanning(self.camera.cell_at(corners[0]), self.camera.cell_at(corners[1]))
    }
}
