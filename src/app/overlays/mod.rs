//! The overlays: what is shown over the cells without being part of the board.

mod explanation;
mod layers;
mod oscillator;
#[cfg(test)]
mod tests;

pub use explanation::{Neighbourhoods, SMALLEST_EXPLAINED_CELL};
pub use layers::Overlays;
pub use oscillator::Oscillator;
