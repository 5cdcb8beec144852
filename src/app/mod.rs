//! The page's state: commands in, status and a view out. It knows no browser; the clock and the seed are passed in.
//!
//! [`App`] routes each command to its parts, which own their state: [`timeline`], [`editor`], [`viewport`], [`overlays`],
//! [`forecaster`], [`director`] and [`classroom`]. `docs/architecture.md` says what each owns.
//!
//! Beside them it holds the user's rule files, on a [`shelf`], and the [`looks`] of the board's rule.

mod causes;
mod classroom;
mod director;
mod draft;
mod editor;
mod exports;
mod files;
mod forecaster;
mod frame;
mod looks;
mod overlays;
mod record;
mod router;
mod shelf;
#[cfg(test)]
mod tests;
mod timeline;
mod viewport;
mod world;

pub use router::App;
