//! Changes to cells that a user makes by hand.

mod line;

pub use line::line;
