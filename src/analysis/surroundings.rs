//! How much of a board matters to the object at one cell.

/// The object at a cell is sought within this many cells of it, along either axis. The rest of the board is ignored.
pub const SURROUNDINGS: i64 = 96;
