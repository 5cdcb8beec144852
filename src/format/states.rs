//! A file's rule, and what it makes of the states of the file's cells.

use super::options::{OnMarkings, ReadOptions};
use super::text::Text;
use crate::base::error::Result;
use crate::rule::{MarkedRule, Markings};

/// The rule that a slice of a line spells.
pub fn read_rule(text: &Text, notation: &str, options: ReadOptions) -> Result<MarkedRule> {
    MarkedRule::resolve(notation, options.find_rule_file).map_err(|error| text.error(notation, error.to_string()))
}

/// Turns the states in a file into live and dead cells, and remembers whether that dropped a marking.
pub struct StateReader {
    /// The states of the rule itself. Any above them are markings.
    rule_states: u32,
    highest_state: u32,
    markings: Option<Markings>,
    on_markings: OnMarkings,
    has_dropped_markings: bool,
}

impl StateReader {
    pub fn new(marked: &MarkedRule, options: ReadOptions) -> Self {
        Self {
            rule_states: marked.rule.states(),
            highest_state: marked.highest_state(),
            markings: marked.markings,
            on_markings: options.markings,
            has_dropped_markings: false,
        }
    }

    /// Whether a cell in this state is live. `at` is the slice of a line that gives the state.
    pub fn is_live(&mut self, text: &Text, at: &str, state: u32) -> Result<bool> {
        if state < self.rule_states {
            return Ok(state != 0);
        }
        if let Some(fault) = self.fault(state) {
            return Err(text.error(at, format!("found a cell in state {state}, {fault}")));
        }
        self.has_dropped_markings = true;
        Ok(Markings::is_live(state))
    }

    /// Why a state that is not one of the rule's own cannot be flattened, if it cannot.
    fn fault(&self, state: u32) -> Option<String> {
        if state > self.highest_state {
            Some(format!("but the rule's states end at {}", self.highest_state))
        } else if state == Markings::WALL {
            Some("a wall, which a two-state pattern cannot hold".into())
        } else if self.on_markings == OnMarkings::Refuse {
            Some("a marking, which would be dropped".into())
        } else {
            None
        }
    }

    /// The warning for the markings that were dropped, if any were.
    pub fn warning(&self) -> Option<String> {
        let markings = self.markings.filter(|_| self.has_dropped_markings)?;
        Some(format!("the {} markings were dropped; the live cells run the same", markings.ending()))
    }
}
