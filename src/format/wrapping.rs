//! Finds where a pattern may be in the forum post, Markdown or e-mail that it came in.

use super::text::{Lines, Quoting, Source, Text, is_comment, offset, strip_prefix_any_case};
use super::{life, macrocell, mcell, plaintext, rle};

/// At most this many code blocks are tried.
const MOST_BLOCKS: usize = 16;

/// The tags round a block of code on a forum or a web page.
const TAGS: [(&str, &str); 3] = [("[code]", "[/code]"), ("<code>", "</code>"), ("<pre>", "</pre>")];

/// The parts of a file that may hold its pattern, in the order in which to try them.
pub struct Places<'a> {
    /// The code blocks, those with a header first.
    pub blocks: Vec<Text<'a>>,
    /// The quoted lines of an e-mail, unless a header stands among the others.
    pub quoted: Option<Text<'a>>,
    pub whole: Text<'a>,
}

impl<'a> Places<'a> {
    /// `text` must be a slice of the source's text.
    pub fn of(source: &'a Source, text: &'a str) -> Self {
        let whole = without_blank_ends(text);
        let unquoted = |content| Text::new(source, content, Quoting::Unquoted);
        let quoted = |content| is_quoted(content).then(|| Text::new(source, content, quoting_of(content)));
        let blocks = code_blocks(whole, Quoting::Unquoted).map(|block| quoted(block).unwrap_or(unquoted(block)));
        let mut blocks: Vec<_> = blocks.collect();
        if blocks.is_empty() && whole.contains('>') {
            let in_quote = code_blocks(whole, Quoting::QuotedBlock);
            blocks.extend(in_quote.map(|block| Text::new(source, block, Quoting::QuotedBlock)));
        }
        blocks.sort_by_cached_key(|block| !has_header(block));
        Self { blocks, quoted: quoted(whole), whole: unquoted(whole) }
    }

    pub fn has_header(&self) -> bool {
        self.blocks.iter().chain([&self.whole]).any(has_header)
    }
}

fn is_quoted(text: &str) -> bool {
    let lines = || Lines::new(text, Quoting::Unquoted);
    text.contains('>') && !lines().any(is_any_header) && lines().any(|line| line.starts_with('>'))
}

/// Only the quoted lines count, unless an e-mail program has wrapped a line of runs and left its end unquoted.
fn quoting_of(text: &str) -> Quoting {
    let lines = Lines::new(text, Quoting::Unquoted);
    let is_open_runs = |line: &str| !line.ends_with('!') && rle::is_piece_of_runs(line) && line.contains(['b', 'o']);
    let is_wrapped = |(above, line): (&str, &str)| {
        above.starts_with('>') && is_open_runs(above.trim_start_matches(['>', ' '])) && rle::is_piece_of_runs(line)
    };
    if lines.clone().zip(lines.skip(1)).any(is_wrapped) { Quoting::QuotedBlock } else { Quoting::QuotedLines }
}

pub fn has_header(text: &Text) -> bool {
    text.lines().any(is_any_header)
}

pub fn is_any_header(line: &str) -> bool {
    macrocell::is_header(line) || mcell::is_header(line) || life::is_header(line) || rle::is_header(line)
}

/// The text without blank lines at either end. The first line that is left keeps its indentation.
fn without_blank_ends(text: &str) -> &str {
    let blanks = &text[..offset(text, text.trim_ascii_start())];
    text[blanks.rfind(['\r', '\n']).map_or(0, |end| end + 1)..].trim_ascii_end()
}

/// What the code blocks and Markdown fences hold, up to the first header that stands outside them.
fn code_blocks(mut text: &str, quoting: Quoting) -> impl Iterator<Item = &str> {
    let next_block = move || {
        let block = code_block(text, quoting)?;
        text = text[offset(text, block) + block.len()..].trim_start_matches(['`', '~']);
        Some(block)
    };
    std::iter::from_fn(next_block).take(MOST_BLOCKS)
}

/// What the first code block or Markdown fence holds, unless a header comes before it.
fn code_block(text: &str, quoting: Quoting) -> Option<&str> {
    // A slice of one line, carried on to the end of the text.
    let onwards = |slice: &str| &text[offset(text, slice)..];
    let above_header = Lines::new(text, quoting).take_while(|line| !is_any_header(line));
    for line in above_header.filter(|line| !is_comment(line) && !line.starts_with('>')) {
        for (opening, closing) in TAGS {
            if let Some((_, after_tag)) = find_tag(line, opening) {
                let rest = onwards(after_tag);
                return Some(find_tag(rest, closing).map_or(rest, |(inside, _)| inside));
            }
        }
        if let Some((fence, after_fence)) = open_fence(line) {
            return Some(close_fence(onwards(after_fence), fence, quoting));
        }
    }
    None
}

/// The text before and after a tag.
fn find_tag<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    let mut brackets = text.match_indices(tag.chars().next()?);
    brackets.find_map(|(at, _)| Some((&text[..at], strip_prefix_any_case(&text[at..], tag)?)))
}

/// The fence that a line opens, and the rest of the line. Chat programs let the content start right there.
fn open_fence(line: &str) -> Option<(&'static str, &str)> {
    let fence = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))?;
    let rest = line.trim_start_matches(['`', '~']);
    let is_content =
        is_any_header(rest) || is_comment(rest) || plaintext::is_row(rest) || rest.contains(['$', '!', '_', '[']);
    Some((fence, if is_content { rest } else { &rest[rest.len()..] }))
}

/// The text up to the fence that closes it, or all of it if none does.
fn close_fence<'a>(text: &'a str, fence: &str, quoting: Quoting) -> &'a str {
    let closes = |line: &&str| line.starts_with(fence) || (line.ends_with(fence) && !is_comment(line));
    let end = Lines::new(text, quoting).find(closes).and_then(|line| Some(offset(text, line) + line.find(fence)?));
    &text[..end.unwrap_or(text.len())]
}
