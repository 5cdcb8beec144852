//! Steps generation by generation, on a dense board or on tiles, whichever suits the grid.

use super::Engine;
use super::dense::Dense;
use super::recurrence::Recurrence;
use super::tiles::Tiles;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::view::View;

/// A board this small is always dense.
const SMALL_BOARD_BYTES: u128 = 1 << 17;
/// A board is dense once it has at most this many bytes for each tile: about one block in sixteen is in use.
const BOARD_BYTES_PER_TILE: u128 = 1024;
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

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.stepper {
            Stepper::Dense(dense) => dense,
            Stepper::Tiles(tiles) => tiles,
        }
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
            if let Stepper::Tiles(tiles) = &mut self.stepper
                && let Some(rect) = dense_rect(&self.rule, tiles.len() / 2, self.memory)
            {
                let (cells, generation) = (tiles.cells(), tiles.generation());
                let pattern = Pattern { cells, rule: self.rule.clone(), generation, ..Pattern::default() };
                self.stepper = Stepper::Dense(Dense::new(&pattern, rect));
            }
            let share = if self.rule.grid().finite_rect().is_some() { WORK_BETWEEN_LOOKS } else { i64::MAX };
            let look = match &self.stepper {
                Stepper::Tiles(tiles) => Recurrence::next_look(tiles, target),
                Stepper::Dense(_) => None,
            };
            budget.lend(share, |share| self.engine().advance_to(look.unwrap_or(target), share)).0?;
            if let Stepper::Tiles(tiles) = &mut self.stepper
                && look == Some(tiles.generation())
                && let Some((cells, generation)) = self.recurrence.look(tiles, self.rule.grid(), target, budget)
            {
                let pattern = Pattern { cells, rule: self.rule.clone(), generation, ..Pattern::default() };
                *tiles = Tiles::new(&pattern, self.memory)?;
            }
        }
        Ok(())
    }

    fn population(&mut self) -> u128 {
        self.engine().population()
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.engine().bounds()
    }

    fn has_at_most(&mut self, nodes: u64) -> bool {
        self.engine().has_at_most(nodes)
    }

    fn cells(&mut self) -> Cells {
        self.engine().cells()
    }

    fn draw(&mut self, view: &mut View) {
        self.engine().draw(view);
    }
}
