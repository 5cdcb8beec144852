//! Records on their way to storage or into a link, and back.

use super::state::App;
use crate::app::files;
use crate::app::record::{self, Extras, Record};
use crate::app::timeline::Stored;
use crate::app::viewport::Viewport;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::edit::Ghost;
use crate::pattern::{Cells, Pattern};
use crate::protocol::{BoardRecord, Bytes, Purpose, Reply, Thumbnail};
use crate::rule::Rule;

impl App {
    /// What is stored during a lesson is the visitor's own board.
    pub(super) fn board_record(&mut self, purpose: Purpose) -> Result<BoardRecord> {
        let is_link = purpose == Purpose::Link;
        let (timeline, editor) = match self.own_board.as_deref_mut() {
            Some(own) if !is_link => (&mut own.timeline, &own.editor),
            _ => (&mut self.timeline, &self.editor),
        };
        let mut stored = timeline.stored(purpose)?;
        let ghost = editor.ghost();
        // Cells with no other states go under Life, so that they say no more than they need to.
        let rule = timeline.rule();
        let rule = if rule.states() > 2 { rule.on_plane() } else { Rule::default() };
        stored.record.extras = Extras {
            seen: None,
            floating: ghost.map(|ghost| Pattern::new(ghost.cells().clone(), rule)),
            lifted: ghost.and_then(Ghost::source),
        };
        if is_link {
            self.prepare_link(&mut stored.record);
        }
        self.written(stored)
    }

    /// Notes what the sender sees. Under a timed script, the link goes back to the start.
    fn prepare_link(&self, record: &mut Record) {
        let mut viewport = self.viewport.at_rest();
        let playback = self.director.playback();
        if playback.is_timed() {
            let start = self.timeline.origin();
            let [then, now] = [start.generation, record.generation].map(|generation| playback.tracked(generation));
            viewport.shift([0, 1].map(|axis| then[axis] - now[axis]));
            record.view = viewport.camera().pose();
            record.origins = vec![start.clone()];
            record.generation = start.generation;
            record.last = start.generation;
        }
        let seen = record.present().map(|present| seen_part(&viewport, &present.cells));
        let labelled = seen.map(|seen| self.director.widened(seen, &viewport, record.generation));
        record.extras.seen = labelled.and_then(|rect| rect.intersection(viewport.open_area(0.0))).or(seen);
    }

    /// A board too large to write is left out. While it was on show, each of its saves was refused for that reason.
    pub(super) fn left_records(&mut self) -> Vec<BoardRecord> {
        let boards = self.own_board.as_mut().map_or(&mut self.timeline, |own| &mut own.timeline).take_left_boards();
        boards.into_iter().filter_map(|board| self.written(board).ok()).collect()
    }

    fn written(&mut self, stored: Stored) -> Result<BoardRecord> {
        let Stored { record, board, population, is_touched, holds_drawing } = stored;
        let notes = &record.origins[0].notes;
        Ok(BoardRecord {
            board,
            bytes: Bytes(self.writer.write(&record)?),
            name: notes.name.as_ref().and(files::title(notes)),
            generation: record.generation.to_string(),
            population: population.map(|population| population.to_string()),
            thumbnail: thumbnail(&record),
            is_touched,
            holds_drawing,
            needs_replay: record.present().is_none(),
        })
    }

    pub(super) fn restore(&mut self, stored: &[u8]) -> Result<Reply> {
        self.open_record(record::read(stored)?);
        Ok(Reply::Board(self.timeline.board().clone()))
    }

    /// Opens a record that was made on another screen, which may have shown more than this one does.
    pub(super) fn open_link(&mut self, stored: &[u8]) -> Result<Reply> {
        let record = record::read(stored)?;
        let seen = record.extras.seen;
        let cells = record.present().map(|present| present.cells.clone()).unwrap_or_default();
        self.open_record(record);
        // The first release did not say what was seen. Its sender will not have meant an empty part of the board.
        let shows_nothing = cells.cropped(seen_part(&self.viewport, &cells)).is_empty();
        let wanted = seen.or(cells.bounds().filter(|_| shows_nothing));
        if let Some(rect) = wanted.filter(|&rect| !self.viewport.open_area(0.0).encloses(rect)) {
            self.viewport.reveal(rect);
        }
        self.start_script();
        Ok(Reply::noting(self.director.playback().caveat().as_slice()))
    }

    fn open_record(&mut self, record: Record) {
        let Extras { floating, lifted, .. } = record.extras.clone();
        self.leave_lesson();
        let Record { view, speed, .. } = record;
        self.timeline.restore(record);
        self.take_up_script();
        self.set_stored_speed(speed);
        self.follow_new_run();
        self.viewport.set_pose(view);
        let open_rule = self.timeline.rule().on_plane();
        if let Some(ghost) = floating.and_then(|floating| Ghost::resumed(floating.with_rule(open_rule).cells, lifted)) {
            self.editor.hold(ghost);
        }
    }
}

/// The box round the live cells that are in the open, or else the cell in the middle.
fn seen_part(viewport: &Viewport, cells: &Cells) -> Rect {
    let open_area = viewport.open_area(0.0).intersection(Rect::IN_RANGE);
    let live_part = open_area.and_then(|area| cells.cropped(area).bounds());
    let middle = Rect::IN_RANGE.nearest(viewport.middle_cell());
    live_part.unwrap_or(Rect::of_cell(middle))
}

/// The generation that was on show or, if that is empty or not at hand, the last cells that the run started from.
pub fn thumbnail(record: &Record) -> Thumbnail {
    let candidates = record.present().into_iter().chain(record.origins.iter().rev());
    let cells = candidates.map(|pattern| &pattern.cells).find(|cells| !cells.is_empty());
    Thumbnail::of(cells.unwrap_or(&Cells::default()))
}
