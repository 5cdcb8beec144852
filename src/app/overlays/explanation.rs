//! The learning view: which cells are about to change, and why the one pointed at does what it does.

use super::causes::Causes;
use crate::base::geometry::{Point, Rect};
use crate::protocol::Explanation;
use crate::rule::{Rule, Table, Transition};
use crate::view::{View, Window};

/// A cell of fewer CSS pixels has no room for a mark.
pub const SMALLEST_EXPLAINED_CELL: f64 = 7.0;

/// The cells on screen, each with all its neighbours.
pub struct Neighbourhoods {
    shown: Rect,
    /// The cells of `shown` and of a margin of one cell round it, row by row.
    is_live: Vec<bool>,
}

impl Neighbourhoods {
    /// The window whose view [`Self::new`] needs for the cells on screen.
    pub fn window_for(shown: Rect) -> Window {
        Window::over(shown.grown(1))
    }

    /// Just off the grid stand the cells that its edges join. They may be off screen, so `read_cell` fetches them.
    pub fn new(shown: Rect, view: &View, rule: &Rule, mut read_cell: impl FnMut(Point) -> bool) -> Self {
        let grid = rule.grid();
        let grid_rect = grid.rect();
        let is_in_ring = |at: Point| grid_rect.is_some_and(|rect| !rect.contains(at) && rect.grown(1).contains(at));
        let mut is_live = Vec::with_capacity(view.entries().len());
        for (at, &entry) in cells_of(shown.grown(1)).zip(view.entries()) {
            is_live.push(if is_in_ring(at) { grid.source(at).is_some_and(&mut read_cell) } else { entry != 0 });
        }
        Self { shown, is_live }
    }

    /// The nine cells round one on screen, as the index of a [`Table`].
    fn around(&self, at: Point) -> u16 {
        let row_length = self.shown.width() as usize + 2;
        // With the margin, a cell's own column and row are those of its north-west neighbour.
        let column = at.x.abs_diff(self.shown.left) as usize;
        let row = at.y.abs_diff(self.shown.top) as usize;
        let mut bits = 0;
        for row in row..row + 3 {
            for &is_live in &self.is_live[row * row_length + column..][..3] {
                bits = bits << 1 | u16::from(is_live);
            }
        }
        bits
    }

    pub fn explain(&self, rule: &Rule, generation: u64, pointed: Option<Point>) -> Explanation {
        let Transition::TwoState(table) = rule.transition();
        let table = table.steps()[(generation % 2) as usize];
        let allowed = rule.grid().allowed_area();
        let mut explanation = Explanation::default();
        for (at, index) in cells_of(self.shown).zip(0..) {
            let around = self.around(at);
            let is_live = around & Table::CENTRE != 0;
            if table.next(around) != is_live && allowed.contains(at) {
                let changes = if is_live { &mut explanation.dying } else { &mut explanation.born };
                changes.push(index);
            }
        }
        if let Some(at) = pointed.filter(|&at| allowed.contains(at) && self.shown.contains(at)) {
            let causes = Causes::new(table);
            let aside =
                if rule.has_live_background() { " (As drawn: this rule's live background is hidden.)" } else { "" };
            explanation.pointed = index_in(self.shown, at);
            explanation.neighbours = self.neighbours_on_screen(at, rule, &causes);
            explanation.reason = Some(causes.reason(self.around(at)) + aside);
        }
        explanation
    }

    /// The indices of the neighbours of a cell that the rule looks at.
    fn neighbours_on_screen(&self, at: Point, rule: &Rule, causes: &Causes) -> Vec<u32> {
        let mut indices = Vec::new();
        // Reading order is the order of a table's nine bits, from the highest.
        for (neighbour, place) in rule.grid().neighbourhood(at, 1).zip((0..9).rev()) {
            if causes.neighbours >> place & 1 == 1 {
                indices.extend(neighbour.and_then(|neighbour| index_in(self.shown, neighbour)));
            }
        }
        indices
    }
}

/// The cells of a rectangle in reading order.
fn cells_of(rect: Rect) -> impl Iterator<Item = Point> {
    (rect.top..=rect.bottom).flat_map(move |y| (rect.left..=rect.right).map(move |x| Point::new(x, y)))
}

/// Where a cell comes in the reading order of a rectangle no larger than the screen.
fn index_in(rect: Rect, at: Point) -> Option<u32> {
    rect.contains(at).then(|| (at.y.abs_diff(rect.top) * rect.width() + at.x.abs_diff(rect.left)) as u32)
}
