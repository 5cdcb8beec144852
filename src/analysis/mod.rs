//! Finds out what a pattern is and does. All of it runs on copies, as tasks that can be left at any moment.
//!
//! Populations and boxes only suggest where to look. Every claim is then confirmed on the cells.
//!
//! | Word | Meaning |
//! |---|---|
//! | Motion | A period, and how far the cells move in it |
//! | Island | Cells with wide, empty space all round them |
//! | Part | All the cells of a pattern that have one velocity |
//! | Cluster | Cells of a part that never come near its other cells |
//! | Object | Cells that need each other, and no others |

// Whether a pattern has settled. The live `Watcher` needs only these.
mod bisect;
mod fate;
mod groups;
mod islands;
mod motion;
mod parts;
mod periodic;
mod scan;
mod separation;
mod settling;
mod watcher;

// What `identify` and `census` need besides.
mod behaviour;
mod census;
mod clusters;
mod gun;
mod identify;
mod identity;
mod names;
mod objects;
mod phases;
mod tally;

// The object at one cell, and how much of the board to send with that question.
mod object_at;
mod surroundings;

#[cfg(test)]
mod tests;

pub use census::{Census, census};
pub use fate::Fate;
pub use identify::identify;
pub use identity::{Identity, Kind};
pub use motion::{Motion, gcd};
pub use names::Label;
pub use object_at::object_at;
pub use scan::scan;
pub use surroundings::SURROUNDINGS;
pub use tally::Tally;
pub use watcher::Watcher;

/// The work after which an analysis gives up and says "unknown": five to ten seconds.
pub const WORK_LIMIT: i64 = 5_000_000_000;
