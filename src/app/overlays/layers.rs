//! Which overlays are on, and how they are stacked: ages at the bottom, then the ghost or else the highlight.

use super::ages::Ages;
use crate::edit::Ghost;
use crate::pattern::Pattern;
use crate::protocol::{BoardRef, OverlayChoice};
use crate::view::{Overlay, Tint, Tone, View};

/// Cells that an analysis points out.
struct Highlight {
    board: BoardRef,
    pattern: Pattern,
}

#[derive(Default)]
pub struct Overlays {
    choice: OverlayChoice,
    ages: Ages,
    highlight: Option<Highlight>,
}

impl Overlays {
    pub fn choice(&self) -> &OverlayChoice {
        &self.choice
    }

    pub fn choose(&mut self, choice: OverlayChoice) {
        self.choice = choice;
    }

    /// Call it when the cells on show no longer follow from those that were drawn last.
    pub fn forget_ages(&mut self) {
        self.ages.forget();
    }

    /// Points out some cells, for as long as that revision of the board is on show at their generation.
    pub fn highlight(&mut self, board: BoardRef, pattern: Pattern) {
        self.highlight = Some(Highlight { board, pattern });
    }

    pub fn clear_highlight(&mut self) {
        self.highlight = None;
    }

    /// Fills the overlay for a view of a board at a generation. The cells that a ghost has lifted leave the view.
    pub fn draw(
        &mut self,
        overlay: &mut Overlay,
        view: &mut View,
        board: &BoardRef,
        generation: u64,
        ghost: Option<&Ghost>,
    ) {
        overlay.reset(view.window());
        if self.choice.ages {
            self.ages.draw(overlay, view, generation);
        } else {
            self.ages.forget();
        }
        // A far view has no second colour, so there the marked cells are solid, and round a highlight the others fade.
        let is_far = view.window().shrink > 0;
        let marked = if let Some(ghost) = ghost {
            if let Some(source) = ghost.source() {
                view.erase(source);
                overlay.erase(source);
            }
            ghost.cells()
        } else if let Some(highlighted) = self.highlighted(board, generation) {
            if is_far {
                overlay.tint_where_live(view, Tint::Faded);
            }
            &highlighted.cells
        } else {
            return;
        };
        let mut marked_view = View::new(view.window(), Tone::Presence);
        marked_view.draw_cells(marked);
        overlay.tint_where_live(&marked_view, if is_far { Tint::Solid } else { Tint::Marked });
    }

    fn highlighted(&self, board: &BoardRef, generation: u64) -> Option<&Pattern> {
        let highlight = self.highlight.as_ref()?;
        let is_current = highlight.board == *board && highlight.pattern.generation == generation;
        is_current.then_some(&highlight.pattern)
    }
}
