//! What a caller decides about reading a file.

use crate::rule::{FindRuleFile, NO_RULE_FILES};

/// How a file is to be read. There is no default, so that no caller drops markings by accident.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub markings: OnMarkings,
    /// Where to look for a rule that is not built in.
    pub find_rule_file: FindRuleFile<'a>,
}

/// What to do with a cell that carries a History or Super marking, which a pattern cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnMarkings {
    /// Keep only whether the cell is live, and warn.
    Flatten,
    /// Refuse the file at that cell.
    Refuse,
}

impl ReadOptions<'static> {
    /// For a file of the user's, whose History or Super markings are dropped with a warning.
    pub const FLATTENING: Self = Self { markings: OnMarkings::Flatten, find_rule_file: NO_RULE_FILES };
    /// For a file that Gliderport wrote, from which no marking may be dropped.
    #[cfg(any(test, feature = "cli", feature = "web", feature = "lab"))]
    pub const EXACT: Self = Self { markings: OnMarkings::Refuse, find_rule_file: NO_RULE_FILES };
}
