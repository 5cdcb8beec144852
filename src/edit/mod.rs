//! Changes to cells that a user makes by hand.

mod fill;
mod ghost;
mod line;

pub use fill::{FillSymmetry, random_fill};
pub use ghost::Ghost;
pub use line::line;
