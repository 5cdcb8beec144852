//! A progress bar that the stages of some work fill one after another.

use std::cell::Cell;
use std::rc::Rc;

/// The stretch of a progress bar that one stage fills. All the stretches of a bar share its position.
#[derive(Clone)]
pub struct Progress {
    position: Rc<Cell<f64>>,
    start: f64,
    end: f64,
}

impl Progress {
    /// A whole bar, with nothing done yet.
    pub fn new() -> Self {
        Self { position: Rc::new(Cell::new(0.0)), start: 0.0, end: 1.0 }
    }

    /// How much of the whole bar is filled, from 0 to 1.
    pub fn position(&self) -> f64 {
        self.position.get()
    }

    /// The stretch for the next stage, which takes a fraction of what is left.
    pub fn next_stage(&self, fraction: f64) -> Self {
        let start = self.position();
        Self { position: self.position.clone(), start, end: start + fraction * (self.end - start) }
    }

    /// Records how much of this stage is done.
    pub fn report(&self, done: f64, total: f64) {
        let fraction = (done / total).min(1.0);
        self.position.set(self.start + fraction * (self.end - self.start));
    }
}
