//! Conway's Game of Life.

mod error;
mod geometry;
mod pattern;
mod rule;

pub use error::Error;
pub use geometry::Rect;
