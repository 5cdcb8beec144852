//! Frees a pattern from the forum post, Markdown or e-mail that it came in.

use super::text::{Lines, Quoting, Source, Text, is_comment, offset, strip_prefix_any_case};
use super::{life, macrocell, plaintext, rle};

/// The part of a file that holds the pattern.
pub fn unwrapped<'a>(source: &'a Source) -> Text<'a> {
    let whole = without_blank_ends(source.text());
    let block = code_block(whole, Quoting::Unquoted);
    let content = block.unwrap_or(whole);
    if !content.contains('>') {
        return Text::new(source, content, Quoting::Unquoted);
    }
    if block.is_none()
        && let Some(quoted_block) = code_block(whole, Quoting::QuotedBlock)
    {
        return Text::new(source, quoted_block, Quoting::QuotedBlock);
    }
    let lines = || Lines::new(content, Quoting::Unquoted);
    let is_quoted = !lines().any(is_header) && lines().any(|line| line.starts_with('>'));
    Text::new(source, content, if is_quoted { Quoting::QuotedLines } else { Quoting::Unquoted })
}

fn is_header(line: &str) -> bool {
    macrocell::is_header(line) || life::is_header(line) || rle::is_header(line)
}

/// The text without blank lines at either end. The first line that is left keeps its indentation.
fn without_blank_ends(text: &str) -> &str {
    let blanks = &text[..offset(text, text.trim_ascii_start())];
    text[blanks.rfind(['\r', '\n']).map_or(0, |end| end + 1)..].trim_ascii_end()
}

/// What the first `[code]` block or Markdown fence holds, unless a header comes before it.
fn code_block(text: &str, quoting: Quoting) -> Option<&str> {
    // A slice of one line, carried on to the end of the text.
    let onwards = |slice: &str| &text[offset(text, slice)..];
    let above_header = Lines::new(text, quoting).take_while(|line| !is_header(line));
    for line in above_header.filter(|line| !is_comment(line) && !line.starts_with('>')) {
        if let Some((_, after_tag)) = find_tag(line, "[code]") {
            let rest = onwards(after_tag);
            return Some(find_tag(rest, "[/code]").map_or(rest, |(inside, _)| inside));
        }
        if let Some((fence, after_fence)) = open_fence(line) {
            return Some(close_fence(onwards(after_fence), fence, quoting));
        }
    }
    None
}

/// The text before and after a tag.
fn find_tag<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices('[').find_map(|(at, _)| Some((&text[..at], strip_prefix_any_case(&text[at..], tag)?)))
}

/// The fence that a line opens, and the rest of the line. Chat programs let the content start right there.
fn open_fence(line: &str) -> Option<(&'static str, &str)> {
    let fence = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence))?;
    let rest = line.trim_start_matches(['`', '~']);
    let is_content = is_header(rest) || is_comment(rest) || plaintext::is_row(rest) || rest.contains(['$', '!', '_']);
    Some((fence, if is_content { rest } else { &rest[rest.len()..] }))
}

/// The text up to the fence that closes it, or all of it if none does.
fn close_fence<'a>(text: &'a str, fence: &str, quoting: Quoting) -> &'a str {
    let closes = |line: &&str| line.starts_with(fence) || (line.ends_with(fence) && !is_comment(line));
    let end = Lines::new(text, quoting).find(closes).and_then(|line| Some(offset(text, line) + line.find(fence)?));
    &text[..end.unwrap_or(text.len())]
}
