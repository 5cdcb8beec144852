//! Rules: a table of next states, the grid that it runs on, and the notation for both.
//!
//! A rule is written `<base>[History|Super][:<grid>]`, where the base is a name, a MAP string or B/S.

mod birth_survival;
mod counts;
mod family;
mod grid;
mod hensel;
mod map;
mod markings;
mod names;
mod suffix;
mod table;
#[cfg(test)]
mod tests;

pub use counts::{Counts, Neighbourhood};
pub use grid::{Edges, Grid};
pub use markings::Markings;
pub use names::{NAMED, essence};
pub use table::Table;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

/// A part of a rule, or what is wrong with it.
type Parsed<T> = std::result::Result<T, String>;

/// How a rule gives a cell its next state, with a variant for each way in which that can be computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition<'a> {
    /// Two states on the 3 × 3 neighbourhood.
    TwoState(&'a Table),
}

/// A two-state rule on the 3 × 3 neighbourhood, with its grid. It prints in canonical form; the default is Life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The canonical notation, without the grid.
    base: Arc<str>,
    table: Table,
    neighbourhood: Neighbourhood,
    grid: Grid,
}

impl Rule {
    fn unbounded(base: &str, table: Table, neighbourhood: Neighbourhood) -> Self {
        Self { base: base.into(), table, neighbourhood, grid: Grid::default() }
    }

    /// How far a cell can affect another in one generation, in cells along either axis.
    pub fn range(&self) -> i64 {
        1
    }

    /// The generations after which the rule treats cells the same way again. It is 2 where a background flashes.
    pub fn stride(&self) -> u64 {
        if self.table.alternates() { 2 } else { 1 }
    }

    /// Whether empty space comes alive, as under B0. The cells held are then those that differ from the background.
    pub fn has_live_background(&self) -> bool {
        self.table.next(0)
    }

    /// Whether both rules give every pattern the same future, however they are written and whatever their grids.
    pub fn runs_like(&self, other: &Self) -> bool {
        self.table == other.table
    }

    /// How a cell's next state is found. Only code that applies or explains a rule needs this.
    pub fn transition(&self) -> Transition<'_> {
        Transition::TwoState(&self.table)
    }

    /// Where cells can be.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The canonical notation without the grid, such as `B3/S23`.
    pub fn base(&self) -> &str {
        &self.base
    }

    /// The same rule on another grid.
    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, ..self.clone() }
    }

    /// What players call the rule, on whichever grid, if it is a well-known one.
    pub fn name(&self) -> Option<&'static str> {
        NAMED.iter().find(|(_, notation)| *notation == self.base()).map(|(name, _)| *name)
    }

    /// The birth and survival counts, if the number of live neighbours is all that matters.
    pub fn counts(&self) -> Option<Counts> {
        Counts::of(&self.table, self.neighbourhood)
    }

    /// Reads a rule, and tells whether it had the History or Super ending, which the rule itself does not keep.
    pub(crate) fn with_markings(text: &str) -> Result<(Self, Option<Markings>)> {
        let invalid = |cause: String| Error::Invalid(format!("invalid rule {}: {cause}", quoted(text.trim())));
        let compact: String = text.split_whitespace().collect();
        let (base, suffix) = match compact.split_once(':') {
            Some(("", suffix)) => ("Life", suffix),
            Some(parts) => parts,
            None => (&*compact, ""),
        };
        let (base, markings) = Markings::split_off(base);
        let rule = parse_base(base, markings).map_err(|cause| match family::refusal(base) {
            Some(refusal) => Error::Invalid(format!("the rule {} {refusal}", quoted(text.trim()))),
            None => invalid(cause),
        })?;
        if markings.is_some() && rule.table.next(0) && !rule.table.next(Table::NEIGHBOURS | Table::CENTRE) {
            return Err(invalid("History and Super do not go with a B0 rule whose background flashes".into()));
        }
        Ok((rule.with_grid(suffix::parse(suffix).map_err(invalid)?), markings))
    }
}

fn parse_base(base: &str, markings: Option<Markings>) -> Parsed<Rule> {
    match map::data(base) {
        Some(data) => map::parse(data, markings),
        None => birth_survival::parse(names::notation(base).unwrap_or(base)),
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::unbounded("B3/S23", Table::LIFE, Neighbourhood::Moore)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::with_markings(text)?.0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.base)?;
        suffix::write(self.grid, out)
    }
}
