//! The workbench: the tool in hand, and what it has marked out or picked up.

use super::App;
use super::pointer::Gesture;
use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::pattern::Pattern;
use crate::protocol::{Tool, WorkbenchStatus};

#[derive(Default)]
pub struct Workbench {
    /// `None` while the tools are put away, and then the pointer draws.
    pub tool: Option<Tool>,
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    /// The file that the ghost came from, which can be opened instead.
    pub pasted: Option<Pattern>,
    /// Cells that an analysis points out.
    pub highlight: Option<Pattern>,
    pub gesture: Option<Gesture>,
    /// The cell under the pointer.
    pub hover: Option<Point>,
    /// The cell that the keyboard works on.
    pub cursor: Option<Point>,
    /// Whether the user has edited this run, so that a paste should add to it and not replace it.
    pub is_edited: bool,
}

impl Workbench {
    /// Forgets what belonged to the last run.
    pub fn clear(&mut self) {
        *self = Self { tool: self.tool, hover: self.hover, cursor: self.cursor, ..Self::default() };
    }

    /// The box round the ghost, or else the selection.
    pub fn marked(&self) -> Option<Rect> {
        self.ghost.as_ref().map(Ghost::rect).or(self.selection)
    }

    pub fn status(&self, announcement: Option<String>) -> WorkbenchStatus {
        let place = |at: Point| format!("{}, {}", at.x, at.y);
        let size =
            |rect: Rect| format!("{} × {}", count::grouped(rect.width().into()), count::grouped(rect.height().into()));
        WorkbenchStatus {
            tool: self.tool,
            has_selection: self.selection.is_some(),
            has_ghost: self.ghost.is_some(),
            can_open_ghost: self.ghost.is_some() && self.pasted.is_some(),
            pointer: self.cursor.or(self.hover).map(place),
            size: self.marked().map(size),
            announcement,
        }
    }
}

impl App {
    /// Putting the tools away drops the ghost and the selection.
    pub(super) fn set_tool(&mut self, tool: Option<Tool>) {
        self.abort();
        self.workbench.tool = tool;
        if tool.is_none() {
            (self.workbench.ghost, self.workbench.selection) = (None, None);
        }
    }

    /// Finishes what the user was in the middle of, before time moves.
    pub(super) fn settle_workbench(&mut self) -> Result<()> {
        self.release()?;
        self.place()
    }

    /// Backs out of the innermost thing in progress.
    pub(super) fn escape(&mut self) {
        let workbench = &mut self.workbench;
        if workbench.gesture.is_some() {
            self.abort();
        } else if workbench.ghost.take().is_none()
            && workbench.selection.take().is_none()
            && workbench.cursor.take().is_none()
        {
            if self.is_catching_up() { self.player.halt() } else { self.workbench.tool = None }
        }
    }
}
