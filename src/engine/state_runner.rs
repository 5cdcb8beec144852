//! Steps large tiles where HashLife cannot run, and on a long run skips the periods of a pattern that comes back.

use super::contract::{Engine, LiveCells, TileStepper};
use super::cycle::GENERATIONS_PER_LOOK;
use super::layout::Layout;
use super::shortcuts::{Cover, Returns, SHORTEST_RUN};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A pattern on more blocks is not searched, because its copies would take too much memory.
const MOST_SEARCHED_BLOCKS: u64 = 1 << 17;
/// The units of work that a look costs for each block.
const WORK_PER_BLOCK_LOOKED_AT: i64 = 200;

/// What is known about one long run. An edit makes all of it untrue.
struct Search {
    cover: Cover,
    returns: Returns,
}

pub struct StateRunner {
    tiles: Box<dyn TileStepper>,
    rule: Rule,
    layout: Layout,
    memory: u64,
    search: Option<Search>,
}

impl StateRunner {
    /// Fails if the pattern does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, layout: Layout, memory: u64) -> Result<Self> {
        let tiles = layout.stepper(pattern, memory)?;
        Ok(Self { tiles, rule: pattern.rule.clone(), layout, memory, search: None })
    }

    fn look(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        budget.spend(WORK_PER_BLOCK_LOOKED_AT * self.tiles.blocks() as i64);
        let Search { cover, returns } =
            self.search.get_or_insert_with(|| Search { cover: Cover::new(&self.rule), returns: Returns::new() });
        if let Some(later) = returns.look(&self.tiles.pattern(&self.rule), cover, target) {
            self.tiles = self.layout.stepper(&later, self.memory)?;
        }
        Ok(())
    }
}

impl Engine for StateRunner {
    fn generation(&self) -> u64 {
        self.tiles.generation()
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation() < target && !budget.is_spent() {
            if target - self.generation() < SHORTEST_RUN || self.tiles.blocks() > MOST_SEARCHED_BLOCKS {
                return self.tiles.advance_to(target, budget);
            }
            let next_look = (self.generation() + 1).next_multiple_of(GENERATIONS_PER_LOOK);
            self.tiles.advance_to(next_look, budget)?;
            if self.generation() == next_look {
                self.look(target, budget)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        self.search = None;
        self.tiles.set(at, state)
    }

    fn live_cells(&self) -> &dyn LiveCells {
        self.tiles.live_cells()
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self.tiles.live_cells_mut()
    }
}
