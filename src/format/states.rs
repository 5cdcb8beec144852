//! A file's rule, and the states that it allows the file's cells.

use super::options::ReadOptions;
use super::text::Text;
use crate::base::error::{Error, Result};
use crate::pattern::Pattern;
use crate::rule::{Rule, needed_file};

/// The rule that a slice of a line spells.
pub fn read_rule(text: &Text, notation: &str, options: ReadOptions) -> Result<Rule> {
    if let Some(rule) = options.stand_in {
        return Ok(rule.clone());
    }
    Rule::resolve(notation, options.find_rule_file).map_err(|error| {
        if let Some(name) = needed_file(notation).filter(|name| matches!((options.find_rule_file)(name), Ok(None))) {
            (options.on_needed_file)(&name);
        }
        match error {
            // A mistake in an appended rule has a place of its own.
            Error::Syntax { .. } => error,
            _ => text.error(notation, error.to_string()),
        }
    })
}

/// The rule of a file that gives none.
pub fn default_rule(options: ReadOptions) -> Rule {
    options.stand_in.cloned().unwrap_or_default()
}

/// A cell's state, if a rule with so many states has it. `at` is the slice of a line that gives the state.
#[inline]
pub fn checked_state(text: &Text, at: &str, state: u32, states: u32) -> Result<u8> {
    if state >= states {
        return Err(
            text.error(at, format!("found a cell in state {state}, but the rule's states end at {}", states - 1))
        );
    }
    Ok(state as u8)
}

/// A History or Super pattern as one of two states, with the warning for any markings that this drops. There is none if
/// the rule is another, or if a wall would make the result run differently.
pub fn flattened(pattern: &Pattern) -> Option<(Pattern, Option<String>)> {
    let ending = pattern.rule.markings()?.text();
    let flat = pattern.flattened()?;
    let has_markings = pattern.cells.count(&|state| state > 1) > 0;
    let warning = has_markings.then(|| format!("the {ending} markings were dropped; the live cells run the same"));
    Some((flat, warning))
}
