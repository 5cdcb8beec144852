//! Generations: a two-state rule in which a cell that dies passes through further states, and cannot be born again
//! until it has left the last. Only state 1 counts as a live neighbour.

use super::around::{Around, CENTRE, bits_where};
use super::parsed::Parsed;
use super::two_state::{Table, TwoStateRule, birth_survival, map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generations {
    pub table: Table,
    /// A rule has from 2 to 256 states.
    pub states: u32,
}

impl Generations {
    pub(super) fn next(&self, around: &Around) -> u8 {
        let is_live = self.table.next(bits_where(around, &|state| state == 1));
        aged(around[CENTRE], is_live, self.states)
    }
}

/// The next state of a cell, given whether the rule would have it live if it were in state 0 or 1.
pub fn aged(state: u8, is_live: bool, states: u32) -> u8 {
    match state {
        0 => is_live.into(),
        1 if is_live => 1,
        _ => ((u32::from(state) + 1) % states) as u8,
    }
}

/// The parts of a base such as `345/2/4H`.
pub struct Spelling<'a> {
    lists: &'a str,
    states: &'a str,
    /// The letter of a neighbourhood that follows the number of states, if there is one.
    letter: &'a str,
}

impl<'a> Spelling<'a> {
    /// Takes `345/2/4`, `B2/S345/4`, `B2/S345/C4`, `b2s345g4`, `g4b2s345` and `MAP…/4`.
    pub fn of(base: &'a str) -> Option<Self> {
        if let Some(rest) = base.strip_prefix(['g', 'G']) {
            let (states, lists) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let lists = lists.strip_prefix('/').unwrap_or(lists);
            let spelling = Self { lists, states, letter: "" };
            return (!states.is_empty() && spelling.has_both_lists()).then_some(spelling);
        }
        let (rest, letter) = base.split_at(base.strip_suffix(['v', 'V', 'h', 'H']).unwrap_or(base).len());
        let (rest, states) = rest.split_at(rest.trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
        let lists = ["/", "/c", "/C", "/g", "/G", "g", "G"].into_iter().find_map(|mark| rest.strip_suffix(mark))?;
        let spelling = Self { lists, states, letter };
        let is_map = map::digits(lists).is_some_and(map::has_length_of_rule);
        let is_lists = map::digits(lists).is_none() && spelling.has_both_lists();
        (!states.is_empty() && (is_map || is_lists)).then_some(spelling)
    }

    fn has_both_lists(&self) -> bool {
        let starts_with_letter = self.lists.starts_with(['b', 'B', 's', 'S']);
        let has_both_letters = self.lists.contains(['b', 'B']) && self.lists.contains(['s', 'S']);
        self.lists.contains('/') || (starts_with_letter && has_both_letters)
    }

    /// The number of states, and the rule for state 1 under the canonical notation of the whole.
    pub fn parse(&self) -> Parsed<(u32, TwoStateRule)> {
        let states = self.states.parse().ok().filter(|states| (2..=256).contains(states));
        let states: u32 = states.ok_or("a Generations rule has from 2 to 256 states")?;
        let mut rule = match map::digits(self.lists) {
            Some(digits) => map::parse(digits, map::HexagonalOrder::Reading)?,
            None => birth_survival::parse(&[self.lists, self.letter].concat())?,
        };
        if rule.table.next(0) {
            return Err("a Generations rule cannot have B0".into());
        }
        let letter = rule.neighbourhood.letter();
        let lists = rule.notation.strip_prefix('B').and_then(|lists| lists.strip_suffix(letter)?.split_once("/S"));
        rule.notation = match lists {
            Some((birth, survival)) => format!("{survival}/{birth}/{states}{letter}"),
            None => format!("{}/{states}", rule.notation),
        };
        Ok((states, rule))
    }
}
