//! Drawing with the pointer.

use super::App;
use crate::edit::line;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::play::Pixel;

/// Further out than this, one move of the pointer would cross too many cells to paint.
const FARTHEST_DRAG: u32 = 5;

pub struct Stroke {
    before: Pattern,
    last: Point,
    alive: bool,
}

impl App {
    pub(super) fn press(&mut self, at: Pixel) {
        let (before, cell) = (self.player.universe().pattern(), self.camera.cell_at(at));
        self.stroke = Some(Stroke { alive: !before.cells.get(cell), before, last: cell });
        // Otherwise the start of a line would have died before its end was drawn.
        self.player.held = true;
        self.paint_to(cell);
    }

    pub(super) fn drag(&mut self, to: Pixel) {
        if self.camera.shrink() <= FARTHEST_DRAG {
            self.paint_to(self.camera.cell_at(to));
        }
    }

    fn paint_to(&mut self, cell: Point) {
        let Some(stroke) = &mut self.stroke else { return };
        let from = std::mem::replace(&mut stroke.last, cell);
        // The camera may have leapt since the last move.
        let reach = self.camera.window().rect().map(|shown| shown.grown(4096));
        let from = if reach.is_some_and(|reach| reach.contains(from)) { from } else { cell };
        let mut pattern = self.player.universe().pattern();
        let grid = pattern.rule.grid().rect().unwrap_or(Rect::WORLD);
        for at in line(from, cell).filter(|&at| grid.contains(at) && Rect::WORLD.contains(at)) {
            pattern.cells.set(at, stroke.alive);
        }
        self.edit(pattern);
    }

    pub(super) fn release(&mut self) {
        (self.stroke, self.player.held) = (None, false);
    }

    pub(super) fn abort(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.edit(stroke.before);
        }
        self.release();
    }
}
