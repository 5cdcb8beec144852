//! Pictures: a PNG of one generation, or a looping GIF of several.

mod colours;
mod encode;
mod paint;
mod plan;

use std::cell::Cell;
use std::rc::Rc;

pub use self::colours::{Colour, Colours};
use self::plan::Plan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::Task;
use crate::pattern::Pattern;

/// Which cells a picture shows. In a spaceship's GIF they move along with it.
#[derive(Clone, Copy, Debug)]
pub enum Framing {
    /// A small grid, or else the live cells of every frame.
    Whole,
    Exactly(Rect),
    /// The rectangle, widened if need be to hold every phase of an oscillator or spaceship.
    AtLeast(Rect),
}

/// How a GIF runs.
#[derive(Clone, Copy, Debug)]
pub struct Film {
    /// By default, one loop of a pattern that repeats.
    pub frames: Option<u32>,
    /// Generations from one frame to the next.
    pub step: u64,
    pub delay_ms: u32,
}

/// What to draw.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub framing: Framing,
    /// Pixels a side in one cell. By default, what gives a picture of a handy size.
    pub cell: Option<u32>,
    pub colours: Colours,
    /// Without one, the picture is a PNG.
    pub film: Option<Film>,
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Its size and length, in words.
    pub summary: String,
}

/// A part of a progress bar, which one stage of the work fills.
#[derive(Clone)]
struct Gauge {
    share: Rc<Cell<f64>>,
    end: f64,
    start: f64,
}

impl Gauge {
    /// The next stage, which takes a fraction of what is left.
    fn stage(&self, fraction: f64) -> Self {
        let start = self.share.get();
        Self { share: self.share.clone(), start, end: start + fraction * (self.end - start) }
    }

    fn show(&self, done: f64, total: f64) {
        self.share.set(self.start + (self.end - self.start) * (done / total).min(1.0));
    }
}

/// A picture in the making. Drop it to cancel.
pub struct Render {
    task: Task<Result<Rendered>>,
    share: Rc<Cell<f64>>,
}

impl Render {
    pub fn new(pattern: Pattern, order: Order) -> Self {
        let share = Rc::new(Cell::new(0.0));
        let gauge = Gauge { share: share.clone(), start: 0.0, end: 1.0 };
        let task = Task::new(async move |meter| {
            let plan = Plan::new(meter, &gauge, &pattern, &order).await?;
            let bytes = encode::file(meter, &gauge.stage(1.0), &pattern, &plan, &order).await?;
            Ok(Rendered { bytes, summary: plan.summary() })
        });
        Self { task, share }
    }

    /// See [`Task::resume`].
    pub fn resume(&mut self, budget: &mut Budget) -> Option<Result<Rendered>> {
        self.task.resume(budget)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.share.get()
    }
}
