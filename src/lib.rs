//! Conway's Game of Life, and every other family of rules that Golly runs.
//!
//! A [`Universe`] holds a pattern, runs it and shows a part of it. [`tick_matrix`] is one generation of a small board
//! as a pure function. [`identify`] and [`census`] tell what a pattern becomes, and [`open_named`] opens the library's.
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
//! The default feature, `cli`, builds the `life` program. Set `default-features = false` to do without it, and add
//! the feature `pictures` if you want `png` and `gif`, or `search` for soup searches.

// The features select the layers: `pictures`, `search`, `cli` for the program, and `web` and `lab` for the site's two
// wasm modules. The unit tests take in every layer that needs no terminal or browser.

mod analysis;
mod api;
mod base;
mod engine;
mod format;
mod library;
mod pattern;
mod rule;
mod script;
mod universe;
mod view;

#[cfg(any(test, feature = "web"))]
mod app;
#[cfg(feature = "cli")]
mod cli;
#[cfg(any(test, feature = "web"))]
mod edit;
#[cfg(any(test, feature = "web"))]
mod history;
#[cfg(any(test, feature = "lab"))]
mod lab;
#[cfg(any(test, feature = "web"))]
mod lessons;
#[cfg(any(test, feature = "cli", feature = "web"))]
mod play;
#[cfg(any(test, feature = "web", feature = "lab"))]
mod protocol;
#[cfg(any(test, feature = "pictures"))]
mod render;
#[cfg(any(test, feature = "search"))]
mod search;
#[cfg(test)]
mod testing;
#[cfg(all(target_arch = "wasm32", any(feature = "web", feature = "lab")))]
mod web;

pub use analysis::Kind;
pub use api::{Census, Identity, LibraryEntry, ObjectCount, census, identify, open_named, search_library};
#[cfg(feature = "search")]
pub use api::{FoundObject, LongLivedSoup, SearchOptions, SearchReport, open_soup, search};
#[cfg(feature = "pictures")]
pub use api::{PictureOptions, gif, png};
pub use base::error::Error;
pub use base::geometry::Rect;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::cli_main;
pub use engine::EngineChoice;
pub use format::Format;
pub use universe::{ParseOptions, PasteMode, Universe, tick_matrix};

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
