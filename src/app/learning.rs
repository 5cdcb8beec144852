//! The learning view: which cells are about to change, and why the one pointed at does what it does.

use super::App;
use super::causes::Causes;
use crate::base::geometry::Point;
use crate::protocol::{Bytes, Lesson};
use crate::rule::{Table, Transition};
use crate::view::Window;

/// In CSS pixels. A smaller cell has no room for a mark.
const SMALLEST_CELL: f64 = 7.0;
/// The bits of a mark.
const BORN: u8 = 1;
const DIES: u8 = 2;
const NEIGHBOUR: u8 = 4;
const POINTED: u8 = 8;

impl App {
    fn shows_marks(&self) -> bool {
        self.lens.marks && f64::from(self.camera.scale()) >= SMALLEST_CELL * self.screen.ratio.max(0.5)
    }

    /// A finger cannot hover, so it points by pressing, unless it holds a tool.
    pub(super) fn press_points(&self) -> bool {
        self.lens.by_touch && self.shows_marks() && self.workbench.tool.is_none() && self.workbench.ghost.is_none()
    }

    pub(super) fn lesson(&mut self) -> Option<Lesson> {
        if !self.shows_marks() {
            return None;
        }
        let (window, field, rule) = (self.camera.window(), self.field(), self.rule().clone());
        let (width, height) = (window.width as usize, window.height as usize);
        let corner = window.rect()?.top_left();
        let Transition::TwoState(table) = rule.transition();
        let table = table.steps()[(self.player.generation() % 2) as usize];
        self.draw_with_margin(window, corner);
        let cells = self.overlay.entries();
        let around = |i: usize| {
            let first = i / width * (width + 2) + i % width;
            (0..9).fold(0, |bits, n| bits << 1 | u16::from(cells[first + n / 3 * (width + 2) + n % 3]))
        };
        let mut marks = vec![0; width * height];
        for (i, mark) in marks.iter_mut().enumerate() {
            let around = around(i);
            let is_live = around & Table::CENTRE != 0;
            if table.next(around) != is_live && field.contains(corner.offset((i % width) as i64, (i / width) as i64)) {
                *mark = if is_live { DIES } else { BORN };
            }
        }
        let index = |at: Point| {
            let (x, y) = (at.x.wrapping_sub(corner.x) as u64, at.y.wrapping_sub(corner.y) as u64);
            (x < width as u64 && y < height as u64).then(|| y as usize * width + x as usize)
        };
        let pointed = self.workbench.cursor.or(self.workbench.hover).filter(|&at| field.contains(at));
        let reason = pointed.and_then(|at| {
            let (i, causes) = (index(at)?, Causes::new(table));
            marks[i] |= POINTED;
            for n in (0..9).filter(|n| causes.neighbours & 256 >> n != 0) {
                if let Some(i) = rule.grid().source(at.offset(n % 3 - 1, n / 3 - 1)).and_then(index) {
                    marks[i] |= NEIGHBOUR;
                }
            }
            let aside =
                if rule.has_live_background() { " (As drawn: this rule's live background is hidden.)" } else { "" };
            Some(causes.reason(around(i)) + aside)
        });
        Some(Lesson { marks: Bytes(marks), reason })
    }

    /// Fills the overlay with a window and one cell round it. Just off the grid are the cells that its edges join.
    fn draw_with_margin(&mut self, window: Window, corner: Point) {
        let (grid, width) = (self.rule().grid(), window.width + 2);
        let (left, top) = (window.left - 1, window.top - 1);
        self.overlay.reset(Window { left, top, width, height: window.height + 2, shrink: 0 });
        self.player.universe().draw(&mut self.overlay);
        let Some(rect) = grid.rect() else { return };
        for (i, entry) in (0..).zip(self.overlay.entries_mut()) {
            let at = corner.offset(i64::from(i % width) - 1, i64::from(i / width) - 1);
            if !rect.contains(at) && rect.grown(1).contains(at) {
                *entry = grid.source(at).is_some_and(|at| self.player.universe().get(at.x, at.y)).into();
            }
        }
    }
}
