//! Pattern files: bytes to a [`Pattern`] and back. A file's content alone decides its format.

pub mod apgcode;
mod detect;
mod encoding;
mod gzip;
mod life;
mod macrocell;
mod matrix;
mod notes;
mod plaintext;
mod rle;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use gzip::gzip;

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::quote::quoted;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Markings, Rule};
use encoding::Source;
use text::Text;

/// The most bytes in a file that is read or written.
pub const MAX_BYTES: usize = 256 << 20;

/// A web server may compress a file that is compressed already.
const MAX_GZIP_LAYERS: usize = 2;

/// Listing runs visits every block, even where a few long runs would make a short file.
const MAX_LISTED_BLOCKS: u64 = 1 << 23;

const DROPPED_CELLS: &str = "live cells that lie off the grid were dropped";

/// How a file is to be read.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {}

impl ReadOptions {
    /// For a file of the user's, whose History or Super markings are dropped with a warning.
    pub const FLATTENING: Self = Self {};
    /// For a file that Gliderport wrote, from which nothing may be dropped.
    pub const EXACT: Self = Self {};
}

/// A pattern fresh from a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    /// What the file holds.
    pub pattern: Pattern,
    /// A sentence for each thing in the file that was dropped.
    pub warnings: Vec<String>,
}

impl Opened {
    /// Drops the cells that lie off the rule's grid, with a warning.
    fn on_grid(whole: Pattern) -> Self {
        let (population, rule) = (whole.cells.population(), whole.rule.clone());
        let pattern = whole.with_rule(rule);
        let warnings = if pattern.cells.population() < population { vec![DROPPED_CELLS.into()] } else { Vec::new() };
        Self { pattern, warnings }
    }
}

fn dropped_markings(markings: Markings) -> String {
    format!("the {} markings were dropped; the live cells run the same", markings.ending())
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which keeps everything.
    Rle,
    /// A picture in `.` and `O`, with no rule, position or generation.
    Plaintext,
    /// A tree with each distinct square once, which keeps everything and suits huge patterns.
    Macrocell,
    /// Life 1.06: the coordinates of each live cell, with no generation.
    Life106,
    /// An array of rows of 0 and 1, and nothing else.
    Json,
}

impl Format {
    /// Every format, the most common first.
    pub const ALL: &[Self] = &[Self::Rle, Self::Plaintext, Self::Macrocell, Self::Life106, Self::Json];

    /// What players call it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Macrocell => "macrocell",
            Self::Life106 => "Life 1.06",
            Self::Json => "JSON",
        }
    }

    /// How its files' names end, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Macrocell => "mc",
            Self::Life106 => "lif",
            Self::Json => "json",
        }
    }

    /// What to tell someone whose rule a file of this format would lose.
    pub(crate) fn warning(self, rule: &Rule) -> Option<String> {
        let is_lost = matches!(self, Self::Plaintext | Self::Json) && *rule != Rule::default();
        is_lost.then(|| format!("{} does not keep the rule {rule}; RLE does", self.name()))
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Takes a name or an extension, in any case.
    fn from_str(text: &str) -> Result<Self> {
        let is_given = |name: &str| name.eq_ignore_ascii_case(text.trim_start_matches('.'));
        Self::ALL.iter().copied().find(|format| is_given(format.name()) || is_given(format.extension())).ok_or_else(
            || {
                let known: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
                Error::Invalid(format!("unknown format {}; expected one of: {}", quoted(text), known.join(", ")))
            },
        )
    }
}

/// Reads a file or a paste in any supported format.
pub fn read(bytes: &[u8], _options: ReadOptions) -> Result<Opened> {
    let bytes = inflated(bytes)?;
    let source = Source::decode(&bytes)?;
    let text = Text::unwrapped(&source);
    let mut opened = detect::reader(&text)?(&text)?;
    opened.warnings.extend(Arc::get_mut(&mut opened.pattern.notes).and_then(notes::drop_excess));
    Ok(opened)
}

/// The bytes without any gzip round them.
pub fn inflated(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Limit("the file is over the limit of 256 MiB".into()));
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..MAX_GZIP_LAYERS {
        if gzip::is_gzip(&bytes) {
            bytes = gzip::inflate(&bytes)?.into();
        }
    }
    Ok(bytes)
}

/// Writes a whole file. The only control characters in its text are tabs and line feeds.
pub fn write(pattern: &Pattern, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Rle => rle::write(pattern),
        Format::Plaintext => plaintext::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
        Format::Life106 => life::write(pattern),
        Format::Json => matrix::write_json(pattern),
    }
}

/// Refuses a file of this many bytes if it is over the limit.
fn check_size(bytes: u128, format: Format) -> Result<usize> {
    let fits = usize::try_from(bytes).ok().filter(|&bytes| bytes <= MAX_BYTES);
    fits.ok_or_else(|| too_large(format, "256 MiB"))
}

/// Refuses cells whose runs would take too long to list.
fn check_blocks(cells: &Cells, format: Format) -> Result<()> {
    if cells.block_count() > MAX_LISTED_BLOCKS {
        return Err(too_large(format, "2^23 squares of 16 × 16 with a live cell"));
    }
    Ok(())
}

fn too_large(format: Format, limit: &str) -> Error {
    let advice = if format == Format::Macrocell { "" } else { "; save it as macrocell (.mc)" };
    Error::Limit(format!("as {}, the pattern would be over the limit of {limit}{advice}", format.name()))
}
