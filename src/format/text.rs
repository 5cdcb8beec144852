//! The lines of a pattern, freed from the forum post, Markdown or e-mail that they came in.

use super::encoding::{Source, offset};
use super::{plaintext, rle};
use crate::error::Error;
use crate::quote::first_quoted;

/// The part of a file that holds the pattern. Every line is a slice of the file, so any slice of one has a place.
pub struct Text<'a> {
    source: &'a Source<'a>,
    content: &'a str,
    /// Whether only the lines that start with `>` count.
    quoted: bool,
}

impl<'a> Text<'a> {
    pub fn unwrapped(source: &'a Source<'a>) -> Self {
        let content = code_block(source.text()).unwrap_or(source.text());
        let trimmed = || split_lines(content).map(str::trim);
        let quoted = content.contains('>') && !trimmed().any(is_header) && trimmed().any(|line| line.starts_with('>'));
        Self { source, content, quoted }
    }

    /// The lines from the first that is not blank, with their indentation but no blanks at their ends.
    pub fn indented_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let quoted = self.quoted;
        let lines = split_lines(self.content).filter_map(move |line| if quoted { unquote(line) } else { Some(line) });
        lines.map(str::trim_end).skip_while(|line| line.is_empty())
    }

    /// The lines from the first that is not blank, with no blanks at either end.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.indented_lines().map(str::trim_start)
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
    line.starts_with("[M2]") || line.starts_with("#Life 1.0") || rle::is_header(line)
}

/// Lines end in CRLF, CR or LF.
fn split_lines(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.len());
        let (line, ending) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        rest = ending.strip_prefix("\r\n").or(ending.get(1..)).unwrap_or(ending);
        Some(line)
    })
}

/// A quoted line without its marks. The blanks after the last mark stay, as they may be dead cells.
fn unquote(line: &str) -> Option<&str> {
    let marks = &line[..offset(line, line.trim_start_matches(['>', ' ', '\t']))];
    marks.rfind('>').map(|last| &line[last + 1..])
}

/// What the first `[code]` block or Markdown fence holds, unless a header comes before it.
fn code_block(text: &str) -> Option<&str> {
    let onwards = |slice: &str| &text[offset(text, slice)..];
    let lines = split_lines(text).map(str::trim).take_while(|line| !is_header(line));
    lines.filter(|line| !is_comment(line)).find_map(|line| match find_tag(line, "[code]") {
        Some((_, first)) => Some(find_tag(onwards(first), "[/code]").map_or(onwards(first), |(inside, _)| inside)),
        None => {
            let (fence, first) = open_fence(line)?;
            Some(close_fence(onwards(first), fence))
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

fn close_fence<'a>(text: &'a str, fence: &str) -> &'a str {
    let closes = |line: &&str| line.starts_with(fence) || line.ends_with(fence) && !is_comment(line);
    let end =
        split_lines(text).map(str::trim).find(closes).and_then(|line| Some(offset(text, line) + line.find(fence)?));
    &text[..end.unwrap_or(text.len())]
}
