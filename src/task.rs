//! Long work that can be left and taken up again.
//!
//! The work is written as an ordinary `async` function that tells a [`Meter`] what it spends. It is suspended there
//! when its budget has run out, and cancelled by dropping it. No executor or thread is involved.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::budget::Budget;
use crate::engine::Forecast;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// The memory limit of each copy.
const MEMORY_MIB: u32 = 192;
/// What it costs to copy one block into or out of an engine.
const WORK_PER_BLOCK: i64 = 200;

fn cost_of_copy(pattern: &Pattern) -> i64 {
    WORK_PER_BLOCK * pattern.cells.population().min(1 << 24) as i64 / 8
}

/// A task's side of its budget.
#[derive(Clone)]
pub struct Meter(Rc<Cell<Budget>>);

impl Meter {
    /// Records some work, and waits for a new budget if that was the end of this one.
    pub async fn spend(&self, units: i64) {
        self.with_budget(|budget| budget.spend(units));
        poll_fn(|_| if self.0.get().is_spent() { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    fn with_budget<T>(&self, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = self.0.get();
        let result = work(&mut budget);
        self.0.set(budget);
        result
    }

    pub async fn advance(&self, universe: &mut Universe, mut generations: u64) -> Result<()> {
        let mut forecast = Forecast::new(generations);
        while generations > 0 {
            generations -= self.with_budget(|budget| universe.advance_in_sight(generations, budget, &mut forecast))?;
            self.spend(50).await;
        }
        Ok(())
    }

    /// A universe's current generation as a whole.
    pub async fn pattern(&self, universe: &mut Universe) -> Pattern {
        let pattern = universe.pattern();
        self.spend(cost_of_copy(&pattern)).await;
        pattern
    }

    /// A universe to work on, which leaves most of the memory to the one that the user sees.
    pub fn universe(pattern: &Pattern) -> Universe {
        let mut universe = Universe::from_pattern(pattern.clone());
        universe.set_memory_limit(MEMORY_MIB);
        universe
    }

    /// A pattern some generations on.
    pub async fn advanced(&self, pattern: &Pattern, generations: u64) -> Result<Pattern> {
        if generations == 0 {
            return Ok(pattern.clone());
        }
        let mut universe = Self::universe(pattern);
        self.spend(5000 + cost_of_copy(pattern)).await;
        self.advance(&mut universe, generations).await?;
        Ok(self.pattern(&mut universe).await)
    }
}

pub struct Task<T> {
    meter: Meter,
    spent: i64,
    future: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Task<T> {
    pub fn new(work: impl AsyncFnOnce(&Meter) -> T + 'static) -> Self {
        let meter = Meter(Rc::new(Cell::new(Budget::new(0))));
        let own = meter.clone();
        Self { meter, spent: 0, future: Box::pin(async move { work(&own).await }) }
    }

    /// All the work done so far.
    pub fn spent(&self) -> i64 {
        self.spent
    }

    /// Works until the budget is spent, or until the result is there. After that it must not be called again.
    pub fn resume(&mut self, budget: &mut Budget) -> Option<T> {
        let (poll, spent) = budget.lend(i64::MAX, |budget| {
            self.meter.0.set(*budget);
            let poll = self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            *budget = self.meter.0.get();
            poll
        });
        self.spent += spent;
        match poll {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}
