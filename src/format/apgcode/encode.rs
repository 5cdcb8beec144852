//! Spells cells in extended Wechsler format.

use super::digits::{DIGITS, SHORTEST_LONG_GAP, STRIP_ROWS};
use crate::pattern::Cells;

const LONGEST_LONG_GAP: usize = SHORTEST_LONG_GAP + DIGITS.len() - 1;

/// The longest side that is encoded, in cells. Encoding takes a byte for every five cells of the bounds.
const MAX_SIDE: u64 = 1 << 12;
/// The most live cells that are encoded, since they are visited one by one.
const MAX_POPULATION: u128 = 1 << 20;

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
