//! What a caller decides about reading a file.

use crate::rule::{FindRuleFile, NO_RULE_FILES, Rule};

/// How a file is to be read. There is no default, so that no caller drops markings by accident.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    pub markings: OnMarkings,
    /// Where to look for a rule file, if none of that name is appended to the pattern.
    pub find_rule_file: FindRuleFile<'a>,
    /// It is told the name of a rule file that the pattern needs, just before the pattern is refused.
    pub on_needed_file: &'a dyn Fn(&str),
    /// The rule to read the cells under, whatever the file says.
    pub stand_in: Option<&'a Rule>,
}

/// What to do with a file under a History or Super rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnMarkings {
    /// Keep only whether each cell is live, under the two-state rule, and warn. A file with a wall is kept as it is,
    /// because it would not run the same.
    Flatten,
    Keep,
}

impl OnMarkings {
    pub fn keep_if(is_kept: bool) -> Self {
        if is_kept { Self::Keep } else { Self::Flatten }
    }
}

impl ReadOptions<'static> {
    /// For a file that needs no rule file but what is appended to it, and from which nothing may be dropped.
    pub const EXACT: Self =
        Self { markings: OnMarkings::Keep, find_rule_file: NO_RULE_FILES, on_needed_file: &|_| {}, stand_in: None };
}
