//! Stepping and copying as parts of a [`Task`](crate::base::task::Task), which pays for them through its meter.

use super::Universe;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// The memory limit of each copy.
const MEMORY_MIB: u32 = 192;
/// What it costs to copy one block into or out of an engine.
const WORK_PER_BLOCK: i64 = 200;

fn cost_of_copy(pattern: &Pattern) -> i64 {
    WORK_PER_BLOCK * pattern.cells.population().min(1 << 24) as i64 / 8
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
    pub async fn advance(&self, universe: &mut Universe, mut generations: u64) -> Result<()> {
        while generations > 0 {
            generations -= self.with_budget(|budget| universe.advance_within(generations, budget))?;
            self.note_generation(universe.generation());
            self.spend(50).await;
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
        self.spend(5000 + cost_of_copy(pattern)).await;
        self.advance(&mut universe, generations).await?;
        Ok(self.pattern(&mut universe).await)
    }
}
