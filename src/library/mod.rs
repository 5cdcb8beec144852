//! Classic patterns by name.

mod entry;
mod lookup;
#[cfg(test)]
mod tests;

pub use entry::{Entry, entries};
pub use lookup::{find, search};
