//! Rules: how a cell gets its next state, the grid on which that happens, and the notation for both.
//!
//! | Module | Family |
//! |---|---|
//! | `two_state/` | B/S, Hensel, MAP and Wolfram |
//! | `generations` | A two-state rule whose cells take a while to die |
//! | `marked` | History, Super and Investigator |
//! | `range/` | Larger than Life and HROT |
//! | `file/` | The tables and trees of rule files |
//! | `built_in/` | WireWorld, Langton's ant, Ed-rep and von Neumann's automata |
//!
//! `definition.rs` joins a family's rule and a grid into a [`Rule`], `notation.rs` picks the family that reads a text,
//! and `looks/` says how each state is shown.

mod around;
mod built_in;
mod definition;
mod file;
mod generations;
mod grid;
#[cfg(any(test, feature = "pictures", feature = "web"))]
mod looks;
mod marked;
mod names;
mod notation;
mod orientation;
mod parsed;
mod range;
#[cfg(test)]
mod tests;
mod transition;
mod two_state;
mod unsupported;

pub use around::{Around, bit_of};
pub use definition::Rule;
#[cfg(any(test, feature = "web"))]
pub use file::file_name;
pub use file::{FindRuleFile, NO_RULE_FILES, Place, RuleText};
pub use grid::{Edges, Grid};
#[cfg(feature = "cli")]
pub use looks::Scheme;
pub use marked::Ending;
#[cfg(any(test, feature = "web"))]
pub use names::NAMED;
pub use names::essence;
pub use notation::{needed_file, overrules_files};
pub use orientation::Orientation;
pub use range::RangeRule;
pub use transition::Transition;
#[cfg(any(test, feature = "web"))]
pub use two_state::Neighbourhood;
pub use two_state::Table;
