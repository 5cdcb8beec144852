//! The runs of an RLE file. Blanks, line breaks and backticks mean nothing in them, even within a count.

use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::format::opened::dropped_cells;
use crate::format::states::checked_state;
use crate::format::text::Text;
use crate::pattern::{Builder, Cells};
use crate::rule::{Grid, Rule};

/// What a message says was expected in the body.
const SYMBOLS: &str = "a count, b (dead), o (live), $ (next row) or ! (end)";

/// The number of states that the letters `A` to `X` stand for. Each prefix from `p` on adds as many again.
pub const LETTERS: u32 = 24;

/// A character of the body, as the rest of its line, which gives both the character and its place.
type Symbol<'a> = &'a str;

fn byte(symbol: Symbol) -> u8 {
    symbol.as_bytes()[0]
}

/// Whether a capital is followed by a small letter that no runs have, and so is not a state.
fn starts_word(capital: Symbol) -> bool {
    matches!(capital.as_bytes().get(1), Some(b'a' | b'c'..=b'n'))
}

/// The number before a symbol, as far as it has been read.
#[derive(Clone, Copy)]
struct Count<'a> {
    first_digit: Symbol<'a>,
    value: u64,
}

/// What the runs hold.
pub struct Body<'a> {
    pub cells: Cells,
    /// The columns and rows that the runs cover, live or dead.
    pub size: (u64, u64),
    /// The place of a last count that has no symbol after it.
    pub loose_count: Option<&'a str>,
}

pub struct Reader<'a, 'r> {
    text: &'a Text<'a>,
    origin: Point,
    grid: Grid,
    rule: &'r Rule,
    /// How many states the rule has.
    states: u32,
    builder: Builder,
    /// The column of the next cell, counted from the origin.
    column: u64,
    /// The row of the next cell, counted from the origin.
    row: u64,
    /// The columns of the longest row so far.
    width: u64,
    has_dropped_cells: bool,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub fn new(text: &'a Text<'a>, origin: Point, rule: &'r Rule) -> Self {
        Self {
            text,
            origin,
            grid: rule.grid(),
            rule,
            states: rule.states(),
            builder: Builder::default(),
            column: 0,
            row: 0,
            width: 0,
            has_dropped_cells: false,
        }
    }

    pub fn read(
        mut self,
        lines: impl Iterator<Item = &'a str> + Clone,
        warnings: &mut Vec<String>,
    ) -> Result<Body<'a>> {
        let capitals = self.states == 2 && is_in_capitals(lines.clone());
        let symbols = lines.flat_map(|line| line.char_indices().map(|(at, _)| &line[at..]));
        let mut symbols =
            symbols.filter(|&symbol| !byte(symbol).is_ascii_whitespace() && byte(symbol) != b'`').peekable();
        let mut count: Option<Count> = None;
        while let Some(symbol) = symbols.next() {
            let state = match byte(symbol) {
                digit @ b'0'..=b'9' => {
                    let so_far = count.unwrap_or(Count { first_digit: symbol, value: 0 });
                    count = Some(self.add_digit(so_far, digit)?);
                    continue;
                }
                b'$' => {
                    let rows = self.length(count.take())?;
                    self.row = self.row.saturating_add(rows);
                    self.column = 0;
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                letter @ (b'B' | b'O') if capitals => u32::from(letter == b'O'),
                letter @ b'A'..=b'X' if !starts_word(symbol) => u32::from(letter - b'A') + 1,
                prefix @ b'p'..=b'y' => match symbols.next_if(|&next| matches!(byte(next), b'A'..=b'X')) {
                    Some(letter) => LETTERS * u32::from(prefix - b'o') + u32::from(byte(letter) - b'A') + 1,
                    // Some two-state files write live cells as `x` or `y`.
                    None if prefix >= b'x' => 1,
                    None => return Err(self.text.unexpected(symbol, SYMBOLS)),
                },
                _ => return Err(self.text.unexpected(symbol, SYMBOLS)),
            };
            let length = self.length(count.take())?;
            self.add_run(symbol, state, length)?;
        }
        let size = (self.width, self.row.saturating_add((self.column > 0).into()));
        Ok(Body { cells: self.finish(warnings)?, size, loose_count: count.map(|count| count.first_digit) })
    }

    fn add_digit(&self, Count { first_digit, value }: Count<'a>, digit: u8) -> Result<Count<'a>> {
        match value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into())) {
            Some(value) => Ok(Count { first_digit, value }),
            None => Err(self.text.error(first_digit, "this count reaches past the coordinate limit of ±2^62")),
        }
    }

    fn length(&self, count: Option<Count>) -> Result<u64> {
        let Some(Count { first_digit, value }) = count else { return Ok(1) };
        if value == 0 {
            // Some programs take it for none and others for one.
            return Err(self.text.error(first_digit, "found a count of 0, expected 1 or more"));
        }
        Ok(value)
    }

    fn add_run(&mut self, symbol: Symbol, state: u32, length: u64) -> Result<()> {
        if state != 0 {
            self.add_occupied(checked_state(self.text, symbol, state, self.states)?, length)?;
        }
        self.column = self.column.saturating_add(length);
        self.width = self.width.max(self.column);
        Ok(())
    }

    fn add_occupied(&mut self, state: u8, length: u64) -> Result<()> {
        let Point { x, y } = self.origin;
        let start = Point::new(x.saturating_add_unsigned(self.column), y.saturating_add_unsigned(self.row));
        let Some(grid) = self.grid.rect() else { return self.builder.run_in_state(start, length, state) };
        let run = Rect::sized(start, length, 1);
        // As in Golly, the body is cut to the grid's size wherever it starts.
        let body = Rect::sized(self.origin, grid.width(), grid.height());
        let kept = run.intersection(body).and_then(|run| run.intersection(grid));
        self.has_dropped_cells |= kept != Some(run);
        match kept {
            Some(kept) => self.builder.run_in_state(kept.top_left(), kept.width(), state),
            None if Rect::IN_RANGE.encloses(run) => Ok(()),
            None => Err(Error::out_of_range()),
        }
    }

    fn finish(self, warnings: &mut Vec<String>) -> Result<Cells> {
        if self.has_dropped_cells {
            warnings.push(dropped_cells(self.rule)?);
        }
        Ok(self.builder.finish())
    }
}

/// Whether the body is `b` and `o` written as capitals.
fn is_in_capitals<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut letters = lines.flat_map(str::bytes).filter(u8::is_ascii_alphabetic);
    letters.clone().all(|letter| matches!(letter, b'B' | b'O')) && letters.any(|letter| letter == b'O')
}
