//! Grids: where cells can be, how the edges join, and the suffix that says so.

pub mod suffix;
mod topology;

pub use topology::{Edges, Grid};
