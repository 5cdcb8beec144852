//! Where a cluster that repeats can ever be: within a box that moves evenly.

use crate::analysis::settling::motion::Motion;
use crate::base::geometry::Rect;

/// Cells that are further apart than this along either axis have no neighbour in common.
pub const REACH: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Track {
    /// Moved on at the velocity of the motion, by fractions of a cell too, it holds the cells in every generation.
    pub bounds: Rect,
    pub motion: Motion,
}

impl Track {
    /// The track of a cluster whose phases have these bounds in turn. There is none without a phase.
    pub fn of_phases(phases: &[Rect], motion: Motion) -> Option<Self> {
        let backwards = Motion { dx: -motion.dx, dy: -motion.dy, ..motion };
        let taken_back = |(&bounds, elapsed)| Self { bounds, motion: backwards }.after(elapsed).bounds;
        let bounds = phases.iter().zip(0..).map(taken_back).reduce(Rect::union)?;
        Some(Self { bounds, motion })
    }

    /// The same track from so many generations later. Its box is rounded outwards to whole cells.
    #[inline(always)]
    pub fn after(self, generations: u64) -> Self {
        if self.motion.dx == 0 && self.motion.dy == 0 {
            return self;
        }
        let [least_x, most_x] = rounded(self.motion.dx * generations as i64, self.motion.period as i64);
        let [least_y, most_y] = rounded(self.motion.dy * generations as i64, self.motion.period as i64);
        let Rect { left, top, right, bottom } = self.bounds;
        let bounds = Rect { left: left + least_x, top: top + least_y, right: right + most_x, bottom: bottom + most_y };
        Self { bounds, motion: self.motion }
    }

    /// Whether two tracks that start in the same generation may ever come within [`REACH`] of each other.
    ///
    /// They are that near while the other has gained a distance that lies in one rectangle. The distances that it gains
    /// lie on a ray from the origin, and a ray misses a rectangle if it leads away along an axis, or passes on one side.
    #[inline(always)]
    pub fn may_meet(&self, other: &Self) -> bool {
        let left = self.bounds.left - other.bounds.right - REACH;
        let right = self.bounds.right - other.bounds.left + REACH;
        let top = self.bounds.top - other.bounds.bottom - REACH;
        let bottom = self.bounds.bottom - other.bounds.top + REACH;
        let dx = other.motion.dx * self.motion.period as i64 - self.motion.dx * other.motion.period as i64;
        let dy = other.motion.dy * self.motion.period as i64 - self.motion.dy * other.motion.period as i64;

        let leads_away_in_x = (dx >= 0 && right < 0) || (dx <= 0 && left > 0);
        let leads_away_in_y = (dy >= 0 && bottom < 0) || (dy <= 0 && top > 0);
        if leads_away_in_x || leads_away_in_y {
            return false;
        }
        // The sign of `dx * y - dy * x` tells on which side of the ray a corner lies.
        let least_side = (dx * top).min(dx * bottom) - (dy * left).max(dy * right);
        let most_side = (dx * top).max(dx * bottom) - (dy * left).min(dy * right);
        least_side <= 0 && most_side >= 0
    }
}

/// A quotient rounded down and up.
#[inline(always)]
fn rounded(dividend: i64, divisor: i64) -> [i64; 2] {
    let down = dividend.div_euclid(divisor);
    [down, down + (down * divisor != dividend) as i64]
}
