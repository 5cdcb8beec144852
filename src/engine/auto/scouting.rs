//! Runs tiles with a [`Scout`], and works out from its reports what HashLife would cost.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::engine::contract::TileStepper;
use crate::engine::scout::{GENERATIONS_PER_SCOUTING, Scout};

/// A square that HashLife has not met costs it this many units of work, with the slightly larger nodes that it makes new.
const WORK_PER_NEW_SQUARE: f64 = 500.0;
/// A region that it has not met costs it this many, with those that lie between two looks.
const WORK_PER_NEW_REGION: f64 = 3000.0;
/// A report covers at least this share of all the work that was scouted.
const SHARE_PER_REPORT: f64 = 0.2;
/// It covers at least this many units of work.
const LEAST_WORK_PER_REPORT: f64 = 500_000.0;
/// It covers at least this many looks.
const LOOKS_PER_REPORT: u32 = 2;
/// With each report, those before it count this much of what they did. So a lull is not taken for the end of chaos.
const OLDER_WEIGHT: f64 = 0.5;

/// What HashLife would cost, in units of work, judging by the latest stretch of the run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// What that stretch cost on tiles.
    pub tile_work: f64,
    /// How long it was.
    pub generations: f64,
    /// What its new squares and regions would have cost.
    pub new: f64,
    /// What it would cost to learn the older squares that came back in it.
    pub recurring: f64,
    /// What it would cost to learn every square that was ever met.
    pub all: f64,
}

pub struct Scouting {
    scout: Scout,
    /// The work and the looks since the last report.
    work: f64,
    looks: u32,
    earlier_work: f64,
    outlook: Outlook,
}

impl Scouting {
    pub fn new() -> Self {
        Self { scout: Scout::new(), work: 0.0, looks: 0, earlier_work: 0.0, outlook: Outlook::default() }
    }

    /// Does what the tiles' own `advance_to` does, and stops for a look whenever one is due.
    pub fn advance_to(&mut self, tiles: &mut dyn TileStepper, target: u64, budget: &mut Budget) -> Result<()> {
        let run = budget.measure(|budget| {
            while let Some(look) = (tiles.generation() + 1).checked_next_multiple_of(GENERATIONS_PER_SCOUTING)
                && look <= target
            {
                tiles.advance_to(look, budget)?;
                if tiles.generation() < look {
                    return Ok(());
                }
                self.looks += 1;
                // Tiles that are all asleep reach any target at once.
                if tiles.show_squares(&mut self.scout, budget) == 0 || look == target {
                    break;
                }
            }
            tiles.advance_to(target, budget)
        });
        self.work += run.spent as f64;
        run.result
    }

    /// There is one whenever enough has been seen since the last.
    pub fn outlook(&mut self) -> Option<Outlook> {
        let least_work = (SHARE_PER_REPORT * self.earlier_work).max(LEAST_WORK_PER_REPORT);
        if self.work < least_work || self.looks < LOOKS_PER_REPORT {
            return None;
        }
        let squares = self.scout.squares.report();
        let regions = self.scout.regions.report();
        let cost = |squares: f64, regions: f64| WORK_PER_NEW_SQUARE * squares + WORK_PER_NEW_REGION * regions;
        let work = std::mem::take(&mut self.work);
        let looks = std::mem::take(&mut self.looks);
        self.earlier_work += work;
        let older = self.outlook;
        self.outlook = Outlook {
            tile_work: work + OLDER_WEIGHT * older.tile_work,
            generations: f64::from(looks) * GENERATIONS_PER_SCOUTING as f64 + OLDER_WEIGHT * older.generations,
            new: cost(squares.new, regions.new) + OLDER_WEIGHT * older.new,
            recurring: cost(squares.recurring, regions.recurring) + OLDER_WEIGHT * older.recurring,
            all: cost(squares.all, regions.all),
        };
        Some(self.outlook)
    }
}
