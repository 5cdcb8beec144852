//! Tells the formats apart.

use super::text::{Text, after, is_comment};
use super::{Opened, plaintext, rle};
use crate::error::{Error, Result};
use crate::quote::quoted;

pub type Reader = fn(&Text) -> Result<Opened>;

/// The reader for a text. The order matters: the first format that fits wins.
pub fn reader(text: &Text) -> Result<Reader> {
    let Some(first) = text.lines().next() else { return Err(Error::Invalid("not a pattern: there is no text".into())) };
    let starts = |prefix: &str| after(first, prefix).is_some();
    match only_word(text) {
        _ if starts("[M2]") => unsupported("macrocell"),
        _ if starts("#Life 1.05") => unsupported("Life 1.05"),
        _ if starts("#Life 1.06") => unsupported("Life 1.06"),
        _ if starts("#MCell") => unsupported("MCell"),
        _ if starts("@RULE") => {
            Err(Error::Invalid("not a pattern: this is a rule table, which is not supported".into()))
        }
        _ if text.lines().any(rle::is_header) => Ok(rle::read),
        _ if first.starts_with("#P ") => unsupported("Life 1.05"),
        Some(word) if is_apgcode(word) => unsupported("apgcode"),
        Some(word) if is_census_name(word) => {
            Err(text.error(word, format!("{} is a name from a census, not an apgcode that holds cells", quoted(word))))
        }
        _ if is_matrix(text) => unsupported("0/1 matrix"),
        _ if rle::is_bare_body(text) => Ok(rle::read),
        _ if content(text).any(plaintext::is_row) => Ok(plaintext::read),
        _ => Err(not_a_pattern(text)),
    }
}

fn unsupported(format: &str) -> Result<Reader> {
    Err(Error::Invalid(format!("the {format} format is not supported; expected RLE or plaintext")))
}

fn not_a_pattern(text: &Text) -> Error {
    match content(text).next() {
        Some(line) => text.error(line, format!("not a pattern: found {}, expected RLE or plaintext", quoted(line))),
        None => Error::Invalid("not a pattern: there are only comments".into()),
    }
}

/// The lines that are neither blank nor comments.
fn content<'a>(text: &Text<'a>) -> impl Iterator<Item = &'a str> {
    text.lines().filter(|line| !line.is_empty() && !is_comment(line))
}

fn only_word<'a>(text: &Text<'a>) -> Option<&'a str> {
    let mut words = content(text).flat_map(str::split_whitespace);
    words.next().filter(|_| words.next().is_none())
}

fn is_apgcode(word: &str) -> bool {
    ["xs", "xp", "xq"].iter().any(|kind| word.starts_with(kind)) && word.contains('_')
}

fn is_census_name(word: &str) -> bool {
    ["yl", "zz_", "ov_"].iter().any(|kind| word.starts_with(kind)) || word == "PATHOLOGICAL"
}

fn is_matrix(text: &Text) -> bool {
    content(text).next().is_some() && content(text).flat_map(str::bytes).all(|byte| b"01,; \t[]".contains(&byte))
}
