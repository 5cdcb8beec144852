//! Lays out on the open plane an object that may lie across a grid's joined edges.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::analysis::settling::periodic::Periodic;
use crate::analysis::walk::Walker;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::rule::Edges;

/// An object of a bounded grid is stepped on the open plane for at most this many generations. Its period on the grid
/// may be far longer, as that of a glider round a torus is.
const LONGEST_UNFOLDED_PERIOD: u64 = 512;
/// An object's cells are gathered across gaps of these widths in turn, until none is left out.
const GAPS_TRIED: [i64; 7] = [2, 3, 5, 8, 16, 32, 64];
/// A gap is not tried if it would take more looks than this: the square round each cell, times the cells.
const MOST_LOOKS: u128 = 1 << 24;
/// The work of looking at one place near a live cell.
const WORK_PER_LOOK: i64 = 8;

/// The live cells that can be reached from one by hops of at most `distance` along either axis. Each is put where the
/// hops would have led on the open plane, so the first stays in place, and so do all that no join parts from it.
pub async fn gather(meter: &Meter, pattern: &Pattern, first: Point, distance: i64) -> Cells {
    let mut unreached: FxHashSet<Point> = pattern.cells.points().into_iter().filter(|&at| at != first).collect();
    let mut gathered = Vec::new();
    let mut waiting = VecDeque::from([(first, Walker::new(pattern.rule.grid(), first))]);
    while let Some((place, walker)) = waiting.pop_front() {
        gathered.push((place, pattern.cells.state(walker.at)));
        meter.spend(WORK_PER_LOOK * (2 * distance + 1).pow(2)).await;
        for down in -distance..=distance {
            for right in -distance..=distance {
                let Some(next) = walker.walked(right, down) else { continue };
                if unreached.remove(&next.at) {
                    waiting.push_back((place.offset(right, down), next));
                }
            }
        }
    }
    gathered.into_iter().collect()
}

/// An object of a bounded grid as it is on the open plane, if it repeats there too: a glider that rounds a torus is
/// still a glider, and a block across a join is a block.
pub async fn unfolded(meter: &Meter, object: &Periodic) -> Result<Option<Periodic>> {
    let rule = &object.pattern.rule;
    if rule.grid().rect().is_none() || rule.has_two_kinds_of_cell() {
        return Ok(None);
    }
    let cells = in_one_piece(meter, &object.pattern).await.unwrap_or_else(|| object.pattern.cells.clone());
    let longest_period = object.motion.period.min(LONGEST_UNFOLDED_PERIOD);
    Periodic::detect(meter, on_open_plane(&object.pattern, cells), longest_period).await
}

/// All the cells of a pattern, gathered across the joins of its grid, if it has any and the gaps are not too wide.
async fn in_one_piece(meter: &Meter, pattern: &Pattern) -> Option<Cells> {
    let population = pattern.cells.population();
    if pattern.rule.grid().edges == Edges::Dead {
        return None;
    }
    for gap in GAPS_TRIED {
        if population.saturating_mul((2 * gap as u128 + 1).pow(2)) > MOST_LOOKS {
            break;
        }
        let first = *pattern.cells.points().first()?;
        let gathered = gather(meter, pattern, first, gap).await;
        if gathered.population() == population {
            return Some(gathered);
        }
    }
    None
}

/// Other cells under a pattern's rule and at its generation, but on a grid with no edges.
pub fn on_open_plane(pattern: &Pattern, cells: Cells) -> Pattern {
    Pattern { cells, rule: pattern.rule.on_plane(), ..pattern.clone() }
}
