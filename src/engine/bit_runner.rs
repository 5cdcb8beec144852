//! Steps generation by generation, on a dense board or on tiles, whichever suits the grid, and takes the
//! [`shortcuts`](super::shortcuts) that a long run allows.

use super::contract::{Engine, LiveCells};
use super::dense::Dense;
use super::kernel::Logic;
use super::shortcuts::{SHORTEST_RUN, Shortcuts};
use super::tiles::Tiles;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A board of at most this many bytes is always dense.
const SMALL_BOARD_BYTES: u128 = 3 << 16;
/// A board is dense once it has at most this many bytes for each tile: about one block in sixteen is in use.
const BOARD_BYTES_PER_TILE: u128 = 1536;
/// A board of more bytes may take only a quarter of the memory, because its cells take the rest when they are copied
/// out.
const LARGE_BOARD_BYTES: u64 = 288 << 20;
/// Tiles do this many units of work between two checks of whether the board has filled up.
const WORK_BETWEEN_FILL_CHECKS: i64 = 2_000_000;
/// A dense board has this many units of work to find its own cycle before other short cuts are sought. It remembers a
/// cycle from one target to the next, while they would have to be found again for each.
const DENSE_HEAD_START: i64 = 30_000_000;

enum Stepper {
    Dense(Dense),
    Tiles(Tiles),
}

impl Stepper {
    fn new(pattern: &Pattern, logic: &Logic, memory: u64) -> Result<Self> {
        Ok(match dense_rect(&pattern.rule, pattern.cells.block_count(), memory) {
            Some(rect) => Self::Dense(Dense::new(pattern, logic, rect)),
            None => Self::Tiles(Tiles::new(pattern, logic, memory)?),
        })
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Dense(dense) => dense,
            Self::Tiles(tiles) => tiles,
        }
    }
}

/// The grid's cells, if a dense board is the better home for so many tiles.
fn dense_rect(rule: &Rule, tiles: u64, memory: u64) -> Option<Rect> {
    let worthwhile = SMALL_BOARD_BYTES.max(u128::from(tiles) * BOARD_BYTES_PER_TILE);
    let room = LARGE_BOARD_BYTES.min(memory).max(memory / 4);
    rule.grid().finite_rect().filter(|&rect| Dense::bytes(rect) <= worthwhile.min(room.into()))
}

pub struct BitRunner {
    stepper: Stepper,
    rule: Rule,
    logic: Logic,
    memory: u64,
    /// The latest target that was far enough for short cuts. They are sought until it is reached.
    far_target: Option<u64>,
    /// These are made for the first far target, and dropped by an edit.
    shortcuts: Option<Box<Shortcuts>>,
}

impl BitRunner {
    /// Fails if the pattern does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, logic: &Logic, memory: u64) -> Result<Self> {
        let stepper = Stepper::new(pattern, logic, memory)?;
        let rule = pattern.rule.clone();
        Ok(Self { stepper, rule, logic: logic.clone(), memory, far_target: None, shortcuts: None })
    }

    /// Moves a board that has filled up from tiles to dense, and returns the units of work until the next check.
    fn check_fill(&mut self) -> i64 {
        let Stepper::Tiles(tiles) = &mut self.stepper else { return i64::MAX };
        if self.rule.grid().finite_rect().is_none() {
            return i64::MAX;
        }
        // About half of the tiles in use are empty ones round the live ones.
        if let Some(rect) = dense_rect(&self.rule, tiles.len() / 2, self.memory) {
            self.stepper = Stepper::Dense(Dense::new(&tiles.pattern(&self.rule), &self.logic, rect));
        }
        WORK_BETWEEN_FILL_CHECKS
    }

    /// Steps until it is time to look for a short cut, and takes one if there is any.
    fn advance_with_shortcuts(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        let shortcuts = self.shortcuts.get_or_insert_with(|| {
            let head_start = if matches!(self.stepper, Stepper::Dense(_)) { DENSE_HEAD_START } else { 0 };
            Box::new(Shortcuts::new(&self.rule, &self.logic, self.memory, head_start))
        });
        let look = match &self.stepper {
            Stepper::Tiles(tiles) => Shortcuts::next_look(tiles, target),
            Stepper::Dense(_) => None,
        };
        let stop = look.unwrap_or(target);
        let run = budget.lend(shortcuts.work_until_survey(), |budget| self.stepper.engine().advance_to(stop, budget));
        run.result?;
        shortcuts.count_work(run.spent);

        let mut skipped = None;
        if let Stepper::Tiles(tiles) = &mut self.stepper
            && look == Some(tiles.generation())
        {
            skipped = shortcuts.look(tiles, target, budget);
        }
        if skipped.is_none() {
            skipped = shortcuts.survey_if_due(self.stepper.engine(), target, budget);
        }
        if let Some(pattern) = skipped {
            // If the pattern does not fit where it lands, the searches are dropped, since they have saved a generation
            // that lies ahead of the run.
            let stepper = Stepper::new(&pattern, &self.logic, self.memory);
            if stepper.is_err() {
                self.shortcuts = None;
            }
            self.stepper = stepper?;
        }
        Ok(())
    }
}

impl Engine for BitRunner {
    fn generation(&self) -> u64 {
        match &self.stepper {
            Stepper::Dense(dense) => dense.generation(),
            Stepper::Tiles(tiles) => tiles.generation(),
        }
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        if target.saturating_sub(self.generation()) >= SHORTEST_RUN {
            self.far_target = Some(target);
        }
        while self.generation() < target && !budget.is_spent() {
            if let Stepper::Dense(dense) = &mut self.stepper
                && (self.far_target != Some(target) || dense.knows_its_cycle())
            {
                return dense.advance_to(target, budget);
            }
            let work = self.check_fill();
            let turn = budget.lend(work, |budget| {
                if self.far_target == Some(target) {
                    self.advance_with_shortcuts(target, budget)
                } else {
                    self.stepper.engine().advance_to(target, budget)
                }
            });
            turn.result?;
        }
        Ok(())
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        self.shortcuts = None;
        self.stepper.engine().set(at, state)
    }

    fn live_cells(&self) -> &dyn LiveCells {
        match &self.stepper {
            Stepper::Dense(dense) => dense.live_cells(),
            Stepper::Tiles(tiles) => tiles.live_cells(),
        }
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self.stepper.engine().live_cells_mut()
    }
}
