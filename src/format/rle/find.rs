//! Finds where RLE starts in a text, when no header stands at the start of a line.

use super::header::{Header, can_be_in_body, is_header};
use super::remarks::part_joined_lines;
use crate::format::text::{Text, offset};

/// In one line, at most this many things that start like a header are tried.
const MOST_HEADERS_TRIED: usize = 8;
/// What may part runs from the words before them.
const BEFORE_RUNS: [char; 14] = [' ', '\t', '`', '"', '“', '\'', '(', '[', ':', '=', '>', '*', ',', '—'];
/// A word may still be runs if one of its characters in this many is wrong.
const CHARACTERS_PER_SLIP: usize = 5;

/// Where a pattern starts.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The whole line.
    pub line: &'a str,
    /// The rest of it from the header, or from the first run if there is no header.
    pub rest: &'a str,
}

impl<'a> Start<'a> {
    pub fn of_line(line: &'a str) -> Self {
        Self { line, rest: line }
    }

    /// What stands before the pattern on its line.
    pub fn before(self) -> &'a str {
        &self.line[..offset(self.line, self.rest)]
    }

    /// Whether a header may be only an aside: it lies in a comment with all its runs, or in a single one with none.
    pub fn is_in_comment(self) -> bool {
        let has_no_runs = || Header::parse(self.rest).is_ok_and(|header| header.body.is_empty());
        let is_quoted = || has_no_runs() && part_joined_lines(self.before()).nth(1).is_none();
        self.line.starts_with('!') || (self.line.starts_with('#') && (self.rest.contains('!') || is_quoted()))
    }
}

/// Whether a trimmed line is a header, and not a sentence that starts like one.
pub fn is_whole_header(line: &str) -> bool {
    Header::parse(line).is_ok_and(|header| header.body.is_empty() || starts_with_runs(header.body))
}

/// Whether the first word of a text is runs. Capitals and dots alone would be a word or a row of a picture.
fn starts_with_runs(text: &str) -> bool {
    let word = text.split_inclusive([' ', '!']).next().unwrap_or_default().trim_end();
    can_be_in_body(word) && (word.contains(['$', '!', 'b']) || has_counted_run(word))
}

/// Whether a word has a count before `b` or `o`.
fn has_counted_run(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && matches!(pair[1], b'b' | b'o'))
}

/// A header anywhere in a line, if runs follow it on that line or the next.
pub fn header_within<'a>(line: &'a str, next_line: Option<&str>) -> Option<Start<'a>> {
    if !line.contains('=') {
        return None;
    }
    let candidates = line.match_indices(['x', 'X']).map(|(at, _)| &line[at..]).filter(|rest| is_header(rest));
    let mut found = None;
    for rest in candidates.take(MOST_HEADERS_TRIED) {
        let Ok(header) = Header::parse(rest) else { continue };
        let runs = if header.body.is_empty() { next_line.unwrap_or_default() } else { header.body };
        if !starts_with_runs(runs) {
            continue;
        }
        found = Some(Start { line, rest });
        // Where a file's lines have been joined, its comments may quote other headers before its own.
        if header.rule.is_some() || !line.starts_with('#') {
            break;
        }
    }
    found
}

/// The headers that runs follow, wherever they stand in their lines.
pub fn headers<'a>(text: &Text<'a>) -> impl Iterator<Item = Start<'a>> {
    let mut lines = text.lines().peekable();
    let next_line = move || Some(header_within(lines.next()?, lines.peek().copied()));
    std::iter::from_fn(next_line).flatten()
}

/// The kinds of symbol that some text has shown so far.
#[derive(Default)]
struct Signs {
    /// Any letter for a cell, live or dead.
    cells: bool,
    /// A `b`.
    dead_cells: bool,
    /// Capitals or dots, which pictures and words have too.
    capitals: bool,
    /// An `O`, which beside a `b` belongs to a picture above the runs.
    capital_o: bool,
    counts: bool,
    row_ends: bool,
}

impl Signs {
    /// Takes note of a symbol, unless it cannot be in runs.
    fn add(&mut self, symbol: u8) -> Option<()> {
        match symbol {
            b'o' | b'0' | b' ' | b'\t' | b'`' => {}
            b'b' => self.dead_cells = true,
            b'A' | b'B' | b'O' | b'.' => self.capitals = true,
            b'1'..=b'9' => self.counts = true,
            b'$' => self.row_ends = true,
            _ => return None,
        }
        self.cells |= symbol.is_ascii_alphabetic();
        self.capital_o |= symbol == b'O';
        Some(())
    }
}

/// The first line of a text that is nothing but comments and runs up to its `!`.
pub fn bare_body<'a>(text: &Text<'a>) -> Option<Start<'a>> {
    let mut lines = text.lines().filter(|line| !line.starts_with('#')).skip_while(|line| line.starts_with('!'));
    let start = Start::of_line(lines.clone().next()?);
    let mut signs = Signs::default();
    let mut is_one_line = true;
    while let Some(line) = lines.next() {
        // Until the text is known to be RLE, such a line is a comment and not its end.
        if line.starts_with('!') && !(signs.dead_cells || signs.counts || signs.row_ends) {
            continue;
        }
        is_one_line = line.as_ptr() == start.line.as_ptr();
        let (runs, after_end) = line.split_once('!').map_or((line, None), |(runs, after)| (runs, Some(after)));
        runs.bytes().try_for_each(|symbol| signs.add(symbol))?;
        if let Some(after_end) = after_end {
            // A word such as "boo!" is a pattern only if nothing follows it.
            let is_last = after_end.is_empty() && lines.next().is_none();
            let is_sure = signs.row_ends || (!signs.capitals && (signs.counts || is_last));
            let follows_picture = !is_one_line && signs.capital_o && signs.dead_cells;
            return (signs.cells && is_sure && !follows_picture).then_some(start);
        }
    }
    // Several lines of `b` and `o` alone are a picture.
    let is_encoded = signs.row_ends || signs.counts || (signs.dead_cells && is_one_line);
    (signs.cells && is_encoded && !signs.capitals).then_some(start)
}

fn is_plain_symbol(symbol: u8) -> bool {
    matches!(symbol, b'0'..=b'9' | b'b' | b'o' | b'$')
}

/// Whether a trimmed line is nothing but runs of `b` and `o`, or a piece of them.
pub fn is_piece_of_runs(line: &str) -> bool {
    line.trim_end_matches('!').bytes().all(is_plain_symbol)
}

/// How much a word looks like runs.
enum Likeness {
    None,
    /// It is runs if it leads up to a word that surely is.
    Possible,
    /// It is runs if any later word surely is. What stands between them is then a mistake, and not prose.
    Likely,
    Sure,
}

/// Judges a word of a line. One with a slip in it counts, so that it is refused and not taken for prose.
fn likeness(word: &str, is_whole_line: bool, is_among_runs: bool) -> Likeness {
    let runs = word.split('!').next().unwrap_or(word);
    let is_closed = runs.len() < word.len();
    let slips = runs.bytes().filter(|&symbol| !is_plain_symbol(symbol)).count();
    let is_exact = slips == 0;
    let is_near = slips * CHARACTERS_PER_SLIP <= runs.len();
    let has_cells = runs.contains(['b', 'o']);
    let has_rows = has_cells && runs.contains('$');
    // Alone, "2b" is likelier a room or a seat than two dead cells.
    let has_count = has_counted_run(runs) && (has_rows || runs.contains('o'));

    let ends_runs = is_closed && is_exact && (has_rows || has_count || is_among_runs);
    let is_long_runs = is_near && has_rows && has_count && (is_closed || is_whole_line);
    let is_short_runs = is_exact && is_among_runs;
    if ends_runs || is_long_runs {
        Likeness::Sure
    } else if !is_closed && has_rows && is_near {
        Likeness::Likely
    } else if !is_closed && (has_rows || (is_near && has_count) || is_short_runs) {
        Likeness::Possible
    } else {
        Likeness::None
    }
}

/// The end of a line, if it is runs that may have blanks between them. Words before it must be set off by a lone `$`.
fn spaced_runs(line: &str) -> Option<&str> {
    let up_to_end = line.split('!').next()?;
    let is_closed = up_to_end.len() < line.len();
    let runs = up_to_end.rsplit(|symbol| symbol != ' ' && !u8::try_from(symbol).is_ok_and(is_plain_symbol)).next()?;
    let is_whole_line = runs.len() == up_to_end.len() && (!is_closed || runs.contains('$'));
    (runs.contains(['b', 'o']) && (is_whole_line || runs.contains(" $ "))).then_some(runs)
}

/// The first runs among the words of some trimmed lines.
pub fn runs_among_words<'a>(lines: &mut dyn Iterator<Item = &'a str>) -> Option<Start<'a>> {
    // This is the first of the latest words that could all be runs.
    let mut first: Option<Start> = None;
    let mut first_likely: Option<Start> = None;
    for line in lines.filter(|line| !line.starts_with('#')) {
        if line.starts_with('!') && first.is_none() {
            continue;
        }
        let spaced_runs = spaced_runs(line);
        for word in line.split(BEFORE_RUNS).filter(|word| !word.is_empty()) {
            let start = first.unwrap_or(Start { line, rest: &line[offset(line, word)..] });
            let is_among_runs = first.is_some() || spaced_runs.is_some_and(|runs| runs.as_ptr() <= word.as_ptr());
            first = match likeness(word, word.len() == line.len(), is_among_runs) {
                Likeness::Sure => return first_likely.or(Some(start)),
                Likeness::Likely => {
                    first_likely.get_or_insert(start);
                    Some(start)
                }
                Likeness::Possible => Some(start),
                Likeness::None => None,
            };
        }
    }
    None
}
