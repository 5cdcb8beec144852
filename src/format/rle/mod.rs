//! Run-length encoding (RLE): `#` lines, a header with the size and the rule, then runs of cells up to a `!`.

mod body;
mod header;
mod read;
mod remarks;
mod write;

pub use header::is_header;
pub use read::{is_bare_body, read};
pub use write::write;
