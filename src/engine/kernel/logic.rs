//! The choice of a kernel for a rule, and the memory of those that were made lately.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use super::circuit::Circuit;
use super::routine::Routine;
use super::shape::Shape;
use crate::rule::Table;

/// So many rules are remembered, and so many routines for each. Making one takes milliseconds, an analysis starts many
/// engines on one rule, and a page may hold several players.
const REMEMBERED: usize = 8;

/// A two-state rule made ready to run, whatever its grid. Cloning is cheap.
#[derive(Clone)]
pub enum Logic {
    Life,
    Circuits(Arc<Circuits>),
}

/// What one stepper runs.
#[derive(Clone)]
pub enum Kernel {
    /// The code in [`life`](super::life), which becomes part of the stepper.
    Life,
    Routine(Arc<Routine>),
}

pub struct Circuits {
    table: Table,
    /// There is one for all generations, or one for the even and one for the odd.
    steps: Vec<Arc<Circuit>>,
    routines: Mutex<Recent<Routine>>,
}

/// A few things, with the one that was used last at the end.
struct Recent<T>(Vec<Arc<T>>);

impl<T> Recent<T> {
    fn find_or_add(&mut self, is_wanted: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Arc<T> {
        let found = match self.0.iter().position(|item| is_wanted(item)) {
            Some(place) => self.0.remove(place),
            None => Arc::new(make()),
        };
        if self.0.len() == REMEMBERED {
            self.0.remove(0);
        }
        self.0.push(found.clone());
        found
    }
}

thread_local! {
    static RULES: RefCell<Recent<Circuits>> = const { RefCell::new(Recent(Vec::new())) };
}

impl Logic {
    pub fn new(table: &Table) -> Self {
        if table.steps() == [Table::LIFE; 2] { Self::Life } else { Self::Circuits(Circuits::of(table)) }
    }

    /// The kernel for a stepper that lays out its cells in a shape when the rule is not Life.
    pub fn kernel(&self, shape: Shape) -> Kernel {
        match self {
            Self::Life => Kernel::Life,
            Self::Circuits(circuits) => Kernel::Routine(circuits.routine(shape)),
        }
    }
}

impl Circuits {
    #[inline(never)]
    pub fn of(table: &Table) -> Arc<Self> {
        RULES.with_borrow_mut(|rules| rules.find_or_add(|rule| rule.table == *table, || Self::new(table)))
    }

    fn new(table: &Table) -> Self {
        let tables = &table.steps()[..if table.alternates() { 2 } else { 1 }];
        let steps = tables.iter().map(|table| Arc::new(Circuit::of(table))).collect();
        Self { table: *table, steps, routines: Mutex::new(Recent(Vec::new())) }
    }

    #[inline(never)]
    pub fn routine(&self, shape: Shape) -> Arc<Routine> {
        let mut routines = self.routines.lock().unwrap_or_else(PoisonError::into_inner);
        routines.find_or_add(|routine| routine.shape() == shape, || Routine::new(&self.steps, shape))
    }
}
