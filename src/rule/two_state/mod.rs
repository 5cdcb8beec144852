//! Rules of two states on the 3 × 3 neighbourhood. Each notation comes down to a [`Table`] of 512 bits.

pub mod birth_survival;
#[cfg(any(test, feature = "web"))]
mod counts;
mod definition;
mod hensel;
pub mod map;
mod neighbourhood;
mod table;
pub mod wolfram;

#[cfg(any(test, feature = "web"))]
pub use counts::Totalistic;
pub use definition::TwoStateRule;
pub use neighbourhood::Neighbourhood;
pub use table::Table;
