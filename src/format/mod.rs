//! Pattern files: bytes to a [`Pattern`](crate::pattern::Pattern) and back. A file's content alone decides its format.
//!
//! Each format has a file or a folder: `rle/`, `macrocell/`, `life`, `plaintext`, `matrix` and `apgcode`. They build on
//! `text/`, which gives them lines and the places of mistakes, and on `notes`, `states` and `limits`. Above them,
//! `wrapping` finds the pattern in a post, `detect` picks its format, and `read` and `write` are the ways in.

pub mod apgcode;
mod detect;
mod gzip;
mod kind;
mod life;
mod limits;
mod macrocell;
mod matrix;
mod notes;
mod opened;
mod options;
mod plaintext;
mod read;
mod rle;
mod states;
#[cfg(test)]
mod tests;
mod text;
mod wrapping;
mod write;

#[cfg(any(test, feature = "cli"))]
pub use gzip::gzip;
pub use kind::Format;
#[cfg(feature = "cli")]
pub use limits::MAX_BYTES;
#[cfg(any(test, feature = "cli", feature = "web"))]
pub use opened::Opened;
pub use options::ReadOptions;
#[cfg(any(test, feature = "web"))]
pub use read::inflated;
pub use read::read;
pub use write::write;
