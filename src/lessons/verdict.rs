//! What is said of an answer, and the cell that decided it.

use super::film::{Film, advanced};
use crate::analysis::watch::Fate;
use crate::base::count::grouped;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::Pattern;

/// A ship that is not wanted is shown flying for this many generations.
const FLIGHT: u64 = 12;

#[derive(Clone, Debug)]
pub struct Verdict {
    pub is_right: bool,
    pub text: String,
    /// The generation at which it can be seen.
    pub generation: u64,
    /// Whether there is more to watch after that.
    pub plays_on: bool,
    pub culprit: Option<Culprit>,
}

/// A cell whose next state decides a wrong answer.
#[derive(Clone, Debug)]
pub struct Culprit {
    pub cell: Point,
    /// It and its neighbours at the verdict's generation, as the index of a rule's table.
    pub around: u16,
}

impl Verdict {
    pub(super) fn right(text: impl Into<String>, generation: u64) -> Self {
        Self { is_right: true, text: text.into(), generation, plays_on: false, culprit: None }
    }

    pub(super) fn playing_on(self) -> Self {
        Self { plays_on: true, ..self }
    }

    /// An answer that is wrong before it has run, so that no one cell is to blame.
    pub(super) fn refused(text: impl Into<String>, attempt: &Pattern) -> Self {
        Self { is_right: false, ..Self::right(text, attempt.generation) }
    }

    /// An answer that goes wrong with what a cell does after some age of a film.
    pub(super) fn wrong(text: impl Into<String>, film: &Film, age: u64, cell: Option<Point>) -> Self {
        let culprit_at = |cell: Point| {
            let neighbourhood = film.start.rule.grid().square_round(cell, 1);
            let are_live = neighbourhood.map(|at| at.is_some_and(|at| film.at(age).get(at)));
            Culprit { cell, around: are_live.fold(0, |bits, is_live| bits << 1 | u16::from(is_live)) }
        };
        let generation = film.start.generation + age;
        Self { is_right: false, culprit: cell.map(culprit_at), ..Self::right(text, generation) }
    }

    /// An answer that has the wrong fate, or none that could be found. `moral` follows what became of it.
    pub(super) fn of_wrong_fate(attempt: &Pattern, fate: Option<Fate>, moral: &str) -> Result<Self> {
        let start = attempt.generation;
        let from =
            |since: u64| if since == start { String::new() } else { format!(" from generation {}", grouped(since)) };
        let (generation, text) = match fate {
            Some(Fate::Extinct { since } | Fate::OnlyBackground { since, .. }) => {
                (since.saturating_sub(1).max(start), format!("It is all gone by generation {}.", grouped(since)))
            }
            Some(Fate::Still { since }) => (since, format!("It holds still{}.", from(since))),
            Some(Fate::Repeats { period, since }) => {
                (since, format!("It repeats every {period} generations{}.", from(since)))
            }
            Some(Fate::Travels { since, .. }) => (since + FLIGHT, format!("It flies away{}.", from(since))),
            Some(Fate::Ash { since }) => (since, format!("It settles{}, with ships flying off.", from(since))),
            None => (start, "It goes on changing for a very long time.".into()),
        };
        let film = Film::of(&advanced(attempt, generation - start)?, 1)?;
        Ok(Self::wrong(format!("{text} {moral}").trim_end(), &film, 0, film.telling_cell(0)))
    }
}
