//! Steps the stale cells of a patch of tiles, and makes stale the cells that read what changed.

use super::stepper::StateTiles;
use crate::base::budget::Budget;
use crate::base::geometry::{Point, Rect};
use crate::engine::state_kernel::{Job, Mask};
use crate::engine::tiling::{SIDE, span};

/// The units of work that a tile costs, apart from its cells.
const WORK_PER_TILE: i64 = 400;
/// This many cells are copied into a window in one unit of work.
const COPIED_CELLS_PER_UNIT_OF_WORK: u128 = 16;

/// Under a longer reach the changes of a patch are marked as one, since those of its tiles would overlap many times over.
const LONGEST_REACH_MARKED_BY_TILE: i64 = 32;

const LAST: usize = SIDE - 1;

impl StateTiles {
    /// Steps the stale tiles of the patch that holds a stale tile.
    pub(super) fn step_patch(&mut self, place: Point, budget: &mut Budget) {
        let next_phase = 1 - self.phase();
        let Some(stale) = self.list_patch(place) else { return };
        let Rect { left, right, .. } = stale.grown(self.store.margin());
        let area = Rect { left, right, ..stale.grown(self.store.reach) };
        self.store.read(self.phase(), area, &mut self.window);
        self.kernel.prepare(&self.window, budget);
        budget.spend((area.area() / COPIED_CELLS_PER_UNIT_OF_WORK) as i64);

        let mut unmarked_changes: Option<Rect> = None;
        while let Some(place) = self.patch.pop() {
            let rect = self.store.lattice.rect(place);
            let grid = self.store.grid.rect();
            let on_grid = self.store.grid.clip(rect).unwrap_or(rect);
            let starts_odd = self.store.grid.is_odd_cell(rect.top_left());
            let tile = self.store.tile_mut(place);
            let mut job = Job {
                generation: self.generation,
                left: (rect.left - area.left) as isize,
                top: (rect.top - area.top) as isize,
                stale: &tile.stale[next_phase],
                on_grid: span(on_grid.left - rect.left, on_grid.right - rect.left),
                starts_odd,
                target: &mut tile.cells[next_phase],
            };
            let changed = self.kernel.step(&self.window, &mut job, budget);
            tile.stale[next_phase] = [0; SIDE];
            tile.is_stale[next_phase] = false;
            budget.spend(WORK_PER_TILE);

            let Some(changes) = bounds(&changed, u64::MAX, rect) else { continue };
            if self.store.reach == 1 && grid.is_none_or(|grid| grid.encloses(changes.grown(1))) {
                self.mark_neighbours(place, &changed, changes);
            } else if self.store.reach <= LONGEST_REACH_MARKED_BY_TILE {
                self.store.mark_readers(self.phase(), changes);
            } else {
                unmarked_changes = Some(unmarked_changes.map_or(changes, |others| others.union(changes)));
            }
        }
        if let Some(changes) = unmarked_changes {
            self.store.mark_readers(self.phase(), changes);
        }
    }

    /// Lists the stale tiles of a patch, and returns the smallest rectangle that holds what must be stepped of them.
    fn list_patch(&mut self, place: Point) -> Option<Rect> {
        let next_phase = 1 - self.phase();
        let level = self.kernel.patch_level();
        let first = Point::new(place.x >> level << level, place.y >> level << level);
        let mut all_stale: Option<Rect> = None;
        for i in 0..1 << (2 * level) {
            let place = Point::new(first.x + (i & ((1 << level) - 1)), first.y + (i >> level));
            let Some(tile) = self.store.tile(place).filter(|tile| tile.is_stale[next_phase]) else { continue };
            let rect = self.store.lattice.rect(place);
            let (top, bottom) = rows(&tile.stale[next_phase], u64::MAX)?;
            let mut stale = Rect { top: rect.top + top as i64, bottom: rect.top + bottom as i64, ..rect };
            if self.store.reach > 1 {
                stale = without_fresh_half(stale, &tile.stale[next_phase]);
            }
            all_stale = Some(all_stale.map_or(stale, |others| others.union(stale)));
            self.patch.push(place);
        }
        all_stale
    }

    /// Makes stale exactly the cells of a tile that are next to a changed one, and in the tiles round it the stretches
    /// that hold such cells. They must all lie on the grid.
    fn mark_neighbours(&mut self, place: Point, changed: &Mask, changes: Rect) {
        let phase = self.phase();
        let rect = self.store.lattice.rect(place);
        let stale = self.store.stale_cells(phase, place);
        for y in (changes.top - rect.top) as usize..(changes.bottom - rect.top) as usize + 1 {
            let widened = changed[y] << 1 | changed[y] | changed[y] >> 1;
            stale[y.saturating_sub(1)] |= widened;
            stale[y] |= widened;
            stale[LAST.min(y + 1)] |= widened;
        }
        for (row, y) in [(changed[0], rect.top - 1), (changed[LAST], rect.bottom + 1)] {
            if row != 0 {
                let left = rect.left + i64::from(row.trailing_zeros()) - 1;
                let right = rect.left + i64::from(row.ilog2()) + 1;
                self.store.mark(phase, Rect { left, top: y, right, bottom: y });
            }
        }
        let sides =
            [(changes.left == rect.left, 1, rect.left - 1), (changes.right == rect.right, 1 << LAST, rect.right + 1)];
        for (is_touched, column, x) in sides {
            if is_touched && let Some(touching) = bounds(changed, column, rect) {
                self.store.mark(phase, Rect { left: x, right: x, ..touching.grown(1) });
            }
        }
    }
}

/// Some rows of a tile, less the left or right half if it has no stale cell. A range kernel steps the halves apart.
fn without_fresh_half(rows: Rect, stale: &Mask) -> Rect {
    const HALF: u32 = SIDE as u32 / 2;
    let columns = stale.iter().fold(0, |columns, row| columns | row);
    if columns.trailing_zeros() >= HALF {
        Rect { left: rows.left + i64::from(HALF), ..rows }
    } else if columns.leading_zeros() >= HALF {
        Rect { right: rows.right - i64::from(HALF), ..rows }
    } else {
        rows
    }
}

/// The first and the last row of a mask that has a cell in one of some columns.
fn rows(mask: &Mask, columns: u64) -> Option<(usize, usize)> {
    let mut first = 0;
    while *mask.get(first)? & columns == 0 {
        first += 1;
    }
    let mut last = LAST;
    while mask[last] & columns == 0 {
        last -= 1;
    }
    Some((first, last))
}

/// The smallest rectangle that holds the cells of a mask that are in some columns, for a tile that covers `rect`.
fn bounds(mask: &Mask, columns: u64, rect: Rect) -> Option<Rect> {
    let (top, bottom) = rows(mask, columns)?;
    let mut used = 0;
    for row in &mask[top..bottom + 1] {
        used |= row & columns;
    }
    let corner = rect.top_left();
    let top_left = corner.offset(used.trailing_zeros().into(), top as i64);
    Some(Rect::spanning(top_left, corner.offset(used.ilog2().into(), bottom as i64)))
}
