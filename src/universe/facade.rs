//! The public `Universe`: a simulation, and a view of it.

use std::fmt;

use super::parse_options::ParseOptions;
use super::simulation::Simulation;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::engine::{EngineChoice, Settings};
use crate::format::{self, Format};
use crate::pattern::{Block, Cells, Pattern};
use crate::rule::Rule;
use crate::view::{Tone, View, Window};

/// Unless the grid is small, the view starts as a square of this side round the origin.
const FIRST_VIEW_SIDE: u64 = 256;
/// This many nodes can be copied out of an engine within a frame or two.
#[cfg(any(test, feature = "cli", feature = "web"))]
const LIGHT_NODES: u64 = 50_000;
/// So many can be copied out between two frames of play, again and again.
#[cfg(any(test, feature = "cli", feature = "web"))]
const VERY_LIGHT_NODES: u64 = 1 << 13;
/// With no deadline, one call into an engine does this many units of work. Browsers swap in their optimised code only
/// between calls.
const WORK_PER_TURN: i64 = 4_000_000;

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
    simulation: Simulation,
    window: Window,
    /// The buffer is made when it is first asked for.
    view: Option<View>,
}

impl Default for Universe {
    /// An empty, infinite plane under B3/S23.
    fn default() -> Self {
        Self::from_pattern(Pattern::default())
    }
}

impl Clone for Universe {
    /// A universe with the same cells, rule, generation, settings and view. The two share nothing that either can change.
    ///
    /// ```
    /// let blinker = gliderport::Universe::parse(b"3o!")?;
    /// let mut later = blinker.clone();
    /// later.tick()?;
    /// assert_eq!((blinker.generation(), later.generation()), (0, 1));
    /// # Ok::<(), gliderport::Error>(())
    /// ```
    fn clone(&self) -> Self {
        let simulation = Simulation::new(self.simulation.copy(), self.simulation.settings);
        Self { simulation, window: self.window, view: None }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rulestring())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

impl Universe {
    /// An empty universe under a rule such as `B3/S23`, or `B3/S23:T64,64` for a torus.
    ///
    /// A History or Super ending is dropped. [`Self::parse_with`] can keep markings, and takes a rule file.
    pub fn new(rule: &str) -> Result<Self> {
        Ok(Self::from_pattern(Pattern::new(Cells::default(), rule.parse()?)))
    }

    /// Opens a file in any supported format, told by its content. It brings its own rule, position and generation.
    /// Cells that lie off its own grid are dropped.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::parse_with(bytes, &ParseOptions::default())
    }

    /// The same as [`Self::parse`], but it can keep markings and be given a rule file.
    pub fn parse_with(bytes: &[u8], options: &ParseOptions) -> Result<Self> {
        Ok(Self::from_pattern(options.read(bytes)?))
    }

    /// The current generation as a file.
    pub fn write(&mut self, format: Format) -> Result<Vec<u8>> {
        self.check_copy()?;
        format::write(self.simulation.pattern(), format)
    }

    /// Advances one generation.
    pub fn tick(&mut self) -> Result<()> {
        self.advance(1)
    }

    /// Advances any number of generations. If that would pass a limit, the universe stays at a generation on the way.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_in_turns(generations, Budget::new(WORK_PER_TURN), &|| true)?;
        Ok(())
    }

    /// Advances until the generations are done or the time is up, and returns how many were done. The universe is left
    /// at a true generation, and errors are those of [`Self::advance`].
    ///
    /// Each call works for about a millisecond at least, and the next takes up where it stopped. So calling it again
    /// with the generations that are left reaches the goal, short cuts and all, even though one call may return 0.
    ///
    /// It is absent on `wasm32-unknown-unknown`, where the standard library has no clock.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn advance_for(&mut self, generations: u64, time: std::time::Duration) -> Result<u64> {
        let start = std::time::Instant::now();
        self.advance_while(generations, &|| start.elapsed() < time)
    }

    /// The rule and its grid, in canonical form.
    pub fn rulestring(&self) -> String {
        self.rule().to_string()
    }

    /// The number of the current generation.
    pub fn generation(&self) -> u64 {
        self.simulation.generation()
    }

    /// How many states the rule has. They are numbered from 0, which is dead, and any other counts as live.
    pub fn states(&self) -> u32 {
        self.rule().states()
    }

    /// The number of live cells.
    pub fn population(&mut self) -> u128 {
        self.simulation.population()
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    ///
    /// ```
    /// let mut blinker = gliderport::Universe::parse(b"3o!")?;
    /// assert_eq!(blinker.bounds(), Some(gliderport::Rect::new(0, 0, 3, 1)?));
    /// # Ok::<(), gliderport::Error>(())
    /// ```
    pub fn bounds(&mut self) -> Option<Rect> {
        self.simulation.bounds()
    }

    /// Whether a cell is live.
    pub fn get(&mut self, x: i64, y: i64) -> bool {
        self.state(x, y) != 0
    }

    /// The state of a cell.
    pub fn state(&mut self, x: i64, y: i64) -> u8 {
        self.simulation.state(Point::new(x, y))
    }

    /// Makes a cell live, in state 1, or dead. Fails if it is off the grid or beyond ±2^62.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        self.set_state(x, y, alive.into())
    }

    /// Gives a cell a state. Fails as [`Self::set`] does, and if the rule has no such state.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let at = Point::new(x, y);
        self.check_state(state)?;
        self.check_place(at)?;
        self.simulation.set(at, state)
    }

    /// Makes a live cell dead or a dead cell live. Fails as [`Self::set`] does.
    pub fn toggle(&mut self, x: i64, y: i64) -> Result<()> {
        let alive = self.get(x, y);
        self.set(x, y, !alive)
    }

    /// Chooses the engine. That changes the speed, never the cells.
    pub fn set_engine(&mut self, engine: EngineChoice) {
        self.simulation.settings.engine = engine;
    }

    /// Limits the engine's memory, which is 1 GiB at first. A run that needs more fails at a true generation.
    pub fn set_memory_limit(&mut self, mebibytes: u32) {
        self.simulation.settings.memory = u64::from(mebibytes) << 20;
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
        self.fill_view(Tone::Presence)
    }

    /// The same view with the state of each cell. An entry that covers several cells is as in [`Self::cells`].
    pub fn state_cells(&mut self) -> &[u8] {
        self.fill_view(Tone::State)
    }

    fn fill_view(&mut self, tone: Tone) -> &[u8] {
        let window = self.window;
        let mut view = self.view.take().unwrap_or_else(|| View::new(window, tone));
        view.reset(window);
        view.set_tone(tone);
        if window.shrink > Block::LEVEL && self.check_copy().is_ok() {
            // An engine draws such entries only to within half of one.
            view.mark_cells(&self.simulation.pattern().cells);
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
        Self { simulation: Simulation::new(pattern, Settings::default()), window, view: None }
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.simulation.rule()
    }

    /// The current generation as a whole. After a step this costs what the pattern's blocks cost.
    pub(crate) fn pattern(&mut self) -> Pattern {
        self.simulation.pattern().clone()
    }

    /// Fails if [`Self::pattern`] would take more memory than the engine may.
    pub(crate) fn check_copy(&self) -> Result<()> {
        self.simulation.check_copy()
    }

    /// [`Self::pattern`] for a caller who may only read. It fails as [`Self::check_copy`] does.
    pub(crate) fn copy(&self) -> Result<Pattern> {
        self.check_copy()?;
        Ok(self.simulation.copy())
    }

    /// Replaces the pattern, and keeps the settings.
    pub(crate) fn load(&mut self, pattern: Pattern) {
        self.simulation.load(pattern);
    }

    /// Fails if the rule has no such state.
    pub(super) fn check_state(&self, state: u8) -> Result<()> {
        let last = self.states() - 1;
        if u32::from(state) > last {
            return Err(Error::Invalid(format!("the state is {state}, but the rule's states end at {last}")));
        }
        Ok(())
    }

    /// Fails if a cell is off the grid or out of range.
    pub(super) fn check_place(&self, at: Point) -> Result<()> {
        if !Rect::IN_RANGE.contains(at) {
            return Err(Error::out_of_range());
        }
        if self.rule().grid().rect().is_some_and(|grid| !grid.contains(at)) {
            return Err(Error::Invalid(format!("the cell ({}, {}) is off the grid of {}", at.x, at.y, self.rule())));
        }
        Ok(())
    }

    pub(crate) fn draw(&mut self, view: &mut View) {
        self.simulation.draw(view);
    }

    /// Advances until the generations are done or the budget is spent, and returns how many were done.
    pub(crate) fn advance_within(&mut self, generations: u64, budget: &mut Budget) -> Result<u64> {
        self.simulation.advance_within(generations, budget)
    }

    /// Advances until the generations are done or `has_time` says no, and returns how many were done. It is asked after
    /// each slice of work, so there is always one.
    #[cfg(any(not(target_arch = "wasm32"), feature = "web"))]
    pub(crate) fn advance_while(&mut self, generations: u64, has_time: &dyn Fn() -> bool) -> Result<u64> {
        self.advance_in_turns(generations, Budget::slice(), has_time)
    }

    fn advance_in_turns(&mut self, generations: u64, turn: Budget, has_time: &dyn Fn() -> bool) -> Result<u64> {
        let mut done = 0;
        loop {
            let mut budget = turn;
            done += self.advance_within(generations - done, &mut budget)?;
            if done == generations || !has_time() {
                return Ok(done);
            }
        }
    }
}

/// What only the players need.
#[cfg(any(test, feature = "cli", feature = "web"))]
impl Universe {
    /// [`Self::pattern`], unless getting it would take long enough to be felt.
    pub(crate) fn pattern_if_light(&mut self) -> Option<Pattern> {
        self.simulation.copies_at_most(LIGHT_NODES).then(|| self.pattern())
    }

    /// The same, unless getting it would cost a frame.
    pub(crate) fn pattern_if_very_light(&mut self) -> Option<Pattern> {
        self.simulation.copies_at_most(VERY_LIGHT_NODES).then(|| self.pattern())
    }

    /// How many cells are alive. That is all that are occupied, except for the dead markings of History and Super.
    pub(crate) fn living_population(&mut self) -> u128 {
        self.simulation.living_population()
    }
}
