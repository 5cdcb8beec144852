//! The past: every generation of the current run, and the states before each change.

mod graph;
mod run;
mod undo;

pub use run::Run;
pub use undo::{Moment, UndoStack};
