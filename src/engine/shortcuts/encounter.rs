//! When objects that fly in straight lines on the [`cover`](super::cover) first come near each other, or near a wall.
//!
//! Two sets of cells that are more than twice the rule's range apart share no neighbour, so each runs as if it were
//! alone. Every answer here errs on the early side: it may report a near miss, and never overlooks a collision.

use super::cover::{Cover, Isometry};
use super::lattice::{Span, Vector};
use crate::base::budget::Budget;
use crate::base::geometry::{Point, Rect};
use crate::base::period::common_period;

/// The units of work that it costs to compare two tracks.
const WORK_PER_PAIR: i64 = 200;

/// Where an object is at all times, counted from now. A *lap* is one period.
#[derive(Clone, Copy)]
pub struct Track {
    /// The object stays within this rectangle during its first lap, both ends included.
    pub envelope: Rect,
    pub period: u64,
    /// How far the envelope moves with each lap.
    pub shift: Vector,
}

impl Track {
    /// The track of something that never leaves a rectangle.
    pub fn stationary(envelope: Rect) -> Self {
        Self { envelope, period: 1, shift: Vector::ZERO }
    }

    /// How many laps lie wholly within a rectangle before the first that does not.
    pub fn laps_inside(self, rect: Rect) -> u64 {
        if !rect.encloses(self.envelope) {
            return 0;
        }
        let backwards = Vector::from(rect.top_left()) - Vector::from(self.envelope.top_left());
        let forwards = Vector::from(rect.bottom_right()) - Vector::from(self.envelope.bottom_right());
        let last_lap = |room: Span, step| room.multiples_of(step).map_or(0, |laps| laps.last);
        let across = last_lap(Span { first: backwards.x, last: forwards.x }, self.shift.x);
        let down = last_lap(Span { first: backwards.y, last: forwards.y }, self.shift.y);
        u64::try_from(across.min(down)).unwrap_or(u64::MAX).saturating_add(1)
    }

    /// The same track with a longer lap, which is a multiple of the period.
    fn with_period(self, period: u64) -> Self {
        let laps = i128::from(period / self.period);
        let last_lap = moved(self.envelope, self.shift * (laps - 1));
        Self { envelope: self.envelope.union(last_lap), period, shift: self.shift * laps }
    }

    fn image(self, isometry: Isometry) -> Self {
        let corner = |at: Point| isometry.apply(at).to_point();
        let envelope = Rect::spanning(corner(self.envelope.top_left()), corner(self.envelope.bottom_right()));
        Self { envelope, period: self.period, shift: isometry.symmetry.apply(self.shift.to_point()).into() }
    }
}

fn moved(rect: Rect, by: Vector) -> Rect {
    let Point { x, y } = by.to_point();
    Rect::spanning(rect.top_left().offset(x, y), rect.bottom_right().offset(x, y))
}

/// Works out how long a ship is left alone. Each answer is a number of generations, and `u64::MAX` stands for ever.
pub struct Encounters<'a> {
    pub cover: &'a Cover,
    /// Cells that are at most this far apart may affect each other in the next generation.
    pub reach: i64,
}

impl Encounters<'_> {
    /// The generations before a ship comes near a wall, or near one of its own images.
    pub fn time_alone(&self, ship: Track, budget: &mut Budget) -> u64 {
        if let Some(inside) = self.cover.inside_walls {
            return ship.laps_inside(inside).saturating_mul(ship.period);
        }
        // The images that are not turned keep their distance, which is at least one side of the lattice.
        let fits = |length: u64, side: i128| side == 0 || i128::from(length) + i128::from(self.reach) <= side;
        let lattice = self.cover.lattice;
        if !fits(ship.envelope.width(), lattice.width) || !fits(ship.envelope.height(), lattice.height) {
            return 0;
        }
        let turned = self.cover.images.iter().filter(|image| image.is_turned());
        turned.map(|&image| self.time_apart_unturned(ship, ship.image(image), budget)).fold(u64::MAX, u64::min)
    }

    /// The generations before a ship comes near any image of another object.
    pub fn time_apart(&self, ship: Track, other: Track, budget: &mut Budget) -> u64 {
        let images = self.cover.images.iter();
        images.map(|&image| self.time_apart_unturned(ship, other.image(image), budget)).fold(u64::MAX, u64::min)
    }

    /// The same, for only those images of `other` that the lattice moves it to.
    fn time_apart_unturned(&self, ship: Track, other: Track, budget: &mut Budget) -> u64 {
        let Some(period) = common_period(ship.period, other.period) else { return 0 };
        let ship = ship.with_period(period);
        let other = other.with_period(period);
        // Seen from the other object, the ship is near it after any move from `least` to `most`.
        let near = other.envelope.grown(self.reach);
        let least = Vector::from(near.top_left()) - Vector::from(ship.envelope.bottom_right());
        let most = Vector::from(near.bottom_right()) - Vector::from(ship.envelope.top_left());
        budget.spend(WORK_PER_PAIR);
        if budget.is_spent() {
            return 0;
        }
        let columns = Span { first: least.x, last: most.x };
        let rows = Span { first: least.y, last: most.y };
        let Some(laps) = self.cover.lattice.first_visit(ship.shift - other.shift, columns, rows) else {
            return u64::MAX;
        };
        u64::try_from(laps).unwrap_or(u64::MAX).saturating_mul(period)
    }
}
