//! Standard output and standard error.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

pub use crate::base::quote::harmless;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// JSON of one line with the same value, in which no control character is left. JSON need escape only the first 32.
pub fn harmless_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// Unlike `print!`, this gives an error and no panic if the pipe is closed.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).context("cannot write to standard output")
}

pub fn warn(message: &str) {
    tell("warning", message);
}

/// Prints one line on standard error, if that is still open.
pub fn tell(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}: {}", harmless(message));
}
