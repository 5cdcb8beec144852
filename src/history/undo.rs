//! Undo and redo, as two stacks of whole states. Trees share what a change left alone, so a state is cheap.

use std::collections::VecDeque;

use super::run::Run;
use crate::pattern::Pattern;

/// When the states take more bytes than this, the oldest go. The newest is always kept.
const MOST_BYTES: u64 = 128 << 20;

/// A state to come back to.
#[derive(Clone)]
pub struct Snapshot<T> {
    pub run: Run,
    pub generation: u64,
    /// That generation, unless it was too large to copy in passing. The run can always replay it.
    pub pattern: Option<Pattern>,
    /// Whatever else the owner wants back.
    pub context: T,
}

struct Step<T> {
    snapshot: Snapshot<T>,
    /// The memory that only this step holds.
    bytes: u64,
}

pub struct UndoStack<T> {
    past: VecDeque<Step<T>>,
    bytes: u64,
    future: Vec<Snapshot<T>>,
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
    pub fn remember(&mut self, before: Snapshot<T>, now: &Run) {
        self.future.clear();
        self.push(before, now);
    }

    fn push(&mut self, mut snapshot: Snapshot<T>, now: &Run) {
        snapshot.run.leave_graph_to(now);
        let origin = &snapshot.run.origin(snapshot.generation).cells;
        let pattern_bytes = snapshot.pattern.as_ref().map_or(0, |pattern| pattern.cells.bytes_beyond(origin));
        let run_bytes = snapshot.run.bytes_beyond(now) + snapshot.run.graph_bytes();
        let bytes = pattern_bytes + run_bytes + size_of::<Snapshot<T>>() as u64;
        self.past.push_back(Step { snapshot, bytes });
        self.bytes += bytes;
        while self.bytes > MOST_BYTES && self.past.len() > 1 {
            self.bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn undo(&mut self, now: Snapshot<T>) -> Option<Snapshot<T>> {
        let Step { snapshot, bytes } = self.past.pop_back()?;
        self.bytes -= bytes;
        self.future.push(now);
        Some(snapshot)
    }

    pub fn redo(&mut self, now: Snapshot<T>) -> Option<Snapshot<T>> {
        let snapshot = self.future.pop()?;
        self.push(now, &snapshot.run);
        Some(snapshot)
    }
}
