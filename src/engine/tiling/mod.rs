//! What the two steppers with tiles of 64 × 64 cells share: where tiles lie, what lies past a grid's edges, the sweeping
//! of empty tiles, and the reading of the rest.

mod joins;
mod lattice;
mod room;
mod tiled;

pub use self::joins::for_each_piece;
pub use self::lattice::{Lattice, SIDE, span};
pub use self::room::Room;
pub use self::tiled::Tiled;
