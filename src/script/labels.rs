//! The labels of a script, and how each looks at a generation and a zoom.

use super::commands::Command;
use super::numbers::{self, distance, number, subcells};
use super::source::Source;
use super::text::Text;
use super::tokens::Token;
use super::track::track_of;
use crate::base::geometry::{HALF_CELL, Point, Rect, Subcells};
use crate::pattern::Notes;

const DEFAULT_SIZE: f64 = 18.0;
const SMALLEST_SIZE: f64 = 4.0;
const LARGEST_SIZE: f64 = 128.0;
/// A label starts to fade this many doublings from its own zoom, and is gone one doubling further.
const UNFADED_DOUBLINGS: f64 = 1.0;
/// However small a pattern is, a label this many cells from it counts as a part of it.
const NEAR: u64 = 64;
/// The lines of a label are this many times its size apart.
pub const LINE_HEIGHT: f64 = 1.25;
/// A frame shows at most this many labels.
pub const MOST_LABELS_SHOWN: usize = 500;

/// The generations in which a label shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lifetime {
    first: f64,
    last: f64,
    /// It takes so many generations to fade in, and again to fade out.
    fade: f64,
}

/// What the commands before a label have set for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    /// How many pixels high the letters are.
    pub size: f64,
    /// Whether the size is the same at every zoom.
    pub is_size_fixed: bool,
    pub opacity: f64,
    pub lifetime: Option<Lifetime>,
    /// How many cells it moves in a generation, along each axis.
    pub velocity: [f64; 2],
    /// The least and the most zoom at which it shows, in place of fading.
    pub zooms: Option<[f64; 2]>,
}

impl Default for Style {
    fn default() -> Self {
        Self { size: DEFAULT_SIZE, is_size_fixed: false, opacity: 1.0, lifetime: None, velocity: [0.0; 2], zooms: None }
    }
}

impl Style {
    /// The style after a command, if that is a whole command of style.
    pub fn after(mut self, command: &Command) -> Option<Self> {
        let number_at = |place: usize| command.word(place).and_then(number);
        let zoom_at = |place: usize| command.word(place).and_then(numbers::zoom);
        match (command.keyword.text, command.word(0)?) {
            ("LABELSIZE", _) => {
                self.size = number_at(0)?.clamp(SMALLEST_SIZE, LARGEST_SIZE);
                self.is_size_fixed = command.word(1) == Some("FIXED");
            }
            ("LABELALPHA", _) => self.opacity = number_at(0)?.clamp(0.0, 1.0),
            ("LABELT", "ALL") => self.lifetime = None,
            ("LABELT", _) => {
                let fade = number_at(2).unwrap_or(0.0);
                self.lifetime = Some(Lifetime { first: number_at(0)?, last: number_at(1)?, fade });
            }
            ("LABELTRACK", "FIXED") => self.velocity = [0.0; 2],
            ("LABELTRACK", _) => self.velocity = [number_at(0)?, number_at(1)?],
            ("LABELZOOMRANGE", "OFF") => self.zooms = None,
            ("LABELZOOMRANGE", _) => self.zooms = Some([zoom_at(0)?, zoom_at(1)?]),
            _ => return None,
        }
        Some(self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: Text,
    /// The pixels a cell at which it has its set size.
    pub zoom: f64,
    /// The middle of the label before it has moved.
    start: Subcells,
    style: Style,
    /// The cells a generation by which it keeps up with a moving view.
    track: [f64; 2],
}

/// How a label looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    pub middle: Subcells,
    /// How many pixels high the letters are.
    pub size: f64,
    pub opacity: f64,
}

/// The string of a `LABEL` command.
pub(super) fn string_of<'a, 'b>(command: &'b Command<'a>) -> Option<&'b Token<'a>> {
    command.arguments.iter().find(|token| token.is_string)
}

impl Label {
    /// The label of a command, if that is a whole `LABEL`.
    pub(super) fn of(command: &Command, origin: Subcells, style: Style) -> Option<Self> {
        if !command.keyword.is("LABEL") {
            return None;
        }
        let along = |axis: usize| Some(origin[axis] + distance(command.word(axis)?)? + HALF_CELL);
        let start = [along(0)?, along(1)?];
        let zoom = numbers::zoom(command.word(2)?)?;
        Some(Self { text: Text::read(string_of(command)?.text), zoom, start, style, track: [0.0; 2] })
    }

    /// It has none where it does not show. The zoom is in pixels a cell.
    pub fn appearance(&self, generation: u64, zoom: f64) -> Option<Appearance> {
        let Style { size, is_size_fixed, opacity, .. } = self.style;
        let opacity = opacity * self.opacity_at_generation(generation as f64) * self.opacity_at_zoom(zoom);
        let size = if is_size_fixed { size } else { size * zoom / self.zoom };
        (opacity > 0.0).then(|| Appearance { middle: self.middle(generation), size, opacity })
    }

    /// Its own movement starts at the generation in which it first shows.
    pub fn middle(&self, generation: u64) -> Subcells {
        let age = generation as f64 - self.style.lifetime.map_or(0.0, |lifetime| lifetime.first);
        [0, 1].map(|axis| {
            self.start[axis] + subcells(self.style.velocity[axis] * age + self.track[axis] * generation as f64)
        })
    }

    fn opacity_at_generation(&self, generation: f64) -> f64 {
        let Some(Lifetime { first, last, fade }) = self.style.lifetime else { return 1.0 };
        let from_nearer_end = (generation - first).min(last - generation);
        if from_nearer_end < 0.0 { 0.0 } else { ((from_nearer_end + 1.0) / fade.max(1.0)).min(1.0) }
    }

    pub fn opacity_at_zoom(&self, zoom: f64) -> f64 {
        match self.style.zooms {
            Some([least, most]) => f64::from((least..=most).contains(&zoom)),
            None => (UNFADED_DOUBLINGS + 1.0 - (zoom / self.zoom).log2().abs()).clamp(0.0, 1.0),
        }
    }
}

/// What only pictures need.
#[cfg(any(test, feature = "pictures"))]
impl Label {
    pub fn moves(&self) -> bool {
        self.style.velocity != [0.0; 2] || self.track != [0.0; 2]
    }

    /// Whether it looks the same whenever the cells do.
    pub fn is_timeless(&self) -> bool {
        !self.moves() && self.style.lifetime.is_none() && !self.text.has_generation()
    }

    /// The first generation from one on at which it may show.
    pub fn first_generation(&self, from: u64) -> u64 {
        self.style.lifetime.map_or(from, |lifetime| from.max(lifetime.first.ceil() as u64))
    }
}

/// The labels of a pattern's script, in their order.
pub fn labels(notes: &Notes) -> Vec<Label> {
    let origin = notes.label_origin.in_subcells();
    let source = Source::of(notes);
    let commands = source.commands();
    let track = commands.iter().rev().find_map(track_of).unwrap_or_default();
    let mut style = Style::default();
    let mut labels = Vec::new();
    for command in &commands {
        style = style.after(command).unwrap_or(style);
        let stays_on_cell = command.arguments.iter().any(|argument| argument.is("FIXED"));
        let label = Label::of(command, origin, style);
        labels.extend(label.map(|label| if stays_on_cell { label } else { Label { track, ..label } }));
    }
    labels
}

/// A rectangle made wide enough for the labels that are within its own size of it. Each is given by its middle, and its
/// width and height in cells.
pub fn widened_to_labels(rect: Rect, labels: &mut dyn Iterator<Item = (Subcells, [f64; 2])>) -> Rect {
    let near = rect.grown(rect.width().max(rect.height()).clamp(NEAR, i64::MAX as u64) as i64);
    let mut wider = rect;
    for (middle, sides) in labels {
        let middle = Point::holding(middle);
        let [across, down] = sides.map(|cells| (cells / 2.0).ceil() as i64);
        if near.contains(middle) {
            wider = wider.union(Rect::spanning(middle.offset(-across, -down), middle.offset(across, down)));
        }
    }
    wider.intersection(Rect::IN_RANGE).unwrap_or(rect)
}
