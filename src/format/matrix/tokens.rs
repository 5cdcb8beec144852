//! Cuts the text of a program into brackets, words and strings.

use super::values::is_matrix_comment;
use crate::format::text::{Lines, Text};

const BETWEEN_TOKENS: [char; 3] = [' ', '\t', ','];
/// Everything that ends a word.
const PUNCTUATION: &[u8] = b" \t,;\"'[](){}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Semicolon,
    LineEnd,
    /// Text in quotation marks, which belong to the token.
    Quoted,
    Word,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// The text without any quotation marks.
    pub fn value(self) -> &'a str {
        if self.kind == Kind::Quoted { &self.text[1..self.text.len() - 1] } else { self.text }
    }

    pub fn is_value(self) -> bool {
        matches!(self.kind, Kind::Quoted | Kind::Word)
    }
}

/// The tokens of a text. Commas and comments make none, nor does the `vec!` of Rust.
#[derive(Clone)]
pub struct Tokens<'a> {
    lines: Lines<'a>,
    /// What is left of the current line, until its end has been given.
    rest: Option<&'a str>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &Text<'a>) -> Self {
        Self { lines: text.lines(), rest: None }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.rest.or_else(|| self.lines.find(|line| !is_matrix_comment(line)))?;
        let rest = rest.trim_start_matches(BETWEEN_TOKENS).trim_start_matches("vec!");
        let after_remark = rest.strip_prefix("/*").and_then(|remark| remark.split_once("*/"));
        let rest = after_remark.map_or(rest, |(_, after)| after.trim_start_matches(BETWEEN_TOKENS));
        let is_remark =
            rest.starts_with('%') || rest.starts_with("//") || (rest.starts_with('#') && is_matrix_comment(rest));
        let (kind, length) = match rest.bytes().next().filter(|_| !is_remark) {
            None => (Kind::LineEnd, 0),
            Some(b'[' | b'(' | b'{') => (Kind::Open, 1),
            Some(b']' | b')' | b'}') => (Kind::Close, 1),
            Some(b';') => (Kind::Semicolon, 1),
            Some(quote @ (b'"' | b'\'')) => match rest[1..].find(char::from(quote)) {
                Some(inside) => (Kind::Quoted, inside + 2),
                None => (Kind::Word, 1),
            },
            Some(_) => (Kind::Word, rest.bytes().take_while(|symbol| !PUNCTUATION.contains(symbol)).count().max(1)),
        };
        let (text, rest) = rest.split_at(length);
        self.rest = (kind != Kind::LineEnd).then_some(rest);
        Some(Token { kind, text })
    }
}
