//! Tells the formats apart.

use super::text::{Text, after};
use super::{Opened, apgcode, life, macrocell, matrix, plaintext, rle};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

pub type Reader = fn(&Text) -> Result<Opened>;

/// The reader for a text. The order matters: the first format that fits wins.
pub fn reader(text: &Text) -> Result<Reader> {
    let refuse = |why: &str| Err(Error::Invalid(why.into()));
    let Some(first) = text.lines().next() else { return refuse("not a pattern: there is no text") };
    let has = |is_line: fn(&str) -> bool| text.lines().any(is_line);
    match only_word(text) {
        _ if macrocell::is_header(first) => Ok(macrocell::read),
        _ if life::is_header(first) => Ok(life::read),
        _ if after(first, "#MCell").is_some() => refuse("the MCell format is not supported; save the file as RLE"),
        _ if after(first, "@RULE").is_some() => refuse("not a pattern: this is a rule table, which is not supported"),
        _ if has(rle::is_header) => Ok(rle::read),
        _ if has(macrocell::is_header) => Ok(macrocell::read),
        _ if has(life::is_header) => Ok(life::read),
        Some(word) if apgcode::has_prefix(word) => Ok(apgcode::read),
        Some(word) if apgcode::is_census_name(word) => {
            Err(text.error(word, format!("{} is a name from a census, not an apgcode that holds cells", quoted(word))))
        }
        _ if rle::is_bare_body(text) => Ok(rle::read),
        _ if has(life::is_block_start) => Ok(life::read),
        _ if text.content().any(plaintext::is_row) => Ok(plaintext::read),
        _ if matrix::is_matrix(text) => Ok(matrix::read),
        _ => Err(not_a_pattern(text)),
    }
}

fn not_a_pattern(text: &Text) -> Error {
    const FORMATS: &str = "RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode or a matrix of 0 and 1";
    match text.content().next() {
        Some(line) => text.error(line, format!("not a pattern: found {}, expected {FORMATS}", quoted(line))),
        None => Error::Invalid("not a pattern: there are only comments".into()),
    }
}

fn only_word<'a>(text: &Text<'a>) -> Option<&'a str> {
    let mut words = text.content().flat_map(str::split_whitespace);
    words.next().filter(|_| words.next().is_none())
}
