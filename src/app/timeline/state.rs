//! What the timeline holds, what can be read from it, and the moves that its other files are built from.

use std::sync::Arc;

use super::effort::Effort;
use super::identity::Identities;
use super::left_boards::LeftBoards;
use super::slider;
use super::undo_steps::{Context, Snapshot, UndoSteps};
use crate::app::draft::Board;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::history::{Recount, Run, Sample, Span};
use crate::pattern::{Notes, Pattern};
use crate::play::{Player, Pose, Throttle};
use crate::protocol::{BoardRef, OriginRef, Slider};
use crate::rule::Rule;
use crate::view::{Tone, View, Window};

/// A command waits for this much work, about a third of a second, for a replay to end.
const LONGEST_CATCH_UP: Budget = Budget::new(200_000_000);
/// Checkpoints take at most a thirtieth of a run's time, and come at least 60 ms apart.
const CHECKPOINTING: Throttle = Throttle::new(30.0, 60.0);
/// Counting the population for the graph takes at most a fiftieth of a run's time.
const SAMPLING: Throttle = Throttle::new(50.0, 0.0);

/// A rectangle of up to so many cells can be counted in every frame, without a copy of the board.
const MOST_CELLS_COUNTED_SINGLY: u128 = 1 << 18;

/// The recount of the graph may use one part of memory for so many that the board may.
const MEMORY_FOR_EACH_OF_RECOUNT: u32 = 4;

/// What a stroke in progress has taken the place of.
pub(super) struct Covered {
    pub pattern: Pattern,
    pub snapshot: Snapshot,
}

/// The landing of a ghost, which starts a trial.
pub(super) struct Placing {
    pub before: Snapshot,
    /// The board that came of it. Going back from any other would lose an edit.
    pub after: BoardRef,
}

pub struct Timeline {
    pub(super) player: Player,
    pub(super) run: Run,
    pub(super) undo_steps: UndoSteps,
    pub(super) board: BoardRef,
    pub(super) identities: Identities,
    pub(super) effort: Effort,
    pub(super) left_boards: LeftBoards,
    /// It is there while the player holds a preview.
    pub(super) covered: Option<Covered>,
    /// The last time that a ghost landed.
    pub(super) placing: Option<Placing>,
    /// The view that undo steps and records keep.
    pub(super) pose: Pose,
    /// At this generation autoplay goes back to the start.
    pub(super) loop_at: Option<u64>,
    pub(super) checkpointing: Throttle,
    /// No checkpoint is made before the player's stepping work reaches this.
    pub(super) work_for_next_checkpoint: i64,
    pub(super) sampling: Throttle,
    pub(super) recount: Recount,
}

impl Timeline {
    /// An empty plane. `seed` decides the identities of its boards.
    pub fn new(memory_mebibytes: u32, seed: u64) -> Self {
        let mut player = Player::new(Pattern::default());
        player.universe().set_memory_limit(memory_mebibytes);
        let mut identities = Identities::new(seed);
        Self {
            player,
            run: Run::new(Pattern::default()),
            undo_steps: UndoSteps::new(),
            board: identities.new_board(),
            identities,
            effort: Effort::default(),
            left_boards: LeftBoards::default(),
            covered: None,
            placing: None,
            pose: Pose::default(),
            loop_at: None,
            checkpointing: CHECKPOINTING,
            work_for_next_checkpoint: 0,
            sampling: SAMPLING,
            recount: Recount::new(memory_mebibytes / MEMORY_FOR_EACH_OF_RECOUNT),
        }
    }

    /// Notes where the camera looks, for the undo steps and records that are made from now on.
    pub fn note_pose(&mut self, pose: Pose) {
        self.pose = pose;
    }

    pub fn board(&self) -> &BoardRef {
        &self.board
    }

    pub fn rule(&self) -> &Rule {
        &self.run.seed().rule
    }

    pub fn seed(&self) -> &Pattern {
        self.run.seed()
    }

    pub fn notes(&self) -> &Arc<Notes> {
        &self.run.seed().notes
    }

    /// The player, to read its speed, its progress and the pattern's fate.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The generation on show.
    pub fn generation(&self) -> u64 {
        self.player.generation()
    }

    /// The generation that has been asked for, which is the one on show unless a replay or a leap is under way.
    pub fn destination(&self) -> u64 {
        self.player.destination()
    }

    pub fn is_edited(&self) -> bool {
        self.effort.is_edited
    }

    /// Notes that the user has done more with the board than look at it.
    pub fn touch(&mut self) {
        self.effort.is_touched = true;
    }

    pub fn can_undo(&self) -> bool {
        self.undo_steps.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo_steps.can_redo()
    }

    pub fn slider(&self) -> Slider {
        slider::position(self.run.span(), self.intended_generation())
    }

    /// The seed or the edit that the generation on show descends from unchanged.
    pub fn origin(&self) -> &Pattern {
        self.run.origin(self.generation())
    }

    /// Names the seed or the edit that a generation descends from unchanged.
    pub fn origin_ref(&self, generation: u64) -> OriginRef {
        let board = self.committed_board().clone();
        OriginRef { board, generation: self.run.origin(generation).generation.to_string() }
    }

    /// The populations that have been noted, for the graph.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.run.samples()
    }

    /// Counts some more of the generations that the run has leapt over, and says whether there are others to count.
    pub fn recount(&mut self) -> bool {
        let has_more = self.recount.work(&mut self.run);
        if !has_more && !self.player.is_playing() {
            self.recount.rest();
        }
        has_more
    }

    pub fn span(&self) -> Span {
        self.run.span()
    }

    /// Counts the population on show, and notes it for the graph unless it is only a preview's.
    pub fn population(&mut self) -> u128 {
        let population = self.player.universe().living_population();
        if self.covered.is_none() {
            self.run.sample(Sample { generation: self.generation(), population });
        }
        population
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        self.player.universe().bounds()
    }

    pub fn state(&mut self, at: Point) -> u8 {
        self.player.universe().state(at.x, at.y)
    }

    pub fn draw(&mut self, view: &mut View) {
        self.player.universe().draw(view);
    }

    /// How many living cells on show a rectangle has, unless counting them would be felt.
    pub fn population_within(&mut self, rect: Rect) -> Option<u128> {
        if rect.area() <= MOST_CELLS_COUNTED_SINGLY {
            let mut view = View::new(Window::over(rect), Tone::State);
            self.draw(&mut view);
            return Some(view.entries().iter().filter(|&&state| self.rule().is_living(state)).count() as u128);
        }
        if self.player.is_playing() || self.is_catching_up() {
            return None;
        }
        let pattern = self.player.universe().pattern_if_light()?;
        Some(pattern.with_cells(pattern.cells.cropped(rect)).living_population())
    }

    /// Whether the generation on show is one on the way to the one that was asked for.
    pub fn is_catching_up(&self) -> bool {
        self.player.destination() != self.generation()
    }

    /// Finishes a replay, for a command that acts on the generation that the user has asked for.
    pub fn catch_up(&mut self) -> Result<()> {
        let behind = self.intended_generation().saturating_sub(self.generation());
        if behind == 0 {
            return Ok(());
        }
        let done = self.player.hurry(behind, LONGEST_CATCH_UP)?;
        if done < behind {
            return Err(Error::Invalid("the run is still being replayed; wait for it, or cancel it".into()));
        }
        Ok(())
    }

    /// The generation that the user is at. One that is being replayed counts as reached; one never seen does not.
    pub(super) fn intended_generation(&self) -> u64 {
        self.player.destination().min(self.run.span().last)
    }

    /// The cells of the intended generation, if the player is there and copying them out would not be felt.
    pub fn pattern_if_at_hand(&mut self) -> Option<Pattern> {
        if let Some(covered) = &self.covered {
            return Some(covered.pattern.clone());
        }
        if self.intended_generation() != self.generation() {
            return None;
        }
        self.player.universe().pattern_if_light()
    }

    /// The board without any preview.
    pub fn committed_board(&self) -> &BoardRef {
        self.covered.as_ref().map_or(&self.board, |covered| &covered.snapshot.context.board)
    }

    /// The present, for undo.
    pub(super) fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            run: self.run.without_checkpoints(),
            generation: self.intended_generation(),
            pattern: self.pattern_if_at_hand(),
            context: Context { board: self.committed_board().clone(), effort: self.effort, pose: self.pose },
        }
    }

    pub(super) fn revise(&mut self) {
        self.board = self.identities.revised(&self.board);
    }

    /// Goes on as another board, and keeps the one that it was.
    pub(super) fn leave(&mut self, before: &Snapshot) {
        self.left_boards.add(before);
        self.board = self.identities.new_board();
        self.recount.rest();
    }

    /// Pauses, and heads for a generation of the run from the one on show, unless a stored one is a better start.
    pub fn head_for(&mut self, generation: u64) {
        let on_the_way = self.run.nearest(generation).generation..=generation;
        if on_the_way.contains(&self.generation()) {
            self.player.halt();
            self.player.step(generation - self.generation());
        } else {
            self.replay_to(generation);
        }
    }

    /// Pauses, and heads for a generation of the run from the nearest one that is stored.
    pub(super) fn replay_to(&mut self, generation: u64) {
        self.player.halt();
        self.player.rewind(self.run.nearest(generation).clone(), self.run.origin(generation));
        self.player.step(generation - self.generation());
    }
}

impl Board for Timeline {
    fn rule(&self) -> &Rule {
        self.rule()
    }

    fn pattern(&mut self) -> Result<Pattern> {
        if let Some(covered) = &self.covered {
            return Ok(covered.pattern.clone());
        }
        self.catch_up()?;
        let universe = self.player.universe();
        universe.check_copy()?;
        Ok(universe.pattern())
    }

    fn present_generation(&mut self) -> Result<u64> {
        self.catch_up()?;
        Ok(self.generation())
    }

    fn present_bounds(&mut self) -> Result<Option<Rect>> {
        if let Some(covered) = &self.covered {
            return Ok(covered.pattern.cells.bounds());
        }
        self.catch_up()?;
        Ok(self.bounds())
    }
}
