//! The messages between the page and the [`App`](super::App).
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

mod commands;
mod frame;
mod replies;

pub use self::commands::*;
pub use self::frame::*;
pub use self::replies::*;
pub use crate::message::Bytes;
