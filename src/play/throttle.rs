//! Keeps a chore to a small share of the time, however long it takes.

/// Milliseconds since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> f64;

#[derive(Clone, Copy)]
pub struct Throttle {
    /// After each turn the chore rests for this many times what the turn took.
    rest_factor: f64,
    shortest_rest_ms: f64,
    due: f64,
}

impl Throttle {
    pub const fn new(rest_factor: f64, shortest_rest_ms: f64) -> Self {
        Self { rest_factor, shortest_rest_ms, due: 0.0 }
    }

    /// When the rest ends.
    pub fn due(self) -> f64 {
        self.due
    }

    /// Does the chore unless it is resting, and gives the throttle for next time.
    #[must_use]
    pub fn run_if_due(self, clock: Clock, chore: impl FnOnce()) -> Self {
        let start = clock();
        if start < self.due {
            return self;
        }
        chore();
        let end = clock();
        let rest = self.shortest_rest_ms.max(self.rest_factor * (end - start));
        Self { due: end + rest, ..self }
    }
}
