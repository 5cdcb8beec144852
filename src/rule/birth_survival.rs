//! B/S notation in all its spellings, with or without Hensel's letters.

use super::{Neighbourhood, Parsed, Rule, Table, hensel};
use crate::base::quote::{first_quoted, quoted};

/// For each count of neighbours, a bit for each class of arrangements that gives a live cell.
type List = [u16; 9];

/// Reads a base that has no blanks.
pub fn parse(base: &str) -> Parsed<Rule> {
    let text = base.to_ascii_lowercase();
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Neighbourhood::VonNeumann),
        (_, Some(text)) => (text, Neighbourhood::Hexagonal),
        _ => (&*text, Neighbourhood::Moore),
    };
    let (birth, survival) = split(text)?;
    let lists = [parse_list(birth, neighbourhood)?, parse_list(survival, neighbourhood)?];
    let table = Table::from_fn(|around| {
        let neighbours = around & neighbourhood.mask();
        let classes = lists[usize::from(around & Table::CENTRE != 0)][neighbours.count_ones() as usize];
        classes >> hensel::class(neighbours) & 1 == 1
    });
    let canonical = ["B", &write_list(&lists[0]), "/S", &write_list(&lists[1]), neighbourhood.letter()].concat();
    Ok(Rule::unbounded(&canonical, table, neighbourhood))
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
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    if birth.starts_with('s') || survival.starts_with('b') {
        return Err("both lists have the same letter; expected one B and one S, as in B3/S23".into());
    }
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn parse_list(mut text: &str, neighbourhood: Neighbourhood) -> Parsed<List> {
    let mut list = List::default();
    // For each count seen so far, whether it had a minus.
    let mut seen = [None; 9];
    while !text.is_empty() {
        let count = parse_count(text, neighbourhood)?;
        let after_minus = text[1..].strip_prefix('-');
        let tail = after_minus.unwrap_or(&text[1..]);
        let (letters, rest) = tail.split_at(tail.bytes().take_while(u8::is_ascii_lowercase).count());
        let (named, minus) = (parse_letters(letters, count, neighbourhood)?, after_minus.is_some());
        let excludes = minus && named != 0;
        if seen[count].replace(excludes).is_some_and(|excluded| excluded || excludes) {
            return Err(format!("the count {count} is given twice, once with a minus; expected its letters together"));
        }
        list[count] |= if minus || named == 0 { every_class(count) & !named } else { named };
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

fn parse_letters(letters: &str, count: usize, neighbourhood: Neighbourhood) -> Parsed<u16> {
    let known = hensel::letters(count);
    letters.split_inclusive(|_| true).try_fold(0, |classes, letter| match known.find(letter) {
        _ if neighbourhood != Neighbourhood::Moore => {
            Err(format!("found the letter {}, but a rule ending in V or H takes only digits", quoted(letter)))
        }
        Some(class) => Ok(classes | 1 << class),
        None if known.is_empty() => Err(format!("found {} after {count}, which takes no letters", quoted(letter))),
        None => Err(format!("found {} after {count}, expected one of the letters {known}", quoted(letter))),
    })
}

fn every_class(count: usize) -> u16 {
    (1 << hensel::letters(count).len().max(1)) - 1
}

fn write_list(list: &List) -> String {
    let mut text = String::new();
    for (count, &classes) in list.iter().enumerate().filter(|(_, classes)| **classes != 0) {
        let spell = |classes: u16| -> String {
            let letters = hensel::letters(count).char_indices();
            letters.filter(|(class, _)| classes >> class & 1 == 1).map(|(_, letter)| letter).collect()
        };
        let (has, lacks) = (spell(classes), spell(!classes));
        text.push(char::from(b'0' + count as u8));
        match lacks.len() {
            0 => {}
            lacking if lacking + 1 < has.len() => text.extend(["-", &lacks]),
            _ => text.push_str(&has),
        }
    }
    text
}
