//! Commands on the selection and the ghost.

use super::state::Editor;
use crate::app::draft::{Draft, Edit};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Rect, Symmetry};
use crate::edit::{Ghost, random_fill};
use crate::pattern::{Cells, Mask};
use crate::protocol::{Action, Fill, Tool};

impl Editor {
    pub fn act(&mut self, draft: &mut Draft, action: Action) -> Result<()> {
        self.release(draft)?;
        match action {
            Action::SelectAll => {
                self.place(draft)?;
                self.selection = None;
                self.selection_or_all(draft)?;
            }
            Action::Lift => {
                self.ghost_or_lifted(draft)?;
            }
            Action::Place => self.place(draft)?,
            Action::Discard => self.ghost = None,
            Action::RotateLeft => self.ghost_or_lifted(draft)?.transform(Symmetry::ANTICLOCKWISE),
            Action::RotateRight => self.ghost_or_lifted(draft)?.transform(Symmetry::CLOCKWISE),
            Action::FlipX => self.ghost_or_lifted(draft)?.transform(Symmetry::FLIP_X),
            Action::FlipY => self.ghost_or_lifted(draft)?.transform(Symmetry::FLIP_Y),
            Action::Advance => {
                let generation = draft.generation()?;
                self.ghost_or_lifted(draft)?.advance(draft.rule(), generation)?;
            }
            Action::Rewind => {
                let generation = draft.generation()?;
                self.ghost_or_lifted(draft)?.rewind(draft.rule(), generation)?;
            }
            Action::ClearInside => self.clear_inside(draft)?,
            Action::ClearOutside => self.change_selection(draft, |cells, rect| Ok(cells.cropped(rect)))?,
            Action::Invert => self.invert(draft)?,
        }
        Ok(())
    }

    /// Empties the selection's living cells, and paints its others.
    fn invert(&mut self, draft: &mut Draft) -> Result<()> {
        let rule = draft.rule().clone();
        let state = self.state(rule.states());
        self.change_selection(draft, |cells, rect| {
            let living = cells.cropped(rect).living_under(&rule);
            let inverse = Cells::filled(rect).masked(Mask::Remove, &living);
            Ok(cells.without(rect).overlaid(&inverse.with_states(&|_| state)))
        })
    }

    /// Replaces the selection's cells with random ones.
    pub fn fill(&mut self, draft: &mut Draft, fill: &Fill) -> Result<()> {
        let density = f64::from(fill.percent) / 100.0;
        let state = self.state(draft.rule().states());
        self.change_selection(draft, |cells, rect| {
            let soup = random_fill(rect, density, fill.seed.into(), fill.symmetry)?;
            Ok(cells.without(rect).overlaid(&soup.with_states(&|_| state)))
        })
    }

    fn clear_inside(&mut self, draft: &mut Draft) -> Result<()> {
        if let Some(ghost) = self.ghost.take() {
            // A pasted ghost was never on the board, and a lifted one still lies where it came from.
            let Some(source) = ghost.source() else { return Ok(()) };
            self.selection = Some(source);
        }
        self.change_selection(draft, |cells, rect| Ok(cells.without(rect)))
    }

    /// `change` takes the board's cells and the selection, and gives the board's new cells.
    fn change_selection(&mut self, draft: &mut Draft, change: impl Fn(&Cells, Rect) -> Result<Cells>) -> Result<()> {
        self.finish(draft)?;
        let on_grid = self.selection.and_then(|selection| selection.intersection(draft.allowed_area()));
        let rect = on_grid.ok_or_else(|| Error::Invalid("select some cells first".into()))?;
        let cells = change(&draft.pattern()?.cells, rect)?;
        draft.push(Edit::Commit(cells));
        Ok(())
    }

    /// The selection, which becomes the whole pattern if there was none.
    fn selection_or_all(&mut self, draft: &mut Draft) -> Result<Rect> {
        if self.selection.is_none() {
            self.selection = draft.bounds()?;
        }
        self.tool.get_or_insert(Tool::Select);
        self.selection.ok_or_else(|| Error::Invalid("the board is empty".into()))
    }

    /// The ghost, which is lifted from the selection if there was none.
    fn ghost_or_lifted(&mut self, draft: &mut Draft) -> Result<&mut Ghost> {
        match self.ghost.take() {
            Some(ghost) => Ok(self.ghost.insert(ghost)),
            None => {
                let rect = self.selection_or_all(draft)?;
                self.lift(draft, rect)
            }
        }
    }
}
