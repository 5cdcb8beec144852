//! Tables with one line to a row: from spreadsheets and Markdown, or bare digits.

use super::fields::{Layout, PADDING, SEPARATORS, value_of, values};
use super::gap::Gap;
use super::heading::{is_words, states_size, titles};
use super::values::{Rows, is_matrix_comment, is_number, mark_state, state};
use crate::format::options::ReadOptions;
use crate::format::reading::{Reading, Unread, require};
use crate::format::text::{Text, strip_prefix_any_case};

/// This many rows, and this many values of each, tell whether a text is a table.
const SAMPLED: usize = 32;
/// A table with fewer cells than this must have more rows than it has lines of words above it.
const FEW_CELLS: usize = 6;

pub fn read_table(text: &Text, _: ReadOptions) -> Reading {
    let mut table = Table::find(text, is_drawn_row);
    let is_drawn = is_drawn(&table.sample);
    if !is_drawn {
        table = Table::find(text, |_| false);
        require(is_numeric(&table.sample) && !text.lines().any(is_drawn_in_hashes_and_zeros))?;
    }
    let Table { titles, sample } = table;
    let cells: usize = sample.iter().flat_map(|row| values(row).take(SAMPLED)).map(str::len).sum();
    if !titles.is_empty() && (sample.len() < 2 || (cells < FEW_CELLS && titles.len() >= sample.len())) {
        return Err(Unread::among_words(text, sample[0], "a matrix"));
    }
    // Excel's line `sep=;` is no loss.
    let is_title = |line: &&str| strip_prefix_any_case(line.trim_start_matches(PADDING), "sep=").is_none();
    read_rows(text, sample[0], is_drawn, titles.into_iter().rfind(is_title))
}

/// How a text starts, if it is a table.
struct Table<'a> {
    titles: Vec<&'a str>,
    /// The first rows.
    sample: Vec<&'a str>,
}

impl<'a> Table<'a> {
    fn find(text: &Text<'a>, is_row: fn(&str) -> bool) -> Self {
        let lines = text.lines().filter(|line| !is_aside(line));
        let titles = titles(&mut lines.clone(), is_row);
        // Empty rows that set off a title belong to it.
        let is_above = |line: &&str| {
            titles.last().is_some_and(|last| line.as_ptr() <= last.as_ptr() || values(line).next().is_none())
        };
        let rows = lines.skip_while(is_above);
        let size_lines = usize::from(states_size(&mut rows.clone()));
        let sample = rows.skip(size_lines).take(SAMPLED).collect();
        Self { titles, sample }
    }
}

/// Whether a trimmed line is a comment, or a ruler of a table in Markdown or in a terminal.
fn is_aside(line: &str) -> bool {
    let is_ruler = || line.bytes().all(|symbol| b"|+-: ".contains(&symbol)) && line.contains(['|', '+']);
    is_matrix_comment(line) || (is_ruler() && line.contains("--"))
}

fn is_drawn_in_hashes_and_zeros(line: &str) -> bool {
    line.starts_with('#') && line.contains('0') && line.trim_matches(['#', '0']).is_empty()
}

/// Whether each field of a line is empty or a mark such as `x`, as people draw in a spreadsheet.
fn is_drawn_row(line: &str) -> bool {
    let is_mark = |value: &str| {
        value.len() == 1 && value.chars().all(|mark| !matches!(mark, '1' | '#') && mark_state(mark).is_some())
    };
    line.split(SEPARATORS).map(value_of).all(|value| value.is_empty() || is_mark(value))
}

fn is_drawn(rows: &[&str]) -> bool {
    let has_fields = rows.iter().any(|row| row.trim_matches('|').contains(SEPARATORS));
    let has_live_mark = rows.iter().any(|row| row.contains(|mark| mark_state(mark) == Some(true)));
    rows.len() > 1 && rows.iter().all(|row| is_drawn_row(row)) && has_fields && has_live_mark
}

/// Whether some rows are mostly numbers. Those that are not 0 or 1 are left for the reader to point at.
fn is_numeric(rows: &[&str]) -> bool {
    let words: Vec<&str> = rows.iter().flat_map(|row| values(row).take(SAMPLED)).collect();
    let is_value = |word: &str| is_number(word) || state(word).is_some();
    let rows_of_numbers = rows.iter().filter(|row| values(row).take(SAMPLED).all(is_value)).count();
    let cells = words.iter().filter(|word| state(word).is_some()).count();
    let are_most_numbers = 2 * rows_of_numbers > rows.len() || (cells > 2 && 2 * cells > words.len());
    let has_cell = cells > 0 || rows.iter().any(|row| row.contains(['0', '1']));
    // Rows with 0 for a dead cell and a mark for a live one are a picture, and so are those of dots and 1.
    let has_marks = words.iter().any(|word| state(word).is_none() && !word.bytes().all(|digit| digit.is_ascii_digit()));
    let has_one = words.iter().any(|word| word.contains('1') || state(word) == Some(true));
    let has_dots_for_zeros = words.contains(&".") && !words.contains(&"0");
    let is_picture =
        ((has_marks && !has_one) || has_dots_for_zeros) && !rows.iter().any(|row| row.contains([',', ';']));
    let is_code = rows.first().is_some_and(|row| row.contains(['[', '(']));
    are_most_numbers && has_cell && !is_picture && !is_code
}

/// Reads a row from each line, from the line `first` on. Below an empty line, words or another matrix end the table.
fn read_rows(text: &Text, first: &str, is_drawn: bool, title_end: Option<&str>) -> Reading {
    let lines = text.untrimmed_lines().skip_while(|line| line.trim_start().as_ptr() != first.as_ptr());
    let mut lines_with_next = lines.clone().zip(lines.clone().skip(1));
    let is_set_off = |(above, line): &(&str, &str)| values(above).next().is_none() && is_words(line.trim());
    let words = lines_with_next.find(|pair| is_set_off(pair) && !is_drawn_row(pair.1)).map(|(_, line)| line);
    let lines = lines.take_while(|line| words.is_none_or(|words| line.as_ptr() != words.as_ptr()));
    let lines = lines.filter(|line| !is_aside(line.trim()));
    let layout = Layout::of(&mut lines.clone(), is_drawn);
    let gap = Gap::find(&mut lines.clone(), layout);
    let second = gap.filter(|gap| gap.parts_matrices).map(|gap| gap.row_below);

    let mut rows = Rows::new(text);
    for line in lines.take_while(|line| second.is_none_or(|second| line.as_ptr() != second.as_ptr())) {
        if !layout.is_empty(line) {
            layout.add_row(line, &mut rows)?;
        }
    }
    let mut opened = rows.finish(title_end, words);
    if let Some(gap) = gap {
        gap.warn(text, &mut opened);
    }
    Ok(opened)
}
