//! A rule, and the questions that it answers whatever its family.

use std::fmt;
use std::sync::Arc;

#[cfg(any(test, feature = "cli", feature = "web"))]
use super::file::{Place, RuleText};
use super::grid::{Grid, suffix};
use super::marked::{Ending, Marked};
#[cfg(any(test, feature = "cli", feature = "web"))]
use super::names::NAMED;
use super::parsed::Parsed;
use super::transition::Transition;
#[cfg(any(test, feature = "web"))]
use super::two_state::Totalistic;
use super::two_state::{Neighbourhood, Table, TwoStateRule, map};
use crate::base::geometry::Point;

/// A rule of any family, with its grid. It prints in canonical form; the default is Life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The canonical notation, without the grid.
    base: Arc<str>,
    transition: Transition,
    neighbourhood: Neighbourhood,
    grid: Grid,
}

impl Rule {
    /// A rule on the open plane. Of the eight nearest cells, it reads none outside the neighbourhood.
    pub(super) fn new(base: &str, transition: Transition, neighbourhood: Neighbourhood) -> Self {
        Self { base: base.into(), transition, neighbourhood, grid: Grid::default() }
    }

    pub(super) fn from_two_state(rule: &TwoStateRule) -> Self {
        Self::new(&rule.notation, Transition::TwoState(rule.table), rule.neighbourhood)
    }

    /// How many states a cell can be in. They are numbered from 0, which is empty.
    pub fn states(&self) -> u32 {
        self.transition.states()
    }

    /// How far a cell can affect another in one generation, in cells along either axis.
    pub fn reach(&self) -> i64 {
        match &self.transition {
            Transition::Range(range) => range.reach(),
            _ => 1,
        }
    }

    /// Whether it is of the only family that reads more than the nearest cells, whatever its range.
    pub fn is_larger_than_life(&self) -> bool {
        matches!(self.transition, Transition::Range(_))
    }

    /// Whether its states may be the parts of a machine, as a rule file's or von Neumann's are. Under the other families
    /// all states arise from state 1.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn may_be_a_machine(&self) -> bool {
        matches!(self.transition(), Transition::File(_) | Transition::BuiltIn(_))
    }

    /// Whether it has two states and range 1, and is not written as Generations, as `23/3/2` is.
    pub fn is_written_for_two_states(&self) -> bool {
        let is_whole_map = map::digits(&self.base).is_some_and(map::has_length_of_rule);
        self.table().is_some() && (is_whole_map || !self.base.ends_with("/2"))
    }

    /// The table of a rule of two states and range 1.
    pub fn table(&self) -> Option<&Table> {
        if let Transition::TwoState(table) = &self.transition { Some(table) } else { None }
    }

    /// The generations after which the rule treats cells the same way again. It is 2 where a background flashes.
    pub fn stride(&self) -> u64 {
        let alternates = match &self.transition {
            Transition::TwoState(table) => table.alternates(),
            Transition::Range(range) => range.alternates(),
            _ => false,
        };
        if alternates { 2 } else { 1 }
    }

    /// Whether the cells are triangles, which point up and down in turn.
    pub fn has_two_kinds_of_cell(&self) -> bool {
        matches!(&self.transition, Transition::Range(range) if range.flips_odd_cells())
    }

    /// Whether a pattern runs the same once it is moved by so much.
    pub fn is_same_when_moved(&self, dx: i128, dy: i128) -> bool {
        !self.has_two_kinds_of_cell() || (dx + dy) % 2 == 0
    }

    /// Whether empty space comes alive, as under B0. The cells held are then those that differ from the background.
    pub fn has_live_background(&self) -> bool {
        match &self.transition {
            Transition::TwoState(table) => table.next(0),
            Transition::Marked(marked) => marked.plain.table.next(0),
            Transition::Range(range) => range.has_live_background(),
            Transition::Generations(_) | Transition::File(_) | Transition::BuiltIn(_) => false,
        }
    }

    /// Whether both rules are known to give every pattern the same future, however they are written and whatever their
    /// grids.
    pub fn runs_like(&self, other: &Self) -> bool {
        self.transition == other.transition
    }

    /// Whether every pattern on the open plane runs the same once its cells are turned or mirrored in this way.
    pub fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        self.transition.has_symmetry(turn)
    }

    /// How a cell's next state is found. Only code that applies or explains a rule needs this.
    pub fn transition(&self) -> &Transition {
        &self.transition
    }

    /// A bit for each of the nine nearest cells that the rule may read, as in an index of a two-state table.
    pub fn cells_read(&self) -> u16 {
        self.neighbourhood.mask() | Table::CENTRE
    }

    /// The text of the rule file that defines the rule, if one does.
    pub fn file_text(&self) -> Option<&str> {
        match &self.transition {
            Transition::File(file) => Some(file.text()),
            _ => None,
        }
    }

    /// The same, in the form that a look-up for rule files gives.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn own_file(&self) -> Option<RuleText> {
        let Transition::File(file) = &self.transition else { return None };
        Some(RuleText::of(file, Place::File(format!("{}.rule", self.base))))
    }

    /// Where cells can be.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The canonical notation without the grid, such as `B3/S23`.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn base(&self) -> &str {
        &self.base
    }

    /// The same rule on another grid, which must be one that [`Self::fitted`] leaves as it is.
    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, ..self.clone() }
    }

    /// The same rule on the open plane.
    pub fn on_plane(&self) -> Self {
        self.with_grid(Grid::default())
    }

    /// The grid that the rule runs on when it is given this one, or why there is none.
    pub fn fitted(&self, grid: Grid) -> Parsed<Grid> {
        match &self.transition {
            Transition::Range(range) if grid.rect().is_some() => range.fitted(grid),
            _ => Ok(grid),
        }
    }

    /// What players call the rule, on whichever grid, if it is a well-known one.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn name(&self) -> Option<&'static str> {
        // A rule file may have any name, and define anything.
        let is_built_in = self.file_text().is_none();
        NAMED.iter().find(|(_, notation)| is_built_in && *notation == self.base()).map(|(name, _)| *name)
    }

    /// Whether it is a two-state rule in B/S, Hensel or MAP notation, which is what every Life program reads.
    #[cfg(any(test, feature = "web"))]
    pub fn is_in_common_notation(&self) -> bool {
        self.is_written_for_two_states() && (self.base.starts_with('B') || self.base.starts_with("MAP"))
    }

    /// The heading that a list of rules has it under.
    #[cfg(any(test, feature = "web"))]
    pub fn family(&self) -> &'static str {
        match &self.transition {
            Transition::TwoState(_) if self.base.starts_with('W') => "One dimension",
            Transition::TwoState(_) => "Two states",
            Transition::Generations(_) => "Generations",
            Transition::Marked(_) => "Life with markings",
            Transition::Range(_) => "Larger than Life",
            Transition::File(_) | Transition::BuiltIn(_) => "Machines and others",
        }
    }

    /// The birth and survival counts of a two-state rule, if the number of live neighbours is all that matters.
    #[cfg(any(test, feature = "web"))]
    pub fn counts(&self) -> Option<Totalistic> {
        Totalistic::of(self.table()?, self.neighbourhood)
    }
}

/// History and Super, whose extra states are trails and labels on a two-state pattern.
impl Rule {
    fn history_or_super(&self) -> Option<&Marked> {
        match &self.transition {
            Transition::Marked(marked) if marked.ending != Ending::Investigator => Some(marked),
            _ => None,
        }
    }

    /// History or Super, if the rule is one of those.
    pub fn markings(&self) -> Option<Ending> {
        self.history_or_super().map(|marked| marked.ending)
    }

    pub fn has_markings(&self) -> bool {
        self.history_or_super().is_some()
    }

    /// The two-state rule that a History or Super rule is built on, or else the rule itself.
    pub fn without_markings(&self) -> Self {
        self.history_or_super()
            .map_or_else(|| self.clone(), |marked| Self::from_two_state(&marked.plain).with_grid(self.grid))
    }

    /// The Super rule that is built on the same two-state rule as a History or Super rule.
    pub fn under_super(&self) -> Option<Self> {
        let marked = self.history_or_super()?;
        let base = [self.base.strip_suffix(marked.ending.text())?, Ending::Super.text()].concat();
        let transition = Transition::Marked(Arc::new(marked.under_super()));
        Some(Self { base: base.into(), transition, ..self.clone() })
    }

    /// Whether a cell in this state counts as alive. All but state 0 do, except that only odd markings do.
    pub fn is_living(&self, state: u8) -> bool {
        if self.has_markings() { state % 2 == 1 } else { state != 0 }
    }

    /// The state that a cell of another rule takes under this one. It stays as it is where it can. A marking that cannot
    /// stay leaves a live or a dead cell, and any other state that this rule lacks becomes 1.
    pub fn state_from(&self, other: &Self, state: u8) -> u8 {
        let loses_meaning = other.has_markings() && !self.has_markings();
        if loses_meaning || u32::from(state) >= self.states() { other.is_living(state).into() } else { state }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::from_two_state(&TwoStateRule::life())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.base)?;
        suffix::write(self.grid, out)
    }
}
