//! Recognises and reads an apgcode.

use super::digits::{DIGITS, GAP_OF_THREE, GAP_OF_TWO, LONG_GAP, NEXT_STRIP, SHORTEST_LONG_GAP, STRIP_ROWS};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::format::notes;
use crate::format::opened::Opened;
use crate::format::text::Text;
use crate::pattern::{Builder, Cells, Pattern};

/// The number in a code's prefix, and its cells.
fn split(word: &str) -> Option<(&str, &str)> {
    let (number, cells) = ["xs", "xp", "xq"].iter().find_map(|kind| word.strip_prefix(kind))?.split_once('_')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some((number, cells))
}

/// Whether a word starts as an apgcode does.
pub fn has_prefix(word: &str) -> bool {
    split(word).is_some()
}

/// Whether a word is one of Catagolue's names that hold no cells.
pub fn is_census_name(word: &str) -> bool {
    let has_census_prefix = ["yl", "zz_", "ov_"].iter().any(|kind| word.starts_with(kind));
    (has_census_prefix && word.contains('_')) || word == "PATHOLOGICAL"
}

pub(in crate::format) fn read(text: &Text) -> Result<Opened> {
    let code = text.content().next().unwrap_or_default();
    let (number, digits) = split(code).ok_or_else(|| text.unexpected(code, "an apgcode such as xq4_153"))?;
    let cells = decode(text, digits)?;
    let mut warnings = Vec::new();
    if code.starts_with("xs") && number.parse() != Ok(cells.population() as i128) {
        warnings.push(format!("the apgcode holds {} cells, not as many as its prefix says", cells.population()));
    }
    Ok(Opened { pattern: Pattern { cells, notes: notes::from_comments(text).into(), ..Pattern::default() }, warnings })
}

/// Takes the first digit off a code, and gives its value.
fn take_digit(text: &Text, rest: &mut &str) -> Result<i64> {
    let value = rest.bytes().next().and_then(|first| DIGITS.iter().position(|&digit| digit == first));
    let value = value.ok_or_else(|| text.unexpected(rest, "a digit or a small letter of an apgcode"))?;
    *rest = &rest[1..];
    Ok(value as i64)
}

fn decode(text: &Text, mut rest: &str) -> Result<Cells> {
    let mut builder = Builder::default();
    let mut at = Point::default();
    loop {
        match take_digit(text, &mut rest)? {
            GAP_OF_TWO => at.x += 2,
            GAP_OF_THREE => at.x += 3,
            LONG_GAP => at.x += SHORTEST_LONG_GAP as i64 + take_digit(text, &mut rest)?,
            NEXT_STRIP => at = Point::new(0, at.y + STRIP_ROWS),
            column => {
                for row in 0..STRIP_ROWS {
                    builder.bits(at.offset(0, row), (column >> row & 1) as u64)?;
                }
                at.x += 1;
            }
        }
        if rest.is_empty() {
            return Ok(builder.finish());
        }
    }
}
