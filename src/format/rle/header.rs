//! The line `x = 3, y = 3, rule = B3/S23`.

use crate::base::error::Result;
use crate::format::text::{Text, strip_prefix_any_case};

pub struct Header<'a> {
    /// The width and the height may be wrong, so they never clip or pad the cells.
    pub width: u64,
    pub height: u64,
    pub rule: Option<&'a str>,
    /// The cells on this line, where a paste has lost its line breaks.
    pub body: &'a str,
}

/// Whether a trimmed line starts as a header does.
pub fn is_header(line: &str) -> bool {
    sizes(line).is_some()
}

impl<'a> Header<'a> {
    pub fn parse(text: &Text, line: &'a str) -> Result<Self> {
        let (width, height, tail) =
            sizes(line).ok_or_else(|| text.unexpected(line, "a header such as x = 3, y = 3"))?;
        let rest = skip_comma(tail);
        let has_cells = rest.contains(['$', '!']);
        let (rule, body) = match value_of("rule", rest) {
            Some(value) if has_cells => value.split_at(value.find(char::is_whitespace).unwrap_or(value.len())),
            Some(value) => (value, ""),
            // With nothing between them, the height's digits and those of a first count cannot be told apart.
            None if rest.is_empty() || (has_cells && rest.len() < tail.len()) => ("", rest),
            None => return Err(text.unexpected(rest, "the end of the header, or a rule as in \", rule = B3/S23\"")),
        };
        let rule = Some(rule.strip_suffix(',').unwrap_or(rule)).filter(|rule| !rule.is_empty());
        Ok(Self { width, height, rule, body })
    }
}

/// The width, the height, and the rest of the line.
fn sizes(line: &str) -> Option<(u64, u64, &str)> {
    let (width, rest) = size(value_of("x", line)?)?;
    let (height, rest) = size(value_of("y", skip_comma(rest))?)?;
    Some((width, height, rest))
}

/// A size below 0 or past `u64` says nothing of use, and so counts as 0.
fn size(text: &str) -> Option<(u64, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(sign + digits);
    (digits > 0).then(|| (number.parse().unwrap_or(0), rest))
}

/// What follows `key =` at the start of the text.
pub fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_prefix_any_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// The text after any blanks and at most one comma.
pub fn skip_comma(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix(',').unwrap_or(text).trim_start()
}
