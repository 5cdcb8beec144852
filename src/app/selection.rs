//! Commands on the selection and the ghost.

use super::App;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Rect, Symmetry};
use crate::edit::{Ghost, random_fill};
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Cells, Mask, Pattern};
use crate::protocol::{Action, Bytes, Fill, Reply, Tool};
use crate::rule::Grid;

/// More blocks than this are copied as macrocell, which stays a tree, and not as RLE.
const MOST_BLOCKS_AS_RLE: u64 = 1 << 15;

impl App {
    pub(super) fn edit_selection(&mut self, action: Action) -> Result<()> {
        self.release()?;
        match action {
            Action::SelectAll => {
                self.place()?;
                self.workbench.selection = None;
                self.selection_or_all()?;
            }
            Action::Lift => drop(self.ghost()?),
            Action::Place => self.place()?,
            Action::Discard => self.workbench.ghost = None,
            Action::OpenInstead => {
                self.workbench.pasted.take().into_iter().for_each(|pattern| self.open_pattern(pattern))
            }
            Action::RotateLeft => self.ghost()?.transform(Symmetry::ANTICLOCKWISE),
            Action::RotateRight => self.ghost()?.transform(Symmetry::CLOCKWISE),
            Action::FlipX => self.ghost()?.transform(Symmetry::FLIP_X),
            Action::FlipY => self.ghost()?.transform(Symmetry::FLIP_Y),
            Action::Advance => {
                let board = Pattern { generation: self.player.generation(), ..self.past.run.seed().clone() };
                self.ghost()?.advance(&board)?;
            }
            // A pasted ghost was never on the board, and a lifted one still lies where it came from.
            Action::ClearInside if self.workbench.ghost.take().is_some_and(|ghost| ghost.source().is_none()) => {}
            Action::ClearInside => self.change_selection(|cells, rect| Ok(cells.without(rect)))?,
            Action::ClearOutside => self.change_selection(|cells, rect| Ok(cells.cropped(rect)))?,
            Action::Invert => self.change_selection(|cells, rect| {
                Ok(cells.without(rect).overlaid(&Cells::filled(rect).masked(Mask::Remove, cells)))
            })?,
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, fill: &Fill) -> Result<()> {
        self.change_selection(|cells, rect| {
            let soup = random_fill(rect, f64::from(fill.percent) / 100.0, fill.seed.into(), fill.symmetry)?;
            Ok(cells.without(rect).overlaid(&soup))
        })
    }

    fn change_selection(&mut self, change: impl Fn(&Cells, Rect) -> Result<Cells>) -> Result<()> {
        self.settle_workbench()?;
        let rect = self.workbench.selection.ok_or_else(|| Error::Invalid("select some cells first".into()))?;
        self.change_cells(&|board| change(&board.cells, rect))
    }

    fn change_cells(&mut self, change: &dyn Fn(&Pattern) -> Result<Cells>) -> Result<()> {
        self.player.drop_owed();
        let board = self.player.universe().pattern();
        let (cells, before) = (change(&board)?, self.moment());
        self.commit(before, Pattern { cells, ..board });
        Ok(())
    }

    /// The selection, which becomes the whole pattern if there was none.
    fn selection_or_all(&mut self) -> Result<Rect> {
        let rect = self.workbench.selection.or_else(|| self.player.universe().bounds());
        let rect = rect.ok_or_else(|| Error::Invalid("the board is empty".into()))?;
        self.workbench.tool.get_or_insert(Tool::Select);
        Ok(*self.workbench.selection.insert(rect))
    }

    /// The ghost, which is lifted from the selection if there was none.
    fn ghost(&mut self) -> Result<&mut Ghost> {
        match self.workbench.ghost.take() {
            Some(ghost) => Ok(self.workbench.ghost.insert(ghost)),
            None => {
                let rect = self.selection_or_all()?;
                Ok(self.lift(rect))
            }
        }
    }

    /// Puts the ghost on the board, if there is one. It stays selected, to be moved again.
    pub(super) fn place(&mut self) -> Result<()> {
        if let Some(ghost) = self.workbench.ghost.clone() {
            self.change_cells(&|board| ghost.placed_on(board))?;
            (self.workbench.ghost, self.workbench.selection) = (None, ghost.rect().intersection(self.field()));
        }
        Ok(())
    }

    /// The ghost, or else the selection, or else the whole board.
    pub(super) fn marked_pattern(&mut self) -> Pattern {
        let board = self.player.universe().pattern();
        let cells = match (&self.workbench.ghost, self.workbench.selection) {
            (Some(ghost), _) => ghost.cells().clone(),
            (None, Some(rect)) => board.cells.cropped(rect),
            (None, None) => return board,
        };
        Pattern {
            cells,
            rule: board.rule.with_grid(Grid::default()),
            generation: board.generation,
            ..Pattern::default()
        }
    }

    pub(super) fn copy(&mut self) -> Result<Reply> {
        let pattern = self.marked_pattern();
        let format = if pattern.cells.block_count() > MOST_BLOCKS_AS_RLE { Format::Macrocell } else { Format::Rle };
        Ok(Reply::Bytes(Bytes(format::write(&pattern, format)?)))
    }

    /// Adds to the user's own work, and otherwise opens the text as a file would be.
    pub(super) fn paste(&mut self, bytes: &[u8]) -> Result<Reply> {
        let is_at_work =
            self.workbench.tool.is_some() || self.workbench.is_edited && self.player.universe().population() > 0;
        if !is_at_work {
            return self.open(bytes);
        }
        let opened = format::read(bytes, ReadOptions::FLATTENING)?;
        Ok(match self.float(opened.pattern)? {
            Reply::Done if !opened.warnings.is_empty() => Reply::Note(opened.warnings.join(" ")),
            reply => reply,
        })
    }

    /// Floats a pattern at the cursor, or in the middle of the view.
    pub(super) fn float(&mut self, pattern: Pattern) -> Result<Reply> {
        self.settle_workbench()?;
        let at = self.workbench.cursor.unwrap_or(self.field().nearest(self.open_area(0.0).middle(1, 1).top_left()));
        let Some(ghost) = Ghost::new(pattern.cells.clone(), at) else {
            return Ok(Reply::Note("It has no live cells.".into()));
        };
        self.camera.keep_in_view(ghost.rect(), self.screen.margins);
        let (own, board) = (pattern.rule.base(), self.rule().base());
        let reply = if own == board {
            Reply::Done
        } else {
            Reply::Note(format!("It was made for {own}, and will run as {board}."))
        };
        self.workbench.tool.get_or_insert(Tool::Select);
        (self.workbench.ghost, self.workbench.selection, self.workbench.pasted) = (Some(ghost), None, Some(pattern));
        Ok(reply)
    }
}
