//! Keeps a chore to a small share of the time, however long it takes.

use super::Clock;

#[derive(Clone, Copy)]
pub struct Ration {
    /// After each turn the chore rests for this many times what the turn took...
    rest: f64,
    /// ...and for at least this many milliseconds.
    least_ms: f64,
    due: f64,
}

impl Ration {
    pub const fn new(rest: f64, least_ms: f64) -> Self {
        Self { rest, least_ms, due: 0.0 }
    }

    /// When the rest ends.
    pub fn due(self) -> f64 {
        self.due
    }

    /// Does the chore unless it is resting, and gives the ration for next time.
    #[must_use]
    pub fn if_due(self, clock: Clock, chore: impl FnOnce()) -> Self {
        let start = clock();
        if start < self.due {
            return self;
        }
        chore();
        let end = clock();
        Self { due: end + self.least_ms.max(self.rest * (end - start)), ..self }
    }
}
