//! How cells come to float as a ghost, and how they land.

use super::state::Editor;
use crate::app::draft::{Draft, Edit};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::pattern::Pattern;
use crate::protocol::Tool;
use crate::rule::Rule;

impl Editor {
    /// Floats the cells of a rectangle of the board.
    pub(super) fn lift(&mut self, draft: &mut Draft, rect: Rect) -> Result<&mut Ghost> {
        let board = draft.pattern()?;
        draft.push(Edit::Pause);
        self.pasted = None;
        Ok(self.ghost.insert(Ghost::lifted(&board.cells, rect)))
    }

    /// Floats a pattern at the cursor, or else at `middle`, in place of any ghost. Gives the box round it, unless it has
    /// no live cells to float. They take the states of the board's rule.
    pub fn float(&mut self, pattern: Pattern, rule: &Rule, middle: Point) -> Option<Rect> {
        let cells = pattern.clone().with_rule(rule.on_plane()).cells;
        let ghost = Ghost::new(cells, self.cursor.unwrap_or(middle))?;
        let rect = ghost.rect();
        self.hold(ghost);
        self.pasted = Some(pattern);
        Some(rect)
    }

    /// Opens the tools on a ghost.
    pub fn hold(&mut self, ghost: Ghost) {
        self.tool.get_or_insert(Tool::Select);
        self.carry(ghost);
    }

    /// Floats a ghost, and leaves the tools as they are.
    pub fn carry(&mut self, ghost: Ghost) {
        self.ghost = Some(ghost);
        self.selection = None;
    }

    /// Puts the ghost on the board, if there is one. It stays selected, to be moved again. That includes any empty part
    /// that is off the grid, without which it would turn back about another middle.
    pub fn place(&mut self, draft: &mut Draft) -> Result<()> {
        let Some(ghost) = &self.ghost else { return Ok(()) };
        let cells = ghost.placed_on(&draft.pattern()?)?;
        draft.push(Edit::Place(cells));
        let touches_grid = ghost.rect().intersection(draft.allowed_area()).is_some();
        self.selection = touches_grid.then_some(ghost.rect());
        self.placed = self.ghost.take();
        Ok(())
    }

    /// Floats the ghost that was placed last, as it was then.
    pub fn float_again(&mut self) {
        if let Some(ghost) = self.placed.clone() {
            self.hold(ghost);
            // Another file may have been floated and dropped since.
            self.pasted = None;
        }
    }

    /// Drops the ghost, and says whether there was one.
    pub fn discard_ghost(&mut self) -> bool {
        self.ghost.take().is_some()
    }

    /// Drops the ghost and the selection.
    pub fn unmark(&mut self) {
        self.ghost = None;
        self.selection = None;
    }

    /// The file that was floated last, to be opened in place of the board.
    pub fn take_pasted(&mut self) -> Option<Pattern> {
        self.pasted.take()
    }
}
