//! Standard output and standard error.

use std::io::{self, Write};

use anyhow::{Context, Result};

/// The text with its control characters replaced, so that a file or its name cannot command the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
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
