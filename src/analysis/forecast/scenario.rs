//! Sets up and runs the three patterns of a forecast.

use super::outcome::{Futures, Outcome};
use crate::analysis::subject::subject_within;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};
use crate::rule::Edges;
use crate::universe::Universe;

/// Of a board with more live cells than this, only what is within reach of the piece is run.
const MOST_CELLS_RUN_WHOLE: u128 = 20_000;
/// Starting an engine cannot be interrupted. On this many live cells, or blocks, it takes a few milliseconds.
const MOST_CELLS: u128 = 1 << 19;
const MOST_BLOCKS: u64 = 1 << 13;
/// An eater may be in the middle of a meal at the generation asked for, so a quiet moment is sought in so many more.
const GENERATIONS_OF_GRACE: u64 = 24;
/// Naming things is the slow part, so it is tried only at every so many of those generations.
const GENERATIONS_BETWEEN_NAMINGS: usize = 5;

/// What will change, outside the piece's own cells.
pub struct Changes {
    /// The cells that will be live, and are now dead or in another state.
    pub coming: Cells,
    /// The live cells that will be dead.
    pub going: Cells,
}

/// A piece on a board, and how far ahead to look.
#[derive(Clone)]
pub struct Scenario {
    /// The board without the piece.
    board: Pattern,
    piece: Cells,
    generations: u64,
    /// Where the future of `board` is that of the whole board.
    true_within: Rect,
}

impl Scenario {
    /// Fails if there are too many cells near the piece.
    pub fn new(board: &Pattern, piece: &Cells, generations: u64) -> Result<Self> {
        let mut scenario =
            Self { board: board.clone(), piece: piece.clone(), generations, true_within: Rect::IN_RANGE };
        if board.cells.population() > MOST_CELLS_RUN_WHOLE || check_size(&board.cells).is_err() {
            scenario.leave_out_what_is_far();
        }
        check_size(&scenario.board.cells)?;
        check_size(piece)?;
        Ok(scenario)
    }

    /// The piece can change only what is within its reach, and that depends only on what is within reach in turn.
    fn leave_out_what_is_far(&mut self) {
        let Some(bounds) = self.piece.bounds() else { return };
        let generations = i64::try_from(self.generations.saturating_add(GENERATIONS_OF_GRACE)).unwrap_or(i64::MAX);
        let reach = generations.saturating_mul(self.board.rule.reach());
        let needed = bounds.grown(reach).grown(reach);
        let grid = self.board.rule.grid();
        let reaches_round = grid.edges != Edges::Dead && grid.rect().is_some_and(|all| !all.encloses(needed));
        if !reaches_round {
            self.board.cells = self.board.cells.cropped(needed);
            self.true_within = bounds.grown(reach);
        }
    }

    fn with_piece(&self) -> Pattern {
        self.board.with_cells(self.board.cells.overlaid(&self.piece))
    }

    /// How the board with the piece will have changed by the generation asked for.
    pub async fn changes(&self, meter: &Meter) -> Result<Changes> {
        let now = self.with_piece();
        let mut universe = Universe::working_copy(&now);
        meter.advance(&mut universe, self.generations).await?;
        let later = cells_of(meter, &mut universe).await?;
        let [now, later] = [now.cells, later].map(|cells| self.living(&cells.cropped(self.true_within)));
        // Where the board's cells have several states, as a wire's do, a cell may change and stay live.
        let compares_states = now.population() <= MOST_CELLS_RUN_WHOLE;
        let changed = later.differing_from(&now, if compares_states { self.board.rule.states() } else { 2 });
        Ok(Changes {
            coming: later.masked(Mask::Keep, &changed).masked(Mask::Remove, &self.piece),
            going: now.masked(Mask::Remove, &later).masked(Mask::Remove, &self.piece),
        })
    }

    /// Some cells without their markings.
    fn living(&self, cells: &Cells) -> Cells {
        let rule = &self.board.rule;
        if rule.has_markings() { cells.living_under(rule) } else { cells.clone() }
    }

    /// What the piece has done by then, as a sentence.
    pub async fn words(&self, meter: &Meter) -> Result<String> {
        let mut moments = Vec::new();
        let whole = self.with_piece();
        let parts = [whole.clone(), self.board.clone(), self.board.with_cells(self.piece.clone())];
        let starts = parts.map(|part| subject_within(&part, &whole));
        let mut universes = starts.each_ref().map(Universe::working_copy);
        for step in [self.generations].into_iter().chain([1; GENERATIONS_OF_GRACE as usize]) {
            let mut cells: [Cells; 3] = Default::default();
            for (cells, universe) in cells.iter_mut().zip(&mut universes) {
                meter.advance(universe, step).await?;
                *cells = cells_of(meter, universe).await?;
            }
            let [together, board, piece] = cells;
            let together = Pattern { generation: universes[0].generation(), ..starts[0].with_cells(together) };
            let futures = Futures { together, board, piece };
            if futures.has_no_debris()
                && let Some(outcome) = Outcome::of(meter, &futures, &starts[2]).await?
            {
                return Ok(outcome.to_string());
            }
            moments.push(futures);
        }
        for futures in moments.iter().step_by(GENERATIONS_BETWEEN_NAMINGS) {
            if let Some(outcome) = Outcome::of(meter, futures, &starts[2]).await? {
                return Ok(outcome.to_string());
            }
        }
        Ok(Outcome::unsettled(&moments[0], &starts[2]).to_string())
    }
}

fn check_size(cells: &Cells) -> Result<()> {
    if cells.population() > MOST_CELLS || cells.block_count() > MOST_BLOCKS {
        return Err(too_large());
    }
    Ok(())
}

/// A copy of a universe's cells, unless making it would be felt.
async fn cells_of(meter: &Meter, universe: &mut Universe) -> Result<Cells> {
    if universe.population() > MOST_CELLS {
        return Err(too_large());
    }
    Ok(meter.pattern(universe).await.cells)
}

fn too_large() -> Error {
    Error::Limit("there are too many cells near the piece".into())
}
