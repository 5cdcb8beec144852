//! Finds out what a pattern is and does. All of it runs on copies, as tasks that can be left at any moment.
//!
//! Populations and boxes only suggest where to look. Every claim is then confirmed on the cells.

mod census;
mod groups;
mod gun;
mod identify;
mod motion;
mod names;
mod pointing;
mod settling;
#[cfg(test)]
mod tests;
mod watcher;

pub use census::{Census, Tally, census};
pub use identify::{Identity, Kind, identify};
pub use motion::{Motion, gcd, scan};
pub use names::Label;
pub use pointing::{SURROUNDINGS, object_at};
pub use watcher::{Fate, Watcher};

/// The work after which an analysis gives up and says "unknown": five to ten seconds.
pub const PATIENCE: i64 = 5_000_000_000;
