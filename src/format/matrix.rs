//! Matrices of 0 and 1: tables from spreadsheets, arrays from programs, and bare digits.

use super::kind::Format;
use super::limits::check_size;
use super::notes;
use super::opened::Opened;
use super::text::{Text, is_comment, strip_prefix_any_case};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::quote::quoted;
use crate::pattern::{Builder, Pattern};

/// What may stand round a value.
const PADDING: [char; 4] = [' ', '\t', '"', '\''];
/// What may follow the last value of a row, brackets aside.
const TRAILING: [char; 6] = [' ', '\t', '"', '\'', ',', ';'];
/// Everything that ends a value.
const PUNCTUATION: [char; 8] = [' ', '\t', '"', '\'', ',', ';', '[', ']'];

/// The most lines of words above a matrix. More than this are prose, not a title and column names.
const MAX_TITLES: usize = 4;

/// Whether a text starts as a table of numbers does. Those that are not 0 or 1 are left for [`read`] to point at.
pub fn is_matrix(text: &Text) -> bool {
    let titles = titles(text).count();
    let mut rows = text.content().skip(titles);
    let is_array = rows.clone().next().is_some_and(|row| row.starts_with('['));
    // One number under some words is no table.
    let needed = if titles == 0 || is_array { 1 } else { 2 };
    let has_cell = |row: &str| row.contains(['0', '1', '[']) || starts_with_cell(row);
    rows.clone().take(needed).filter(|row| is_row(row)).count() == needed && rows.any(has_cell)
}

fn is_row(line: &str) -> bool {
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    line.split(PUNCTUATION).all(|word| word.is_empty() || is_number(word) || state(word).is_some())
}

/// Whether the first value of a line is a cell, such as `TRUE`, although it may look like a word.
fn starts_with_cell(line: &str) -> bool {
    line.split(PUNCTUATION).find(|word| !word.is_empty()).and_then(state).is_some()
}

/// The lines of words above the first row.
fn titles<'a>(text: &Text<'a>) -> impl Iterator<Item = &'a str> {
    let is_title = |line: &&str| {
        let is_words = line.trim_start_matches(PADDING).starts_with(char::is_alphabetic) || line.starts_with("//");
        // A row whose first value is spoilt must not pass for a title.
        let has_values = line.split(PUNCTUATION).filter_map(state).nth(1).is_some();
        is_words && !line.contains('[') && !starts_with_cell(line) && !has_values
    };
    text.content().take_while(is_title).take(MAX_TITLES)
}

/// Whether a value is a live cell. It may be a truth value, or have a fraction and an exponent of zero.
fn state(value: &str) -> Option<bool> {
    let is = |word| strip_prefix_any_case(value, word) == Some("");
    let (digit, exponent) = match value.as_bytes() {
        [digit @ (b'0' | b'1'), b'.' | b',', ..] => (digit, value[2..].trim_start_matches('0')),
        [digit @ (b'0' | b'1'), ..] => (digit, &value[1..]),
        _ => return (is("true") || is("false")).then(|| is("true")),
    };
    let is_zero = |power: &str| matches!(power.trim_start_matches(['+', '-']), "0" | "00" | "000");
    (exponent.is_empty() || strip_prefix_any_case(exponent, "e").is_some_and(is_zero)).then_some(*digit == b'1')
}

/// Whether a line starts with a spreadsheet's error, such as `#DIV/0!`, and so only looks like a comment.
fn starts_with_error(line: &str) -> bool {
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"].iter().any(|error| line.starts_with(error))
}

pub fn read(text: &Text) -> Result<Opened> {
    let mut reader = Reader { text, builder: Builder::default(), next: Point::default() };
    if let Some(line) = text.lines().find(|line| starts_with_error(line)) {
        reader.add(line.split(PUNCTUATION).next().unwrap_or(line))?;
    }
    let above = titles(text).count();
    // Empty rows that set off a title belong to it.
    let first = text.content().skip(above).find(|line| above == 0 || !value_of(line).is_empty()).unwrap_or_default();
    if first.starts_with('[') {
        reader.read_arrays(first)?
    } else {
        reader.read_table(first)?
    }
    // Excel's line `sep=;` is no loss.
    let title =
        titles(text).filter(|line| strip_prefix_any_case(line.trim_start_matches(PADDING), "sep=").is_none()).last();
    let notes = notes::from_comments(text).into();
    let pattern = Pattern { cells: reader.builder.finish(), notes, ..Pattern::default() };
    Ok(Opened { pattern, warnings: title.map(|line| text.skipped_title(line)).into_iter().collect() })
}

struct Reader<'a> {
    text: &'a Text<'a>,
    builder: Builder,
    /// Where the next value goes.
    next: Point,
}

impl Reader<'_> {
    fn add(&mut self, value: &str) -> Result<()> {
        let wrong = || self.text.error(value, format!("found {}, expected 0 or 1 in a matrix", quoted(value)));
        // A spreadsheet leaves the cells that were never filled in empty.
        let live = !value.is_empty() && state(value).ok_or_else(wrong)?;
        self.builder.bits(self.next, live.into())?;
        self.next.x += 1;
        Ok(())
    }

    /// Adds one value, or digits that run together.
    fn add_word(&mut self, word: &str) -> Result<()> {
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            (0..word.len()).try_for_each(|at| self.add(&word[at..=at]))
        } else {
            self.add(word)
        }
    }

    fn end_row(&mut self) {
        self.next = Point::new(0, self.next.y + 1);
    }

    /// Reads a row from each line, from the line `first` on.
    fn read_table(&mut self, first: &str) -> Result<()> {
        let lines = self.text.untrimmed_lines().skip_while(|line| line.trim_start().as_ptr() != first.as_ptr());
        let lines = lines.filter(|line| !line.is_empty() && !is_comment(line.trim()));
        let separator = separator(&mut lines.clone());
        for line in lines {
            match separator {
                // Empty lines part nothing, but a line of tabs is a row of empty cells.
                _ if line.trim().is_empty() && !(separator == Some('\t') && line.contains('\t')) => continue,
                Some(separator) => line.split(separator).try_for_each(|field| self.add(value_of(field)))?,
                None => line.split_whitespace().try_for_each(|word| self.add_word(value_of(word)))?,
            }
            self.end_row();
        }
        Ok(())
    }

    /// Reads rows in brackets, with or without brackets round them all. In a lone pair, `;` or a line ends a row.
    fn read_arrays(&mut self, first: &str) -> Result<()> {
        // The brackets that are open.
        let mut depth = 0;
        // Whether the outer pair of brackets holds rows, and not values.
        let mut is_nested = false;
        let mut end = first;
        for mut rest in self.text.content().skip_while(|line| line.as_ptr() != first.as_ptr()) {
            let mut opened_on_this_line = false;
            while let Some(symbol) = rest.chars().next() {
                let length = rest.find(PUNCTUATION).unwrap_or(rest.len()).max(1);
                let row_has_values = self.next.x > 0;
                let depth_of_values = if is_nested { 2 } else { 1 };
                match (symbol, depth) {
                    ('[', 0) => {
                        depth = 1;
                        is_nested = false;
                        opened_on_this_line = true;
                    }
                    ('[', 1) if !row_has_values => {
                        depth = 2;
                        is_nested = true;
                    }
                    ('[', _) => return Err(self.text.unexpected(rest, "0 or 1, as a matrix is only two arrays deep")),
                    (']', 1..) => {
                        let is_lone_row = opened_on_this_line && !is_nested;
                        if depth == 2 || row_has_values || is_lone_row {
                            self.end_row();
                        }
                        depth -= 1;
                    }
                    (';', 1) if row_has_values => self.end_row(),
                    _ if TRAILING.contains(&symbol) => {}
                    _ if depth == depth_of_values => self.add(&rest[..length])?,
                    _ => return Err(self.text.unexpected(rest, "a row of the matrix in brackets")),
                }
                rest = &rest[length..];
            }
            if depth == 1 && self.next.x > 0 {
                self.end_row();
            }
            end = rest;
        }
        if depth == 0 { Ok(()) } else { Err(self.text.unexpected(end, "\"]\"; the matrix is cut short")) }
    }
}

/// What parts the fields of a table, unless only blanks do. A comma comes last, as it may be a decimal mark.
fn separator(lines: &mut dyn Iterator<Item = &str>) -> Option<char> {
    const SEPARATORS: [char; 3] = [';', '\t', ','];
    // The place in that list of the earliest separator seen so far.
    let mut best = SEPARATORS.len();
    let mut has_one_column = true;
    for value in lines.map(value_of) {
        best = SEPARATORS[..best].iter().position(|&separator| value.contains(separator)).unwrap_or(best);
        has_one_column &= value.is_empty() || state(value).is_some();
    }
    // Where no row has two values, tabs before them are all that places them.
    SEPARATORS.get(best).copied().or(has_one_column.then_some('\t'))
}

/// A field of a table without its blanks and quotes.
fn value_of(field: &str) -> &str {
    field.trim_end_matches(TRAILING).trim_start_matches(PADDING)
}

/// Writes JSON: an array of rows, one to a line.
pub fn write_json(pattern: &Pattern) -> Result<Vec<u8>> {
    let Some(bounds) = pattern.cells.bounds() else { return Ok(b"[]\n".into()) };
    // Each cell is a digit, and a comma or the closing bracket.
    let row_bytes = 2 * u128::from(bounds.width()) + "[,\n".len() as u128;
    // The outer brackets take a line each, and the last row has no comma.
    let other_bytes = "[\n]\n".len() - ",".len();
    let size = check_size(row_bytes * u128::from(bounds.height()) + other_bytes as u128, Format::Json)?;
    // Every cell is written dead, and the live ones are then filled in.
    let row = ["[", &"0,".repeat(bounds.width() as usize - 1), "0],\n"].concat();
    let mut out = Vec::with_capacity(size);
    out.extend_from_slice(b"[\n");
    for _ in 0..bounds.height() {
        out.extend_from_slice(row.as_bytes());
    }
    out.truncate(out.len() - ",\n".len());
    out.extend_from_slice(b"\n]\n");
    pattern.cells.try_for_each_run(|at, length| {
        let row_start = "[\n".len() + (at.y - bounds.top) as usize * row.len();
        let first = row_start + "[".len() + 2 * (at.x - bounds.left) as usize;
        out[first..].iter_mut().step_by(2).take(length as usize).for_each(|cell| *cell = b'1');
        Ok(())
    })?;
    Ok(out)
}
