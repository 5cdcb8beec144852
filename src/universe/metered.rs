//! Stepping and copying as parts of a [`Task`](crate::base::task::Task), which pays for them through its meter.

use super::facade::Universe;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// Each working copy may hold this many mebibytes.
const MEMORY_MIB: u32 = 192;
/// The units of work that it costs to copy one live cell into or out of an engine, at about eight cells to a block.
const WORK_PER_COPIED_CELL: i64 = 25;
/// A pattern of more cells is mostly shared nodes, so it costs no more to copy than one of this many.
const MOST_CHARGED_CELLS: u128 = 1 << 24;
/// The units of work that it costs to start an engine, however small the pattern is.
const WORK_PER_START: i64 = 5000;
/// The units of work that one call into an engine costs, even if it has nothing to do.
const WORK_PER_CALL: i64 = 50;

fn cost_of_copy(pattern: &Pattern) -> i64 {
    WORK_PER_COPIED_CELL * pattern.cells.population().min(MOST_CHARGED_CELLS) as i64
}

impl Universe {
    /// A universe to work on, which leaves most of the memory to the one that the user sees.
    pub(crate) fn working_copy(pattern: &Pattern) -> Self {
        let mut universe = Self::from_pattern(pattern.clone());
        universe.set_memory_limit(MEMORY_MIB);
        universe
    }
}

impl Meter {
    /// Advances a universe, over as many budgets as that takes.
    pub async fn advance(&self, universe: &mut Universe, mut generations: u64) -> Result<()> {
        while generations > 0 {
            generations -= self.with_budget(|budget| universe.advance_within(generations, budget))?;
            self.note_generation(universe.generation());
            self.spend(WORK_PER_CALL).await;
        }
        Ok(())
    }

    /// A universe's current generation as a whole.
    pub async fn pattern(&self, universe: &mut Universe) -> Pattern {
        let pattern = universe.pattern();
        self.spend(cost_of_copy(&pattern)).await;
        pattern
    }

    /// A pattern some generations on.
    pub async fn advanced(&self, pattern: &Pattern, generations: u64) -> Result<Pattern> {
        if generations == 0 {
            return Ok(pattern.clone());
        }
        let mut universe = Universe::working_copy(pattern);
        self.spend(WORK_PER_START + cost_of_copy(pattern)).await;
        self.advance(&mut universe, generations).await?;
        Ok(self.pattern(&mut universe).await)
    }
}
