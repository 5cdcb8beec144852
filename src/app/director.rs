//! The director: the board's script while it is in force, and where its labels go on the screen.

use std::sync::Arc;

use super::viewport::Viewport;
use crate::base::count::grouped;
use crate::base::geometry::{Rect, Subcells};
use crate::pattern::Notes;
use crate::play::Speed;
use crate::protocol::{LabelMark, ScriptStatus, sentences};
use crate::script::{self, Appearance, Cues, LINE_HEIGHT, Label, MOST_LABELS_SHOWN, Playback};

/// The page measures text, so here a letter is taken to need this share of a label's size.
const LETTER_WIDTH: f64 = 0.6;

#[derive(Default)]
pub struct Director {
    /// What the labels and the playback were read from.
    notes: Arc<Notes>,
    labels: Vec<Label>,
    playback: Playback,
    /// The user has turned off the loop and the moving view.
    is_off: bool,
    /// The generation up to which the view has been moved.
    tracked: u64,
    /// The generation that the script opens at, while the board is on its way there.
    opening_at: Option<u64>,
    /// The speed that the script's took the place of.
    users_speed: Speed,
}

impl Director {
    /// Reads the board's notes if they are new ones. The view is taken to be where it belongs at that generation.
    pub fn follow(&mut self, notes: &Arc<Notes>, generation: u64) {
        if Arc::ptr_eq(notes, &self.notes) {
            return;
        }
        let has_script = notes.may_have_script();
        let playback = if has_script { Playback::of(notes) } else { Playback::default() };
        self.is_off &= (playback.cues.loop_at, playback.track) == (self.playback.cues.loop_at, self.playback.track);
        self.playback = playback;
        self.labels = if has_script { script::labels(notes) } else { Vec::new() };
        self.notes = notes.clone();
        self.tracked = generation;
    }

    /// Starts afresh on a board that has just been opened, though its script may be the same.
    pub fn open(&mut self, generation: u64) {
        self.is_off = false;
        self.tracked = generation;
        self.opening_at = None;
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn turn_off(&mut self) {
        self.is_off = true;
    }

    pub fn cues(&self) -> Cues {
        Cues { loop_at: self.playback.cues.loop_at.filter(|_| !self.is_off), ..self.playback.cues }
    }

    pub fn await_opening(&mut self, generation: u64) {
        self.opening_at = Some(generation);
    }

    /// Ends the wait, and says whether the board has come to rest where the script opens.
    pub fn opens_at(&mut self, generation: u64) -> bool {
        self.opening_at.take() == Some(generation)
    }

    pub fn speed(&self) -> Option<Speed> {
        self.playback.pace().map(|(ticks_a_second, step)| Speed::exact(ticks_a_second, step))
    }

    /// The speed for a new script, given that of the script before and the one in force. A script's speed ends with
    /// it, and the user's own comes back.
    pub fn speed_after(&mut self, earlier: Option<Speed>, in_force: Speed) -> Speed {
        if earlier != Some(in_force) {
            self.users_speed = in_force;
        }
        self.speed().unwrap_or(self.users_speed)
    }

    /// How far the view must move to keep up with a generation.
    pub fn track_to(&mut self, generation: u64) -> Subcells {
        let [from, to] = [self.tracked, generation].map(|generation| self.playback.tracked(generation));
        self.tracked = generation;
        if self.is_off { [0; 2] } else { [0, 1].map(|axis| to[axis] - from[axis]) }
    }

    /// `loop_at` is the generation at which the run really loops.
    pub fn status(&self, speed: Speed, loop_at: Option<u64>) -> ScriptStatus {
        let playback = &self.playback;
        let looping = loop_at.map(|at| format!("starts again at generation {}", grouped(at)));
        let doings: Vec<_> = looping.into_iter().chain(playback.track.map(|_| "moves the view".into())).collect();
        ScriptStatus {
            doing: (!self.is_off && !doings.is_empty()).then(|| doings.join(" and ")),
            sets_speed: self.speed() == Some(speed),
            steers_view: playback.sets_view() || playback.track.is_some(),
            is_timed: playback.is_timed(),
            caveat: sentences(playback.caveat().as_slice()),
        }
    }

    fn shown(&self, generation: u64, zoom: f64) -> impl Iterator<Item = (&Label, Appearance)> {
        self.labels.iter().filter_map(move |label| Some((label, label.appearance(generation, zoom)?)))
    }

    /// The labels that may reach the canvas.
    pub fn marks(&self, viewport: &Viewport, generation: u64, population: &mut dyn FnMut() -> u128) -> Vec<LabelMark> {
        let camera = viewport.camera();
        let mut marks = Vec::new();
        for (label, look) in self.shown(generation, viewport.zoom_in_css_pixels()) {
            let middle = camera.pixel_of(look.middle);
            let size = look.size * viewport.pixel_ratio();
            let reach = size * label.text.letter_count() as f64;
            if (0..2).all(|axis| (-reach..f64::from(camera.size()[axis]) + reach).contains(&middle[axis])) {
                marks.push(LabelMark {
                    text: label.text.shown(generation, population),
                    middle,
                    size,
                    opacity: look.opacity,
                });
            }
            if marks.len() == MOST_LABELS_SHOWN {
                break;
            }
        }
        marks
    }

    /// A rectangle made wide enough for the labels near it, as they are at the viewport's zoom.
    pub fn widened(&self, rect: Rect, viewport: &Viewport, generation: u64) -> Rect {
        let zoom = viewport.zoom_in_css_pixels();
        // No zooming out makes room for a label that is as wide as the screen.
        let widest = 0.8 * viewport.open_area(0.0).width() as f64;
        let measure = |(label, look): (&Label, Appearance)| {
            let text = label.text.shown(generation, &mut || 0);
            let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            let sides = [LETTER_WIDTH * letters as f64, LINE_HEIGHT * text.lines().count() as f64];
            (look.middle, sides.map(|ems| (ems * look.size / zoom).min(widest)))
        };
        script::widened_to_labels(rect, &mut self.shown(generation, zoom).take(MOST_LABELS_SHOWN).map(measure))
    }
}
