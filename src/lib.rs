//! Conway's Game of Life, and other rules of two states.
//!
//! A [`Universe`] holds a pattern, runs it and shows a part of it. [`tick_matrix`] is one generation of a small board
//! as a pure function.
//!
//! ```
//! use gliderport::Universe;
//!
//! let mut glider = Universe::parse(b"bo$2bo$3o!")?;
//! glider.advance(1_000_000)?;
//! assert_eq!(glider.population(), 5);
//! # Ok::<(), gliderport::Error>(())
//! ```
//!
//! x grows right and y down. Coordinates are exact to ±2^62, generations to 2^64 - 1, and the population always. Work
//! that would pass a limit returns an [`Error`]; nothing wraps or rounds.
//!
//! The default feature, `cli`, builds the `life` program. Set `default-features = false` to depend on the engine alone.

// Each front uses a part of the shared code. The default build holds all of that, and finds what is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(any(feature = "cli", feature = "web"))]
mod app;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(feature = "cli", feature = "web"))]
mod edit;
mod engine;
mod format;
#[cfg(any(feature = "cli", feature = "web"))]
mod history;
#[cfg(any(feature = "cli", feature = "lab"))]
mod lab;
mod library;
mod pattern;
mod play;
#[cfg(any(feature = "cli", feature = "web"))]
mod protocol;
#[cfg(any(feature = "cli", feature = "lab"))]
mod render;
mod rule;
#[cfg(test)]
mod testing;
mod universe;
mod view;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
#[warn(dead_code, unused_imports)]
mod web;

pub use base::error::Error;
pub use base::geometry::Rect;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::cli_main;
pub use engine::EngineChoice;
pub use format::Format;
pub use universe::Universe;
pub use universe::tick_matrix;

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
