//! The page's state: commands in, status and a view out. It knows no browser; the clock and the seed are passed in.

mod board;
mod files;
mod pointer;
pub mod protocol;
mod screen;
#[cfg(test)]
mod tests;
mod world;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use self::pointer::Stroke;
use self::protocol::{Command, Device, Journey, Reply, RuleStatus, Scene, Screen, SpeedStatus, Status};
use crate::count;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::play::{Camera, Clock, Player, Speed};
use crate::rule::NAMED;
use crate::view::{Tone, View};

pub struct App {
    player: Player,
    /// What Reset goes back to.
    seed: Pattern,
    camera: Camera,
    keeps_in_view: bool,
    screen: Screen,
    view: View,
    stroke: Option<Stroke>,
    random: SplitMix64,
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl App {
    /// An empty plane at a readable zoom.
    pub fn new(Device { screen, memory }: Device, seed: u64) -> Self {
        let camera = Camera::new(0.0);
        let mut app = Self {
            player: Player::new(Pattern::default()),
            seed: Pattern::default(),
            view: View::new(camera.window(), Tone::Density),
            camera,
            keeps_in_view: false,
            screen: screen.clone(),
            stroke: None,
            random: SplitMix64::seed_from_u64(seed),
        };
        app.player.universe().set_memory_limit(memory);
        app.resize(screen);
        app.fit();
        app
    }

    /// A command that fails changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        match command {
            Command::Resize(screen) => self.resize(screen),
            Command::Pan(by) => self.look_around().pan(by),
            Command::Zoom { doublings, about } => self.look_around().zoom_by(doublings, about),
            Command::Fit => self.fit(),
            Command::ToggleKeepInView => self.keeps_in_view = !self.keeps_in_view,
            Command::Press(at) => self.press(at),
            Command::Drag(to) => self.drag(to),
            Command::Release => self.release(),
            Command::Abort => self.abort(),
            Command::Step => self.player.step(1),
            Command::TogglePlay => self.player.set_playing(!self.player.is_playing()),
            Command::GoTo(generation) => self.go_to(count::parse(&generation)?)?,
            Command::Cancel => self.player.halt(),
            Command::ShiftSpeed(notches) => self.player.speed = self.player.speed.shifted(notches),
            Command::Random => self.randomise()?,
            Command::Clear => self.clear(),
            Command::Reset => self.reset(),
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
        }
        Ok(Reply::Done)
    }

    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        self.player.work(clock)
    }

    /// Milliseconds until [`Self::work`] has something to do, if it ever will without a new command.
    pub fn wait(&self, now: f64) -> Option<f64> {
        self.player.wait(now)
    }

    pub fn status(&mut self) -> Status {
        let speed = self.player.speed;
        Status {
            generation: self.player.generation().to_string(),
            population: self.player.universe().population().to_string(),
            playing: self.player.is_playing(),
            journey: self.player.journey().map(|(target, share)| Journey { target: target.to_string(), share }),
            keeps_in_view: self.keeps_in_view,
            speed: SpeedStatus {
                tick_ms: speed.tick_ms(),
                step: speed.step() as f64,
                rate: self.player.rate(),
                slowest: speed.notch() == 0,
                fastest: speed.notch() == Speed::TOP_NOTCH,
            },
            fate: self.player.fate().map(|fate| fate.to_string()),
            rule: RuleStatus::of(&self.seed.rule),
            title: self.title(),
        }
    }

    /// Fills the view, and says where it goes.
    pub fn draw(&mut self) -> Scene {
        self.follow();
        self.view.reset(self.camera.window());
        self.player.universe().draw(&mut self.view);
        self.scene()
    }

    /// The view's entries: 0 for dead, 1 for live, and up to 255 by density when zoomed out.
    pub fn entries(&self) -> &[u8] {
        self.view.entries()
    }
}
