//! Judges the exercises of the lessons. The lessons themselves are data, in `www/static/lessons.json`.
//!
//! An answer is judged by running it, and never by comparing it with the solution, so any right one passes.
//!
//! | File | Job |
//! |---|---|
//! | `puzzle` | An exercise with its cells read, and the boards that its switches make |
//! | `film` | The generations of a run, and the cells that change in it |
//! | `verdict` | What is said of an answer, and the cell that decided it |
//! | `judge` | Whether an answer keeps to what was given, and which goal to hold it to |
//! | `objects`, `circuits` | The goals about one object, and those about gliders that meet something |
//! | `words` | Where a piece is and where it is going, in words |

mod circuits;
mod film;
mod judge;
mod objects;
mod puzzle;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod verdict;
mod words;

pub use judge::judge;
pub use puzzle::Puzzle;
pub use verdict::Verdict;
pub use words::describe_piece;
