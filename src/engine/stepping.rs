//! Steps generation by generation, on a dense board or on tiles, whichever suits the grid.

use super::dense::Dense;
use super::recurrence::Recurrence;
use super::tiles::Tiles;
use super::{Engine, Present};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A board this small is always dense.
const SMALL_BOARD_BYTES: u128 = 3 << 16;
/// A board is dense once it has at most this many bytes for each tile: about one block in sixteen is in use.
const BOARD_BYTES_PER_TILE: u128 = 1536;
/// A larger board may take only a quarter of the memory, because its cells take the rest when they are copied out.
const LARGE_BOARD_BYTES: u64 = 288 << 20;
/// How much work is done on tiles between looks at whether the board has filled up.
const WORK_BETWEEN_LOOKS: i64 = 2_000_000;

enum Stepper {
    Dense(Dense),
    Tiles(Tiles),
}

pub struct Stepping {
    stepper: Stepper,
    rule: Rule,
    memory: u64,
    recurrence: Recurrence,
}

/// The grid's cells, if a dense board is the better home for so many tiles.
fn dense_rect(rule: &Rule, tiles: u64, memory: u64) -> Option<Rect> {
    let worthwhile = SMALL_BOARD_BYTES.max(u128::from(tiles) * BOARD_BYTES_PER_TILE);
    let room = LARGE_BOARD_BYTES.min(memory).max(memory / 4);
    rule.grid().finite_rect().filter(|&rect| Dense::bytes(rect) <= worthwhile.min(room.into()))
}

impl Stepping {
    /// Fails if the pattern does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, memory: u64) -> Result<Self> {
        let stepper = match dense_rect(&pattern.rule, pattern.cells.block_count(), memory) {
            Some(rect) => Stepper::Dense(Dense::new(pattern, rect)),
            None => Stepper::Tiles(Tiles::new(pattern, memory)?),
        };
        Ok(Self { stepper, rule: pattern.rule.clone(), memory, recurrence: Recurrence::default() })
    }
}

impl Engine for Stepping {
    fn generation(&self) -> u64 {
        match &self.stepper {
            Stepper::Dense(dense) => dense.generation(),
            Stepper::Tiles(tiles) => tiles.generation(),
        }
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation() < target && !budget.is_spent() {
            let tiles = match &mut self.stepper {
                Stepper::Dense(dense) => return dense.advance_to(target, budget),
                Stepper::Tiles(tiles) => tiles,
            };
            if let Some(rect) = dense_rect(&self.rule, tiles.len() / 2, self.memory) {
                self.stepper = Stepper::Dense(Dense::new(&tiles.pattern(&self.rule), rect));
                continue;
            }
            let share = if self.rule.grid().finite_rect().is_some() { WORK_BETWEEN_LOOKS } else { i64::MAX };
            let look = Recurrence::next_look(tiles, target);
            budget.lend(share, |share| tiles.advance_to(look.unwrap_or(target), share)).0?;
            if look == Some(tiles.generation())
                && let Some((cells, generation)) = self.recurrence.look(tiles, self.rule.grid(), target, budget)
            {
                *tiles = Tiles::new(&Pattern { generation, ..Pattern::new(cells, self.rule.clone()) }, self.memory)?;
            }
        }
        Ok(())
    }

    fn present(&mut self) -> &mut dyn Present {
        match &mut self.stepper {
            Stepper::Dense(dense) => dense,
            Stepper::Tiles(tiles) => tiles,
        }
    }
}
