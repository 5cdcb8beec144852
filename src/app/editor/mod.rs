//! The editor: the tool in hand, and what it has marked out or picked up.
//!
//! It thinks in cells and not in pixels. It reads the board, and returns its edits, through a
//! [`Draft`](super::draft::Draft). It is cheap to clone, so a command works on a copy that is kept only on success.

mod floating;
mod gesture;
mod keyboard;
mod pointer;
mod selection;
mod state;
#[cfg(test)]
mod tests;

pub use keyboard::Moved;
pub use state::Editor;
