//! A pattern on tiles that is seen to come back, in place or moved, can skip any number of its periods.

use super::tiles::Tiles;
use super::{Engine, Present};
use crate::base::budget::Budget;
use crate::base::geometry::Rect;
use crate::pattern::Cells;
use crate::rule::{Edges, Grid};

/// Generations between looks. It is even, because a B0 rule may treat odd and even generations differently.
pub const STRIDE: u64 = 64;
/// A shorter run is not worth the looks.
const SHORTEST_RUN: u64 = 1 << 20;
/// No copy is kept of more tiles.
const MOST_TILES: u64 = 1 << 16;

struct Sighting {
    cells: Cells,
    bounds: Rect,
    digest: u64,
    generation: u64,
    /// The generations for which it is kept.
    term: u64,
}

/// Brent's search: the pattern is compared with a copy that is renewed at doubling intervals.
#[derive(Default)]
pub struct Recurrence(Option<Sighting>);

impl Recurrence {
    /// The generation of the next look on the way to `target`, if there is to be one.
    pub fn next_look(tiles: &Tiles, target: u64) -> Option<u64> {
        let is_worthwhile = target - tiles.generation() >= SHORTEST_RUN && tiles.len() <= MOST_TILES;
        is_worthwhile.then(|| (tiles.generation() + 1).next_multiple_of(STRIDE))
    }

    /// If the pattern is back, gives its cells and generation at the last time that it is so by `target`.
    pub fn look(&mut self, tiles: &mut Tiles, grid: Grid, target: u64, budget: &mut Budget) -> Option<(Cells, u64)> {
        let (generation, population) = (tiles.generation(), tiles.population());
        budget.spend(100 + 4 * tiles.len() as i64);
        let is_due = self.0.as_ref().is_none_or(|last| generation - last.generation >= last.term);
        if !is_due && self.0.as_ref()?.cells.population() != population {
            return None;
        }
        let bounds = tiles.bounds().unwrap_or(Rect::centred(1, 1));
        let size = |rect: Rect| [rect.width(), rect.height()];
        if !is_due && size(self.0.as_ref()?.bounds) != size(bounds) {
            return None;
        }
        let digest = tiles.digest(bounds.top_left());
        budget.spend(4 * population as i64);
        if let Some(last) = self.0.as_ref().filter(|last| last.digest == digest) {
            let [dx, dy] = [(bounds.left, last.bounds.left), (bounds.top, last.bounds.top)]
                .map(|(now, then)| i128::from(now) - i128::from(then));
            let period = generation - last.generation;
            let laps = ((target - generation) / period).min(free_laps(grid, last.bounds, [dx, dy], period));
            if laps > 0 && tiles.cells() == last.cells.translated(dx, dy) {
                let moves = i128::from(laps + 1);
                return Some((moved(&self.0.take()?.cells, grid, moves * dx, moves * dy), generation + laps * period));
            }
        }
        if is_due {
            let term = self.0.as_ref().map_or(STRIDE, |last| last.term.saturating_mul(2));
            self.0 = Some(Sighting { cells: tiles.cells(), bounds, digest, generation, term });
        }
        None
    }
}

/// How many more times a move from `start` can be repeated before an edge could make a difference.
fn free_laps(grid: Grid, start: Rect, [dx, dy]: [i128; 2], period: u64) -> u64 {
    // An unshifted torus looks the same from everywhere.
    let Some(rect) = grid.rect().filter(|_| grid.edges != Edges::TORUS && !grid.is_endless_along(dx, dy)) else {
        return u64::MAX;
    };
    let gaps = [
        (start.left, rect.left, -dx),
        (start.top, rect.top, -dy),
        (rect.right, start.right, dx),
        (rect.bottom, start.bottom, dy),
    ];
    let laps = gaps.map(|(far, near, towards)| {
        // Within a lap, no cell gets further from where the lap started than the period.
        let room = i128::from(far) - i128::from(near) - i128::from(period) - 1;
        if room < 0 { 0 } else { (room / towards.max(1)).try_into().ok().filter(|_| towards > 0).unwrap_or(u64::MAX) }
    });
    laps.into_iter().fold(u64::MAX, u64::min)
}

/// Cells moved across a grid, and round its finite sides.
fn moved(cells: &Cells, grid: Grid, dx: i128, dy: i128) -> Cells {
    let Some(rect) = grid.rect() else { return cells.translated(dx, dy) };
    let shifts = |by: i128, side: i128| by.checked_rem_euclid(side).map_or([by; 2], |by| [by, by - side]);
    let mut whole = Cells::default();
    for dx in shifts(dx, grid.width.into()) {
        for dy in shifts(dy, grid.height.into()) {
            whole = whole.overlaid(&cells.translated(dx, dy).cropped(rect));
        }
    }
    whole
}
