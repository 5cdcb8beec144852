//! Finding an entry or a named object by the name that a user types.

use super::entry::{Entry, entries};
use super::named_object::named_objects;
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;
use crate::format::Opened;
use crate::rule::essence;

/// An error suggests at most this many names.
const MOST_SUGGESTIONS: usize = 3;
/// A name is suggested if it differs by one edit for every few letters typed, and by no more than a few in all.
const LETTERS_PER_EDIT: usize = 4;
const MOST_EDITS: usize = 3;
/// A name is also suggested if it contains what was typed. Fewer letters than this are part of too many names.
const SHORTEST_FRAGMENT: usize = 3;

/// The digits from 0 to 9 as superscripts, as in "long³ boat".
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The entry with this name or short name, whatever its case, blanks and punctuation. The error suggests near names.
pub fn find(name: &str) -> Result<Entry> {
    let wanted = normalised(name);
    let entry = entries().find(|entry| entry.names().any(|name| normalised(name) == wanted));
    entry.ok_or_else(|| unknown(name, names_of_entries()))
}

/// Opens an entry as [`find`] finds it, or else a named object. Its name is in the notes.
pub fn open(name: &str) -> Result<Opened> {
    if let Ok(entry) = find(name) {
        return Ok(entry.opened());
    }
    let wanted = normalised(name);
    if let Some(object) = named_objects().find(|object| object.names().any(|name| normalised(name) == wanted)) {
        return Ok(object.opened());
    }
    let names_of_objects = named_objects().flat_map(|object| object.names().map(move |name| (name, object.name)));
    Err(unknown(name, names_of_entries().chain(names_of_objects)))
}

/// A name that may be typed, and the main name of what it opens.
type Alias = (&'static str, &'static str);

fn names_of_entries() -> impl Iterator<Item = Alias> {
    entries().flat_map(|entry| entry.names().map(move |name| (name, entry.name)))
}

/// A name without its case, blanks and punctuation, and with plain digits.
pub(super) fn normalised(name: &str) -> String {
    let plain = |letter: char| match SUPERSCRIPTS.chars().position(|superscript| superscript == letter) {
        Some(digit) => char::from(b'0' + digit as u8),
        None => letter,
    };
    essence(name).map(plain).collect()
}

/// The error for a name that is none of those known.
fn unknown(name: &str, known: impl Iterator<Item = Alias>) -> Error {
    let mut message = format!("the library has no pattern called {}", quoted(name));
    let suggestions = suggestions(&normalised(name), known);
    if !suggestions.is_empty() {
        message += &format!("; did you mean {}?", suggestions.join(" or "));
    }
    Error::Invalid(message)
}

/// The patterns with a name that is near the normalised one wanted: the nearest first, and then in the order given.
fn suggestions(wanted: &str, known: impl Iterator<Item = Alias>) -> Vec<&'static str> {
    let with_distance = |(alias, name): Alias| Some((distance_if_near(&normalised(alias), wanted)?, name));
    let mut near: Vec<_> = known.filter_map(with_distance).collect();
    near.sort_by_key(|&(distance, _)| distance);
    let mut names = Vec::new();
    for (_, name) in near {
        if names.len() < MOST_SUGGESTIONS && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The edit distance between two names, if it is small. A name that only contains the one wanted ranks after those.
fn distance_if_near(name: &str, wanted: &str) -> Option<usize> {
    let most_edits = wanted.len().div_ceil(LETTERS_PER_EDIT).min(MOST_EDITS);
    // The lengths are compared first, so that a very long word costs nothing.
    if name.len().abs_diff(wanted.len()) <= most_edits {
        let edits = strsim::osa_distance(name, wanted);
        if edits <= most_edits {
            return Some(edits);
        }
    }
    let is_fragment = wanted.len() >= SHORTEST_FRAGMENT && name.contains(wanted);
    is_fragment.then_some(most_edits + 1)
}
