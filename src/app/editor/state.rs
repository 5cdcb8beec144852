//! What the editor holds, and what can be read from it.

use super::gesture::Gesture;
use crate::base::count::{self, grouped};
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::pattern::Pattern;
use crate::protocol::{EditorStatus, Tool};

#[derive(Clone, Default)]
pub struct Editor {
    /// There is none while the tools are put away, and then the pointer draws.
    pub(super) tool: Option<Tool>,
    /// The state that the user has chosen to paint, if they have.
    pub(super) state: Option<u8>,
    pub(super) selection: Option<Rect>,
    pub(super) ghost: Option<Ghost>,
    /// The ghost that was placed last, to go back to.
    pub(super) placed: Option<Ghost>,
    /// The file that the ghost came from, which can be opened instead.
    pub(super) pasted: Option<Pattern>,
    pub(super) gesture: Option<Gesture>,
    /// The cell under the pointer.
    pub(super) hover: Option<Point>,
    /// The cell that the keyboard works on.
    pub(super) cursor: Option<Point>,
}

impl Editor {
    /// Forgets all that belonged to the cells that were on the board. A trial outlasts Reset, and so its piece is kept.
    pub fn forget_board(&mut self) {
        let Self { tool, state, hover, cursor, .. } = *self;
        *self = Self { tool, state, hover, cursor, placed: self.placed.take(), ..Self::default() };
    }

    /// Nothing goes back to state 1.
    pub fn choose_state(&mut self, state: Option<u8>) {
        self.state = state;
    }

    /// The state that the tools paint, under a rule of so many.
    pub(super) fn state(&self, states: u32) -> u8 {
        self.state.filter(|&state| u32::from(state) < states).unwrap_or(1)
    }

    pub fn set_hover(&mut self, cell: Option<Point>) {
        self.hover = cell;
    }

    pub fn has_tool(&self) -> bool {
        self.tool.is_some()
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    /// The cell at the cursor, or else the one under the pointer.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.cursor.or(self.hover)
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_painting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Paint(_)))
    }

    pub fn is_panning(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Pan))
    }

    /// The box round the ghost, or else the selection.
    pub fn marked_rect(&self) -> Option<Rect> {
        self.ghost.as_ref().map(Ghost::rect).or(self.selection)
    }

    /// The ghost or else the selection, alone on the open plane, or else the whole board.
    pub fn marked_pattern(&self, board: Pattern) -> Pattern {
        let cells = match (&self.ghost, self.selection) {
            (Some(ghost), _) => ghost.cells().clone(),
            (None, Some(selection)) => board.cells.cropped(selection),
            (None, None) => return board,
        };
        let rule = board.rule.on_plane();
        Pattern { cells, rule, generation: board.generation, ..Pattern::default() }
    }

    /// The rule has so many `states`, and `name_at` gives the name of a cell's. `population` is that of the ghost or the
    /// selection, if it is known.
    pub fn status<'a>(
        &self,
        states: u32,
        population: Option<u128>,
        name_at: impl FnOnce(Point) -> &'a str,
    ) -> EditorStatus {
        EditorStatus {
            tool: self.tool,
            state: self.state(states),
            has_selection: self.selection.is_some(),
            has_ghost: self.ghost.is_some(),
            has_cursor: self.cursor.is_some(),
            can_open_ghost: self.ghost.is_some() && self.pasted.is_some(),
            pointer: self.pointed_cell().map(|at| format!("{}, {}", at.x, at.y)),
            measures: self.measures(population),
            announcement: self.announcement(name_at),
        }
    }

    /// The size, place and population of the ghost or the selection, and how far a ghost is from where it began.
    fn measures(&self, population: Option<u128>) -> Vec<String> {
        let Some(rect) = self.marked_rect() else { return Vec::new() };
        let [width, height] = [rect.width(), rect.height()].map(grouped);
        let mut measures = vec![format!("{width} × {height} from {}, {}", rect.left, rect.top)];
        measures.extend(population.map(count::cells));
        let Some(ghost) = &self.ghost else { return measures };
        if let Some([dx, dy]) = ghost.offset().filter(|&offset| offset != [0; 2]) {
            measures.push(format!("moved {dx:+}, {dy:+}"));
        }
        if ghost.age() != 0 {
            measures.push(format!("generation {:+}", ghost.age()));
        }
        measures
    }

    /// What a screen reader says of the ghost, or of the cell at the cursor.
    fn announcement<'a>(&self, name_at: impl FnOnce(Point) -> &'a str) -> Option<String> {
        if let Some(ghost) = &self.ghost {
            let rect = ghost.rect();
            return Some(format!("Floating, {} by {} from {}, {}", rect.width(), rect.height(), rect.left, rect.top));
        }
        let cursor = self.cursor?;
        let state = name_at(cursor);
        let mut text = format!("{state} cell at {}, {}", cursor.x, cursor.y);
        if let Some(selection) = self.selection {
            text += &format!("; {} by {} selected", selection.width(), selection.height());
        }
        Some(text)
    }
}
