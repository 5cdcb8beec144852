//! Users' text inside messages.

/// A quotation shows at most this many characters, which is enough for a whole MAP rule with its grid.
const MOST_CHARACTERS: usize = 120;

/// The text in quotation marks, cut short if it is long, with control characters spelt out.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from('"');
    let mut characters = text.chars();
    for character in characters.by_ref().take(MOST_CHARACTERS) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown + "\""
}

/// The first character of the text, quoted, or words for its end.
pub fn first_quoted(text: &str) -> String {
    text.chars().next().map_or("nothing more".into(), |first| quoted(&text[..first.len_utf8()]))
}

/// The text with its control characters replaced, so that it can neither command a terminal nor break a line of a file.
#[cfg(any(test, feature = "search"))]
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
