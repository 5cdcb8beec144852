//! The learning view: which cells are about to change, and why the one pointed at does what it does.

use crate::app::causes::Causes;
use crate::base::geometry::{Point, Rect};
use crate::protocol::Explanation;
use crate::rule::{Ending, Rule, Table};
use crate::view::{View, Window};

/// A cell of fewer CSS pixels has no room for a mark.
pub const SMALLEST_EXPLAINED_CELL: f64 = 7.0;

const WALL_REASON: &str = "Wall: nothing is born on a wall, and a live cell beside one dies.";

/// The cells on screen, each with all its neighbours.
pub struct Neighbourhoods {
    shown: Rect,
    /// The cells of `shown` and of a margin of one cell round it, row by row.
    is_live: Vec<bool>,
    /// The same for the walls of History and Super.
    is_wall: Vec<bool>,
}

impl Neighbourhoods {
    /// The window whose view [`Self::new`] needs for the cells on screen.
    pub fn window_for(shown: Rect) -> Window {
        Window::over(shown.grown(1))
    }

    /// Just off the grid stand the cells that its edges join. They may be off screen, so `read_cell` fetches them.
    pub fn new(shown: Rect, view: &View, rule: &Rule, mut read_cell: impl FnMut(Point) -> u8) -> Self {
        let grid = rule.grid();
        let grid_rect = grid.rect();
        let is_in_ring = |at: Point| grid_rect.is_some_and(|rect| !rect.contains(at) && rect.grown(1).contains(at));
        let mut is_live = Vec::with_capacity(view.entries().len());
        let mut is_wall = Vec::with_capacity(view.entries().len());
        for (at, &entry) in cells_of(shown.grown(1)).zip(view.entries()) {
            let state = if is_in_ring(at) { grid.source(at).map_or(0, &mut read_cell) } else { entry };
            is_live.push(rule.is_living(state));
            is_wall.push(rule.has_markings() && state == Ending::WALL);
        }
        Self { shown, is_live, is_wall }
    }

    /// Which of the nine cells round one on screen have a flag, as the index of a [`Table`].
    fn around(&self, flags: &[bool], at: Point) -> u16 {
        let row_length = self.shown.width() as usize + 2;
        // With the margin, a cell's own column and row are those of its north-west neighbour.
        let column = at.x.abs_diff(self.shown.left) as usize;
        let row = at.y.abs_diff(self.shown.top) as usize;
        let mut bits = 0;
        for row in row..row + 3 {
            for &flag in &flags[row * row_length + column..][..3] {
                bits = bits << 1 | u16::from(flag);
            }
        }
        bits
    }

    /// `table` is the rule's [`explained_table`](super::explained_table).
    pub fn explain(&self, rule: &Rule, table: Table, generation: u64, pointed: Option<Point>) -> Explanation {
        let table = table.steps()[(generation % 2) as usize];
        let allowed = rule.grid().allowed_area();
        let mut explanation = Explanation::default();
        // A wall is never born, and a live cell beside one always dies.
        let is_stopped_by_wall = |at: Point, is_live: bool| {
            let reach = if is_live { rule.cells_read() } else { Table::CENTRE };
            self.around(&self.is_wall, at) & reach != 0
        };
        for (at, index) in cells_of(self.shown).zip(0..) {
            let around = self.around(&self.is_live, at);
            let is_live = around & Table::CENTRE != 0;
            let lives = table.next(around) && !is_stopped_by_wall(at, is_live);
            if lives != is_live && allowed.contains(at) {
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
            let around = self.around(&self.is_live, at);
            let is_stopped = is_stopped_by_wall(at, around & Table::CENTRE != 0);
            explanation.reason = Some(if is_stopped { WALL_REASON.into() } else { causes.reason(around) + aside });
        }
        explanation
    }

    /// The indices of the neighbours of a cell that the rule looks at.
    fn neighbours_on_screen(&self, at: Point, rule: &Rule, causes: &Causes) -> Vec<u32> {
        let mut indices = Vec::new();
        // Reading order is the order of a table's nine bits, from the highest.
        for (neighbour, place) in rule.grid().square_round(at, 1).zip((0..9).rev()) {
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
