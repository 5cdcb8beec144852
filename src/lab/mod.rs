//! The page's long jobs. Each runs on a copy of the cells in a worker of its own, so it never stalls play.

mod findings;
mod jobs;
mod picture;
#[cfg(test)]
mod tests;

pub use jobs::Lab;
