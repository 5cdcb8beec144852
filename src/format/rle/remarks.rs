//! The lines of an RLE file that start with `#`.

use super::header::{skip_comma, value_of};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::quote::quoted;
use crate::format::notes::{self, Note};
use crate::format::text::Text;
use crate::pattern::Notes;

#[derive(Default)]
pub struct Remarks<'a> {
    pub notes: Notes,
    pub rule: Option<&'a str>,
    /// Where the body's first cell goes, live or dead.
    pub position: Option<Point>,
    pub generation: u64,
    pub warnings: Vec<String>,
}

impl<'a> Remarks<'a> {
    pub fn read(text: &Text, lines: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut remarks = Self::default();
        // Whether every line so far has been a `#CXRLE` line.
        let mut leading = true;
        for line in lines {
            let extension = line.strip_prefix("#CXRLE");
            leading &= extension.is_some();
            match extension {
                Some(keys) if leading => remarks.read_keys(text, keys.trim_start())?,
                Some(_) if remarks.warnings.is_empty() => remarks.warnings.push(format!(
                    "the position and generation on line {} were ignored, as #CXRLE counts only before other # lines",
                    text.line_number(line)
                )),
                Some(_) => {}
                None => remarks.read_line(&line[1..]),
            }
        }
        Ok(remarks)
    }

    fn read_line(&mut self, line: &'a str) {
        let (mark, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        match mark {
            "N" => notes::add(&mut self.notes, Note::Name, rest),
            "O" => notes::add(&mut self.notes, Note::Author, rest),
            "C" | "c" | "D" => notes::add(&mut self.notes, Note::Comment, rest),
            "r" => self.rule = Some(rest.trim_start()).filter(|rule| !rule.is_empty()),
            // Offsets from older programs, which Golly ignores too.
            "P" | "R" if rest.split_whitespace().all(|word| word.parse::<i64>().is_ok()) => {}
            _ => notes::add(&mut self.notes, Note::Comment, line),
        }
    }

    fn read_keys(&mut self, text: &Text, mut keys: &str) -> Result<()> {
        const COORDINATE: &str = "a whole number within the coordinate limit of ±2^62, as in Pos=-1,-1";
        while !keys.is_empty() {
            if let Some(value) = value_of("Pos", keys) {
                let (x, rest) = number(text, value, &[','], COORDINATE)?;
                let (y, rest) = number(text, skip_comma(rest), &[','], COORDINATE)?;
                self.position = Some(Point::new(x, y));
                keys = rest;
            } else if let Some(value) = value_of("Gen", keys) {
                let (generation, rest) = number(text, value, &[], "a generation from 0 to the limit of 2^64 - 1")?;
                self.generation = generation;
                keys = rest;
            } else {
                // Other programs may add keys of their own.
                keys = keys.trim_start_matches(|c: char| !c.is_whitespace());
            }
            keys = skip_comma(keys);
        }
        Ok(())
    }
}

/// The number that runs up to a blank or one of `stops`, and the rest.
fn number<'a, N: TryFrom<i128>>(text: &Text, at: &'a str, stops: &[char], expected: &str) -> Result<(N, &'a str)> {
    let (word, rest) = at.split_at(at.find(|c: char| c.is_whitespace() || stops.contains(&c)).unwrap_or(at.len()));
    let number = word.parse::<i128>().ok().and_then(|number| number.try_into().ok());
    let number = number.ok_or_else(|| text.error(at, format!("found {}, expected {expected}", quoted(word))))?;
    Ok((number, rest))
}
