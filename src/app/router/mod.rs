//! Routes each command to the parts that it concerns.
//!
//! A command applies wholly or not at all. To that end each does all that can fail first, on copies: it parses its
//! argument, and works on the editor through [`App::try_edit`]. What follows that cannot fail.

mod boards;
mod commands;
mod highlight;
mod lessons;
mod pointing;
mod questions;
mod records;
mod scripts;
mod state;
#[cfg(test)]
mod tests;
mod time;
mod trials;
mod viewing;

pub use state::App;
