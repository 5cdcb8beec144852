//! Lists some objects as a person would: "2 blocks and a glider".

use std::cmp::Reverse;
use std::fmt;

use super::parts::periodic_parts;
use crate::analysis::Kind;
use crate::analysis::objects::{library_name, on_open_plane, phases_of};
use crate::analysis::settling::periodic::Periodic;
use crate::base::count::grouped;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// Something that takes longer than this to repeat counts as still changing.
const LONGEST_PERIOD: u64 = 32;
/// So many kinds of thing are named, and any others are only counted.
const MOST_KINDS_NAMED: usize = 2;

/// Each noun with how many there are, the most common first.
#[derive(PartialEq)]
pub struct Things(Vec<(String, u128)>);

impl Things {
    /// What some cells consist of, if all of it repeats.
    pub async fn named(meter: &Meter, pattern: &Pattern) -> Result<Option<Self>> {
        let Some(parts) = periodic_parts(meter, pattern, LONGEST_PERIOD).await? else { return Ok(None) };
        let mut counts: Vec<(String, u128)> = Vec::new();
        for part in &parts {
            let noun = noun_for(meter, part).await?;
            match counts.iter_mut().find(|(known, _)| *known == noun) {
                Some((_, count)) => *count += 1,
                None => counts.push((noun, 1)),
            }
        }
        counts.sort_by_cached_key(|(noun, count)| (Reverse(*count), noun.clone()));
        Ok(Some(Self(counts)))
    }

    /// A stream that is too long to count, if some cells all travel as one.
    pub async fn stream(meter: &Meter, pattern: &Pattern) -> Result<Option<Self>> {
        let whole = Periodic::detect(meter, on_open_plane(pattern, pattern.cells.clone()), LONGEST_PERIOD).await?;
        Ok(whole.filter(|whole| whole.motion.travels()).map(|_| Self(vec![("stream of ships".into(), 1)])))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Things {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One more name is no longer than a count of the rest.
        let named = if self.0.len() > MOST_KINDS_NAMED + 1 { MOST_KINDS_NAMED } else { self.0.len() };
        let (first, rest) = self.0.split_at(named);
        let mut phrases: Vec<String> = first.iter().map(|(noun, count)| with_count(noun, *count)).collect();
        if !rest.is_empty() {
            phrases.push(with_count("other object", rest.iter().map(|(_, count)| count).sum()));
        }
        let last = phrases.pop().unwrap_or_default();
        if phrases.is_empty() { write!(out, "{last}") } else { write!(out, "{} and {last}", phrases.join(", ")) }
    }
}

/// Its name in the library, or else its kind.
async fn noun_for(meter: &Meter, part: &Periodic) -> Result<String> {
    let phases = phases_of(meter, &part.pattern, part.motion.period).await?;
    let name = library_name(meter, &part.pattern.rule, &phases).await;
    Ok(name.map_or(Kind::of(part.motion).word().into(), within_sentence))
}

/// A name loses its first capital, unless that belongs to a person or to an abbreviation.
fn within_sentence(name: &str) -> String {
    let keeps_capital = name.contains('\'') || name.chars().skip(1).any(char::is_uppercase);
    if keeps_capital { name.into() } else { name.to_lowercase() }
}

fn with_count(noun: &str, count: u128) -> String {
    if count == 1 {
        let starts_with_vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
        return format!("{} {noun}", if starts_with_vowel { "an" } else { "a" });
    }
    let count = grouped(count);
    match noun.strip_suffix('f') {
        Some(stem) => format!("{count} {stem}ves"),
        None if noun.ends_with(|last: char| last.is_ascii_digit() || "sxy".contains(last)) => {
            format!("{count} × {noun}")
        }
        None => format!("{count} {noun}s"),
    }
}
