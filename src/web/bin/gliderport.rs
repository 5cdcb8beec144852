//! The wasm module. All that it exports is in the library; it is a program only so that Cargo optimises it as a whole.

use gliderport as _;

fn main() {}
