//! The one place where text becomes a rule.
//!
//! A rule is written `<base>[:<grid>]`. The base is tried as the notation of each family, then as the name of a rule
//! file, and last as a well-known name. So a user's file wins over a name, as it would in Golly, which has none.

use std::str::FromStr;
use std::sync::Arc;

use super::definition::Rule;
use super::file::{self, FindRuleFile, NO_RULE_FILES};
use super::generations::{Generations, Spelling};
use super::grid::{Edges, Grid, suffix};
use super::marked::{Ending, Marked};
use super::parsed::Parsed;
use super::transition::Transition;
use super::two_state::map::HexagonalOrder;
use super::two_state::{Neighbourhood, Table, TwoStateRule, birth_survival, map, wolfram};
use super::{built_in, names, range, unsupported};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

/// Which well-known names a base may be, or be built on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Names {
    OnlyLife,
    All,
}

impl Rule {
    /// Reads a rule of any family. Unlike [`FromStr`], it keeps a History or Super ending.
    pub fn resolve(text: &str, find_rule_file: FindRuleFile) -> Result<Self> {
        let shown = || quoted(text.trim());
        let invalid = |cause: String| Error::Invalid(format!("invalid rule {}: {cause}", shown()));
        let compact: String = text.split_whitespace().collect();
        let (base, grid) = split_off_grid(&compact);
        let rule = match parse_base(base, Names::OnlyLife) {
            Ok(rule) => rule,
            Err(_) => match file::load(base, find_rule_file)? {
                Some(file) => Self::new(base, Transition::File(file.clone()), file.neighbourhood()),
                None => parse_base(base, Names::All).map_err(|cause| match unsupported::refusal(base) {
                    Some(refusal) => Error::Invalid(format!("the rule {} {refusal}", shown())),
                    None => invalid(cause),
                })?,
            },
        };
        let grid = parse_grid(&rule, grid).map_err(invalid)?;
        Ok(rule.with_grid(grid))
    }
}

/// The name of the file that a rule needs, if it is neither built in nor a notation with a slip in it.
pub fn needed_file(text: &str) -> Option<String> {
    let compact: String = text.split_whitespace().collect();
    let (base, _) = split_off_grid(&compact);
    let is_unknown = parse_base(base, Names::All).is_err() && unsupported::can_only_be_a_file(base);
    file::file_name(base).filter(|_| is_unknown)
}

/// Whether a base is read as a notation, so that a rule file of that name would never be used.
pub fn overrules_files(base: &str) -> bool {
    parse_base(base, Names::OnlyLife).is_ok()
}

/// Reads a built-in rule. History and Super give the two-state rule that they are built on.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::resolve(text, NO_RULE_FILES)?.without_markings())
    }
}

/// What comes before the colon, and what comes after it. A grid alone is a grid for Life.
fn split_off_grid(notation: &str) -> (&str, &str) {
    match notation.split_once(':') {
        Some(("", grid)) => ("Life", grid),
        Some(parts) => parts,
        None => (notation, ""),
    }
}

fn parse_grid(rule: &Rule, text: &str) -> Parsed<Grid> {
    let mut grid = suffix::parse(text)?;
    // Under Larger than Life a side of 0 is not infinite, but as short as it may be.
    if rule.is_larger_than_life() && !text.is_empty() && grid.rect().is_none() {
        let edges = if text.starts_with(['t', 'T']) { Edges::TORUS } else { Edges::Dead };
        grid = Grid { width: 1, height: 1, edges };
    }
    rule.fitted(grid)
}

fn parse_base(base: &str, names: Names) -> Parsed<Rule> {
    if let Some((plain, ending)) = Ending::split_off(base) {
        return parse_marked(spelt_out(plain, names), ending);
    }
    let base = spelt_out(base, names);
    if let Some(rule) = built_in::find(base).filter(|rule| names == Names::All || !rule.yields_to_file()) {
        return Ok(Rule::new(rule.name, Transition::BuiltIn(rule), rule.neighbourhood));
    }
    if range::is_notation(base) {
        let (notation, rule) = range::parse(base)?;
        return Ok(Rule::new(&notation, Transition::Range(Arc::new(rule)), Neighbourhood::Moore));
    }
    if let Some(digits) = wolfram::digits(base) {
        return Ok(Rule::from_two_state(&wolfram::parse(digits)?));
    }
    let is_whole_map = map::digits(base).is_some_and(map::has_length_of_rule);
    match Spelling::of(base).filter(|_| !is_whole_map).map(|spelling| spelling.parse()).transpose()? {
        None => Ok(Rule::from_two_state(&parse_two_state(base, HexagonalOrder::FromSouth)?)),
        Some((2, rule)) => Ok(Rule::from_two_state(&rule)),
        Some((states, TwoStateRule { notation, table, neighbourhood })) => {
            Ok(Rule::new(&notation, Transition::Generations(Generations { table, states }), neighbourhood))
        }
    }
}

/// The notation that a name stands for, or else the base as it is.
fn spelt_out(base: &str, names: Names) -> &str {
    let may_be_name = names == Names::All || base.eq_ignore_ascii_case("Life");
    may_be_name.then(|| names::notation(base)).flatten().unwrap_or(base)
}

fn parse_two_state(base: &str, hexagonal: HexagonalOrder) -> Parsed<TwoStateRule> {
    match map::digits(base) {
        Some(digits) => map::parse(digits, hexagonal),
        None => birth_survival::parse(base),
    }
}

fn parse_marked(base: &str, ending: Ending) -> Parsed<Rule> {
    if map::digits(base).is_none() && (Spelling::of(base).is_some() || range::is_notation(base)) {
        return Err(format!("{} goes only with a two-state rule such as B3/S23", ending.text()));
    }
    let mut plain = parse_two_state(base, HexagonalOrder::Reading)?;
    let is_map = map::digits(base).is_some();
    let start = if plain.table == Table::LIFE && !is_map { "Life" } else { &plain.notation };
    let notation = [start, ending.text()].concat();
    let neighbourhood = plain.neighbourhood;
    if is_map {
        plain.notation = map::notation(&plain.table, neighbourhood, HexagonalOrder::FromSouth);
    }
    Ok(Rule::new(&notation, Transition::Marked(Arc::new(Marked::new(plain, ending)?)), neighbourhood))
}
