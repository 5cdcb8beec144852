//! What a script says of how its pattern opens and plays.

use super::commands::Command;
use super::labels::{Label, Style};
use super::numbers::{self, distance, number, subcells};
use super::source::Source;
use super::track::track_of;
use crate::base::count;
use crate::base::geometry::Subcells;
use crate::pattern::Notes;

/// `GPS` is cut to this, as in LifeViewer.
const MOST_STEPS_A_SECOND: f64 = 60.0;
/// `STEP` is cut to this many generations, as in LifeViewer.
const LONGEST_STEP: f64 = 64.0;
/// A script may zoom in to at most this many pixels a cell.
pub(super) const CLOSEST_ZOOM: f64 = 64.0;

/// Each of these begins a waypoint or a point of interest.
const WAYPOINTS: [&str; 3] = ["T", "PAUSE", "POI"];
/// After a waypoint has begun, these belong to it.
const CAMERA_AND_SPEED: [&str; 7] = ["ZOOM", "Z", "X", "Y", "AUTOFIT", "GPS", "STEP"];
const CHANGE_CELLS: [&str; 4] = ["PASTE", "RLE", "RANDOMIZE", "KILLGLIDERS"];
/// A note names at most this many commands, and this many letters of each.
const MOST_NAMED: usize = 3;
const LONGEST_NAME: usize = 20;

/// When a pattern starts, stops and starts again by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    pub autostarts: bool,
    pub stop_at: Option<u64>,
    pub loop_at: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    pub cues: Cues,
    pub start_from: Option<u64>,
    pub steps_a_second: Option<f64>,
    /// How many generations a step has.
    pub step: Option<u64>,
    /// How many CSS pixels wide a cell is.
    pub zoom: Option<f64>,
    /// From the pattern's middle to the view's, along each axis.
    pub offsets: [Option<i128>; 2],
    pub keeps_in_view: bool,
    /// How the view moves, in cells a generation.
    pub track: Option<[f64; 2]>,
    pub shows_grid: Option<bool>,
    /// The first few keywords that are not honoured, and one more if there are others.
    passed_over: Vec<String>,
    /// Those of them that would change the cells.
    cell_changers: Vec<String>,
}

impl Playback {
    pub fn of(notes: &Notes) -> Self {
        let mut playback = Self::default();
        let mut is_in_waypoints = false;
        for command in &Source::of(notes).commands() {
            let keyword = command.keyword.text;
            is_in_waypoints |= WAYPOINTS.contains(&keyword);
            let is_of_waypoint = is_in_waypoints && CAMERA_AND_SPEED.contains(&keyword);
            if !is_of_waypoint && !is_of_labels(command) && playback.obey(command).is_none() {
                playback.pass_over(keyword);
            }
        }
        playback
    }

    /// Gives nothing, and changes nothing, if the command is not a whole one of playback.
    fn obey(&mut self, command: &Command) -> Option<()> {
        let is_on = command.word(0) != Some("OFF");
        let number_at = |place: usize| command.word(place).and_then(number);
        let generation = || count::parse(command.word(0)?).ok();
        match command.keyword.text {
            "AUTOSTART" => self.cues.autostarts = is_on,
            "AUTOFIT" => self.keeps_in_view = is_on,
            "GRID" => self.shows_grid = Some(is_on),
            "STOP" => self.cues.stop_at = if is_on { Some(generation()?) } else { None },
            "LOOP" => self.cues.loop_at = if is_on { Some(generation()?) } else { None },
            "STARTFROM" => self.start_from = Some(generation()?),
            "GPS" => self.steps_a_second = Some(number_at(0)?.clamp(1.0, MOST_STEPS_A_SECOND)),
            "STEP" => self.step = Some(number_at(0)?.clamp(1.0, LONGEST_STEP) as u64),
            "ZOOM" | "Z" => self.zoom = Some(numbers::zoom(command.word(0)?)?.min(CLOSEST_ZOOM)),
            "X" => self.offsets[0] = Some(distance(command.word(0)?)?),
            "Y" => self.offsets[1] = Some(distance(command.word(0)?)?),
            "TRACK" => self.track = Some(track_of(command)?).filter(|_| is_on),
            "TRACKLOOP" => {
                let period = generation()?;
                self.track = Some(track_of(command)?);
                self.cues.loop_at = Some(period);
            }
            _ => return None,
        }
        Some(())
    }

    fn pass_over(&mut self, keyword: &str) {
        let names = if CHANGE_CELLS.contains(&keyword) { &mut self.cell_changers } else { &mut self.passed_over };
        let name = keyword[..keyword.len().min(LONGEST_NAME)].to_string();
        if names.len() <= MOST_NAMED && !names.contains(&name) {
            names.push(name);
        }
    }

    /// Steps a second and generations a step, if the script gives either.
    pub fn pace(&self) -> Option<(f64, u64)> {
        let gives_pace = self.steps_a_second.is_some() || self.step.is_some();
        gives_pace.then(|| (self.steps_a_second.unwrap_or(MOST_STEPS_A_SECOND), self.step.unwrap_or(1)))
    }

    /// Whether it says where to look, or how closely.
    pub fn sets_view(&self) -> bool {
        self.zoom.is_some() || self.offsets != [None; 2]
    }

    /// Whether it is a show with a beginning, which someone who is sent it should see from there.
    pub fn is_timed(&self) -> bool {
        self.cues != Cues::default() || self.start_from.is_some()
    }

    /// How far the view has moved by a generation.
    pub fn tracked(&self, generation: u64) -> Subcells {
        self.track.unwrap_or_default().map(|speed| subcells(speed * generation as f64))
    }

    /// The warning that the cells will not do what their author saw, if they will not.
    pub fn caveat(&self) -> Option<String> {
        let names = listed(&self.cell_changers)?;
        Some(format!("this pattern will run differently here, because its script changes the cells with {names}"))
    }

    /// All that is to be said on opening.
    pub fn warnings(&self) -> Vec<String> {
        let passed_over = listed(&self.passed_over).map(|names| format!("part of its script is passed over: {names}"));
        self.caveat().into_iter().chain(passed_over).collect()
    }
}

fn is_of_labels(command: &Command) -> bool {
    let style = Style::default();
    style.after(command).is_some() || Label::of(command, [0; 2], style).is_some()
}

fn listed(names: &[String]) -> Option<String> {
    let others = if names.len() > MOST_NAMED { " and more" } else { "" };
    (!names.is_empty()).then(|| names[..names.len().min(MOST_NAMED)].join(", ") + others)
}
