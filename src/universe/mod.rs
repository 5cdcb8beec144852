//! The universe: a pattern, the engine that runs it, and a view of it.

mod matrix;
mod metered;
#[cfg(test)]
mod tests;

use std::fmt;

#[cfg(all(target_arch = "wasm32", feature = "web", not(feature = "lab")))]
pub(crate) use self::matrix::not_a_cell;
pub use self::matrix::tick_matrix;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, REACH, Rect};
use crate::engine::{self, Engine, EngineChoice, Present, Settings};
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Block, Cells, MAX_NODES, Pattern};
use crate::rule::Rule;
use crate::view::{Tone, View, Window};

/// Unless the grid is small, the view starts as a square of this side round the origin.
const FIRST_VIEW_SIDE: u64 = 256;
/// The longest run between two checks of the range. Cells that start in range stay within `i64` for this long.
const LONGEST_UNCHECKED_RUN: u64 = 1 << 61;
/// So many nodes can be copied out of an engine within a frame or two.
const LIGHT_NODES: u64 = 50_000;
/// What a node takes while it is copied out of an engine.
const BYTES_PER_COPIED_NODE: u64 = 170;
/// The work of one call into an engine. Browsers swap in their optimised code only between calls.
const TURN: Budget = Budget::new(4_000_000);

/// A Life universe. It owns the cells, runs them, and fills a buffer with the part that you want to see.
///
/// x grows right and y down. The universe stays usable after any error. Methods that only read may still take
/// `&mut self`, because they fetch the cells from the engine on demand.
///
/// ```
/// # fn main() -> Result<(), gliderport::Error> {
/// let mut universe = gliderport::Universe::default();
/// for x in -1..=1 {
///     universe.set(x, 0, true)?;
/// }
/// universe.tick()?;
/// universe.set_view(-1, -1, 3, 3, 0)?;
/// assert_eq!(universe.cells(), [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok(()) }
/// ```
pub struct Universe {
    /// The newest generation that was asked for as a whole. The engine may be further on.
    pattern: Pattern,
    /// Started by the first step, and dropped by an edit.
    engine: Option<Box<dyn Engine>>,
    settings: Settings,
    /// Those that the engine was started with. New ones take effect at the next step.
    running: Settings,
    /// No cell can leave the coordinate range before this generation.
    in_range_until: u64,
    window: Window,
    /// Made when it is first asked for.
    view: Option<View>,
}

impl Default for Universe {
    /// An empty, infinite plane under B3/S23.
    fn default() -> Self {
        Self::from_pattern(Pattern::default())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rule, generation) = (self.rulestring(), self.generation());
        f.debug_struct("Universe").field("rule", &rule).field("generation", &generation).finish_non_exhaustive()
    }
}

impl Universe {
    /// An empty universe under a rule such as `B3/S23`, or `B3/S23:T64,64` for a torus.
    pub fn new(rule: &str) -> Result<Self> {
        Ok(Self::from_pattern(Pattern::new(Cells::default(), rule.parse()?)))
    }

    /// Opens a file in any supported format, told by its content. It brings its own rule, position and generation.
    /// Cells that lie off its own grid are dropped.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Ok(Self::from_pattern(format::read(bytes, ReadOptions::FLATTENING)?.pattern))
    }

    /// The current generation as a file.
    pub fn write(&mut self, format: Format) -> Result<Vec<u8>> {
        self.check_copy()?;
        format::write(self.current(), format)
    }

    /// Advances one generation.
    pub fn tick(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances any number of generations. If that would pass a limit, the universe stays at a generation on the way.
    pub fn advance(&mut self, mut generations: u64) -> Result<()> {
        loop {
            generations -= self.advance_within(generations, &mut { TURN })?;
            if generations == 0 {
                return Ok(());
            }
        }
    }

    /// The rule and its grid, written as [`Self::new`] takes them.
    pub fn rulestring(&self) -> String {
        self.rule().to_string()
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u64 {
        self.engine.as_ref().map_or(self.pattern.generation, |engine| engine.generation())
    }

    /// The number of live cells.
    pub fn population(&mut self) -> u128 {
        match self.engine_ahead() {
            Some(engine) => engine.population(),
            None => self.pattern.cells.population(),
        }
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&mut self) -> Option<Rect> {
        match self.engine_ahead() {
            Some(engine) => engine.bounds(),
            None => self.pattern.cells.bounds(),
        }
    }

    /// Whether a cell is live.
    pub fn get(&mut self, x: i64, y: i64) -> bool {
        let at = Point::new(x, y);
        let Some(engine) = self.engine_ahead() else { return self.pattern.cells.get(at) };
        let mut view = View::new(Window::over(Rect::spanning(at, at)), Tone::Presence);
        engine.draw(&mut view);
        view.entries() == [1]
    }

    /// Makes a cell live or dead. Fails if it is off the grid or beyond ±2^62.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let at = Point::new(x, y);
        if !Rect::IN_RANGE.contains(at) {
            return Err(Error::out_of_range());
        }
        if self.rule().grid().rect().is_some_and(|grid| !grid.contains(at)) {
            return Err(Error::Invalid(format!("the cell ({x}, {y}) is off the grid of {}", self.rule())));
        }
        self.check_copy()?;
        self.current();
        (self.engine, self.in_range_until) = (None, 0);
        self.pattern.cells.set(at, alive);
        Ok(())
    }

    /// Makes a live cell dead or a dead cell live. Fails as [`Self::set`] does.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<()> {
        let alive = self.get(x, y);
        self.set(x, y, !alive)
    }

    /// Chooses the engine. That changes the speed, never the cells.
    pub fn set_engine(&mut self, engine: EngineChoice) {
        self.settings.engine = engine;
    }

    /// Limits the engine's memory, which is 1 GiB at first. A run that needs more fails at a true generation.
    pub fn set_memory_limit(&mut self, mebibytes: u32) {
        self.settings.memory = u64::from(mebibytes) << 20;
    }

    /// Chooses what [`Self::cells`] shows: `width` × `height` entries from the cell (`left`, `top`), each covering
    /// 2^`shrink` cells a side. Fails if that is over 2^26 entries, or `shrink` is over 63.
    pub fn set_view(&mut self, left: i64, top: i64, width: u32, height: u32, shrink: u32) -> Result<()> {
        self.window = Window { left: left.into(), top: top.into(), width, height, shrink }.checked()?;
        Ok(())
    }

    /// The view, row by row: 1 where a cell is live and 0 elsewhere. It starts as the whole grid if that has at most
    /// 2^24 cells, and otherwise as 256 × 256 cells round the origin.
    pub fn cells(&mut self) -> &[u8] {
        let window = self.window;
        let mut view = self.view.take().unwrap_or_else(|| View::new(window, Tone::Presence));
        view.reset(window);
        if window.shrink > Block::LEVEL && self.check_copy().is_ok() {
            // An engine draws such entries only to within half of one.
            view.mark_cells(&self.current().cells);
        } else {
            self.draw(&mut view);
        }
        self.view.insert(view).entries()
    }

    /// The number of entries in a row of the view.
    pub fn width(&self) -> u32 {
        self.window.width
    }

    /// The number of rows in the view.
    pub fn height(&self) -> u32 {
        self.window.height
    }
}

impl Universe {
    pub(crate) fn from_pattern(pattern: Pattern) -> Self {
        let small_grid = pattern.rule.grid().small_rect();
        let window = Window::over(small_grid.unwrap_or(Rect::centred(FIRST_VIEW_SIDE, FIRST_VIEW_SIDE)));
        let settings = Settings::default();
        Self { pattern, engine: None, settings, running: settings, in_range_until: 0, window, view: None }
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.pattern.rule
    }

    /// The current generation as a whole. After a step this costs what the pattern's blocks cost.
    pub(crate) fn pattern(&mut self) -> Pattern {
        self.current().clone()
    }

    /// The same, unless getting it would take long enough to be felt.
    pub(crate) fn pattern_if_light(&mut self) -> Option<Pattern> {
        self.engine_ahead().is_none_or(|engine| engine.has_at_most(LIGHT_NODES)).then(|| self.pattern())
    }

    /// Fails if [`Self::pattern`] would take more memory than the engine may, which packs its nodes far tighter.
    pub(crate) fn check_copy(&mut self) -> Result<()> {
        let memory = self.settings.memory;
        let most = MAX_NODES.max(memory / BYTES_PER_COPIED_NODE);
        let fits = self.engine_ahead().is_none_or(|engine| engine.has_at_most(most));
        if fits { Ok(()) } else { Err(engine::out_of_memory(memory)) }
    }

    /// Replaces the pattern, and keeps the settings.
    pub(crate) fn load(&mut self, pattern: Pattern) {
        (self.pattern, self.engine, self.in_range_until) = (pattern, None, 0);
    }

    pub(crate) fn draw(&mut self, view: &mut View) {
        match self.engine_ahead() {
            Some(engine) => engine.draw(view),
            None => view.draw_cells(&self.pattern.cells),
        }
    }

    /// Advances until the generations are done or the budget is spent, and returns how many were done.
    pub(crate) fn advance_within(&mut self, generations: u64, budget: &mut Budget) -> Result<u64> {
        let start = self.generation();
        let too_late = || Error::Limit("the generation would pass the limit of 2^64 - 1".into());
        let target = start.checked_add(generations).ok_or_else(too_late)?;
        loop {
            let stop = target.min(self.generation().saturating_add(LONGEST_UNCHECKED_RUN));
            if stop > self.in_range_until {
                self.in_range_until = self.last_safe_generation();
            }
            if stop <= self.in_range_until {
                self.started()?.advance_to(stop, budget)?;
            } else {
                self.advance_near_limit(stop, budget)?;
            }
            if self.generation() == target || budget.is_spent() {
                return Ok(self.generation() - start);
            }
        }
    }

    /// Nothing travels faster than one cell a generation.
    fn last_safe_generation(&mut self) -> u64 {
        let is_finite = self.rule().grid().finite_rect().is_some();
        let Some(Rect { left, top, right, bottom }) = (!is_finite).then(|| self.bounds()).flatten() else {
            return u64::MAX;
        };
        self.generation().saturating_add((REACH - (-left).max(-top).max(right).max(bottom)) as u64)
    }

    /// Advances, and goes back if a cell ends up out of range.
    fn advance_near_limit(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        let before = self.pattern();
        let advanced = self.started()?.advance_to(target, budget);
        if self.bounds().is_some_and(|bounds| !Rect::IN_RANGE.encloses(bounds)) {
            self.load(before);
            return Err(Error::out_of_range());
        }
        advanced
    }

    fn started(&mut self) -> Result<&mut Box<dyn Engine>> {
        if self.running != self.settings {
            self.check_copy()?;
            self.current();
            (self.engine, self.running) = (None, self.settings);
        }
        match &mut self.engine {
            Some(engine) => Ok(engine),
            none => Ok(none.insert(engine::start(&self.pattern, self.settings)?)),
        }
    }

    /// The engine's cells, if it has run past `self.pattern`.
    fn engine_ahead(&mut self) -> Option<&mut dyn Present> {
        self.engine
            .as_mut()
            .filter(|engine| engine.generation() != self.pattern.generation)
            .map(|engine| engine.present())
    }

    fn current(&mut self) -> &Pattern {
        if let Some(cells) = self.engine_ahead().map(|engine| engine.cells()) {
            (self.pattern.cells, self.pattern.generation) = (cells, self.generation());
        }
        &self.pattern
    }
}
