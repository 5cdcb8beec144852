//! What a press, a drag and a release do, with each tool.

use super::App;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::edit::{Ghost, line};
use crate::history::Moment;
use crate::pattern::Pattern;
use crate::play::{Pixel, Pose};
use crate::protocol::Tool;

/// Further out than this a drag would cross too many cells to paint, so it pans.
const FARTHEST_PAINTING: u32 = 5;
/// A longer line means that the camera has leapt since the last move.
const LONGEST_LINE: u64 = 1 << 18;

pub enum Gesture {
    Paint(Box<Stroke>),
    /// `earlier` is the selection that an abort goes back to.
    Select {
        anchor: Point,
        earlier: Option<Rect>,
    },
    /// Carries the ghost, which was grabbed at the cell `grip` while its pivot was at `pivot`.
    Carry {
        grip: Point,
        pivot: Point,
        moved: bool,
        kind: Carrying,
    },
    Pan,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Carrying {
    /// A selection, which lands where it is let go.
    Selection,
    /// A ghost that was pressed on: a click places it.
    Held,
    /// A ghost that has come to the pointer.
    Summoned,
}

pub struct Stroke {
    before: Moment<Pose>,
    base: Pattern,
    /// The start of a straight line, or the last cell of a free one.
    from: Point,
    is_straight: bool,
    alive: bool,
}

impl App {
    pub(super) fn press(&mut self, at: Pixel) {
        self.abort();
        (self.last_pixel, self.workbench.cursor) = (at, None);
        if self.press_points() {
            (self.workbench.hover, self.workbench.gesture) = (Some(self.camera.cell_at(at)), Some(Gesture::Pan));
        } else {
            self.press_cell(self.camera.cell_at(at));
        }
    }

    pub(super) fn press_cell(&mut self, cell: Point) {
        let is_in_selection = self.workbench.selection.filter(|selection| selection.contains(cell));
        let gesture = match (&mut self.workbench.ghost, self.workbench.tool.unwrap_or(Tool::Draw), is_in_selection) {
            (Some(ghost), ..) => {
                let kind = if ghost.rect().grown(1).contains(cell) { Carrying::Held } else { Carrying::Summoned };
                if kind == Carrying::Summoned {
                    ghost.move_to(cell);
                }
                Gesture::Carry { grip: cell, pivot: ghost.pivot(), moved: false, kind }
            }
            (None, Tool::Pan, _) => Gesture::Pan,
            (None, Tool::Select, Some(selection)) => {
                let pivot = self.lift(selection).pivot();
                Gesture::Carry { grip: cell, pivot, moved: false, kind: Carrying::Selection }
            }
            (None, Tool::Select, None) => Gesture::Select { anchor: cell, earlier: self.workbench.selection.take() },
            (None, tool, _) => {
                self.player.drop_owed();
                let base = self.player.universe().pattern();
                let alive = tool == Tool::Line || tool == Tool::Draw && !base.cells.get(cell);
                // Otherwise the start of a line would have died before its end was drawn.
                self.player.held = true;
                Gesture::Paint(Box::new(Stroke {
                    before: self.moment(),
                    base,
                    from: cell,
                    is_straight: tool == Tool::Line,
                    alive,
                }))
            }
        };
        self.workbench.gesture = Some(gesture);
        self.drag_cell(cell);
    }

    pub(super) fn drag(&mut self, to: Pixel) {
        if matches!(self.workbench.gesture, Some(Gesture::Paint(_))) && self.camera.shrink() > FARTHEST_PAINTING {
            self.abort();
            self.workbench.gesture = Some(Gesture::Pan);
        }
        let from = std::mem::replace(&mut self.last_pixel, to);
        if matches!(self.workbench.gesture, Some(Gesture::Pan)) {
            self.look_around().pan([to[0] - from[0], to[1] - from[1]]);
        }
        self.drag_cell(self.camera.cell_at(to));
    }

    pub(super) fn drag_cell(&mut self, cell: Point) {
        let field = self.field();
        self.workbench.hover = Some(cell);
        match &mut self.workbench.gesture {
            Some(Gesture::Paint(stroke)) => {
                let mut pattern =
                    if stroke.is_straight { stroke.base.clone() } else { self.player.universe().pattern() };
                let reach = Rect::spanning(stroke.from, cell);
                let from = if reach.width().max(reach.height()) <= LONGEST_LINE { stroke.from } else { cell };
                line(from, cell).filter(|&at| field.contains(at)).for_each(|at| pattern.cells.set(at, stroke.alive));
                if !stroke.is_straight {
                    stroke.from = cell;
                }
                self.player.load(pattern);
            }
            Some(Gesture::Select { anchor, .. }) if *anchor != cell || self.workbench.selection.is_some() => {
                self.workbench.selection = Rect::spanning(*anchor, cell).intersection(field);
            }
            Some(Gesture::Carry { grip, pivot, moved, .. }) => {
                *moved |= cell != *grip;
                let to = pivot.offset(cell.x.saturating_sub(grip.x), cell.y.saturating_sub(grip.y));
                self.workbench.ghost.iter_mut().for_each(|ghost| ghost.move_to(to));
            }
            _ => {}
        }
    }

    pub(super) fn release(&mut self) -> Result<()> {
        self.player.held = false;
        match self.workbench.gesture.take() {
            Some(Gesture::Paint(stroke)) => {
                let pattern = self.player.universe().pattern();
                self.commit(stroke.before, pattern);
            }
            Some(Gesture::Carry { kind, moved, .. })
                if kind == Carrying::Selection || kind == Carrying::Held && !moved =>
            {
                self.place()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes back the gesture in progress.
    pub(super) fn abort(&mut self) {
        self.player.held = false;
        match self.workbench.gesture.take() {
            Some(Gesture::Paint(stroke)) => {
                let origin = self.past.run.origin(stroke.base.generation);
                self.player.rewind(stroke.base, origin);
            }
            Some(Gesture::Select { earlier, .. }) => self.workbench.selection = earlier,
            Some(Gesture::Carry { kind: Carrying::Selection, .. }) => self.workbench.ghost = None,
            _ => {}
        }
    }

    /// Floats the cells of a rectangle. Play stops, so that they stay what the board holds.
    pub(super) fn lift(&mut self, rect: Rect) -> &mut Ghost {
        self.player.halt();
        self.workbench.pasted = None;
        self.workbench.ghost.insert(Ghost::lifted(&self.player.universe().pattern().cells, rect))
    }
}
