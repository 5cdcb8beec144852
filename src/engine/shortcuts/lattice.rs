//! The arithmetic of moving in a straight line across a grid that wraps round.

use std::ops::{Add, Mul, Sub};

use crate::base::geometry::Point;

/// A position or a move, in cells. It is wide enough for any number of laps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i128,
    pub y: i128,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }

    /// The vector must lie within the range of `i64`.
    pub fn to_point(self) -> Point {
        Point::new(self.x as i64, self.y as i64)
    }

    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i128> for Vector {
    type Output = Self;

    fn mul(self, times: i128) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// The whole numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub first: i128,
    pub last: i128,
}

impl Span {
    fn negated(self) -> Self {
        Self { first: -self.last, last: -self.first }
    }

    fn moved(self, by: i128) -> Self {
        Self { first: self.first + by, last: self.last + by }
    }

    /// The counts `n` ≥ 0 for which `n × step` lies in this span, if there are any.
    pub fn multiples_of(self, step: i128) -> Option<Self> {
        if step == 0 {
            return (self.first <= 0 && 0 <= self.last).then_some(Self { first: 0, last: i128::MAX });
        }
        if step < 0 {
            return self.negated().multiples_of(-step);
        }
        let first = divide_rounding_up(self.first, step).max(0);
        let last = self.last.div_euclid(step);
        (first <= last).then_some(Self { first, last })
    }
}

/// The moves that bring every cell of a grid back to itself: all sums and differences of the two vectors
/// (`width`, `shift_y`) and (`shift_x`, `height`).
///
/// A side of 0 does not wrap. At most one shift is not 0, and then both sides wrap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repeats {
    pub width: i128,
    pub height: i128,
    pub shift_x: i128,
    pub shift_y: i128,
}

impl Repeats {
    /// The equivalent of a position that lies from 0 up to the width and the height, along the sides that wrap.
    pub fn reduce(self, mut at: Vector) -> Vector {
        if self.shift_y != 0 {
            return self.transposed().reduce(at.transposed()).transposed();
        }
        if self.height != 0 {
            at = at - Vector::new(self.shift_x, self.height) * at.y.div_euclid(self.height);
        }
        if self.width != 0 {
            at.x = at.x.rem_euclid(self.width);
        }
        at
    }

    /// How many steps from the origin can be taken before one may land in the given columns and rows, or in any copy of
    /// that area. There is no answer if none ever does. It may be early, but only where the line of the steps passes
    /// through a copy. The time that this takes grows only with the logarithm of the lattice's size.
    pub fn first_visit(self, step: Vector, columns: Span, rows: Span) -> Option<i128> {
        if self.shift_y != 0 || self.width == 0 && self.height != 0 {
            return self.transposed().first_visit(step.transposed(), rows, columns);
        }
        if step.y < 0 {
            return self.first_visit(step * -1, columns.negated(), rows.negated());
        }
        if self.height == 0 {
            return self.first_visit_in_one_band(step, columns, rows);
        }
        // The copies lie in bands, one under another. Those above this band are behind the origin.
        let band = divide_rounding_up(-rows.last, self.height);
        let columns = columns.moved(band * self.shift_x);
        let rows = rows.moved(band * self.height);
        if step.y > 0 {
            self.first_visit_across_bands(step, columns, rows)
        } else if rows.first + self.height <= 0 {
            // The area is so tall that the steps run through several bands at once.
            Some(0)
        } else {
            self.first_visit_in_one_band(step, columns, rows)
        }
    }

    /// The same, counting only the copies to the left and right of the area.
    fn first_visit_in_one_band(self, step: Vector, columns: Span, rows: Span) -> Option<i128> {
        let in_rows = rows.multiples_of(step.y)?;
        let visit = if self.width == 0 {
            let in_columns = columns.multiples_of(step.x)?;
            Some(in_columns.first.max(in_rows.first)).filter(|&visit| visit <= in_columns.last)?
        } else {
            let start = in_rows.first * step.x - columns.first;
            in_rows.first + first_small_remainder(start, step.x, self.width, columns.last - columns.first)?
        };
        (visit <= in_rows.last).then_some(visit)
    }

    /// The same for steps that go down, where both sides wrap and the area is in the first band that they can meet.
    ///
    /// Number the lines parallel to the steps, the *lanes*, so that the steps run along lane 0. The area covers a span
    /// of lanes, and each copy covers that span moved by the lane of its lattice vector. So the first band to be hit is
    /// the first in which the span holds a multiple of the lanes between one copy and the next.
    fn first_visit_across_bands(self, step: Vector, columns: Span, rows: Span) -> Option<i128> {
        let lane = |x: i128, y: i128| x * step.y - y * step.x;
        let lowest = lane(columns.first, rows.first).min(lane(columns.first, rows.last));
        let highest = lane(columns.last, rows.first).max(lane(columns.last, rows.last));
        let per_band = lane(self.shift_x, self.height);
        let per_copy = lane(self.width, 0);
        let band = first_small_remainder(highest, per_band, per_copy, highest - lowest)?;
        Some(divide_rounding_up(rows.first + band * self.height, step.y).max(0))
    }

    fn transposed(self) -> Self {
        Self { width: self.height, height: self.width, shift_x: self.shift_y, shift_y: self.shift_x }
    }
}

/// The least `n` ≥ 0 for which the remainder of `start + n × step` by `modulus` is at most `most`.
///
/// If `start` is not small enough itself, the sum must first pass some multiple `k × modulus`, and it then overshoots
/// by the remainder of `start − k × modulus` by `step`. Finding the least `k` ≥ 1 that makes this small enough is the
/// same problem with `step` as the modulus. The modulus at least halves each time, as in Euclid's algorithm.
fn first_small_remainder(start: i128, step: i128, modulus: i128, most: i128) -> Option<i128> {
    let start = start.rem_euclid(modulus);
    let step = step.rem_euclid(modulus);
    if start <= most {
        return Some(0);
    }
    if step == 0 {
        return None;
    }
    if 2 * step > modulus {
        // A remainder `r` is at most `most` exactly if that of `most − r` is, and that moves by the shorter step.
        return first_small_remainder(most - start, modulus - step, modulus, most);
    }
    let multiples = 1 + first_small_remainder(start - modulus, -modulus, step, most)?;
    Some(divide_rounding_up(multiples * modulus - start, step))
}

/// The divisor must be positive.
fn divide_rounding_up(dividend: i128, divisor: i128) -> i128 {
    (dividend + divisor - 1).div_euclid(divisor)
}
