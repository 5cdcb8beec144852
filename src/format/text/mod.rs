//! A file as text: its lines and words, and the place of any slice of them. It knows no format.

mod lines;
mod source;
mod words;

pub use lines::{Lines, Quoting, Text, is_comment, strip_prefix_any_case};
pub use source::{Source, offset};
pub use words::{Words, split_mark};
