//! A period with a displacement, and the speed that they make.

use crate::base::period::gcd;

/// After `period` generations the cells are the same, moved by (`dx`, `dy`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    /// The motion of something that comes back in the same place.
    pub fn stationary(period: u64) -> Self {
        Self { period, dx: 0, dy: 0 }
    }

    #[inline(always)]
    pub fn travels(self) -> bool {
        self.dx != 0 || self.dy != 0
    }

    /// The same motion over a multiple of its period.
    pub fn over(self, generations: u64) -> Self {
        let periods = (generations / self.period) as i64;
        Self { period: generations, dx: self.dx * periods, dy: self.dy * periods }
    }

    /// How many cells `other` gains on this motion, rightwards and downwards, in `self.period * other.period`
    /// generations. Both complete whole periods in that time, so the numbers are exact.
    pub fn relative_velocity(self, other: Self) -> [i128; 2] {
        let gain = |own: i64, others: i64| {
            i128::from(others) * i128::from(self.period) - i128::from(own) * i128::from(other.period)
        };
        [gain(self.dx, other.dx), gain(self.dy, other.dy)]
    }

    pub fn has_velocity_of(self, other: Self) -> bool {
        self.relative_velocity(other) == [0, 0]
    }

    /// As players say it, where c is one cell a generation: "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6 oblique".
    pub fn speed(self) -> String {
        let [x, y] = [self.dx, self.dy].map(i64::unsigned_abs);
        let divisor = gcd(gcd(x, y), self.period);
        let long = x.max(y) / divisor;
        let short = x.min(y) / divisor;
        let period = self.period / divisor;

        let numerator = if long == 1 { String::new() } else { long.to_string() };
        let denominator = if period == 1 { String::new() } else { format!("/{period}") };
        if short == 0 {
            format!("{numerator}c{denominator} orthogonal")
        } else if short == long {
            format!("{numerator}c{denominator} diagonal")
        } else {
            format!("({long},{short})c{denominator} oblique")
        }
    }
}
