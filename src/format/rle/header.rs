//! The line `x = 3, y = 3, rule = B3/S23`.

use crate::format::text::{offset, strip_prefix_any_case};

/// A header has at most this many keys after its sizes.
const MOST_KEYS: usize = 16;

pub struct Header<'a> {
    /// The width and the height may be wrong, so they never clip or pad the cells.
    pub size: (u64, u64),
    pub rule: Option<&'a str>,
    /// An unknown key whose value is more than numbers, and so may be a misspelt `rule`.
    pub strange_key: Option<&'a str>,
    /// The rest of the line. It holds cells where a paste has lost its line breaks.
    pub body: &'a str,
}

/// Whether a trimmed line starts as a header does.
pub fn is_header(line: &str) -> bool {
    sizes(line).is_some()
}

impl<'a> Header<'a> {
    /// Fails with the rest of the line from where it stops being a header.
    pub fn parse(line: &'a str) -> Result<Self, &'a str> {
        let (width, height, mut tail) = sizes(line).ok_or(line)?;
        let mut rule = None;
        let mut strange_key = None;
        for _ in 0..MOST_KEYS {
            let Some((key, rest)) = split_key(skip_comma(tail)) else { break };
            let value = value_at(rest);
            tail = &rest[value.len()..];
            if key == "r" || strip_prefix_any_case(key, "rule").is_some() {
                rule = Some(value.trim_matches([',', ';', '.', '`', '"', '\''])).filter(|rule| !rule.is_empty());
            } else if value.contains(|symbol: char| symbol.is_alphabetic() || symbol == '/') {
                strange_key = Some(key);
            }
        }
        let body = skip_comma(tail).trim_start_matches(['`', ' ']);
        // With nothing between them, the height's digits and those of a first count cannot be told apart.
        let is_apart = body.len() < tail.len();
        let has_cells = body.contains(['$', '!']) || body.split(' ').all(is_plain_runs);
        if body.is_empty() || (is_apart && has_cells) {
            Ok(Self { size: (width, height), rule, strange_key, body })
        } else {
            Err(body)
        }
    }
}

/// Whether a word can be in a body, under some rule. A prefix counts only before the capital of its state.
pub fn can_be_in_body(word: &str) -> bool {
    let symbols = word.as_bytes();
    symbols.iter().enumerate().all(|(at, symbol)| match symbol {
        b'0'..=b'9' | b'b' | b'o' | b'.' | b'A'..=b'X' | b'$' | b'!' | b'`' => true,
        b'p'..=b'y' => matches!(symbols.get(at + 1), Some(b'A'..=b'X')),
        _ => false,
    })
}

/// Whether a word is runs of `b` and `o`, some of them live.
fn is_plain_runs(word: &str) -> bool {
    word.contains('o') && word.bytes().all(|symbol| matches!(symbol, b'0'..=b'9' | b'b' | b'o'))
}

/// The word before an `=` at the start of the text, and what follows that. A MAP rule ends in `==`, and is no key.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let value = rest.trim_start().strip_prefix('=')?;
    (!key.is_empty() && !value.starts_with('=')).then(|| (key, value.trim_start()))
}

/// The value that starts a text. It may hold commas and blanks, so it runs up to the next key or the first cells.
fn value_at(text: &str) -> &str {
    let has_cells = text.contains(['$', '!']);
    // The second half of `B3 / S23` is made of symbols too.
    let is_symbols = |word: &str| word.contains(['$', '!']) || (can_be_in_body(word) && !word.starts_with('S'));
    let starts_cells = |word: &str| if has_cells { is_symbols(word) } else { is_plain_runs(word) };
    let cells = text.split_whitespace().skip(1).find(|word| starts_cells(word));
    let text = &text[..cells.map_or(text.len(), |word| offset(text, word))];
    let mut words =
        text.split([',', ';', ' ', '\t']).skip(1).filter(|word| !word.is_empty()).map(|word| offset(text, word));
    let next_key = words.find(|&at| split_key(&text[at..]).is_some());
    text[..next_key.unwrap_or(text.len())].trim_end()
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

/// The text after any blanks and at most one comma or semicolon.
pub fn skip_comma(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix([',', ';']).unwrap_or(text).trim_start()
}
