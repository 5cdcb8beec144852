//! The History and Super endings, whose extra states are trails and labels on a two-state pattern.

use super::Parsed;

/// A family of rules whose odd states are live and whose even states are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markings {
    History,
    Super,
}

impl Markings {
    /// The one state that changes how its neighbours run.
    const WALL: u32 = 6;

    pub fn ending(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    fn highest_state(self) -> u32 {
        match self {
            Self::History => 6,
            Self::Super => 25,
        }
    }

    /// A base without its ending, and the ending.
    pub(super) fn split_off(base: &str) -> (&str, Option<Self>) {
        let strip = |markings: Self| {
            let (start, end) = base.split_at_checked(base.len().checked_sub(markings.ending().len())?)?;
            end.eq_ignore_ascii_case(markings.ending()).then_some((start, Some(markings)))
        };
        strip(Self::History).or_else(|| strip(Self::Super)).unwrap_or((base, None))
    }

    /// Whether a cell of a file is live under a rule with these markings or none, or why it cannot be run.
    pub fn is_live(markings: Option<Self>, state: u32) -> Parsed<bool> {
        let highest = markings.map_or(1, Self::highest_state);
        match state {
            _ if state > highest => {
                Err(format!("found a cell in state {state}, but the rule's states end at {highest}"))
            }
            Self::WALL => Err("found a cell in state 6, a wall, which a two-state pattern cannot hold".into()),
            _ => Ok(state % 2 == 1),
        }
    }
}
