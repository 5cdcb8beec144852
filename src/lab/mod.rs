//! The page's long jobs. Each runs on a copy of the cells in a worker of its own, so it never stalls play.

mod coordinate;
pub mod discovery;
mod findings;
mod jobs;
mod picture;
mod rarity;
#[cfg(test)]
mod tests;

pub use jobs::Lab;
