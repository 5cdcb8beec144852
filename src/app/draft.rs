//! How the editor's work reaches the timeline.
//!
//! The editor reads the board through a [`Draft`], and writes its edits there. They are handed to the timeline only
//! when the whole command has succeeded, so a command that fails halfway leaves no trace.

use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;

/// Something that the editor asks of the timeline. None can fail.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Shows cells in place of the current generation's while a stroke is drawn. Autoplay waits meanwhile.
    Preview(Cells),
    /// Takes the preview back.
    Withdraw,
    /// Replaces the current generation's cells, and any preview, as one step to undo.
    Commit(Cells),
    /// The same for a ghost that lands, which starts a trial.
    Place(Cells),
    /// Stops time, so that lifted cells stay what the board holds.
    Pause,
}

/// The board, as far as a draft can read it.
pub trait Board {
    fn rule(&self) -> &Rule;

    /// The generation that the user has asked for, without any preview. Fails if it is too far off or too large.
    fn pattern(&mut self) -> Result<Pattern>;

    /// The number of that generation, which may take a replay but no copy.
    fn present_generation(&mut self) -> Result<u64>;

    /// The box round its live cells, which likewise takes no copy.
    fn present_bounds(&mut self) -> Result<Option<Rect>>;
}

/// A board, with the edits that one command has made so far.
pub struct Draft<'a> {
    board: &'a mut dyn Board,
    edits: Vec<Edit>,
}

impl<'a> Draft<'a> {
    pub fn new(board: &'a mut dyn Board) -> Self {
        Self { board, edits: Vec::new() }
    }

    /// Where a live cell may be.
    pub fn allowed_area(&self) -> Rect {
        self.rule().grid().allowed_area()
    }

    /// The board as it will be once the edits are committed. A large one takes time to copy out of its engine, so ask
    /// only when the cells are needed.
    pub fn pattern(&mut self) -> Result<Pattern> {
        let mut pattern = self.board.pattern()?;
        if let Some(cells) = self.committed_cells() {
            pattern.cells = cells.clone();
        }
        Ok(pattern)
    }

    pub fn rule(&self) -> &Rule {
        self.board.rule()
    }

    pub fn generation(&mut self) -> Result<u64> {
        self.board.present_generation()
    }

    /// The box round the live cells, once the edits are committed.
    pub fn bounds(&mut self) -> Result<Option<Rect>> {
        match self.committed_cells() {
            Some(cells) => Ok(cells.bounds()),
            None => self.board.present_bounds(),
        }
    }

    fn committed_cells(&self) -> Option<&Cells> {
        self.edits.iter().rev().find_map(|edit| match edit {
            Edit::Commit(cells) | Edit::Place(cells) => Some(cells),
            Edit::Preview(_) | Edit::Withdraw | Edit::Pause => None,
        })
    }

    pub fn push(&mut self, edit: Edit) {
        self.edits.push(edit);
    }

    pub fn into_edits(self) -> Vec<Edit> {
        self.edits
    }
}
