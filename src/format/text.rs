//! The lines of a pattern, freed from the forum post, Markdown or e-mail that they came in.

use super::encoding::{Source, offset};
use super::{life, macrocell, plaintext, rle};
use crate::base::error::{Error, Result};
use crate::base::quote::first_quoted;
use crate::rule::{Markings, Rule};

/// The part of a file that holds the pattern. Every line is a slice of the file, so any slice of one has a place.
pub struct Text<'a> {
    source: &'a Source<'a>,
    content: &'a str,
    quoting: Quoting,
}

/// What to make of the `>` marks of an e-mail.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Unquoted,
    /// Only the lines with marks count.
    QuotedLines,
    /// A code block within a quote, whose first line may start after its marks.
    QuotedBlock,
}

impl Quoting {
    fn apply(self, line: &str) -> Option<&str> {
        match self {
            Self::Unquoted => Some(line),
            Self::QuotedLines => unquote(line),
            Self::QuotedBlock => unquote(line).or(Some(line)),
        }
    }
}

impl<'a> Text<'a> {
    pub fn unwrapped(source: &'a Source<'a>) -> Self {
        let whole = without_blank_ends(source.text());
        let block = code_block(whole, Quoting::Unquoted);
        let content = block.unwrap_or(whole);
        if !content.contains('>') {
            return Self { source, content, quoting: Quoting::Unquoted };
        }
        if let Some(content) = code_block(content, Quoting::QuotedBlock).filter(|_| block.is_none()) {
            return Self { source, content, quoting: Quoting::QuotedBlock };
        }
        let mut lines = Lines::new(content, Quoting::Unquoted);
        let quoted = !lines.clone().any(is_header) && lines.any(|line| line.starts_with('>'));
        Self { source, content, quoting: if quoted { Quoting::QuotedLines } else { Quoting::Unquoted } }
    }

    /// Every line, with all its blanks.
    pub fn untrimmed_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let (mut rest, quoting) = (self.content, self.quoting);
        std::iter::from_fn(move || take_line(&mut rest)).filter_map(move |line| quoting.apply(line))
    }

    /// The lines from the first that is not blank, with their indentation but no blanks at their ends.
    pub fn indented_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.untrimmed_lines().map(str::trim_end).skip_while(|line| line.is_empty())
    }

    /// The lines that are not blank, with no blanks at either end.
    pub fn lines(&self) -> Lines<'a> {
        Lines::new(self.content, self.quoting)
    }

    /// The lines after the first header, or all of them if there is none. What stands above it is a title.
    pub fn lines_below(&self, is_header: fn(&str) -> bool) -> Lines<'a> {
        let mut lines = self.lines();
        if lines.any(is_header) { lines } else { self.lines() }
    }

    /// The lines that are neither blank nor comments.
    pub fn content(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.lines().filter(|line| !is_comment(line))
    }

    /// The rule that a slice of a line spells.
    pub fn rule(&self, notation: &str) -> Result<(Rule, Option<Markings>)> {
        Rule::with_markings(notation).map_err(|error| self.error(notation, error.to_string()))
    }

    /// The warning for a title that ends with this line.
    pub fn skipped_title(&self, line: &str) -> String {
        format!("the text up to line {} was skipped as a title", self.line_number(line))
    }

    /// The number of the line that holds a slice. It is slow, so keep it for messages.
    pub fn line_number(&self, at: &str) -> usize {
        self.source.locate(at).0
    }

    /// A mistake at the start of a slice of a line.
    pub fn error(&self, at: &str, cause: impl Into<String>) -> Error {
        let (line, column) = self.source.locate(at);
        Error::Syntax { line, column, cause: cause.into() }
    }

    /// A wrong character at the start of a slice of a line.
    pub fn unexpected(&self, at: &str, expected: &str) -> Error {
        self.error(at, format!("found {}, expected {expected}", first_quoted(at)))
    }
}

/// Whether a trimmed line is a comment, in the formats that have no rule of their own for it.
pub fn is_comment(line: &str) -> bool {
    line.starts_with('!') || line.starts_with('#') && !plaintext::is_drawn_in_hashes(line)
}

/// What follows a prefix, whatever its case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn is_header(line: &str) -> bool {
    macrocell::is_header(line) || life::is_header(line) || rle::is_header(line)
}

/// Trimmed lines. Runs of blank ones are passed over in one sweep.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    quoting: Quoting,
}

impl<'a> Lines<'a> {
    fn new(rest: &'a str, quoting: Quoting) -> Self {
        Self { rest, quoting }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let line = self.quoting.apply(take_line(&mut self.rest)?).map(str::trim);
            if line.is_some_and(|line| !line.is_empty()) {
                return line;
            }
        }
    }
}

/// Lines end in CRLF, CR or LF.
fn take_line<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let end = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.len());
    let (line, ending) = (!rest.is_empty()).then(|| rest.split_at(end))?;
    *rest = ending.strip_prefix("\r\n").or(ending.get(1..)).unwrap_or(ending);
    Some(line)
}

/// The first line that is left keeps its indentation.
fn without_blank_ends(text: &str) -> &str {
    let blanks = &text[..offset(text, text.trim_ascii_start())];
    text[blanks.rfind(['\r', '\n']).map_or(0, |end| end + 1)..].trim_ascii_end()
}

/// A quoted line without its marks. The blanks after the last mark stay, as they may be dead cells.
fn unquote(line: &str) -> Option<&str> {
    let marks = &line[..offset(line, line.trim_start_matches(['>', ' ', '\t']))];
    marks.rfind('>').map(|last| &line[last + 1..])
}

/// What the first `[code]` block or Markdown fence holds, unless a header comes before it.
fn code_block(text: &str, quoting: Quoting) -> Option<&str> {
    let onwards = |slice: &str| &text[offset(text, slice)..];
    let lines = Lines::new(text, quoting).take_while(|line| !is_header(line));
    lines.filter(|line| !is_comment(line) && !line.starts_with('>')).find_map(|line| match find_tag(line, "[code]") {
        Some((_, first)) => Some(find_tag(onwards(first), "[/code]").map_or(onwards(first), |(inside, _)| inside)),
        None => {
            let (fence, first) = open_fence(line)?;
            Some(close_fence(onwards(first), fence, quoting))
        }
    })
}

/// The text before and after a tag.
fn find_tag<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices('[').find_map(|(at, _)| Some((&text[..at], after(&text[at..], tag)?)))
}

/// The fence that a line opens, and the rest of the line. Chat programs let the content start right there.
fn open_fence(line: &str) -> Option<(&'static str, &str)> {
    let fence = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))?;
    let rest = line.trim_start_matches(['`', '~']);
    let is_content = is_header(rest) || is_comment(rest) || plaintext::is_row(rest) || rest.contains(['$', '!', '_']);
    Some((fence, if is_content { rest } else { &rest[rest.len()..] }))
}

fn close_fence<'a>(text: &'a str, fence: &str, quoting: Quoting) -> &'a str {
    let closes = |line: &&str| line.starts_with(fence) || line.ends_with(fence) && !is_comment(line);
    let end = Lines::new(text, quoting).find(closes).and_then(|line| Some(offset(text, line) + line.find(fence)?));
    &text[..end.unwrap_or(text.len())]
}
