//! Finding entries from what a user types.

use super::{Entry, entries};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;
use crate::rule::essence;

const MOST_SUGGESTIONS: usize = 3;

/// Fewer letters than this are part of too many names to hint at one.
const SHORTEST_HINT: usize = 3;

/// The entry with this name or short name, whatever its case, blanks and punctuation. The error suggests near names.
pub fn find(name: &str) -> Result<Entry> {
    let wanted = key(name);
    entries().find(|entry| entry.names().any(|name| key(name) == wanted)).ok_or_else(|| {
        let near = near_names(&wanted).join(" or ");
        let advice = if near.is_empty() { near } else { format!("; did you mean {near}?") };
        Error::Invalid(format!("the library has no pattern called {}{advice}", quoted(name)))
    })
}

/// The entries that have every word in their names, kind, sentence or credit, in the library's order.
pub fn search(words: &str) -> Vec<Entry> {
    let (whole, words): (_, Vec<_>) = (key(words), words.split_whitespace().map(key).collect());
    let has_words = |entry: &Entry| {
        let plural = format!("{}s", entry.kind);
        let text = [entry.names, &plural, entry.about, &entry.credit().unwrap_or_default()].join(" ");
        words.iter().all(|word| starts_a_word(&text, word))
    };
    entries().filter(|entry| entry.names().any(|name| key(name).contains(&whole)) || has_words(entry)).collect()
}

fn key(name: &str) -> String {
    essence(name).collect()
}

fn starts_a_word(text: &str, start: &str) -> bool {
    text.split(' ').any(|word| key(word).starts_with(start))
}

/// The names that are a few slips away from the key or that contain it, the nearest first.
fn near_names(wanted: &str) -> Vec<&'static str> {
    let allowed = wanted.len().div_ceil(4).min(3);
    let distance = |name: &str| {
        let name = key(name);
        let is_hinted = wanted.len() >= SHORTEST_HINT && name.contains(wanted);
        let slips = (name.len().abs_diff(wanted.len()) <= allowed).then(|| slips(name.as_bytes(), wanted.as_bytes()));
        slips.filter(|&slips| slips <= allowed).or(is_hinted.then_some(allowed + 1))
    };
    let at = |far| entries().filter(move |entry| entry.names().filter_map(distance).min() == Some(far));
    (0..=allowed + 1).flat_map(at).map(|entry| entry.name).take(MOST_SUGGESTIONS).collect()
}

/// How many letters must be added, dropped, changed or swapped to turn one word into the other.
fn slips(from: &[u8], to: &[u8]) -> usize {
    let width = to.len() + 1;
    let mut costs = vec![0; (from.len() + 1) * width];
    for at in 0..costs.len() {
        let (i, j) = (at / width, at % width);
        costs[at] = if i == 0 || j == 0 {
            i + j
        } else if from[i - 1] == to[j - 1] {
            costs[at - width - 1]
        } else {
            let is_swap = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            let before = at - (width + 1) * if is_swap { 2 } else { 1 };
            1 + costs[before].min(costs[at - 1]).min(costs[at - width])
        };
    }
    costs[costs.len() - 1]
}
