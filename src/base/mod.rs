//! What every layer uses, and what knows nothing of rules or patterns.

pub mod budget;
pub mod count;
pub mod error;
pub mod geometry;
#[cfg(any(test, feature = "cli", feature = "web"))]
pub mod line;
pub mod period;
pub mod quote;
pub mod simd;
pub mod task;
