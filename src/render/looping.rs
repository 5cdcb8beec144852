//! Finds how a GIF can loop.
//!
//! A gun never repeats as a whole, but a fixed picture of it does once the fronts of its streams have left for good.

use super::progress::Progress;
use crate::analysis::Source;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::scan::scan;
use crate::analysis::settling::separation::{MovingBox, time_to_separate};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;

/// The search for a period ends at this generation or after this much work, which is a second or two.
const LONGEST_PERIOD: u64 = 4096;
const MOST_SEARCH_WORK: i64 = 1_000_000_000;
/// A gun may take this many generations to start firing steadily. Anything slower is worth watching from its start.
const LONGEST_GUN_START: usize = 256;
/// A pixel of a far picture covers less than the picture's side divided by this, and may reach past its edge.
const FEWEST_PIXELS_A_SIDE: u64 = 128;

pub enum Loop {
    /// The whole pattern comes back.
    Whole(Motion),
    Gun {
        period: u64,
        /// The cells that repeat.
        rect: Rect,
        /// A generation from which they do, at which the gun is in the phase that it started in.
        start: Box<Pattern>,
    },
}

/// How the pattern loops, if that is seen before the search ends or meets a limit. A gun is looked for only if there is
/// a rectangle to show it in.
///
/// The search is a task of its own, so that it can be dropped when it has had its share of work.
pub async fn find_loop(meter: &Meter, progress: &Progress, pattern: &Pattern, gun_rect: Option<Rect>) -> Option<Loop> {
    let pattern = pattern.clone();
    let mut task = Task::new(async move |meter| search(meter, &pattern, gun_rect).await);
    while task.spent() < MOST_SEARCH_WORK {
        let before = task.spent();
        if let Some(found) = task.resume(&mut Budget::slice()) {
            return found.ok()?;
        }
        progress.report(task.spent() as f64, MOST_SEARCH_WORK as f64);
        meter.spend(task.spent() - before).await;
    }
    None
}

async fn search(meter: &Meter, pattern: &Pattern, gun_rect: Option<Rect>) -> Result<Option<Loop>> {
    let mut scan = scan(meter, pattern, LONGEST_PERIOD).await?;
    if let Some(motion) = scan.motion {
        return Ok(Some(Loop::Whole(motion)));
    }
    let Some(rect) = gun_rect else { return Ok(None) };
    scan.forget_first(LONGEST_GUN_START);
    let firing = meter.advanced(pattern, LONGEST_GUN_START as u64).await?;
    let source = Source::detect(meter, &firing, &scan).await?;
    let Some(gun) = source.filter(|source| !source.motion.travels()) else { return Ok(None) };
    let period = gun.motion.period;
    if period > LONGEST_PERIOD {
        return Ok(None);
    }

    // A period changes nothing but these ships, so the picture repeats when they are out of it.
    let mut boxes = gun.changing_boxes();
    let overhang = rect.width().max(rect.height()) / FEWEST_PIXELS_A_SIDE + 1;
    boxes.push(MovingBox { bounds: rect.grown(overhang as i64), motion: Motion::stationary(1) });
    let elapsed = gun.pattern.generation - pattern.generation;
    let time_to_clear = elapsed.saturating_add(time_to_separate(&boxes, pattern.rule.reach()));
    let Some(whole_periods) = time_to_clear.checked_next_multiple_of(period) else { return Ok(None) };
    let start = meter.advanced(&gun.pattern, whole_periods - elapsed).await?;
    Ok(Some(Loop::Gun { period, rect, start: Box::new(start) }))
}
