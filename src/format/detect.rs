//! Tells the formats apart.

use super::opened::Opened;
use super::options::ReadOptions;
use super::text::{Text, strip_prefix_any_case};
use super::{apgcode, life, macrocell, matrix, plaintext, rle};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

/// Reads a text in the first format that fits it. The order matters: the surest signs come first.
pub fn read(text: &Text, options: ReadOptions) -> Result<Opened> {
    let refuse = |why: &str| Err(Error::Invalid(why.into()));
    let Some(first) = text.lines().next() else { return refuse("not a pattern: there is no text") };
    let has_line = |is_wanted: fn(&str) -> bool| text.lines().any(is_wanted);
    match only_word(text) {
        // The first line names the format.
        _ if macrocell::is_header(first) => macrocell::read(text, options),
        _ if life::is_header(first) => life::read(text, options),
        _ if strip_prefix_any_case(first, "#MCell").is_some() => {
            refuse("the MCell format is not supported; save the file as RLE")
        }
        _ if strip_prefix_any_case(first, "@RULE").is_some() => {
            refuse("not a pattern: this is a rule table, which is not supported")
        }
        // A header stands below comments or a title.
        _ if has_line(rle::is_header) => rle::read(text, options),
        _ if has_line(macrocell::is_header) => macrocell::read(text, options),
        _ if has_line(life::is_header) => life::read(text, options),
        // There is no header, so the cells themselves must tell.
        Some(word) if apgcode::has_prefix(word) => apgcode::read(text),
        Some(word) if apgcode::is_census_name(word) => {
            Err(text.error(word, format!("{} is a name from a census, not an apgcode that holds cells", quoted(word))))
        }
        _ if rle::is_bare_body(text) => rle::read(text, options),
        _ if has_line(life::is_block_start) => life::read(text, options),
        _ if text.content().any(plaintext::is_row) => plaintext::read(text),
        _ if matrix::is_matrix(text) => matrix::read(text),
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

/// The one word of a text that has no other, comments aside.
fn only_word<'a>(text: &Text<'a>) -> Option<&'a str> {
    let mut words = text.content().flat_map(str::split_whitespace);
    words.next().filter(|_| words.next().is_none())
}
