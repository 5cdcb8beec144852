//! The messages between the page and its two wasm modules. Their TypeScript types are generated from these.
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

mod choices;
mod commands;
mod frame;
mod lab;
mod replies;
mod shared;

pub use self::choices::*;
pub use self::commands::*;
pub use self::frame::*;
pub use self::lab::*;
pub use self::replies::*;
pub use self::shared::*;
