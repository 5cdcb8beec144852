//! Conway's Game of Life.

// Some of the shared code serves only the command line. The default build finds what is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod app;
mod budget;
#[cfg(feature = "cli")]
mod cli;
mod count;
mod edit;
mod engine;
mod error;
mod format;
mod geometry;
mod history;
mod lab;
mod library;
mod matrix;
mod pattern;
mod play;
mod quote;
mod rule;
mod task;
#[cfg(test)]
mod testing;
mod universe;
mod view;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::cli_main;
pub use engine::EngineChoice;
pub use error::Error;
pub use format::Format;
pub use geometry::Rect;
pub use matrix::tick_matrix;
pub use universe::Universe;
