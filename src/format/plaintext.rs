//! Plaintext (`.cells`): a picture, one line to a row.

use std::iter::repeat_n;

use super::kind::Format;
use super::limits::check_size;
use super::notes::{self, Note};
use super::opened::Opened;
use super::text::{Text, is_comment};
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Builder, Cells, Pattern};

fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x' | b'#')
}

fn is_blank(symbol: u8) -> bool {
    matches!(symbol, b' ' | b'\t')
}

/// Where the first character that cannot be in a picture stands.
fn first_stray(line: &str) -> Option<usize> {
    line.bytes().position(|symbol| symbol != b'.' && !is_live(symbol) && !is_blank(symbol))
}

/// Whether a trimmed line is a row of a picture.
pub fn is_row(line: &str) -> bool {
    !line.is_empty() && !is_comment(line) && first_stray(line).is_none()
}

/// What the blanks in a picture mean.
#[derive(Clone, Copy)]
enum Blanks {
    /// Dots are the dead cells, and blanks only indent the rows or space out their cells.
    Nothing,
    /// Dead cells, after the indentation that all rows share.
    Dead { indentation: usize },
}

impl Blanks {
    fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let rows = rows.filter(|row| !row.is_empty());
        let words = |row: &'a str| row.split_ascii_whitespace();
        let dotted = rows.clone().any(|row| row.contains('.'));
        let unbroken = || rows.clone().all(|row| words(row).nth(1).is_none());
        let spaced_out = || rows.clone().flat_map(words).all(|word| word.len() == 1);
        if dotted && (unbroken() || spaced_out()) {
            return Self::Nothing;
        }
        let indentations = rows.map(|row| row.bytes().take_while(|&symbol| is_blank(symbol)).count());
        Self::Dead { indentation: indentations.min().unwrap_or(0) }
    }
}

pub fn read(text: &Text) -> Result<Opened> {
    let lines = text.indented_lines().filter(|line| !is_comment(line.trim_start()));
    let is_above = |line: &&str| !is_row(line.trim_start());
    let title_end = lines.clone().take_while(is_above).filter(|line| !line.is_empty()).last();
    // Empty lines above the first row are empty rows, unless they set off a title.
    let cells = read_rows(text, lines.skip_while(|line| title_end.is_some() && is_above(line)))?;
    // A first row with a slip in it looks like a title too.
    let warning = title_end.map(|line| text.skipped_title(line));
    let pattern = Pattern { cells, notes: notes::from_comments(text).into(), ..Pattern::default() };
    Ok(Opened { pattern, warnings: warning.into_iter().collect() })
}

fn read_rows<'a>(text: &Text, rows: impl Iterator<Item = &'a str> + Clone) -> Result<Cells> {
    let blanks = Blanks::of(rows.clone());
    let mut builder = Builder::default();
    for (y, row) in (0..).zip(rows).filter(|(_, row)| !row.is_empty()) {
        if let Some(at) = first_stray(row) {
            return Err(text.unexpected(&row[at..], "\".\" or \"O\", the cells of the plaintext format"));
        }
        let (row, blanks_are_cells) = match blanks {
            Blanks::Nothing => (row, false),
            Blanks::Dead { indentation } => (&row[indentation..], true),
        };
        if let Some(at) = row.find('\t').filter(|_| blanks_are_cells) {
            return Err(
                text.error(&row[at..], "found a tab, whose width is unknown; expected \".\" for each dead cell")
            );
        }
        let symbols = row.bytes().filter(|&symbol| blanks_are_cells || !is_blank(symbol));
        for (x, _) in (0..).zip(symbols).filter(|&(_, symbol)| is_live(symbol)) {
            builder.bits(Point::new(x, y), 1)?;
        }
    }
    Ok(builder.finish())
}

pub fn write(pattern: &Pattern) -> Result<Vec<u8>> {
    let mut head = String::new();
    notes::write(&pattern.notes, &mut head, |note, text| match note {
        Note::Name => "!Name: ",
        Note::Author => "!Author: ",
        Note::Comment if notes::needs_blank(text) => "! ",
        Note::Comment => "!",
    });
    // A file with no row would not be a picture, so no cells are drawn as one dead cell.
    let bounds = pattern.cells.bounds().unwrap_or(Rect::centred(1, 1));
    let size = check_size(head.len() as u128 + bounds.area() + u128::from(bounds.height()), Format::Plaintext)?;
    let start = head.len();
    let width = bounds.width() as usize;
    let mut out = head.into_bytes();
    out.reserve_exact(size - start);
    // Every cell is written dead, and the live ones are then filled in.
    for _ in 0..bounds.height() {
        out.extend(repeat_n(b'.', width).chain(*b"\n"));
    }
    pattern.cells.try_for_each_run(|at, length| {
        let row_start = start + (at.y - bounds.top) as usize * (width + "\n".len());
        let first = row_start + (at.x - bounds.left) as usize;
        out[first..][..length as usize].fill(b'O');
        Ok(())
    })?;
    Ok(out)
}
