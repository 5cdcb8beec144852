//! The terminal player's state, and what each input does to it.

use std::ffi::OsStr;

use anyhow::Result;
use ratatui::layout::Size;

use super::inks::Inks;
use super::input::{Input, Pointer};
use super::layout::{DOTS_ACROSS, DOTS_DOWN, HALF_CHARACTER_DOTS, board_size, first_dot};
use crate::base::geometry::{Point, Rect};
use crate::base::line::line;
use crate::cli::output;
use crate::pattern::Pattern;
use crate::play::{Camera, Player, random_pattern};
use crate::rule::{Edges, Grid, Rule};

/// At this zoom a cell is half a character. Closer, cells are larger; further out they are braille dots.
const HALF_CHARACTER_ZOOM: f64 = 1.0;
/// An arrow pans by this many dots.
const PAN_DOTS: f64 = 16.0;

/// What a drag paints, and the cell that it has reached.
#[derive(Clone, Copy)]
struct Stroke {
    state: u8,
    end: Point,
}

/// Where the pattern came from.
enum Source {
    /// A random board, made anew when the screen changes size.
    Soup(Rule),
    /// A file, and its name.
    File(String),
}

pub struct Session {
    pub player: Player,
    /// The camera's pixels are braille dots.
    pub camera: Camera,
    pub inks: Inks,
    pub shows_keys: bool,
    /// A line of news, which is shown until the next input.
    pub message: Option<String>,
    size: Size,
    seed: u64,
    source: Source,
    stroke: Option<Stroke>,
}

impl Session {
    pub fn new(size: Size, seed: u64) -> Self {
        let mut session = Self {
            player: Player::new(Pattern::default()),
            camera: Camera::new(HALF_CHARACTER_ZOOM),
            inks: Inks::of(&Rule::default()),
            shows_keys: false,
            message: None,
            size,
            seed,
            source: Source::Soup(Rule::default()),
            stroke: None,
        };
        session.set_size(size);
        session.player.set_playing(true);
        session
    }

    fn set_size(&mut self, size: Size) {
        let board = board_size(size);
        self.camera.resize([DOTS_ACROSS * u32::from(board.width), DOTS_DOWN * u32::from(board.height)], 1);
        self.size = size;
    }

    pub fn open(&mut self, pattern: Pattern, file_name: Option<&OsStr>) {
        let name = pattern.notes.name.clone().or(file_name.map(|name| name.to_string_lossy().into()));
        self.source = Source::File(name.unwrap_or_default());
        self.inks = Inks::of(&pattern.rule);
        self.player.load(pattern);
        self.fit();
    }

    /// Starts a random board on the rule's own grid, or else on a torus the size of the screen.
    pub fn start_soup(&mut self, rule: Rule) -> Result<()> {
        let [width, height] = self.camera.size().map(|dots| (dots / HALF_CHARACTER_DOTS).max(1));
        let grid = if rule.grid().rect().is_some() { rule.grid() } else { Grid { width, height, edges: Edges::TORUS } };
        let grid = rule.fitted(grid).map_err(anyhow::Error::msg)?;
        self.inks = Inks::of(&rule);
        let screen = Rect::centred(width.into(), height.into());
        self.player.load(random_pattern(rule.with_grid(grid), screen, self.seed)?);
        self.source = Source::Soup(rule);
        self.fit();
        Ok(())
    }

    /// What the pattern is called. It may be a file's own text.
    pub fn title(&self) -> String {
        match &self.source {
            Source::Soup(_) => format!("Seed {}", self.seed),
            Source::File(name) => name.clone(),
        }
    }

    pub fn handle(&mut self, input: Input) {
        // Letting go of the button must not take away what the press had to say.
        if input != Input::Release {
            self.message = None;
        }
        if !matches!(input, Input::Drag(_)) {
            self.stroke = None;
            self.player.set_held(false);
        }
        if let Err(error) = self.apply(input) {
            self.message = Some(format!("{error:#}"));
        }
    }

    fn apply(&mut self, input: Input) -> Result<()> {
        match input {
            Input::TogglePlay => self.player.set_playing(!self.player.is_playing()),
            Input::Step if !self.player.is_playing() => self.player.step(1),
            Input::Step | Input::Release | Input::Quit => {}
            Input::HalveTick(times) => self.player.set_speed(self.player.speed().with_tick_halved(times)),
            Input::DoubleStep(times) => self.player.set_speed(self.player.speed().with_step_doubled(times)),
            Input::Pan(x, y) => self.camera.pan([x, y].map(|steps| -PAN_DOTS * f64::from(steps))),
            Input::Zoom(doublings) => self.camera.zoom_by(doublings.into(), self.camera.middle()),
            Input::Fit => self.fit(),
            Input::Press(pointer) => self.press(pointer)?,
            Input::Drag(pointer) => self.drag(pointer)?,
            Input::Reseed => self.reseed()?,
            Input::Save => {
                let path = output::save_numbered(&self.player.universe().pattern())?;
                self.message = Some(format!("Saved {}", path.display()));
            }
            Input::Help => self.shows_keys = !self.shows_keys,
            Input::Dismiss => self.shows_keys = false,
            Input::Resize(size) => self.resize(size)?,
        }
        Ok(())
    }

    fn fit(&mut self) {
        let universe = self.player.universe();
        let rect = universe.rule().grid().small_rect().or_else(|| universe.bounds()).unwrap_or(Rect::centred(2, 2));
        self.camera.fit(rect, [0; 4], HALF_CHARACTER_ZOOM);
    }

    /// There is none under the lines of status.
    fn cell_under(&self, Pointer { at, lower }: Pointer) -> Option<Point> {
        let [x, top] = first_dot(at);
        let y = if lower { top + HALF_CHARACTER_DOTS } else { top };
        (at.y < board_size(self.size).height).then(|| self.camera.cell_at([x, y].map(f64::from)))
    }

    /// Gives a cell the next of the rule's states.
    fn press(&mut self, pointer: Pointer) -> Result<()> {
        let Some(cell) = self.cell_under(pointer) else { return Ok(()) };
        let universe = self.player.universe();
        let state = ((u32::from(universe.state(cell.x, cell.y)) + 1) % universe.states()) as u8;
        self.paint([cell], state)?;
        self.stroke = Some(Stroke { state, end: cell });
        Ok(())
    }

    /// Paints on from the last cell. Play waits meanwhile, or the start of a line would die before its end was drawn.
    fn drag(&mut self, pointer: Pointer) -> Result<()> {
        let Some((stroke, cell)) = self.stroke.zip(self.cell_under(pointer)) else { return Ok(()) };
        if self.camera.is_too_far_to_paint() {
            return Ok(());
        }
        self.player.set_held(true);
        let allowed = self.player.universe().rule().grid().allowed_area();
        self.paint(line(stroke.end, cell).filter(|&at| allowed.contains(at)), stroke.state)?;
        self.stroke = Some(Stroke { end: cell, ..stroke });
        Ok(())
    }

    fn paint(&mut self, cells: impl IntoIterator<Item = Point>, state: u8) -> Result<()> {
        let universe = self.player.universe();
        for cell in cells {
            universe.set_state(cell.x, cell.y, state)?;
        }
        let pattern = universe.pattern();
        self.player.load(pattern);
        Ok(())
    }

    fn reseed(&mut self) -> Result<()> {
        let rule = match &self.source {
            Source::Soup(rule) => rule.clone(),
            Source::File(_) => self.player.universe().rule().clone(),
        };
        self.seed = self.seed.wrapping_add(1);
        self.restart(rule)
    }

    fn resize(&mut self, size: Size) -> Result<()> {
        let changed = size != self.size;
        self.set_size(size);
        match &self.source {
            Source::Soup(rule) if changed => self.restart(rule.clone()),
            _ => Ok(()),
        }
    }

    /// A board that had stopped by itself runs again; one that the user paused stays so.
    fn restart(&mut self, rule: Rule) -> Result<()> {
        if self.player.fate().is_some_and(|fate| fate.is_final()) {
            self.player.set_playing(true);
        }
        self.start_soup(rule)
    }
}
