//! Reads RLE: it parts the header, the `#` lines, the body and the text after it, and places the body.

use super::body::{self, Body};
use super::find::{self, Start};
use super::header::{Header, is_header};
use super::others::other_pattern;
use super::remarks::{Remarks, part_joined_lines};
use crate::base::error::Result;
use crate::base::quote::quoted;
use crate::format::opened::Opened;
use crate::format::options::ReadOptions;
use crate::format::reading::{MOST_TITLE_LINES, Reading, Unread};
use crate::format::states::{default_rule, read_rule};
use crate::format::text::Text;
use crate::pattern::{Pattern, corner_on_grid};
use crate::script::outside_scripts;

/// Reads a text in which a header starts a line.
pub fn read(text: &Text, options: ReadOptions) -> Reading {
    let mut headers = text.lines().filter(|line| is_header(line));
    let first = headers.clone().next().ok_or(Unread::NoSign)?;
    // A sentence that starts like a header is passed over. A header with a slip in it has runs below it, and is not.
    let has_no_runs_above = |line: &&str| other_pattern(&mut text.up_to(line).lines_from(first)).is_none();
    let whole = headers.find(|line| find::is_whole_header(line)).filter(has_no_runs_above);
    Ok(read_from(text, Start::of_line(whole.unwrap_or(first)), options)?)
}

/// Reads a text whose header follows other words on its line, or which is runs with no header.
pub fn read_bare(text: &Text, options: ReadOptions) -> Reading {
    let start = find::headers(text).find(|start| !start.is_in_comment()).or_else(|| find::bare_body(text));
    Ok(read_from(text, start.ok_or(Unread::NoSign)?, options)?)
}

/// Reads runs that stand among words, or a whole file whose lines have been joined into one comment.
pub fn read_in_prose(text: &Text, options: ReadOptions) -> Reading {
    if let Some(joined) = find::headers(text).next().filter(|start| start.line.starts_with('#')) {
        return Ok(read_from(text, joined, options)?);
    }
    let start = find::runs_among_words(&mut text.lines()).ok_or(Unread::NoSign)?;
    check_line_numbers(text, start)?;
    let mut opened = read_from(text, start, options)?;
    if text.up_to(start.line).content().nth(MOST_TITLE_LINES).is_some() {
        let line = text.line_number(start.line);
        opened.warnings.push(format!("the RLE on line {line} was opened, and the text above it was skipped"));
    }
    Ok(opened)
}

/// Refuses runs whose lines start with a number and a blank. It is likelier to number the line than to count cells.
fn check_line_numbers(text: &Text, start: Start) -> Result<()> {
    let runs = find_end(text, start.rest).map_or(*text, |end| text.up_to(end));
    let mut first_words = runs.lines_from(start.rest).filter_map(|line| line.trim().split_once([' ', '\t']));
    match first_words.find(|(word, _)| word.parse::<u64>().is_ok()) {
        Some((number, _)) => Err(text.error(number, format!("found {}, which may be a line number", quoted(number)))),
        None => Ok(()),
    }
}

fn read_from<'a>(text: &'a Text<'a>, start: Start<'a>, options: ReadOptions) -> Result<Opened> {
    let header = read_header(text, start)?;
    let first_run = header.as_ref().map_or(start.rest, |header| header.body);
    let end = find_end(text, first_run);
    let above = text.up_to(start.line).lines().chain(part_joined_lines(start.before()));
    let inside = end.map_or(*text, |end| text.up_to(end)).lines_from(first_run).map(str::trim);

    let mut remark_lines = above.clone().chain(inside.clone()).filter(|line| line.starts_with(['#', '!']));
    let mut remarks = Remarks::read(text, &mut remark_lines)?;
    let notation = header.as_ref().and_then(|header| header.rule).or(remarks.rule);
    let rule = match notation {
        Some(notation) => read_rule(text, notation, options)?,
        None => default_rule(options),
    };
    if let Some(key) = header.as_ref().and_then(|header| header.strange_key).filter(|_| notation.is_none()) {
        remarks.warnings.push(format!("the key {} in the header is not known, and was ignored", quoted(key)));
    }
    if let Some(unknown) = remarks.unknown_rule.filter(|_| notation.is_none()) {
        let line = text.line_number(unknown);
        remarks.warnings.push(format!("{} on line {line} is not a known rule, and was ignored", quoted(unknown)));
    }

    let grid = rule.grid();
    let stated_size = header.map(|header| header.size);
    let origin = remarks.position.or(stated_size.map(|size| corner_on_grid(size, grid))).unwrap_or_default();
    let reader = body::Reader::new(text, origin, &rule);
    let body = reader.read(inside.filter(|line| !line.starts_with('#')), &mut remarks.warnings)?;
    match end {
        Some(end) => remarks.add_afterword(&mut text.lines_from(end)),
        None => remarks.warnings.extend(check_unclosed(text, &body, stated_size)?),
    }

    let is_placed = remarks.position.is_some() || grid.rect().is_some();
    let Remarks { generation, notes, warnings, .. } = remarks;
    let mut opened = Opened {
        pattern: Pattern { cells: body.cells, rule, generation, notes: notes.into() },
        warnings,
        unplaced_size: (!is_placed).then(|| stated_size.unwrap_or(body.size)),
        written_corner: Some(origin),
        gives_rule: notation.is_some(),
        other_pattern_line: None,
    };
    // A script's own RLE is not another pattern.
    let other_below = || other_pattern(&mut outside_scripts(text.lines_from(&end?[1..])));
    if let Some(other) = other_pattern(&mut above.clone()).or_else(other_below) {
        opened.warn_of_other_pattern(text, other);
    }
    Ok(opened)
}

fn read_header<'a>(text: &Text, start: Start<'a>) -> Result<Option<Header<'a>>> {
    const EXPECTED: &str = "the end of the header, or a rule as in \", rule = B3/S23\"";
    if !is_header(start.rest) {
        return Ok(None);
    }
    Header::parse(start.rest).map(Some).map_err(|at| text.unexpected(at, EXPECTED))
}

/// The rest of a line from the `!` that ends the runs.
fn find_end<'a>(text: &Text<'a>, first_run: &str) -> Option<&'a str> {
    let mut runs = text.lines_from(first_run).filter(|line| !line.trim_start().starts_with('#'));
    runs.find_map(|line| Some(&line[line.find('!')?..]))
}

/// The warning for a body with no `!`, if it looks cut short.
fn check_unclosed(text: &Text, body: &Body, stated_size: Option<(u64, u64)>) -> Result<Option<String>> {
    let (columns, rows) = body.size;
    let sign = match (stated_size, body.loose_count) {
        (None, Some(count)) => return Err(text.error(count, "the cells end in a count; expected b, o or $ after it")),
        (Some((_, height)), _) if rows < height => format!("only {rows} of its {height} rows"),
        (Some((width, _)), _) if columns < width => format!("only {columns} of its {width} columns"),
        (Some(_), Some(_)) => "it ends in a count".into(),
        _ => return Ok(None),
    };
    Ok(Some(format!("the pattern looks cut short: it has no \"!\", and {sign}")))
}
