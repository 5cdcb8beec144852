//! The timeline: the board through time. It alone touches the player, the run and undo.
//!
//! Each board has an identity, which is new whenever another pattern takes its place, and a revision, which is new
//! whenever the cells or the rule of its run are changed. Moving through time changes neither, and undo brings both
//! back. So an identity, a revision and a generation together always stand for the same cells.

mod editing;
mod identity;
mod slider;
mod state;
mod storing;
#[cfg(test)]
mod tests;
mod travel;
mod undo_steps;

pub use editing::Restored;
pub use state::Timeline;
pub use travel::Destination;
