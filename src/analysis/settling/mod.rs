//! Whether a pattern has settled: into something that repeats, or into several such things that fly apart.

pub mod bisect;
pub mod groups;
pub mod islands;
pub mod motion;
pub mod parts;
pub mod periodic;
pub mod scan;
pub mod separation;
pub mod settled;
