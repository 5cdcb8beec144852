//! What the router holds, what the page reads from it, and the moves that commands are built from.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::app::classroom::Classroom;
use crate::app::director::Director;
use crate::app::draft::{Draft, Edit};
use crate::app::editor::Editor;
use crate::app::forecaster::Forecaster;
use crate::app::frame::{self, Buffers, Parts};
use crate::app::looks::RuleLooks;
use crate::app::overlays::Overlays;
use crate::app::record;
use crate::app::shelf::Shelf;
use crate::app::timeline::Timeline;
use crate::app::viewport::Viewport;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::play::Clock;
use crate::protocol::{Device, Looks, Scene, Status};

/// In a lesson the view follows cells only this far from the exercise, so that gliders which fly off do not shrink the rest.
const LESSON_REACH: i64 = 45;

/// The visitor's own board, while a lesson has taken its place.
pub(super) struct OwnBoard {
    pub timeline: Timeline,
    pub editor: Editor,
    pub director: Director,
    pub viewport: Viewport,
}

pub struct App {
    pub(super) timeline: Timeline,
    pub(super) editor: Editor,
    pub(super) viewport: Viewport,
    pub(super) overlays: Overlays,
    pub(super) forecaster: Forecaster,
    pub(super) director: Director,
    /// These two are there during a lesson.
    pub(super) classroom: Option<Classroom>,
    pub(super) own_board: Option<Box<OwnBoard>>,
    pub(super) shelf: Shelf,
    pub(super) looks: RuleLooks,
    pub(super) buffers: Buffers,
    pub(super) writer: record::Writer,
    pub(super) random: SplitMix64,
    /// Counts the commands that may have changed what a record holds.
    pub(super) change_count: u32,
}

impl App {
    /// An empty plane at a readable zoom.
    pub fn new(device: Device, seed: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let viewport = Viewport::new(device.screen);
        let mut timeline = Timeline::new(device.memory, random.next_u64());
        if device.saves_boards {
            timeline.keep_left_boards();
        }
        Self {
            timeline,
            editor: Editor::default(),
            buffers: Buffers::new(&viewport),
            viewport,
            overlays: Overlays::default(),
            forecaster: Forecaster::default(),
            director: Director::default(),
            classroom: None,
            own_board: None,
            shelf: Shelf::default(),
            looks: RuleLooks::default(),
            writer: record::Writer::default(),
            random,
            change_count: 0,
        }
    }

    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        self.note_pose();
        let outcome = self.timeline.work(clock);
        self.follow_board();
        self.follow_ghost();
        if self.forecaster.is_busy() {
            self.forecaster.work(clock);
        }
        outcome
    }

    pub(super) fn note_pose(&mut self) {
        self.timeline.note_pose(self.viewport.at_rest().camera().pose());
    }

    /// Lets the script and the lesson keep up with the board, and gives autoplay their cues.
    pub(super) fn follow_board(&mut self) {
        self.follow_script();
        self.follow_lesson();
        let cues = self.director.cues();
        let verdict = self.classroom.as_ref().and_then(Classroom::untold_verdict);
        let verdict_at = verdict.filter(|verdict| !verdict.plays_on).map(|verdict| verdict.generation);
        self.timeline.set_cues(verdict_at.or(cues.stop_at), cues.loop_at);
    }

    /// Milliseconds until [`Self::work`] has something to do, if it ever will without a new command.
    pub fn wait(&self, now: f64) -> Option<f64> {
        if self.forecaster.is_busy() { Some(0.0) } else { self.timeline.player().wait(now) }
    }

    /// Whether the generation shown would be one on the way to the one that was asked for.
    pub fn is_catching_up(&self) -> bool {
        self.timeline.is_catching_up()
    }

    pub fn status(&mut self) -> Status {
        frame::status(self.parts())
    }

    /// Fills the view and the overlay, and says where they go.
    pub fn draw(&mut self) -> Scene {
        let followed =
            self.classroom.as_ref().map_or(Rect::IN_RANGE, |classroom| classroom.puzzle.area.grown(LESSON_REACH));
        if self.viewport.keeps_in_view()
            && !self.editor.is_in_gesture()
            && let Some(bounds) = self.timeline.bounds().and_then(|bounds| bounds.intersection(followed))
        {
            self.viewport.reveal(bounds);
            self.keep_cursor_in_view();
        }
        frame::scene(self.parts())
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts {
            can_go_back_to_piece: self.can_go_back_to_piece(),
            timeline: &mut self.timeline,
            forecaster: &self.forecaster,
            editor: &self.editor,
            viewport: &self.viewport,
            overlays: &mut self.overlays,
            director: &self.director,
            classroom: self.classroom.as_ref(),
            looks: &self.looks,
            buffers: &mut self.buffers,
            change_count: self.change_count,
        }
    }

    /// How the board looks, if its rule has colours of its own.
    pub fn looks(&self) -> Option<&Looks> {
        self.looks.looks()
    }

    /// The view's entries: each cell's state or, zoomed out, a density from 0 to 255.
    pub fn entries(&self) -> &[u8] {
        self.buffers.view.entries()
    }

    /// The code of a tint for each of the view's entries, if the scene says that there are any.
    pub fn tints(&self) -> &[u8] {
        self.buffers.overlay.codes()
    }

    /// Lets the editor do something that cannot fail, and hands its edits to the timeline.
    pub(super) fn edit<T>(&mut self, work: impl FnOnce(&mut Editor, &mut Draft) -> T) -> T {
        let mut draft = Draft::new(&mut self.timeline);
        let outcome = work(&mut self.editor, &mut draft);
        let edits = draft.into_edits();
        self.commit(edits);
        outcome
    }

    /// The same for work that may fail. It is done on a copy of the editor, and on failure nothing is kept.
    pub(super) fn try_edit<T>(&mut self, work: impl FnOnce(&mut Editor, &mut Draft) -> Result<T>) -> Result<T> {
        let mut editor = self.editor.clone();
        let mut draft = Draft::new(&mut self.timeline);
        let outcome = work(&mut editor, &mut draft)?;
        let edits = draft.into_edits();
        self.editor = editor;
        self.commit(edits);
        Ok(outcome)
    }

    fn commit(&mut self, edits: Vec<Edit>) {
        for edit in edits {
            self.timeline.apply(edit);
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
impl App {
    pub fn is_forecasting(&self) -> bool {
        self.forecaster.is_busy()
    }

    /// Where the middle of a cell is on the canvas.
    pub fn pixel_of(&self, x: i64, y: i64) -> [f64; 2] {
        self.viewport.camera().pixel_of(crate::base::geometry::Point::new(x, y).middle())
    }
}
