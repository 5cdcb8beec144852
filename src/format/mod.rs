//! Pattern files: bytes to a [`Pattern`](crate::pattern::Pattern) and back. A file's content alone decides its format.
//!
//! Each format has a file or a folder: `rle/`, `macrocell/`, `mcell`, `life`, `dblife`, `plaintext/`, `matrix/` and
//! `apgcode/`. They build on `text/`, which gives them lines and the places of mistakes, on `reading`, which is
//! how they answer, and on `notes`, `states` and `limits`.
//!
//! Above them, `wrapping` finds the pattern in a post, `rule_files` parts it from the rules that come with it, `detect`
//! tries the readers in order, and `read` and `write` are the ways in. `losses` says what a written file leaves out.

pub mod apgcode;
mod dblife;
mod detect;
mod gzip;
mod kind;
mod life;
mod limits;
#[cfg(any(test, feature = "cli", feature = "web"))]
mod losses;
mod macrocell;
mod matrix;
mod mcell;
mod mentions;
mod notes;
mod opened;
mod options;
mod plaintext;
mod read;
mod reading;
mod rle;
mod rule_files;
mod states;
#[cfg(test)]
mod tests;
mod text;
mod wrapping;
mod write;

#[cfg(any(test, feature = "cli"))]
pub use gzip::gzip;
#[cfg(any(test, feature = "web"))]
pub use gzip::inflated;
pub use kind::Format;
#[cfg(feature = "cli")]
pub use limits::MAX_BYTES;
#[cfg(any(test, feature = "web"))]
pub use limits::check_readable;
#[cfg(any(test, feature = "cli", feature = "web"))]
pub use losses::losses;
pub use opened::Opened;
pub use options::{OnMarkings, ReadOptions};
pub use read::read;
#[cfg(any(test, feature = "web"))]
pub use rule_files::lone_rules;
pub use rule_files::read_rule_file;
pub use write::write;
#[cfg(any(test, feature = "web", feature = "lab"))]
pub use write::write_with_rule_file;
#[cfg(any(test, feature = "web"))]
pub use write::write_without_rule_file;
