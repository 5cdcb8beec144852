//! Conway's Game of Life.

mod budget;
#[cfg(feature = "cli")]
mod cli;
mod count;
mod engine;
mod error;
mod format;
mod geometry;
mod matrix;
mod pattern;
mod quote;
mod rule;
#[cfg(test)]
mod testing;
mod universe;
mod view;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::cli_main;
pub use engine::EngineChoice;
pub use error::Error;
pub use geometry::Rect;
pub use matrix::tick_matrix;
pub use universe::Universe;
