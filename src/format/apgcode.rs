//! apgcodes, Catagolue's names for objects: `xq4_153` is a kind, a number, and cells in extended Wechsler format.

use super::text::Text;
use super::{Opened, notes};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::{Builder, Cells, Pattern};

/// Rows to a strip. Each of its columns is one digit, with the top row in the lowest bit.
const STRIP: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The longest side and the most live cells that are encoded.
const MAX_SIDE: u64 = 1 << 12;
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
    ["yl", "zz_", "ov_"].iter().any(|kind| word.starts_with(kind)) && word.contains('_') || word == "PATHOLOGICAL"
}

pub(super) fn read(text: &Text) -> Result<Opened> {
    let code = text.content().next().unwrap_or_default();
    let (number, digits) = split(code).ok_or_else(|| text.unexpected(code, "an apgcode such as xq4_153"))?;
    let cells = decode(text, digits)?;
    let mut warnings = Vec::new();
    if code.starts_with("xs") && number.parse() != Ok(cells.population() as i128) {
        warnings.push(format!("the apgcode holds {} cells, not as many as its prefix says", cells.population()));
    }
    Ok(Opened { pattern: Pattern { cells, notes: notes::of_comments(text).into(), ..Pattern::default() }, warnings })
}

fn decode(text: &Text, mut rest: &str) -> Result<Cells> {
    let digit = |rest: &mut &str| {
        let value = rest.bytes().next().and_then(|first| DIGITS.iter().position(|&digit| digit == first));
        let value = value.ok_or_else(|| text.unexpected(rest, "a digit or a small letter of an apgcode"))?;
        *rest = &rest[1..];
        Ok(value as i64)
    };
    let (mut builder, mut at) = (Builder::default(), Point::default());
    loop {
        match digit(&mut rest)? {
            32 => at.x += 2,
            33 => at.x += 3,
            34 => at.x += 4 + digit(&mut rest)?,
            35 => at = Point::new(0, at.y + STRIP),
            column => {
                (0..STRIP).try_for_each(|row| builder.bits(at.offset(0, row), (column >> row & 1) as u64))?;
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
    let mut columns = vec![0u8; width * bounds.height().div_ceil(STRIP as u64) as usize];
    for at in cells.points() {
        let (x, y) = (at.x - bounds.left, at.y - bounds.top);
        columns[(y / STRIP) as usize * width + x as usize] |= 1 << (y % STRIP);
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
    code.pop();
    Some(code)
}

fn push_gap(code: &mut String, mut gap: usize) {
    while gap >= 4 {
        let part = gap.min(39);
        code.extend(['y', DIGITS[part - 4].into()]);
        gap -= part;
    }
    *code += ["", "0", "w", "x"][gap];
}
