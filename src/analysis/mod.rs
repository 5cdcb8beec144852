//! Finds out what a pattern is and does. All of it runs on copies, as tasks that can be left at any moment.

mod watcher;

pub use watcher::{Fate, Watcher};
