//! The values of a matrix, and the cells that they make.

use std::cmp::Ordering;

use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::quote::quoted;
use crate::format::notes;
use crate::format::opened::Opened;
use crate::format::text::{Text, strip_prefix_any_case};
use crate::pattern::Builder;

/// Whether a value is a live cell. It may be a truth value, or have a fraction and an exponent of zero.
pub fn state(value: &str) -> Option<bool> {
    let is = |word| strip_prefix_any_case(value, word) == Some("");
    let (digit, exponent) = match value.as_bytes() {
        [digit @ (b'0' | b'1'), b'.' | b',', ..] => (digit, value[2..].trim_start_matches('0')),
        [digit @ (b'0' | b'1'), ..] => (digit, &value[1..]),
        _ => return (is("true") || is("false")).then(|| is("true")),
    };
    let is_zero = |power: &str| matches!(power.trim_start_matches(['+', '-']), "0" | "00" | "000");
    (exponent.is_empty() || strip_prefix_any_case(exponent, "e").is_some_and(is_zero)).then_some(*digit == b'1')
}

/// Whether a character that stands for a cell is a live one.
pub fn mark_state(mark: char) -> Option<bool> {
    match mark {
        '0' | '.' | '-' | '_' | ' ' => Some(false),
        '1' | 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' => Some(true),
        _ => None,
    }
}

/// Whether a word starts as a number does.
pub fn is_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a trimmed line is a comment. What a spreadsheet writes for a formula that fails only looks like one.
pub fn is_matrix_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    line.starts_with(['#', '!']) && !ERRORS.iter().any(|error| line.starts_with(error))
}

/// Collects values, row by row.
pub struct Rows<'a> {
    text: &'a Text<'a>,
    builder: Builder,
    /// Where the next value goes.
    next: Point,
    /// The number of values in the longest row.
    width: i64,
    /// How many rows are that long.
    full_rows: i64,
    /// The number of values and the index of a row that is shorter.
    short_row: Option<Point>,
    /// How the first live cell was written. Were there two ways, one of them might mean a dead cell.
    live_mark: Option<char>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a Text<'a>) -> Self {
        let builder = Builder::default();
        Self { text, builder, next: Point::default(), width: 0, full_rows: 0, short_row: None, live_mark: None }
    }

    /// Whether the current row has any value yet.
    pub fn has_open_row(&self) -> bool {
        self.next.x > 0
    }

    /// The number of values in the longest row, and the number of rows that have been ended.
    pub fn size(&self) -> (u64, u64) {
        (self.width as u64, self.next.y as u64)
    }

    fn wrong(&self, value: &str) -> Error {
        self.text.error(value, format!("found {}, expected 0 or 1 in a matrix", quoted(value)))
    }

    pub fn add(&mut self, value: &str) -> Result<()> {
        // A spreadsheet leaves the cells that were never filled in empty.
        let is_live = !value.is_empty() && state(value).ok_or_else(|| self.wrong(value))?;
        self.add_cell(value, is_live.then_some('1'))
    }

    /// Adds a cell for each of some digits that run together.
    pub fn add_digits(&mut self, digits: &str) -> Result<()> {
        digits.split_inclusive(|_| true).try_for_each(|digit| self.add(digit))
    }

    /// Adds a cell for each character.
    pub fn add_marks(&mut self, marks: &str) -> Result<()> {
        for (value, mark) in marks.split_inclusive(|_| true).zip(marks.chars()) {
            let is_live = mark_state(mark).ok_or_else(|| self.wrong(value))?;
            self.add_cell(value, is_live.then_some(mark))?;
        }
        Ok(())
    }

    fn add_cell(&mut self, at: &str, live_mark: Option<char>) -> Result<()> {
        if let Some(mark) = live_mark {
            let first = *self.live_mark.get_or_insert(mark);
            // A spreadsheet may make a capital of a typed x, but boards are drawn in o and O.
            let are_crosses = [mark, first].iter().all(|mark| matches!(mark, 'x' | 'X'));
            if mark != first && !are_crosses {
                return Err(self
                    .text
                    .unexpected(at, &format!("0 for a dead cell, or {first} as for the other live ones")));
            }
            self.builder.bits(self.next, 1)?;
        }
        self.next.x += 1;
        Ok(())
    }

    pub fn end_row(&mut self) {
        let Point { x: length, y: index } = self.next;
        match length.cmp(&self.width) {
            Ordering::Less => self.short_row = Some(self.next),
            Ordering::Equal => self.full_rows += 1,
            Ordering::Greater => {
                self.short_row = (index > 0).then(|| Point::new(self.width, index - 1));
                self.width = length;
                self.full_rows = 1;
            }
        }
        self.next = Point::new(0, index + 1);
    }

    /// The warning for one short row among full ones. It may have been cut off, or be no row at all.
    fn short_row_warning(&self) -> Option<String> {
        let is_only_one = self.full_rows > 1 && self.full_rows + 1 == self.next.y;
        let Point { x: length, y: index } = self.short_row.filter(|_| is_only_one)?;
        Some(format!("row {} has only {length} of the matrix's {} columns; the rest are dead", index + 1, self.width))
    }

    /// The pattern, with warnings for the last line of a title and for the start of any text below.
    pub fn finish(self, title_end: Option<&str>, rest: Option<&str>) -> Opened {
        let size = self.size();
        let short_row_warning = self.short_row_warning();
        let mut opened = Opened::unplaced(self.builder.finish(), size, notes::from_comments(&mut self.text.comments()));
        opened.warnings.extend(title_end.map(|line| self.text.skipped_title(line)));
        opened.warnings.extend(short_row_warning);
        opened.warnings.extend(rest.map(|at| self.text.skipped_rest(at)));
        opened
    }
}
