//! A whole pattern that is seen to come back, in place or moved, can skip any number of its periods.

use super::cover::Cover;
use super::encounter::Track;
use super::lattice::Vector;
use crate::base::budget::Budget;
use crate::base::geometry::Rect;
use crate::engine::contract::LiveCells;
use crate::engine::cycle::CycleSearch;
use crate::engine::tiles::Tiles;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Edges, Grid, Rule};

/// The units of work that a digest costs for each live cell.
const WORK_PER_DIGESTED_CELL: i64 = 4;

/// The bounds of some cells. An empty pattern stands still at the origin.
fn or_origin(bounds: Option<Rect>) -> Rect {
    bounds.unwrap_or(Rect::centred(1, 1))
}

/// A copy of a pattern on tiles, with what tells most other patterns from it cheaply.
pub struct Snapshot {
    pub cells: Cells,
    bounds: Rect,
    digest: u64,
}

impl Snapshot {
    pub fn new(tiles: &mut Tiles, budget: &mut Budget) -> Self {
        let cells = tiles.cells();
        let bounds = or_origin(tiles.bounds());
        budget.spend(WORK_PER_DIGESTED_CELL * cells.population() as i64);
        Self { cells, bounds, digest: tiles.digest(bounds.top_left()) }
    }

    /// The bounds of the pattern on some tiles, if it is very likely this one, in place or moved.
    pub fn bounds_if_alike(&self, tiles: &mut Tiles, budget: &mut Budget) -> Option<Rect> {
        let population = tiles.population();
        if population != self.cells.population() {
            return None;
        }
        let bounds = or_origin(tiles.bounds());
        if bounds.width() != self.bounds.width() || bounds.height() != self.bounds.height() {
            return None;
        }
        budget.spend(WORK_PER_DIGESTED_CELL * population as i64);
        (tiles.digest(bounds.top_left()) == self.digest).then_some(bounds)
    }
}

/// The guess that a pattern is an earlier one, moved. [`Self::skip`] checks it.
pub struct Recurrence<'a> {
    earlier: &'a Cells,
    earlier_bounds: Rect,
    /// The generation of the later pattern.
    generation: u64,
    period: u64,
    shift: Vector,
}

impl<'a> Recurrence<'a> {
    /// `earlier` is the pattern at generation `since`, and `bounds` are those of the pattern at `generation`.
    pub fn new(earlier: &'a Cells, since: u64, bounds: Rect, generation: u64) -> Self {
        let earlier_bounds = or_origin(earlier.bounds());
        let shift = Vector::from(bounds.top_left()) - Vector::from(earlier_bounds.top_left());
        Self { earlier, earlier_bounds, generation, period: generation - since, shift }
    }

    /// The pattern at the last time up to `target` that it is sure to come back. `later` gives the later pattern's
    /// cells, and is called only if there is something to gain.
    pub fn skip(&self, rule: &Rule, cover: &Cover, target: u64, later: impl FnOnce() -> Cells) -> Option<Pattern> {
        if !self.period.is_multiple_of(rule.stride()) || !self.keeps_kinds_of_cell(rule) {
            return None;
        }
        let laps = ((target - self.generation) / self.period).min(self.laps_before_an_edge(rule));
        if laps == 0 {
            return None;
        }
        let cells = later();
        if cells != self.earlier.translated(self.shift.x, self.shift.y) {
            return None;
        }
        let cells = cover.moved(&cells, self.shift * laps.into());
        Some(Pattern { generation: self.generation + laps * self.period, ..Pattern::new(cells, rule.clone()) })
    }

    /// Whether the move takes each cell to one that the rule treats alike, across the joins of a grid too.
    fn keeps_kinds_of_cell(&self, rule: &Rule) -> bool {
        let Grid { width, height, .. } = rule.grid();
        let is_even_grid = rule.is_same_when_moved(width.into(), 0) && rule.is_same_when_moved(0, height.into());
        let stays = self.shift.x == 0 && self.shift.y == 0;
        stays || (is_even_grid && rule.is_same_when_moved(self.shift.x, self.shift.y))
    }

    /// How many more times the move can be repeated before an edge could make a difference.
    fn laps_before_an_edge(&self, rule: &Rule) -> u64 {
        let grid = rule.grid();
        let Some(rect) = grid.rect() else { return u64::MAX };
        // A torus looks the same from everywhere, with a shift or without.
        if matches!(grid.edges, Edges::Torus { .. }) || grid.is_endless_along(self.shift.x, self.shift.y) {
            return u64::MAX;
        }
        // Nothing is known of the generations in between, except that no cell outran light.
        let reach = i64::try_from(self.period).unwrap_or(i64::MAX).saturating_add(1).saturating_mul(rule.reach());
        let track = Track { envelope: self.earlier_bounds.grown(reach), period: self.period, shift: self.shift };
        // The first lap is the one that has been seen.
        track.laps_inside(rect).saturating_sub(1)
    }
}

/// A search for a pattern that comes back, among those that it is shown.
pub struct Returns(CycleSearch<Cells>);

impl Returns {
    pub fn new() -> Self {
        Self(CycleSearch::new())
    }

    /// If the pattern is an earlier one, in place or moved, gives it at a later generation, up to `target`.
    pub fn look(&mut self, pattern: &Pattern, cover: &Cover, target: u64) -> Option<Pattern> {
        if let Some(saved) = self.0.saved() {
            let bounds = or_origin(pattern.cells.bounds());
            let recurrence = Recurrence::new(&saved.state, saved.generation, bounds, pattern.generation);
            if let Some(further) = recurrence.skip(&pattern.rule, cover, target, || pattern.cells.clone()) {
                *self = Self::new();
                return Some(further);
            }
        }
        self.0.count_look(pattern.generation, || pattern.cells.clone());
        None
    }
}
