//! The messages between the page and the [`App`](super::App).
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

mod commands;
mod frame;
#[cfg(any(feature = "cli", feature = "lab"))]
mod lab;
mod replies;
mod shared;

pub use self::commands::*;
pub use self::frame::*;
#[cfg(any(feature = "cli", feature = "lab"))]
pub use self::lab::*;
pub use self::replies::*;
pub use self::shared::*;
