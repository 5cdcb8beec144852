//! Users' text inside messages.

/// Enough for a whole MAP rule with its grid.
const LONGEST: usize = 120;

/// The text in quotation marks, cut short if it is long, with control characters spelt out.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from('"');
    for (place, letter) in text.chars().enumerate().take(LONGEST + 1) {
        match letter {
            _ if place == LONGEST => shown.push('…'),
            _ if letter.is_control() => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown + "\""
}

/// The first character of the text, quoted, or words for its end.
pub fn first_quoted(text: &str) -> String {
    text.chars().next().map_or("nothing more".into(), |first| quoted(&text[..first.len_utf8()]))
}
