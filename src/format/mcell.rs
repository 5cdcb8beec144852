//! Reads the files of Mirek's Cellebration: a setting on each `#` line, and runs of cells after `#L`.

use super::notes::{self, Note};
use super::opened::Opened;
use super::options::ReadOptions;
use super::reading::{Reading, require};
use super::states::{default_rule, read_rule};
use super::text::{Text, strip_prefix_any_case};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::quote::quoted;
use crate::pattern::{Builder, Cells, Notes, Pattern};
use crate::rule::{Edges, Grid};

/// The number of states that the letters `A` to `X` stand for. Each prefix from `a` on adds as many again.
const LETTERS: u32 = 24;

/// Whether a trimmed line names the format.
pub fn is_header(line: &str) -> bool {
    strip_prefix_any_case(line, "#MCell").is_some()
}

pub fn read(text: &Text, options: ReadOptions) -> Reading {
    let Some(second) = text.lines().filter(|line| is_header(line)).nth(1) else { return read_one(text, options) };
    let mut opened = read_one(&text.up_to(second), options)?;
    opened.warn_of_other_pattern(text, second);
    Ok(opened)
}

fn read_one(text: &Text, options: ReadOptions) -> Reading {
    require(text.lines().any(is_header) && values(text, &["#L"]).next().is_some())?;
    let mut rule = match values(text, &["#GOLLY", "#RULE"]).next() {
        Some(notation) => read_rule(text, notation, options)?,
        None => default_rule(options),
    };
    let mut cells = read_cells(text, rule.states())?;
    if let Some(size) = values(text, &["#BOARD"]).last() {
        let grid = read_board(text, size)?;
        rule = rule.with_grid(rule.fitted(grid).map_err(|cause| text.error(size, cause))?);
        cells = centred(&cells, rule.grid());
    }
    let mut notes = Notes::default();
    for comment in values(text, &["#D"]) {
        notes::add(&mut notes, Note::Comment, comment);
    }
    Ok(Opened::on_grid(Pattern { cells, rule, generation: 0, notes: notes.into() })?)
}

/// What follows the first word, on each line where that is one of some keys.
fn values<'a>(text: &Text<'a>, keys: &'static [&str]) -> impl Iterator<Item = &'a str> + use<'a> {
    text.lines_below(is_header).filter_map(move |line| {
        let (key, value) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
        keys.contains(&key).then(|| value.trim_start())
    })
}

/// A state that the rule lacks becomes 1, since MCell also uses states to colour the live cells of two-state rules.
fn read_cells(text: &Text, states: u32) -> Result<Cells> {
    let mut builder = Builder::default();
    let mut at = Point::default();
    let mut count: u32 = 0;
    let mut prefix = 0;
    for line in values(text, &["#L"]) {
        for (place, symbol) in line.bytes().enumerate() {
            let length = count.max(1);
            match symbol {
                b'0'..=b'9' => {
                    let longer = count.checked_mul(10).and_then(|tens| tens.checked_add((symbol - b'0').into()));
                    count =
                        longer.ok_or_else(|| text.error(&line[place..], "this count is over the limit of 2^32 - 1"))?;
                    continue;
                }
                b'a'..=b'j' if prefix == 0 => {
                    prefix = LETTERS * u32::from(symbol - b'a' + 1);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'$' if prefix == 0 => at = Point::new(0, at.y + i64::from(length)),
                b'.' if prefix == 0 => at.x += i64::from(length),
                b'A'..=b'X' => {
                    let state = prefix + u32::from(symbol - b'A') + 1;
                    builder.run_in_state(at, length.into(), if state < states { state as u8 } else { 1 })?;
                    at.x += i64::from(length);
                }
                _ => {
                    return Err(
                        text.unexpected(&line[place..], "a count, . (dead), a state from A to X, or $ (next row)")
                    );
                }
            }
            count = 0;
            prefix = 0;
        }
    }
    Ok(builder.finish())
}

fn read_board(text: &Text, size: &str) -> Result<Grid> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=Grid::MAX_SIDE).contains(side));
    let sides = size.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) =
        sides.ok_or_else(|| text.error(size, format!("found {}, expected a size such as 60x40", quoted(size))))?;
    let wraps = values(text, &["#WRAP"]).last() == Some("1");
    Ok(Grid { width, height, edges: if wraps { Edges::TORUS } else { Edges::Dead } })
}

/// Cells that start at (0, 0), moved to where MCell shows them on its board.
fn centred(cells: &Cells, grid: Grid) -> Cells {
    let (Some(board), Some(bounds)) = (grid.rect(), cells.bounds()) else { return cells.clone() };
    let shift =
        |first: i64, outer: u64, inner: u64| i128::from(first) + (i128::from(outer) + 1 - i128::from(inner)) / 2;
    cells
        .translated(shift(board.left, board.width(), bounds.width()), shift(board.top, board.height(), bounds.height()))
}
