//! The notice that a pattern being played has died out, become still or begun to repeat.

mod fate;
mod probe;
mod watcher;

pub use fate::Fate;
#[cfg(any(test, feature = "web"))]
pub use probe::fate_after;
pub use watcher::Watcher;
