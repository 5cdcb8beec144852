//! B/S notation in all its spellings, with or without Hensel's letters.

use super::definition::TwoStateRule;
use super::hensel;
use super::neighbourhood::Neighbourhood;
use super::table::Table;
use crate::base::quote::{first_quoted, quoted};
use crate::rule::parsed::Parsed;

/// For each count of neighbours, a bit for each class of arrangements that gives a live cell.
type List = [u16; 9];

/// Reads a base that has no blanks.
pub fn parse(base: &str) -> Parsed<TwoStateRule> {
    let text = base.to_ascii_lowercase();
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Neighbourhood::VonNeumann),
        (_, Some(text)) => (text, Neighbourhood::Hexagonal),
        _ => (&*text, Neighbourhood::Moore),
    };
    let (birth, survival) = split(text)?;
    let birth = parse_list(birth, neighbourhood)?;
    let survival = parse_list(survival, neighbourhood)?;
    let table = Table::from_fn(|around| {
        let list = if around & Table::CENTRE == 0 { &birth } else { &survival };
        let neighbours = around & neighbourhood.mask();
        let classes = list[neighbours.count_ones() as usize];
        classes >> hensel::class(neighbours) & 1 == 1
    });
    let notation = format!("B{}/S{}{}", write_list(&birth), write_list(&survival), neighbourhood.letter());
    Ok(TwoStateRule { notation, table, neighbourhood })
}

/// The birth list and the survival list, without their letters B and S.
fn split(text: &str) -> Parsed<(&str, &str)> {
    let second_mark = text.match_indices(['b', 's']).map(|(at, _)| at).find(|&at| at > 0);
    let (first, second) = match (text.split_once(['/', '_']), second_mark) {
        (Some(lists), _) => lists,
        (None, Some(at)) => text.split_at(at),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err("expected birth and survival counts, as in B3/S23, or a rule's name".into()),
    };
    // Without letters, survival comes first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    if birth.starts_with('s') || survival.starts_with('b') {
        return Err("both lists have the same letter; expected one B and one S, as in B3/S23".into());
    }
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn parse_list(mut text: &str, neighbourhood: Neighbourhood) -> Parsed<List> {
    let mut list = List::default();
    let mut is_given = [false; 9];
    let mut is_given_with_minus = [false; 9];
    while !text.is_empty() {
        let count = parse_count(text, neighbourhood)?;
        let after_minus = text[1..].strip_prefix('-');
        let tail = after_minus.unwrap_or(&text[1..]);
        let (letters, rest) = tail.split_at(tail.bytes().take_while(u8::is_ascii_lowercase).count());
        let named = parse_letters(letters, count, neighbourhood)?;
        // A minus with no letters after it takes nothing away.
        let excludes = after_minus.is_some() && named != 0;
        if is_given_with_minus[count] || (is_given[count] && excludes) {
            return Err(format!("the count {count} is given twice, once with a minus; expected its letters together"));
        }
        is_given[count] = true;
        is_given_with_minus[count] = excludes;
        list[count] |= if excludes || named == 0 { every_class(count) & !named } else { named };
        text = rest;
    }
    Ok(list)
}

/// The digit at the start of the text.
fn parse_count(text: &str, neighbourhood: Neighbourhood) -> Parsed<usize> {
    let size = neighbourhood.size();
    match text.chars().next().and_then(|digit| digit.to_digit(10)) {
        Some(count) if count <= size => Ok(count as usize),
        Some(count) => Err(format!("a cell cannot have {count} live neighbours; expected a count from 0 to {size}")),
        None if text.starts_with('-') => Err("a minus must come straight after a count, as in B2-a/S12".into()),
        None => Err(format!("found {}, expected a count of neighbours from 0 to {size}", first_quoted(text))),
    }
}

/// A bit for each class that the letters after a count name.
fn parse_letters(letters: &str, count: usize, neighbourhood: Neighbourhood) -> Parsed<u16> {
    let known = hensel::letters(count);
    let mut classes = 0;
    for letter in letters.chars() {
        let shown = || quoted(&letter.to_string());
        if neighbourhood != Neighbourhood::Moore {
            return Err(format!("found the letter {}, but a rule ending in V or H takes only digits", shown()));
        }
        match known.find(letter) {
            Some(class) => classes |= 1 << class,
            None if known.is_empty() => return Err(format!("found {} after {count}, which takes no letters", shown())),
            None => return Err(format!("found {} after {count}, expected one of the letters {known}", shown())),
        }
    }
    Ok(classes)
}

/// A bit for each class of a count. The counts 0 and 8 have one class, which has no letter.
fn every_class(count: usize) -> u16 {
    (1 << hensel::letters(count).len().max(1)) - 1
}

/// Spells each count with its letters, or with a minus and those that it lacks where that is shorter.
fn write_list(list: &List) -> String {
    let mut text = String::new();
    for (count, &classes) in list.iter().enumerate().filter(|(_, classes)| **classes != 0) {
        let spell = |classes: u16| -> String {
            let letters = hensel::letters(count).char_indices();
            letters.filter(|(class, _)| classes >> class & 1 == 1).map(|(_, letter)| letter).collect()
        };
        let has = spell(classes);
        let lacks = spell(!classes);
        text.push(char::from(b'0' + count as u8));
        match lacks.len() {
            0 => {}
            lacking if lacking + 1 < has.len() => text.extend(["-", &lacks]),
            _ => text.push_str(&has),
        }
    }
    text
}
