//! The wasm module that the page loads on demand. See `gliderport.rs` beside this file.

use gliderport as _;

fn main() {}
