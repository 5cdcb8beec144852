//! A pattern and the engine that runs it, kept in step with each other and within the coordinate range.
//!
//! The cells are in one of two places. The pattern holds them until the first step starts an engine. From then on the
//! engine is *ahead* whenever it has stepped or been edited, and its cells are copied out only when they are asked for
//! as a whole.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{MAX_COORDINATE, Point, Rect};
use crate::engine::{self, Engine, LiveCells, Settings};
use crate::pattern::{MAX_NODES, Pattern};
use crate::rule::Rule;
use crate::view::View;

/// Cells may travel this far between two checks of the range. Those that start in range then stay within `i64`.
const LONGEST_UNCHECKED_DISTANCE: u64 = 1 << 61;
/// A node takes this many bytes while it is copied out of an engine.
const BYTES_PER_COPIED_NODE: u64 = 170;
/// After this many single edits with no step between them, the cells are copied out and the engine is dropped. The pattern
/// takes a long series of edits faster, and leaves no garbage behind.
const MOST_EDITS_IN_PLACE: u32 = 256;
/// A new pattern is given to the engine as edits only while there have been at most this many since the last step.
const MOST_CHANGES_IN_PLACE: u32 = 1024;

pub struct Simulation {
    /// The newest generation that was asked for as a whole.
    pattern: Pattern,
    /// The living cells of the pattern, once they have been counted.
    living_in_pattern: Option<u128>,
    engine: Option<Box<dyn Engine>>,
    /// Whether the engine holds an edit that the pattern lacks.
    has_uncopied_edit: bool,
    /// The edits that the engine has taken since it last stepped.
    edits_in_place: u32,
    /// New settings take effect at the next step.
    pub settings: Settings,
    /// The settings that the engine was started with.
    engine_settings: Settings,
    /// No cell can leave the coordinate range before this generation.
    in_range_until: u64,
}

impl Simulation {
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self {
            pattern,
            living_in_pattern: None,
            engine: None,
            has_uncopied_edit: false,
            edits_in_place: 0,
            settings,
            engine_settings: settings,
            in_range_until: 0,
        }
    }

    /// Replaces the pattern, and keeps the settings. A small edit of [`Self::pattern`] keeps the engine too, with all
    /// that it knows.
    pub fn load(&mut self, pattern: Pattern) {
        if self.edit_engine_into(&pattern).is_some() {
            self.pattern = pattern;
            self.living_in_pattern = None;
        } else {
            *self = Self::new(pattern, self.settings);
        }
    }

    /// Gives `None` if that cannot be done quickly. The engine is then of no use.
    fn edit_engine_into(&mut self, pattern: &Pattern) -> Option<()> {
        let holds_the_pattern = self.engine.is_some() && self.engine_ahead().is_none();
        if !holds_the_pattern || pattern.generation != self.pattern.generation || pattern.rule != self.pattern.rule {
            return None;
        }
        let most_changes = MOST_CHANGES_IN_PLACE - self.edits_in_place;
        for (at, state) in pattern.cells.changes_from(&self.pattern.cells, most_changes as usize)? {
            self.edits_in_place += 1;
            self.watch_range(at, state);
            self.engine.as_mut()?.set(at, state).ok()?;
        }
        Some(())
    }

    pub fn rule(&self) -> &Rule {
        &self.pattern.rule
    }

    pub fn generation(&self) -> u64 {
        self.engine.as_ref().map_or(self.pattern.generation, |engine| engine.generation())
    }

    pub fn population(&mut self) -> u128 {
        match self.engine_ahead_mut() {
            Some(engine) => engine.population(),
            None => self.pattern.cells.population(),
        }
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        match self.engine_ahead_mut() {
            Some(engine) => engine.bounds(),
            None => self.pattern.cells.bounds(),
        }
    }

    /// How many cells are alive. That is all that are occupied, except for the dead markings of History and Super.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn living_population(&mut self) -> u128 {
        if !self.rule().has_markings() {
            return self.population();
        }
        match self.engine_ahead_mut() {
            Some(engine) => engine.odd_population(),
            None => *self.living_in_pattern.get_or_insert_with(|| self.pattern.living_population()),
        }
    }

    pub fn state(&mut self, at: Point) -> u8 {
        match self.engine_ahead_mut() {
            Some(engine) => engine.state(at),
            None => self.pattern.cells.state(at),
        }
    }

    pub fn draw(&mut self, view: &mut View) {
        match self.engine_ahead_mut() {
            Some(engine) => engine.draw(view),
            None => view.draw_cells(&self.pattern.cells),
        }
    }

    /// The current generation as a whole. After a step this costs what the pattern's blocks cost.
    pub fn pattern(&mut self) -> &Pattern {
        if self.engine_ahead().is_some() {
            self.pattern = self.copy();
            self.living_in_pattern = None;
            self.has_uncopied_edit = false;
        }
        &self.pattern
    }

    /// The same, but it is not kept for the next call.
    pub fn copy(&self) -> Pattern {
        match self.engine_ahead() {
            Some(engine) => Pattern { generation: self.generation(), ..self.pattern.with_cells(engine.cells()) },
            None => self.pattern.clone(),
        }
    }

    /// Whether [`Self::pattern`] would have to make at most about so many nodes.
    pub fn copies_at_most(&self, nodes: u64) -> bool {
        self.engine_ahead().is_none_or(|engine| engine.has_at_most(nodes))
    }

    /// Fails if [`Self::pattern`] would take more memory than the engine may, which packs its nodes far tighter.
    pub fn check_copy(&self) -> Result<()> {
        let memory = self.settings.memory;
        let most_nodes = MAX_NODES.max(memory / BYTES_PER_COPIED_NODE);
        if self.copies_at_most(most_nodes) { Ok(()) } else { Err(engine::out_of_memory(memory)) }
    }

    /// Gives one of the rule's states to a cell that is on the grid and in range. Fails as [`Self::check_copy`] does.
    pub fn set(&mut self, at: Point, state: u8) -> Result<()> {
        // Any edit of a series may be the one that moves the cells to the pattern, so the first checks for them all.
        if self.edits_in_place == 0 {
            self.check_copy()?;
        }
        self.watch_range(at, state);
        let is_set_in_place = match &mut self.engine {
            Some(engine) if self.edits_in_place < MOST_EDITS_IN_PLACE => engine.set(at, state).is_ok(),
            _ => false,
        };
        if is_set_in_place {
            self.edits_in_place += 1;
            self.has_uncopied_edit = true;
        } else {
            // An engine that is short of memory is dropped too. Whether the edited pattern fits is for the next step to
            // say.
            self.drop_engine();
            self.pattern.cells.set_state(at, state);
            self.living_in_pattern = None;
        }
        Ok(())
    }

    /// Advances until the generations are done or the budget is spent, and returns how many were done.
    pub fn advance_within(&mut self, generations: u64, budget: &mut Budget) -> Result<u64> {
        let start = self.generation();
        let too_late = || Error::Limit("the generation would pass the limit of 2^64 - 1".into());
        let target = start.checked_add(generations).ok_or_else(too_late)?;
        let longest_unchecked_run = self.generations_to_travel(LONGEST_UNCHECKED_DISTANCE);
        self.edits_in_place = 0;
        loop {
            let stop = target.min(self.generation().saturating_add(longest_unchecked_run));
            if stop > self.in_range_until {
                self.renew_range_check();
            }
            if stop <= self.in_range_until {
                self.started_engine()?.advance_to(stop, budget)?;
            } else {
                self.advance_near_limit(stop, budget)?;
            }
            if self.generation() == target || budget.is_spent() {
                return Ok(self.generation() - start);
            }
        }
    }

    /// The generations in which nothing can travel more than `distance` cells.
    fn generations_to_travel(&self, distance: u64) -> u64 {
        distance / self.rule().reach().unsigned_abs()
    }

    /// The last generation at which whatever now lies within some bounds is sure to be in range.
    fn last_safe_generation(&self, bounds: Rect) -> u64 {
        let furthest = (-bounds.left).max(-bounds.top).max(bounds.right).max(bounds.bottom);
        self.generation().saturating_add(self.generations_to_travel((MAX_COORDINATE - furthest) as u64))
    }

    /// Allows for a cell that is about to be given a state.
    fn watch_range(&mut self, at: Point, state: u8) {
        if state != 0 && self.rule().grid().finite_rect().is_none() {
            self.in_range_until = self.in_range_until.min(self.last_safe_generation(Rect::of_cell(at)));
        }
    }

    fn renew_range_check(&mut self) {
        self.in_range_until = u64::MAX;
        if self.rule().grid().finite_rect().is_none()
            && let Some(bounds) = self.bounds()
        {
            self.in_range_until = self.last_safe_generation(bounds);
        }
    }

    /// Advances, and goes back if a cell ends up out of range.
    fn advance_near_limit(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        let before = self.pattern().clone();
        let advanced = self.started_engine()?.advance_to(target, budget);
        if self.bounds().is_some_and(|bounds| !Rect::IN_RANGE.encloses(bounds)) {
            *self = Self::new(before, self.settings);
            return Err(Error::out_of_range());
        }
        advanced
    }

    /// The engine, which is started first if there is none or the settings have changed.
    fn started_engine(&mut self) -> Result<&mut Box<dyn Engine>> {
        if self.engine_settings != self.settings {
            self.check_copy()?;
            self.drop_engine();
            self.engine_settings = self.settings;
        }
        match &mut self.engine {
            Some(engine) => Ok(engine),
            none => Ok(none.insert(engine::start(&self.pattern, self.settings)?)),
        }
    }

    /// Moves the cells back to the pattern.
    fn drop_engine(&mut self) {
        self.pattern();
        self.engine = None;
    }

    /// The engine's cells, if they are newer than the pattern's.
    fn engine_ahead(&self) -> Option<&dyn LiveCells> {
        let engine = self.engine.as_ref()?;
        let is_ahead = self.has_uncopied_edit || engine.generation() != self.pattern.generation;
        is_ahead.then(|| engine.live_cells())
    }

    fn engine_ahead_mut(&mut self) -> Option<&mut dyn LiveCells> {
        self.engine_ahead()?;
        self.engine.as_mut().map(|engine| engine.live_cells_mut())
    }
}
