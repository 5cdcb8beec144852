//! How a rule gives a cell its next state.

use std::sync::Arc;

use super::around::{Around, bits_where};
use super::built_in::{BuiltIn, Kind};
use super::file::RuleFile;
use super::generations::Generations;
use super::marked::Marked;
use super::range::RangeRule;
use super::two_state::Table;
use crate::base::geometry::Point;

/// There is a variant for each way in which the next state is computed. Where empty space would come alive, the cells
/// held are those that differ from it, so it stays empty under whatever [`Self::at`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transition {
    /// Two states on the 3 × 3 neighbourhood.
    TwoState(Table),
    Generations(Generations),
    Marked(Arc<Marked>),
    File(Arc<RuleFile>),
    BuiltIn(&'static BuiltIn),
    /// Larger than Life, the only family that reads more than 3 × 3 cells.
    Range(Arc<RangeRule>),
}

impl Transition {
    pub(super) fn states(&self) -> u32 {
        match self {
            Self::TwoState(_) => 2,
            Self::Generations(generations) => generations.states,
            Self::Marked(marked) => marked.ending.states(),
            Self::File(file) => file.states(),
            Self::BuiltIn(built_in) => built_in.states,
            Self::Range(range) => range.states(),
        }
    }

    /// The transition that applies to the cells held at a generation.
    pub fn at(&self, generation: u64) -> Self {
        match self {
            Self::TwoState(table) => Self::TwoState(table.steps()[generation as usize % 2]),
            other => other.clone(),
        }
    }

    /// Whether it is known that a cell in state 0 stays so, whatever its neighbours.
    pub fn keeps_empty_cells_empty(&self) -> bool {
        match self {
            Self::File(file) => file.keeps_empty_cells_empty(),
            Self::BuiltIn(built_in) => built_in.kind == Kind::WireWorld,
            Self::TwoState(_) | Self::Generations(_) | Self::Marked(_) | Self::Range(_) => false,
        }
    }

    /// How many lines of a table [`Self::next`] may have to look through.
    pub fn table_lines(&self) -> usize {
        if let Self::File(file) = self { file.table_lines() } else { 0 }
    }

    /// The next state of the middle cell. It is the definition of each family, and not its fastest form.
    ///
    /// # Panics
    ///
    /// Under Larger than Life, for which nine cells are too few.
    pub fn next(&self, around: &Around) -> u8 {
        match self {
            Self::TwoState(table) => table.next(bits_where(around, &|state| state == 1)).into(),
            Self::Generations(generations) => generations.next(around),
            Self::Marked(marked) => marked.next(around),
            Self::File(file) => file.next(around),
            Self::BuiltIn(built_in) => (built_in.next)(around),
            Self::Range(_) => unreachable!("a rule of wider range is not asked about nine cells"),
        }
    }

    /// Whether every pattern on the open plane is known to run the same once its cells are turned or mirrored in this
    /// way, with their states as they are.
    pub(super) fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        let is_upright = || [Point::new(1, 0), Point::new(0, 1)].into_iter().all(|step| turn(step) == step);
        match self {
            Self::TwoState(table) | Self::Generations(Generations { table, .. }) => table.has_symmetry(turn),
            Self::Marked(marked) => marked.has_symmetry(turn),
            Self::File(file) => is_upright() || file.has_symmetry(turn),
            Self::BuiltIn(built_in) => is_upright() || built_in.has_symmetry(turn),
            Self::Range(range) => is_upright() || range.has_symmetry(turn),
        }
    }
}
