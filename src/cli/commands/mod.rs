//! The subcommands that do a job and end, each with its arguments.

pub mod analyse;
pub mod library;
pub mod render;
pub mod run;
pub mod search;
pub mod soup;
