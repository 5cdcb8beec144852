//! apgcodes, Catagolue's names for objects: `xq4_153` is a kind, a number, and cells in extended Wechsler format.

use super::notes;
use super::opened::Opened;
use super::text::Text;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::{Builder, Cells, Pattern};

/// The rows in a strip. Each of its columns is one digit, with the top row in the lowest bit.
const STRIP_ROWS: i64 = 5;
/// The digits up to `v` are columns, and the last four are named below.
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The value of `w`, which is two empty columns.
const GAP_OF_TWO: i64 = 32;
/// The value of `x`, which is three empty columns.
const GAP_OF_THREE: i64 = 33;
/// The value of `y`, which is [`SHORTEST_LONG_GAP`] empty columns and as many more as the next digit says.
const LONG_GAP: i64 = 34;
/// The value of `z`, which starts the next strip.
const NEXT_STRIP: i64 = 35;
const SHORTEST_LONG_GAP: usize = 4;
const LONGEST_LONG_GAP: usize = SHORTEST_LONG_GAP + DIGITS.len() - 1;

/// The longest side that is encoded, in cells. Encoding takes a byte for every five cells of the bounds.
const MAX_SIDE: u64 = 1 << 12;
/// The most live cells that are encoded, since they are visited one by one.
const MAX_POPULATION: u128 = 1 << 20;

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

pub(super) fn read(text: &Text) -> Result<Opened> {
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

/// The cells as they stand, in extended Wechsler format with no prefix. No cells give `0`.
///
/// `None` if they span more than 4,096 cells either way, or number more than 2^20.
pub fn encode(cells: &Cells) -> Option<String> {
    let Some(bounds) = cells.bounds() else { return Some("0".into()) };
    if bounds.width().max(bounds.height()) > MAX_SIDE || cells.population() > MAX_POPULATION {
        return None;
    }
    let width = bounds.width() as usize;
    let mut columns = vec![0u8; width * bounds.height().div_ceil(STRIP_ROWS as u64) as usize];
    for at in cells.points() {
        let x = at.x - bounds.left;
        let y = at.y - bounds.top;
        columns[(y / STRIP_ROWS) as usize * width + x as usize] |= 1 << (y % STRIP_ROWS);
    }
    let mut code = String::new();
    for strip in columns.chunks(width) {
        let mut next = 0;
        for (x, &column) in strip.iter().enumerate().filter(|(_, column)| **column != 0) {
            push_gap(&mut code, x - next);
            code.push(DIGITS[usize::from(column)].into());
            next = x + 1;
        }
        code.push('z');
    }
    // The last strip needs no `z` after it.
    code.pop();
    Some(code)
}

/// Spells so many empty columns.
fn push_gap(code: &mut String, mut gap: usize) {
    while gap >= SHORTEST_LONG_GAP {
        let part = gap.min(LONGEST_LONG_GAP);
        code.extend(['y', DIGITS[part - SHORTEST_LONG_GAP].into()]);
        gap -= part;
    }
    *code += ["", "0", "w", "x"][gap];
}
