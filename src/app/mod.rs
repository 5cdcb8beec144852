//! The page's state: commands in, status and a view out. It knows no browser; the clock and the seed are passed in.

mod ages;
mod asking;
mod board;
mod causes;
mod cursor;
mod files;
mod graph;
mod keeping;
mod learning;
mod past;
mod pointer;
mod record;
mod screen;
mod selection;
mod status;
#[cfg(test)]
mod tests;
mod time;
mod workbench;
mod world;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use self::ages::Ages;
use self::causes::Causes;
use self::past::Past;
use self::workbench::Workbench;
use crate::base::count;
use crate::base::error::Result;
use crate::library;
use crate::pattern::Pattern;
use crate::play::{Camera, Pixel, Player};
use crate::protocol::{Command, Device, Lens, Reply, RuleStatus, Screen};
use crate::rule::{NAMED, Rule, Transition};
use crate::view::{Tone, View};

pub struct App {
    player: Player,
    past: Past,
    workbench: Workbench,
    camera: Camera,
    keeps_in_view: bool,
    /// Where the pointer was last pressed or dragged.
    last_pixel: Pixel,
    screen: Screen,
    view: View,
    lens: Lens,
    ages: Ages,
    /// The ghost, and the cells that a lesson reads, are drawn here first.
    overlay: View,
    random: SplitMix64,
    /// Counts the commands that may have changed what a record holds.
    revision: u32,
    writer: record::Writer,
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl App {
    /// An empty plane at a readable zoom.
    pub fn new(Device { screen, memory }: Device, seed: u64) -> Self {
        let camera = Camera::new(0.0);
        let mut app = Self {
            player: Player::new(Pattern::default()),
            past: Past::new(),
            workbench: Workbench::default(),
            view: View::new(camera.window(), Tone::Density),
            overlay: View::new(camera.window(), Tone::Presence),
            camera,
            keeps_in_view: false,
            lens: Lens::default(),
            ages: Ages::default(),
            last_pixel: [0.0; 2],
            screen: screen.clone(),
            random: SplitMix64::seed_from_u64(seed),
            revision: 0,
            writer: record::Writer::default(),
        };
        app.player.universe().set_memory_limit(memory);
        app.resize(screen);
        app.fit();
        app
    }

    /// A command that fails changes no cell.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        let is_passing =
            matches!(command, Command::Resize(_) | Command::Hover(_) | Command::SetTool(_) | Command::SetLens(_));
        if command.acts_on_the_present() {
            self.catch_up()?;
            // Play can always be stopped. The others copy the cells out of the engine.
            if !matches!(command, Command::TogglePlay | Command::Enter) {
                self.player.universe().check_copy()?;
            }
        }
        let reply = self.dispatch(command)?;
        if !is_passing && matches!(reply, Reply::Done | Reply::Note(_)) {
            self.revision = self.revision.wrapping_add(1);
        }
        Ok(reply)
    }

    fn dispatch(&mut self, command: Command) -> Result<Reply> {
        match command {
            Command::Resize(screen) => self.resize(screen),
            Command::Pan(by) => self.look_around().pan(by),
            Command::Zoom { doublings, about } => self.look_around().zoom_by(doublings, about),
            Command::Fit => self.fit(),
            Command::ToggleKeepInView => self.keeps_in_view = !self.keeps_in_view,

            Command::Press(at) => self.press(at),
            Command::Drag(to) => self.drag(to),
            Command::Release => self.release()?,
            Command::Abort => self.abort(),
            Command::Hover(at) => self.workbench.hover = at.map(|at| self.camera.cell_at(at)),
            Command::Arrow { by, selects } => self.arrow(by, selects),
            Command::Enter => self.enter()?,
            Command::Escape => self.escape(),
            Command::ToggleCursor => self.toggle_cursor(),

            Command::Step => self.step()?,
            Command::Previous => self.previous()?,
            Command::TogglePlay => self.toggle_play()?,
            Command::GoTo(generation) => self.go_to(count::parse(&generation)?)?,
            Command::Slide(notch) => self.slide(notch)?,
            Command::Cancel => self.player.halt(),
            Command::ShiftSpeed(notches) => self.player.speed = self.player.speed.shifted(notches),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::Random => self.randomise()?,
            Command::Clear => self.clear(),
            Command::Reset => self.reset(),

            Command::SetTool(tool) => self.set_tool(tool),
            Command::Edit(action) => self.edit_selection(action)?,
            Command::Fill(fill) => self.fill(&fill)?,
            Command::Copy => return self.copy(),
            Command::Paste(bytes) => return self.paste(&bytes.0),

            Command::SetWorld(world) => return self.set_world(world),
            Command::SetRule(notation) => return self.set_rule(notation.parse()?),
            Command::SetBaseRule(notation) => return self.set_base_rule(&notation),
            Command::SetCounts { birth, survival } => return self.set_counts(birth, survival),
            Command::CheckRule(notation) => return Ok(Reply::Rule(RuleStatus::of(&notation.parse()?))),
            Command::RuleNames => return Ok(Reply::Names(NAMED.iter().map(|(name, _)| *name).collect())),

            Command::Open(bytes) => return self.open(&bytes.0),
            Command::Write(format) => return self.write(format.parse()?),
            Command::Formats => return Ok(Reply::Formats(files::formats())),
            Command::About => return Ok(Reply::About(self.about())),
            Command::Search(words) => return Ok(Reply::Entries(files::search(&words))),
            Command::OpenEntry(name) => self.open_pattern(library::find(&name)?.pattern()),
            Command::Stamp(name) => return self.float(library::find(&name)?.pattern()),

            Command::Graph => return Ok(self.graph()),
            Command::SetLens(lens) => self.lens = lens,
            Command::Examples => {
                let Transition::TwoState(table) = self.rule().transition();
                return Ok(Reply::Examples(Causes::new(*table).examples()));
            }

            Command::Specimen(subject) => return self.specimen(subject),
            Command::Shot => return self.shot(),
            Command::Highlight(highlight) => self.highlight(highlight)?,

            Command::Record(purpose) => return self.record(purpose),
            Command::Restore(bytes) => self.restore(&bytes.0)?,
        }
        Ok(Reply::Done)
    }

    /// The view's entries: 0 for dead, 1 for live, 2 for a ghost's cell, and more for ages. Zoomed out, they go up to
    /// 255 by density.
    pub fn entries(&self) -> &[u8] {
        self.view.entries()
    }

    fn rule(&self) -> &Rule {
        &self.past.run.seed().rule
    }
}
