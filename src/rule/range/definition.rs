//! A Larger than Life rule, checked and made ready to apply.

use super::counts::Counts;
use super::shape::Shape;
use crate::base::geometry::Point;
use crate::rule::generations::aged;
use crate::rule::grid::{Edges, Grid};
use crate::rule::parsed::Parsed;

/// A rule as its notation gives it.
pub struct Written {
    pub states: u32,
    /// Whether a live cell counts as one of its own neighbours.
    pub counts_middle: bool,
    pub survival: Counts,
    pub birth: Counts,
    pub shape: Shape,
    /// A weight for each state, if they are given. Otherwise only state 1 counts.
    pub state_weights: Option<Vec<u8>>,
}

/// The counts at which a cell in state 0 or 1 is in state 1 next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub birth: Counts,
    pub survival: Counts,
}

/// The count of a cell is the sum, over its neighbourhood, of each cell's weight times that of its state.
#[derive(Debug, PartialEq, Eq)]
pub struct RangeRule {
    shape: Shape,
    state_weights: Vec<u8>,
    /// What applies to the cells held at an even and at an odd generation.
    steps: [Step; 2],
    has_live_background: bool,
}

impl RangeRule {
    pub(super) fn new(written: Written) -> Parsed<Self> {
        let Written { states, counts_middle, survival, birth, shape, state_weights } = written;
        let has_live_background = birth.contains(0) && state_weights.is_none();
        let state_weights = state_weights.unwrap_or_else(|| (0..states).map(|state| (state == 1).into()).collect());
        let weights = || shape.offsets().map(|(x, y)| shape.weight(x, y));
        let heaviest_state = state_weights.iter().copied().max().unwrap_or(0);
        let most = weights().map(|weight| weight.max(0)).sum::<i32>() * i32::from(heaviest_state);
        let middle = i32::from(counts_middle);
        check_limits("birth", &birth, 0, most + middle)?;
        check_limits("survival", &survival, middle, most + middle)?;

        // A weighted shape gives the middle cell a weight of its own.
        let survival = if counts_middle && !shape.is_weighted() { survival.lowered() } else { survival };
        let step = Step { birth, survival };
        let steps = if has_live_background {
            if states > 2 || counts_middle {
                return Err("birth with a count of 0 goes only with two states and M0".into());
            }
            if weights().any(|weight| weight < 0) {
                return Err("birth with a count of 0 does not go with negative weights".into());
            }
            step.against_background(most)
        } else if step.birth.contains(weights().sum::<i32>() * i32::from(state_weights[0])) {
            return Err("with these weights of the states, cells would be born in empty space".into());
        } else {
            [step.clone(), step]
        };
        Ok(Self { shape, state_weights, steps, has_live_background })
    }

    pub fn states(&self) -> u32 {
        self.state_weights.len() as u32
    }

    /// How far a neighbourhood reaches along either axis.
    pub fn reach(&self) -> i64 {
        self.shape.reach()
    }

    /// The weight of the cell at an offset, for a cell whose neighbourhood is upright.
    pub fn weight(&self, dx: i64, dy: i64) -> i32 {
        self.shape.weight(dx, dy)
    }

    /// Whether the neighbourhood is upside down at a cell for which [`Grid::is_odd_cell`] holds.
    pub fn flips_odd_cells(&self) -> bool {
        self.shape.flips_odd_cells
    }

    /// The sum of the sizes of the neighbourhood's weights.
    pub fn total_weight(&self) -> i32 {
        self.shape.offsets().map(|(x, y)| self.weight(x, y).abs()).sum()
    }

    pub fn state_weights(&self) -> &[u8] {
        &self.state_weights
    }

    /// What applies to the cells held at a generation.
    pub fn step(&self, generation: u64) -> &Step {
        &self.steps[generation as usize & 1]
    }

    /// The next state of a cell with some count.
    pub fn next(&self, generation: u64, state: u8, count: i32) -> u8 {
        let Step { birth, survival } = self.step(generation);
        aged(state, if state == 0 { birth } else { survival }.contains(count), self.states())
    }

    pub(in crate::rule) fn alternates(&self) -> bool {
        self.steps[0] != self.steps[1]
    }

    pub(in crate::rule) fn has_live_background(&self) -> bool {
        self.has_live_background
    }

    pub(in crate::rule) fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        let keeps_weight = |(x, y)| {
            let turned = turn(Point::new(x, y));
            self.weight(x, y) == self.weight(turned.x, turned.y)
        };
        !self.flips_odd_cells() && self.shape.offsets().all(keeps_weight)
    }

    /// A bounded grid with its sides raised, so that no neighbourhood goes round it more than once.
    pub(in crate::rule) fn fitted(&self, grid: Grid) -> Parsed<Grid> {
        if grid.edges != Edges::Dead && grid.edges != Edges::TORUS {
            return Err("Larger than Life runs only on the open plane, a bounded plane or a torus with no shift".into());
        }
        let shortest = 2 * self.reach() as u32;
        Ok(Grid { width: grid.width.max(shortest), height: grid.height.max(shortest), ..grid })
    }
}

impl Step {
    /// The steps for a rule that brings empty space alive. As under B0 with two states, the cells held are those that
    /// differ from the background, so where that is live they have the count that the true cells lack of `most`.
    fn against_background(&self, most: i32) -> [Self; 2] {
        let inverted =
            |step: &Self| Self { birth: step.birth.complement(most), survival: step.survival.complement(most) };
        let from_live = Self { birth: self.survival.mirrored(most), survival: self.birth.mirrored(most) };
        if self.survival.contains(most) {
            [inverted(&from_live), inverted(&from_live)]
        } else {
            [inverted(self), from_live]
        }
    }
}

fn check_limits(list: &str, counts: &Counts, least: i32, most: i32) -> Parsed<()> {
    match counts.stretches().as_flattened().iter().find(|count| !(least..=most).contains(count)) {
        Some(count) => Err(format!("found a {list} count of {count}, expected one from {least} to {most}")),
        None => Ok(()),
    }
}
