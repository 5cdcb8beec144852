//! Works out when things that move at different velocities can no longer meet.

use super::motion::Motion;
use super::periodic::Periodic;
use crate::base::geometry::Rect;

/// The bounding box of something that repeats, and how it moves.
#[derive(Clone, Copy)]
pub struct MovingBox {
    pub bounds: Rect,
    pub motion: Motion,
}

impl MovingBox {
    /// There is no box round a part that has no cells.
    pub fn of(part: &Periodic) -> Option<Self> {
        Some(Self { bounds: part.pattern.cells.bounds()?, motion: part.motion })
    }
}

/// The generations after which any two boxes of different velocities are out of each other's reach for ever, under a
/// rule of this `range`.
pub fn time_to_separate(boxes: &[MovingBox], range: i64) -> u64 {
    let mut longest = 0;
    for a in boxes {
        for b in boxes {
            longest = longest.max(time_for_pair(a, b, range));
        }
    }
    // The times were rounded down.
    u64::try_from(longest + 1).unwrap_or(u64::MAX)
}

/// The same for two boxes, rounded down. It is 0 if they have one velocity.
fn time_for_pair(a: &MovingBox, b: &MovingBox, range: i64) -> i128 {
    let period_of_a = i128::from(a.motion.period);
    let period_of_b = i128::from(b.motion.period);
    let range = i128::from(range);
    // Light speed is `range` cells a generation. Within a period the cells may go one way at that speed while a box
    // that moves evenly goes the other.
    let straying = 2 * range * (period_of_a + period_of_b);
    // Cells this far apart have no neighbour in common.
    let safe_distance = 2 * range + 1;

    let time_along_axis = |velocity: i128, [a_first, a_last]: [i64; 2], [b_first, b_last]: [i64; 2]| {
        // The box that gains must get its rear past the other's front.
        let (front, rear) = if velocity > 0 { (a_last, b_first) } else { (b_last, a_first) };
        let distance = i128::from(front) - i128::from(rear) + straying + safe_distance;
        distance.max(0).saturating_mul(period_of_a * period_of_b).checked_div(velocity.abs())
    };
    let [rightwards, downwards] = a.motion.relative_velocity(b.motion);
    let along_x = time_along_axis(rightwards, [a.bounds.left, a.bounds.right], [b.bounds.left, b.bounds.right]);
    let along_y = time_along_axis(downwards, [a.bounds.top, a.bounds.bottom], [b.bounds.top, b.bounds.bottom]);
    // To be apart along one axis is enough.
    along_x.into_iter().chain(along_y).min().unwrap_or(0)
}
