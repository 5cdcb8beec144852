//! Cuts the script sections of some comments into words and strings.

use std::ops::Range;

const OPENING: &str = "[[";
const CLOSING: &str = "]]";

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// A string's text is without its quotes, and still has its escapes.
    pub text: &'a str,
    pub is_string: bool,
    /// Its bytes in the comments, with any quotes.
    pub span: Range<usize>,
}

impl Token<'_> {
    /// Whether it is this word, and not a string of it.
    pub fn is(&self, word: &str) -> bool {
        !self.is_string && self.text == word
    }
}

/// The tokens of each section. The opening brackets stand apart, so a wiki's `[[link]]` opens none.
pub fn sections(comments: &str) -> Vec<Vec<Token<'_>>> {
    let mut sections = Vec::new();
    let mut open: Option<Vec<Token>> = None;
    let mut at = 0;
    while let Some(token) = next_token(comments, at, open.is_some()) {
        at = token.span.end;
        match &mut open {
            None if token.is(OPENING) => open = Some(Vec::new()),
            None => {}
            Some(_) if token.is(CLOSING) => sections.extend(open.take()),
            Some(_) if token.is(OPENING) => {}
            Some(tokens) => tokens.push(token),
        }
    }
    sections.extend(open);
    sections
}

/// Outside a section a quote is only punctuation.
fn next_token(comments: &str, from: usize, is_in_section: bool) -> Option<Token<'_>> {
    let start = from + comments[from..].find(|symbol: char| !symbol.is_whitespace())?;
    let rest = &comments[start..];
    if is_in_section && let Some(inside) = rest.strip_prefix('"') {
        let (text, length) = string_in(inside);
        return Some(Token { text, is_string: true, span: start..start + 1 + length });
    }
    let word = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
    // Closing brackets count even with no blank before them, or the prose after them would be read as commands.
    let text = word.strip_suffix(CLOSING).filter(|text| is_in_section && !text.is_empty()).unwrap_or(word);
    Some(Token { text, is_string: false, span: start..start + text.len() })
}

/// The text of a string that follows its opening quote, and its length with the closing one.
///
/// A string may run over several lines. One that is not closed before a line opens another section ends with its own
/// line, or with the brackets there, so that one slip costs one command.
fn string_in(inside: &str) -> (&str, usize) {
    let mut is_escaped = false;
    for (at, symbol) in inside.char_indices() {
        match symbol {
            '"' if !is_escaped => return (&inside[..at], at + 1),
            '\n' if inside[at + 1..].starts_with(OPENING) => break,
            _ => is_escaped = symbol == '\\' && !is_escaped,
        }
    }
    let line = inside.lines().next().unwrap_or_default();
    let text = line.strip_suffix(CLOSING).unwrap_or(line).trim_end();
    (text, text.len())
}

/// The lines that are no part of a `[[ ]]` script.
pub fn outside_scripts<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut is_in_script = false;
    lines.filter(move |line| {
        let touches_script = is_in_script || line.split_whitespace().any(|word| word == OPENING);
        is_in_script = touches_script && !line.trim_end().ends_with(CLOSING);
        !touches_script
    })
}
