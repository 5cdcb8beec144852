//! What every layer uses, and what knows nothing of rules or patterns.

pub mod budget;
pub mod count;
pub mod error;
pub mod geometry;
pub mod quote;
pub mod task;
