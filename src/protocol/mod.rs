//! The messages between the page and its two wasm modules. Their TypeScript types are generated from these.
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

#[cfg(any(test, feature = "web"))]
mod choices;
#[cfg(any(test, feature = "web"))]
mod commands;
#[cfg(any(test, feature = "lab"))]
mod discovery;
#[cfg(any(test, feature = "web"))]
mod frame;
#[cfg(any(test, feature = "lab"))]
mod lab;
#[cfg(any(test, feature = "web"))]
mod lessons;
#[cfg(any(test, feature = "web"))]
mod replies;
#[cfg(any(test, feature = "web"))]
mod scripts;
mod shared;

#[cfg(any(test, feature = "web"))]
pub use self::choices::*;
#[cfg(any(test, feature = "web"))]
pub use self::commands::*;
#[cfg(any(test, feature = "lab"))]
pub use self::discovery::*;
#[cfg(any(test, feature = "web"))]
pub use self::frame::*;
#[cfg(any(test, feature = "lab"))]
pub use self::lab::*;
#[cfg(any(test, feature = "web"))]
pub use self::lessons::*;
#[cfg(any(test, feature = "web"))]
pub use self::replies::*;
#[cfg(any(test, feature = "web"))]
pub use self::scripts::*;
pub use self::shared::*;
