//! Moves a pattern on the open plane between tiles and HashLife, as its [`accounts`] advise.
//!
//! Both engines give the same cells, and a hand-over keeps every generation done.

mod accounts;
mod scouting;

use self::accounts::{Accounts, MEASURED_GENERATIONS, Turn, Verdict, WORK_PER_TURN};
use self::scouting::Scouting;
use super::contract::{Engine, LiveCells, TileStepper, out_of_memory};
use super::hashlife::HashLife;
use super::layout::Layout;
use super::scout::GENERATIONS_PER_SCOUTING;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A pattern of up to this many blocks starts on tiles even if it is regular, since loading it costs little.
const SMALL_PATTERN_BLOCKS: u64 = 10_000;
/// The copy on which tiles are measured may take one part in this many of the memory.
const MEASURING_MEMORY_DIVISOR: u64 = 4;
/// HashLife's nodes are kept between trials if they take at most one part in this many of the memory.
const IDLE_MEMORY_DIVISOR: u64 = 16;

enum Runner {
    Tiles(Box<dyn TileStepper>),
    HashLife(Box<HashLife>),
}

pub struct Auto {
    runner: Runner,
    /// While tiles run, this keeps the results that HashLife has worked out.
    idle_hashlife: Option<Box<HashLife>>,
    rule: Rule,
    layout: Layout,
    memory: u64,
    accounts: Accounts,
    scouting: Scouting,
    /// The latest target, and how far off it was when it was first given.
    target: u64,
    step_length: u64,
    /// The generation at which an engine last ran out of memory.
    failed_at: Option<u64>,
}

impl Auto {
    pub fn new(pattern: &Pattern, layout: &Layout, memory: u64) -> Result<Self> {
        let blocks = pattern.cells.block_count();
        // A pattern of far more blocks than nodes is what HashLife is for, and may not fit on tiles at all.
        let is_regular = blocks > SMALL_PATTERN_BLOCKS && pattern.cells.is_much_shared();
        let tiles = if is_regular { None } else { layout.stepper(pattern, memory).ok() };
        let runner = match tiles {
            Some(tiles) => Runner::Tiles(tiles),
            None => Runner::HashLife(Box::new(HashLife::new(pattern, layout, memory)?)),
        };
        let accounts = match runner {
            Runner::HashLife(_) => Accounts::starting_on_hashlife(blocks),
            Runner::Tiles(_) => Accounts::default(),
        };
        Ok(Self {
            runner,
            idle_hashlife: None,
            rule: pattern.rule.clone(),
            layout: layout.clone(),
            memory,
            accounts,
            scouting: Scouting::new(),
            target: pattern.generation,
            step_length: 0,
            failed_at: None,
        })
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.runner {
            Runner::Tiles(tiles) => &mut **tiles,
            Runner::HashLife(hashlife) => &mut **hashlife,
        }
    }

    fn current_pattern(&self) -> Pattern {
        self.pattern(&self.rule)
    }

    /// A scout knows only tiles of bits, and says nothing of how HashLife would do in shorter steps than its looks.
    fn uses_scout(&self) -> bool {
        matches!(self.layout, Layout::Bits(_)) && self.step_length >= GENERATIONS_PER_SCOUTING
    }

    fn take_turn(&mut self, budget: &mut Budget) -> Result<()> {
        let uses_scout = self.uses_scout();
        match &mut self.runner {
            Runner::Tiles(tiles) if uses_scout => self.scouting.advance_to(&mut **tiles, self.target, budget),
            Runner::Tiles(tiles) => tiles.advance_to(self.target, budget),
            Runner::HashLife(hashlife) => hashlife.advance_to(self.target, budget),
        }
    }

    /// Enters a turn in the accounts, and changes engines if they say so.
    fn review(&mut self, turn: Turn) {
        let uses_scout = self.uses_scout();
        match &mut self.runner {
            Runner::Tiles(tiles) => {
                if !self.accounts.enter_tiles(turn) {
                    return;
                }
                let starts_trial = if uses_scout {
                    let outlook = self.scouting.outlook();
                    outlook
                        .is_some_and(|outlook| self.accounts.starts_scouted_trial(outlook, turn.left, tiles.blocks()))
                } else {
                    self.accounts.starts_blind_trial(turn, tiles.blocks(), || tiles.is_regular())
                };
                if starts_trial {
                    self.move_to_hashlife();
                }
            }
            Runner::HashLife(hashlife) => match self.accounts.review_hashlife(turn, || hashlife.population()) {
                Verdict::Stay => {}
                Verdict::MeasureTiles => self.compare_with_tiles(turn.left),
            },
        }
    }

    /// Moves from HashLife to tiles, unless what those now cost speaks for staying.
    fn compare_with_tiles(&mut self, left: u64) {
        let stays = match self.measure_tiles() {
            Some((cost, blocks)) => self.accounts.note_measurement(cost, blocks, left),
            None => self.accounts.has_credit(),
        };
        if !stays && !self.move_to_tiles() {
            self.accounts.extend_credit();
        }
    }

    /// What a generation costs on tiles, measured on a copy, and how many blocks that holds.
    fn measure_tiles(&mut self) -> Option<(f64, u64)> {
        let memory = self.memory / MEASURING_MEMORY_DIVISOR;
        let mut tiles = self.layout.stepper(&self.pattern_that_may_fit(memory)?, memory).ok()?;
        let mut measure = || {
            let target = tiles.generation().checked_add(MEASURED_GENERATIONS)?;
            let run = Budget::unlimited().measure(|budget| tiles.advance_to(target, budget));
            run.result.ok()?;
            Some(run.spent as f64 / MEASURED_GENERATIONS as f64)
        };
        // Every tile starts awake, so the first figure is too high.
        measure()?;
        Some((measure()?, tiles.blocks()))
    }

    /// The pattern, unless tiles surely cannot hold it in so many bytes. Copying out such a tree might itself take more
    /// memory than there is.
    fn pattern_that_may_fit(&self, memory: u64) -> Option<Pattern> {
        // A tree has up to half as many branches as leaves.
        let most_nodes = self.layout.most_blocks(memory) * 3 / 2;
        self.live_cells().has_at_most(most_nodes).then(|| self.current_pattern())
    }

    /// Tries the other engine after one has run out of memory, and says whether the run can go on. It cannot once both
    /// have failed at the same generation.
    fn recover(&mut self, turn: Turn) -> bool {
        self.accounts.enter_failure(turn);
        if self.failed_at == Some(self.generation()) {
            return false;
        }
        self.failed_at = Some(self.generation());
        self.accounts.extend_credit();
        match &self.runner {
            Runner::Tiles(tiles) => tiles.is_regular() && self.move_to_hashlife(),
            Runner::HashLife(_) => self.accounts.tiles_could_finish(turn.left) && self.move_to_tiles(),
        }
    }

    /// Returns false, and stays on tiles, if the pattern does not fit.
    fn move_to_hashlife(&mut self) -> bool {
        let pattern = self.current_pattern();
        self.accounts.note_population(pattern.cells.population());
        if let Some(mut hashlife) = self.idle_hashlife.take()
            && hashlife.load(&pattern.cells, pattern.generation).is_ok()
        {
            self.runner = Runner::HashLife(hashlife);
            return true;
        }
        let Ok(hashlife) = HashLife::new(&pattern, &self.layout, self.memory) else { return false };
        self.runner = Runner::HashLife(Box::new(hashlife));
        true
    }

    /// Returns false, and stays on HashLife, if the pattern does not fit.
    fn move_to_tiles(&mut self) -> bool {
        let kept_bytes = match &self.runner {
            Runner::HashLife(hashlife) if hashlife.bytes() <= self.memory / IDLE_MEMORY_DIVISOR => hashlife.bytes(),
            _ => 0,
        };
        let memory = self.memory - kept_bytes;
        let Some(pattern) = self.pattern_that_may_fit(memory) else { return false };
        let Ok(tiles) = self.layout.stepper_with_room_for(&pattern, memory) else { return false };
        if let Runner::HashLife(hashlife) = std::mem::replace(&mut self.runner, Runner::Tiles(tiles)) {
            self.idle_hashlife = (kept_bytes > 0).then_some(hashlife);
        }
        // The tiles are filled only now, so that the two engines are never full at once.
        if let Runner::Tiles(tiles) = &mut self.runner {
            tiles.fill(&pattern.cells);
        }
        self.accounts.end_trial();
        true
    }
}

impl Engine for Auto {
    fn generation(&self) -> u64 {
        match &self.runner {
            Runner::Tiles(tiles) => tiles.generation(),
            Runner::HashLife(hashlife) => hashlife.generation(),
        }
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        if target != self.target {
            self.target = target;
            self.step_length = target.saturating_sub(self.generation());
            self.accounts.note_new_target();
        }
        while self.generation() < target && !budget.is_spent() {
            let start = self.generation();
            let run = budget.lend(WORK_PER_TURN, |budget| self.take_turn(budget));
            let end = self.generation();
            let turn = Turn {
                work: run.spent as f64,
                generations: (end - start) as f64,
                left: target - end,
                step_length: self.step_length,
            };
            if run.result.is_ok() {
                self.review(turn);
            } else if !self.recover(turn) {
                return Err(out_of_memory(self.memory));
            }
        }
        Ok(())
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        self.engine().set(at, state)?;
        // What did not fit before may fit now.
        self.failed_at = None;
        Ok(())
    }

    fn live_cells(&self) -> &dyn LiveCells {
        match &self.runner {
            Runner::Tiles(tiles) => tiles.live_cells(),
            Runner::HashLife(hashlife) => hashlife.live_cells(),
        }
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self.engine().live_cells_mut()
    }
}
