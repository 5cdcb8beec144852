//! Takes a few cells apart into things that repeat by themselves.

use crate::analysis::objects::on_open_plane;
use crate::analysis::settling::groups::group_by_distance;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// Cells this far apart, in multiples of the rule's range, are tried as one thing, in turn. At 2 they share a neighbour.
const DISTANCES_TRIED: [i64; 3] = [2, 4, 8];
/// Grouping cannot be interrupted, so it is not begun if it would take more looks than this, a few milliseconds' worth.
const MOST_LOOKS: i64 = 100_000;
const WORK_PER_LOOK: i64 = 40;

/// The things that a pattern consists of, if each repeats on the open plane within `longest_period` generations.
pub async fn periodic_parts(meter: &Meter, pattern: &Pattern, longest_period: u64) -> Result<Option<Vec<Periodic>>> {
    if pattern.cells.population() > MOST_LOOKS as u128 {
        return Ok(None);
    }
    let mut parts = Vec::new();
    let mut unexplained = pattern.cells.points();
    for multiple in DISTANCES_TRIED {
        let distance = multiple * pattern.rule.reach();
        let looks = unexplained.len() as i64 * (distance + 1).pow(2);
        if looks > MOST_LOOKS {
            break;
        }
        meter.spend(WORK_PER_LOOK * looks).await;
        for group in group_by_distance(&std::mem::take(&mut unexplained), distance) {
            let alone = on_open_plane(pattern, pattern.cells.picked(group.iter().copied()));
            match Periodic::detect(meter, alone, longest_period).await? {
                Some(part) => parts.push(part),
                None => unexplained.extend(group),
            }
        }
    }
    Ok(unexplained.is_empty().then_some(parts))
}
