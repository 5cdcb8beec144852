//! The runs of an RLE file. Blanks and line breaks mean nothing in them, even within a count.

use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::format::text::Text;
use crate::format::{DROPPED_CELLS, dropped_markings};
use crate::pattern::{Builder, Cells};
use crate::rule::{Grid, Markings};

const SYMBOLS: &str = "a count, b (dead), o (live), $ (next row) or ! (end)";

/// The states `A` to `X`; each prefix from `p` on adds as many again.
const LETTERS: u32 = 24;

/// A character of the body, as the rest of its line, which gives both the character and its place.
type Symbol<'a> = &'a str;

fn byte(symbol: Symbol) -> u8 {
    symbol.as_bytes()[0]
}

pub struct Reader<'a> {
    text: &'a Text<'a>,
    origin: Point,
    grid: Grid,
    markings: Option<Markings>,
    builder: Builder,
    /// The next cell, counted from the origin.
    column: u64,
    row: u64,
    dropped_cells: bool,
    dropped_markings: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a Text<'a>, origin: Point, grid: Grid, markings: Option<Markings>) -> Self {
        let builder = Builder::default();
        Self { text, origin, grid, markings, builder, column: 0, row: 0, dropped_cells: false, dropped_markings: false }
    }

    pub fn read(mut self, lines: impl Iterator<Item = &'a str> + Clone, warnings: &mut Vec<String>) -> Result<Cells> {
        let capitals = self.markings.is_none() && is_in_capitals(lines.clone());
        let symbols = lines.flat_map(|line| line.char_indices().map(|(at, _)| &line[at..]));
        let mut symbols = symbols.filter(|&symbol| !byte(symbol).is_ascii_whitespace()).peekable();
        // The first digit of a count, and its value so far.
        let mut count: Option<(Symbol, u64)> = None;
        while let Some(symbol) = symbols.next() {
            let state = match byte(symbol) {
                digit @ b'0'..=b'9' => {
                    count = Some(self.add_digit(count.unwrap_or((symbol, 0)), digit)?);
                    continue;
                }
                b'$' => {
                    (self.column, self.row) = (0, self.row.saturating_add(self.length(count.take())?));
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                letter @ (b'B' | b'O') if capitals => u32::from(letter == b'O'),
                letter @ b'A'..=b'X' => u32::from(letter - b'A') + 1,
                prefix @ b'p'..=b'y' => match symbols.next_if(|&next| matches!(byte(next), b'A'..=b'X')) {
                    Some(letter) => LETTERS * u32::from(prefix - b'o') + u32::from(byte(letter) - b'A') + 1,
                    None if prefix >= b'x' => 1,
                    None => return Err(self.text.unexpected(symbol, SYMBOLS)),
                },
                _ => return Err(self.text.unexpected(symbol, SYMBOLS)),
            };
            self.add_run(symbol, state, self.length(count.take())?)?;
        }
        match count {
            Some((at, _)) => Err(self.text.error(at, "the cells end in a count; expected b, o or $ after it")),
            None => Ok(self.finish(warnings)),
        }
    }

    fn add_digit(&self, (at, count): (Symbol<'a>, u64), digit: u8) -> Result<(Symbol<'a>, u64)> {
        let count = count.checked_mul(10).and_then(|count| count.checked_add((digit - b'0').into()));
        Ok((at, count.ok_or_else(|| self.text.error(at, "this count reaches past the coordinate limit of ±2^62"))?))
    }

    fn length(&self, count: Option<(Symbol, u64)>) -> Result<u64> {
        match count {
            // Some programs take it for none and others for one.
            Some((at, 0)) => Err(self.text.error(at, "found a count of 0, expected 1 or more")),
            Some((_, length)) => Ok(length),
            None => Ok(1),
        }
    }

    fn add_run(&mut self, symbol: Symbol, state: u32, length: u64) -> Result<()> {
        self.dropped_markings |= state > 1;
        if Markings::is_live(self.markings, state).map_err(|cause| self.text.error(symbol, cause))? {
            self.add_live(length)?;
        }
        self.column = self.column.saturating_add(length);
        Ok(())
    }

    fn add_live(&mut self, length: u64) -> Result<()> {
        let Point { x, y } = self.origin;
        let start = Point::new(x.saturating_add_unsigned(self.column), y.saturating_add_unsigned(self.row));
        let Some(grid) = self.grid.rect() else { return self.builder.run(start, length) };
        let run = Rect::sized(start, length, 1);
        // As in Golly, the body is cut to the grid's size wherever it starts.
        let side = |cells: u32| if cells == 0 { u64::MAX } else { cells.into() };
        let body = Rect::sized(self.origin, side(self.grid.width), side(self.grid.height));
        let kept = run.intersection(body).and_then(|run| run.intersection(grid));
        self.dropped_cells |= kept != Some(run);
        match kept {
            Some(kept) => self.builder.run(kept.top_left(), kept.width()),
            None if Rect::IN_RANGE.encloses(run) => Ok(()),
            None => Err(Error::out_of_range()),
        }
    }

    fn finish(self, warnings: &mut Vec<String>) -> Cells {
        if self.dropped_cells {
            warnings.push(DROPPED_CELLS.into());
        }
        warnings.extend(self.markings.filter(|_| self.dropped_markings).map(dropped_markings));
        self.builder.finish()
    }
}

/// Whether the body is `b` and `o` written as capitals.
fn is_in_capitals<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut letters = lines.flat_map(str::bytes).filter(u8::is_ascii_alphabetic);
    letters.clone().all(|letter| matches!(letter, b'B' | b'O')) && letters.any(|letter| letter == b'O')
}
