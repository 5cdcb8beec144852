//! Undo and redo, as two stacks of whole states. Trees share what a change left alone, so a state is cheap.

use std::collections::VecDeque;

use super::Run;
use crate::pattern::Pattern;

/// When the states take more than this, the oldest go. The newest is always kept.
const BYTES: u64 = 128 << 20;

/// A state to come back to.
#[derive(Clone)]
pub struct Moment<T> {
    pub run: Run,
    pub generation: u64,
    /// That generation, unless it was too large to copy in passing. The run can always replay it.
    pub pattern: Option<Pattern>,
    /// Whatever else the owner wants back.
    pub extra: T,
}

pub struct UndoStack<T> {
    /// Each with the memory that only it holds.
    past: VecDeque<(Moment<T>, u64)>,
    bytes: u64,
    future: Vec<Moment<T>>,
}

impl<T> UndoStack<T> {
    pub fn new() -> Self {
        Self { past: VecDeque::new(), bytes: 0, future: Vec::new() }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Keeps the state before a change, which has led to the run `now`.
    pub fn remember(&mut self, before: Moment<T>, now: &Run) {
        self.future.clear();
        self.push(before, now);
    }

    fn push(&mut self, mut moment: Moment<T>, now: &Run) {
        moment.run.leave_graph_to(now);
        let origin = &moment.run.origin(moment.generation).cells;
        let own = moment.pattern.as_ref().map_or(0, |pattern| pattern.cells.bytes_beyond(origin));
        let bytes = own + moment.run.bytes_beyond(now) + moment.run.graph_bytes() + size_of::<Moment<T>>() as u64;
        self.past.push_back((moment, bytes));
        self.bytes += bytes;
        while self.bytes > BYTES && self.past.len() > 1 {
            self.bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    pub fn undo(&mut self, now: Moment<T>) -> Option<Moment<T>> {
        let (moment, bytes) = self.past.pop_back()?;
        self.bytes -= bytes;
        self.future.push(now);
        Some(moment)
    }

    pub fn redo(&mut self, now: Moment<T>) -> Option<Moment<T>> {
        let moment = self.future.pop()?;
        self.push(now, &moment.run);
        Some(moment)
    }
}
