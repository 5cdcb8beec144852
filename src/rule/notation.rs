//! The one place where text becomes a rule.
//!
//! A rule is written `<base>[History|Super][:<grid>]`, where the base is a name, a MAP string or B/S.

use std::str::FromStr;

use super::definition::Rule;
use super::grid::suffix;
use super::markings::Markings;
use super::parsed::Parsed;
use super::two_state::{birth_survival, map};
use super::{names, unsupported};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

/// Gives the content of the rule file with a name, such as `WireWorld` for `WireWorld.rule`, if there is one.
///
/// It is asked only about names that are not built in. They come from pattern files, so it is never given one that
/// could lead out of a folder.
pub type FindRuleFile<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// The look-up for a caller that has no rule files.
pub const NO_RULE_FILES: FindRuleFile<'static> = &|_| None;

/// A rule together with its History or Super ending, which the rule itself does not keep.
#[derive(Default)]
pub struct MarkedRule {
    pub rule: Rule,
    pub markings: Option<Markings>,
}

impl MarkedRule {
    pub fn resolve(text: &str, find_rule_file: FindRuleFile) -> Result<Self> {
        let shown = || quoted(text.trim());
        let invalid = |cause: String| Error::Invalid(format!("invalid rule {}: {cause}", shown()));
        let compact: String = text.split_whitespace().collect();
        let (name, grid) = split_off_grid(&compact);
        let (base, markings) = Markings::split_off(name);
        let rule = parse_base(base, markings).map_err(|cause| {
            let has_file = is_file_name(name) && find_rule_file(name).is_some();
            let refusal = if has_file { Some(unsupported::RULE_FILE.into()) } else { unsupported::refusal(base) };
            match refusal {
                Some(refusal) => Error::Invalid(format!("the rule {} {refusal}", shown())),
                None => invalid(cause),
            }
        })?;
        let background_flashes = rule.stride() > 1;
        if markings.is_some() && background_flashes {
            return Err(invalid("History and Super do not go with a B0 rule whose background flashes".into()));
        }
        let grid = suffix::parse(grid).map_err(invalid)?;
        Ok(Self { rule: rule.with_grid(grid), markings })
    }

    /// The highest state that a cell may have in a file with this rule.
    pub fn highest_state(&self) -> u32 {
        self.markings.map_or(self.rule.states() - 1, Markings::highest_state)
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

fn parse_base(base: &str, markings: Option<Markings>) -> Parsed<Rule> {
    let two_state = match map::digits(base) {
        Some(digits) => map::parse(digits, markings),
        None => birth_survival::parse(names::notation(base).unwrap_or(base)),
    };
    two_state.map(Rule::from_two_state)
}

/// Whether a rule's name can be that of a file, with no folder or extension in it.
fn is_file_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_' | '+'))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(MarkedRule::resolve(text, NO_RULE_FILES)?.rule)
    }
}
