//! The forecaster: while a piece floats, it works out what the board would become, a little at a time.

use crate::analysis::forecast::{Changes, Scenario};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::task::Task;
use crate::edit::Ghost;
use crate::pattern::{Cells, Pattern};
use crate::play::Clock;
use crate::protocol::BoardRef;

/// A forecast begins with this much work, a millisecond or two. That is enough for the picture of a small board, which
/// thus does not flicker as the piece moves.
const FIRST_WORK: i64 = 1_500_000;
/// One call of [`Forecaster::work`] goes on for this many milliseconds.
const SLICE_MS: f64 = 4.0;
/// The picture, and then the words, are each given up after this much work, which is about a second.
const MOST_WORK: i64 = 600_000_000;

const TOO_FAR: &str = "Too much work to preview. Try fewer generations";
const TOO_LARGE: &str = "Too many cells to preview";
const TOO_INVOLVED: &str = "Too much happens to tell";
const OFF_GRID: &str = "Lies partly off the grid";

/// All that a forecast depends on.
struct Question {
    board: BoardRef,
    generation: u64,
    ghost: Cells,
    source: Option<Rect>,
}

enum Stage {
    Picture(Box<Scenario>, Task<Result<Changes>>),
    Words(Task<Result<String>>),
    Done(String),
}

struct Forecast {
    question: Question,
    changes: Option<Changes>,
    stage: Stage,
}

#[derive(Default)]
pub struct Forecaster {
    /// How far it looks ahead. At 0 it is off.
    generations: u64,
    forecast: Option<Forecast>,
}

impl Forecaster {
    pub fn is_on(&self) -> bool {
        self.generations > 0
    }

    pub fn look_ahead(&mut self, generations: u64) {
        *self = Self { generations, forecast: None };
    }

    pub fn forget(&mut self) {
        self.forecast = None;
    }

    /// Starts again, unless the forecast is already of this ghost on this generation of this board. `pattern` gives the
    /// board's cells, if they are at hand.
    pub fn follow(
        &mut self,
        ghost: &Ghost,
        board: BoardRef,
        generation: u64,
        pattern: impl FnOnce() -> Option<Pattern>,
    ) {
        let is_current = |known: &Question| {
            let is_same_ghost = known.ghost.is_clone_of(ghost.cells()) && known.source == ghost.source();
            is_same_ghost && known.board == board && known.generation == generation
        };
        if self.forecast.as_ref().is_some_and(|forecast| is_current(&forecast.question)) {
            return;
        }
        let question = Question { board, generation, ghost: ghost.cells().clone(), source: ghost.source() };
        let stage = pattern().map_or(Stage::Done(TOO_LARGE.into()), |pattern| self.first_stage(ghost, &pattern));
        let forecast = self.forecast.insert(Forecast { question, changes: None, stage });
        forecast.resume(&mut Budget::new(FIRST_WORK));
    }

    fn first_stage(&self, ghost: &Ghost, board: &Pattern) -> Stage {
        let Ok(scenario) = Scenario::new(&board.with_cells(ghost.rest_of(board)), ghost.cells(), self.generations)
        else {
            return Stage::Done(TOO_LARGE.into());
        };
        if !ghost.fits(board.rule.grid()) {
            return Stage::Done(OFF_GRID.into());
        }
        Stage::Picture(Box::new(scenario.clone()), Task::new(async move |meter| scenario.changes(meter).await))
    }

    pub fn is_busy(&self) -> bool {
        self.forecast.is_some() && self.words().is_none()
    }

    /// Works for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) {
        let start = clock();
        while self.is_busy() && clock() - start < SLICE_MS {
            if let Some(forecast) = &mut self.forecast {
                forecast.resume(&mut Budget::slice());
            }
        }
    }

    /// How the board will change, once that is known.
    pub fn changes(&self) -> Option<&Changes> {
        self.forecast.as_ref()?.changes.as_ref()
    }

    /// What the piece does, or why that cannot be told, once the work is done.
    pub fn words(&self) -> Option<&str> {
        let Stage::Done(words) = &self.forecast.as_ref()?.stage else { return None };
        Some(words)
    }
}

impl Forecast {
    fn resume(&mut self, budget: &mut Budget) {
        if let Stage::Picture(scenario, task) = &mut self.stage {
            match task.resume(budget) {
                Some(Ok(changes)) => {
                    let scenario = scenario.clone();
                    self.changes = Some(changes);
                    self.stage = Stage::Words(Task::new(async move |meter| scenario.words(meter).await));
                }
                Some(Err(cause)) => self.stage = Stage::Done(format!("No preview: {cause}")),
                None if task.spent() >= MOST_WORK => self.stage = Stage::Done(TOO_FAR.into()),
                None => {}
            }
        }
        if let Stage::Words(task) = &mut self.stage {
            match task.resume(budget) {
                Some(words) => self.stage = Stage::Done(words.unwrap_or(TOO_INVOLVED.into())),
                None if task.spent() >= MOST_WORK => self.stage = Stage::Done(TOO_INVOLVED.into()),
                None => {}
            }
        }
    }
}
