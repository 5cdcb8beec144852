//! Routes each command to the parts that it concerns.
//!
//! A command applies wholly or not at all. To that end each does all that can fail first, on copies: it parses its
//! argument, and works on the editor through [`App::try_edit`]. What follows that cannot fail.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::draft::{Board, Draft, Edit};
use super::editor::{Editor, Moved};
use super::frame::{self, Buffers};
use super::overlays::{self, Overlays};
use super::timeline::{Destination, Restored, Timeline};
use super::viewport::Viewport;
use super::{exports, files, record, world};
use crate::base::count;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::format::{self, Opened, ReadOptions};
use crate::library;
use crate::pattern::{Cells, Pattern};
use crate::play::{Clock, Pixel, random_pattern};
use crate::protocol::{Command, Device, Highlight, Question, Reply, Scene, Status, Subject};
use crate::rule::{NAMED, Rule};

/// Random leaves this share of the view free at each side, for the soup to spread into.
const SOUP_MARGIN: f64 = 0.12;
/// Random fills no more of the view than this, in cells a side.
const LONGEST_SOUP: u64 = 1024;
/// Where none of the grid is in view, Random fills a square of this side round the origin.
const UNSEEN_SOUP: u64 = 64;
/// A soup is fitted to the screen if the view has room for more than so many of them side by side.
const MOST_SOUPS_ACROSS: u64 = 4;

pub struct App {
    timeline: Timeline,
    editor: Editor,
    viewport: Viewport,
    overlays: Overlays,
    buffers: Buffers,
    random: SplitMix64,
    /// Counts the commands that may have changed what a record holds.
    change_count: u32,
}

impl App {
    /// An empty plane at a readable zoom.
    pub fn new(device: Device, seed: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let viewport = Viewport::new(device.screen);
        Self {
            timeline: Timeline::new(device.memory, random.next_u64()),
            editor: Editor::default(),
            buffers: Buffers::new(&viewport),
            viewport,
            overlays: Overlays::default(),
            random,
            change_count: 0,
        }
    }

    /// A command that fails changes nothing, though a replay that was under way may have got further.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        let may_change_record = command.may_change_record();
        self.timeline.note_pose(self.viewport.camera().pose());
        let reply = self.route(command)?;
        if may_change_record {
            self.change_count = self.change_count.wrapping_add(1);
        }
        Ok(reply)
    }

    /// Does what is due, for a few milliseconds at most.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        self.timeline.note_pose(self.viewport.camera().pose());
        self.timeline.work(clock)
    }

    /// Milliseconds until [`Self::work`] has something to do, if it ever will without a new command.
    pub fn wait(&self, now: f64) -> Option<f64> {
        self.timeline.player().wait(now)
    }

    /// Whether the generation shown would be one on the way to the one that was asked for.
    pub fn is_catching_up(&self) -> bool {
        self.timeline.is_catching_up()
    }

    pub fn status(&mut self) -> Status {
        frame::status(&mut self.timeline, &self.editor, &self.viewport, self.change_count)
    }

    /// Fills the view and the overlay, and says where they go.
    pub fn draw(&mut self) -> Scene {
        if self.viewport.keeps_in_view()
            && !self.editor.is_in_gesture()
            && let Some(bounds) = self.timeline.bounds()
        {
            self.viewport.reveal(bounds);
        }
        self.buffers.draw(&mut self.timeline, &self.editor, &self.viewport, &mut self.overlays)
    }

    /// The view's entries: each cell's state or, zoomed out, a density from 0 to 255.
    pub fn entries(&self) -> &[u8] {
        self.buffers.view.entries()
    }

    /// The code of a tint for each of the view's entries, if the scene says that there are any.
    pub fn tints(&self) -> &[u8] {
        self.buffers.overlay.codes()
    }

    fn route(&mut self, command: Command) -> Result<Reply> {
        match command {
            Command::Resize(screen) => self.viewport.resize(screen),
            Command::Pan(by) => self.viewport.pan(by),
            Command::Zoom { doublings, about } => self.viewport.zoom(doublings, about),
            Command::Fit => self.fit(),
            Command::ToggleKeepInView => self.viewport.toggle_keep_in_view(),

            Command::Press(at) => self.press(at)?,
            Command::Drag(to) => self.drag(to),
            Command::Release => return Ok(self.release()),
            Command::Abort => self.edit(Editor::abort),
            Command::Hover(at) => self.editor.set_hover(at.map(|at| self.viewport.camera().cell_at(at))),
            Command::Arrow { by, selects } => self.arrow(by, selects)?,
            Command::Enter if self.editor.takes_enter() => self.try_edit(Editor::enter)?,
            Command::Enter | Command::TogglePlay => self.toggle_play()?,
            Command::Escape => self.escape(),
            Command::ToggleCursor => self.toggle_cursor(),

            Command::Step => self.step()?,
            Command::Previous => self.go_to(self.timeline.previous_generation())?,
            Command::GoTo(typed) => self.go_to(self.timeline.find_generation(count::parse(&typed)?)?)?,
            Command::Slide(notch) => self.go_to(self.timeline.generation_at_notch(notch))?,
            Command::Cancel => self.timeline.halt(),
            Command::ShiftSpeed(notches) => self.timeline.shift_speed(notches),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::Random => self.randomise()?,
            Command::Clear => self.clear(),
            Command::Reset => self.reset(),
            Command::Open(file) => return Ok(self.open_file(format::read(&file.0, ReadOptions::FLATTENING)?)),
            Command::OpenEntry(name) => self.open(library::find(&name)?.pattern()),
            Command::OpenPasted => self.open_pasted(),
            Command::Restore(stored) => self.restore(&stored.0)?,

            Command::SetTool(tool) => self.edit(|editor, draft| editor.set_tool(draft, tool)),
            Command::Edit(action) => self.try_edit(|editor, draft| editor.act(draft, action))?,
            Command::Fill(fill) => self.try_edit(|editor, draft| editor.fill(draft, &fill))?,
            Command::Paste(text) => return self.paste(format::read(&text.0, ReadOptions::FLATTENING)?),
            Command::Stamp(name) => return self.float(library::find(&name)?.pattern()),

            Command::SetRule(notation) => return self.set_rule(notation.parse()?),
            Command::SetBaseRule(notation) => return self.set_rule(world::with_base(self.timeline.rule(), &notation)?),
            Command::SetWorld(choice) => return self.set_rule(world::with_world(self.timeline.rule(), choice)?),
            Command::SetCounts { birth, survival } => {
                return self.set_rule(world::with_counts(self.timeline.rule(), birth, survival)?);
            }

            Command::SetOverlays(choice) => self.overlays.choose(choice),
            Command::Highlight(Some(highlight)) => self.highlight(highlight)?,
            Command::Highlight(None) => self.overlays.clear_highlight(),

            Command::Ask(question) => return self.answer(question),
        }
        Ok(Reply::Done)
    }

    fn answer(&mut self, question: Question) -> Result<Reply> {
        let Self { timeline, editor, viewport, .. } = self;
        Ok(match question {
            Question::Copy => Reply::Bytes(exports::clipboard_text(timeline, editor)?),
            Question::CheckRule(notation) => Reply::Rule(world::rule_status(&notation.parse()?)),
            Question::RuleNames => Reply::Names(NAMED.iter().map(|(name, _)| *name).collect()),
            Question::Write(format) => Reply::File(files::write(&timeline.pattern()?, format.parse()?)?),
            Question::Formats => Reply::Formats(files::formats()),
            Question::About => Reply::About(files::about(timeline.notes())),
            Question::Search(words) => Reply::Entries(files::search(&words)),
            Question::Graph => Reply::Bytes(exports::population_csv(timeline)),
            Question::Examples => Reply::Examples(overlays::examples(timeline.rule())),
            Question::AnalysisInput(subject) => {
                let input = exports::analysis_input(timeline, editor, viewport, &subject)?;
                // The object pointed at must stay where it is until it has been named.
                if matches!(subject, Subject::At(_)) {
                    timeline.halt();
                }
                Reply::AnalysisInput(input)
            }
            Question::PictureInput => Reply::PictureInput(exports::picture_input(timeline, editor, viewport)?),
            Question::Record(purpose) => Reply::Record(timeline.record(purpose)?),
        })
    }

    /// Lets the editor do something that cannot fail, and hands its edits to the timeline.
    fn edit<T>(&mut self, work: impl FnOnce(&mut Editor, &mut Draft) -> T) -> T {
        let mut draft = Draft::new(&mut self.timeline);
        let outcome = work(&mut self.editor, &mut draft);
        let edits = draft.into_edits();
        self.commit(edits);
        outcome
    }

    /// The same for work that may fail. It is done on a copy of the editor, and on failure nothing is kept.
    fn try_edit<T>(&mut self, work: impl FnOnce(&mut Editor, &mut Draft) -> Result<T>) -> Result<T> {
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

    /// Shows the whole grid if it is finite and not vast, and otherwise the live cells.
    fn fit(&mut self) {
        match self.timeline.rule().grid().small_rect() {
            Some(grid) => self.viewport.fit_grid(grid),
            None => self.viewport.fit_cells(self.timeline.bounds()),
        }
    }

    /// The cell of the grid that is nearest to the middle of the view.
    fn middle_cell(&self) -> Point {
        self.timeline.rule().grid().allowed_area().nearest(self.viewport.middle_cell())
    }

    fn press(&mut self, at: Pixel) -> Result<()> {
        let cell = self.viewport.camera().cell_at(at);
        // A finger cannot hover, so in the learning view it points by pressing, unless it holds something.
        let is_explaining = frame::shows_explanation(&self.overlays, &self.viewport);
        let holds_something = self.editor.has_tool() || self.editor.ghost().is_some();
        if is_explaining && self.overlays.choice().by_touch && !holds_something {
            self.edit(|editor, draft| editor.press_to_pan(draft, cell));
        } else {
            self.try_edit(|editor, draft| editor.press(draft, cell))?;
        }
        self.viewport.point_at(at);
        Ok(())
    }

    fn drag(&mut self, to: Pixel) {
        if self.editor.is_painting() && self.viewport.is_too_far_to_paint() {
            let cell = self.viewport.camera().cell_at(to);
            self.edit(|editor, draft| editor.press_to_pan(draft, cell));
        }
        if self.editor.is_panning() {
            self.viewport.drag_to(to);
        } else {
            self.viewport.point_at(to);
        }
        let cell = self.viewport.camera().cell_at(to);
        self.edit(|editor, draft| editor.drag(draft, cell));
    }

    /// The pointer is up whatever else happens, so a ghost that cannot land is left floating, with a warning.
    fn release(&mut self) -> Reply {
        let places = self.edit(Editor::let_go);
        if !places {
            return Reply::Done;
        }
        match self.try_edit(Editor::place) {
            Ok(()) => Reply::Done,
            Err(refusal) => Reply::Warning(refusal.to_string()),
        }
    }

    fn arrow(&mut self, by: [i8; 2], with_shift: bool) -> Result<()> {
        match self.try_edit(|editor, draft| editor.arrow(draft, by, with_shift))? {
            Moved::Ghost => {}
            Moved::Cursor(cell) => self.viewport.follow_cursor(cell),
            Moved::Nothing => self.viewport.pan_by_arrow(by),
        }
        Ok(())
    }

    /// Backs out of what the editor is doing, or else stops a jump, or else puts the tools away.
    fn escape(&mut self) {
        let has_backed_out = self.edit(Editor::escape);
        if has_backed_out {
            return;
        }
        if self.timeline.is_catching_up() {
            self.timeline.halt();
        } else {
            self.edit(|editor, draft| editor.set_tool(draft, None));
        }
    }

    fn toggle_cursor(&mut self) {
        let middle = self.middle_cell();
        self.edit(|editor, draft| editor.toggle_cursor(draft, middle));
    }

    fn step(&mut self) -> Result<()> {
        self.try_edit(Editor::finish)?;
        self.timeline.step();
        Ok(())
    }

    fn toggle_play(&mut self) -> Result<()> {
        if self.timeline.player().is_playing() {
            self.timeline.pause();
            return Ok(());
        }
        self.timeline.catch_up()?;
        self.try_edit(Editor::finish)?;
        self.timeline.play();
        Ok(())
    }

    fn go_to(&mut self, destination: Destination) -> Result<()> {
        self.try_edit(Editor::finish)?;
        self.timeline.go_to(destination);
        Ok(())
    }

    fn undo(&mut self) {
        self.edit(Editor::abort);
        // Floating cells are the newest change, though not yet on the board.
        let had_ghost = self.editor.discard_ghost();
        if !had_ghost {
            let restored = self.timeline.undo();
            self.follow_undo(restored);
        }
    }

    fn redo(&mut self) {
        self.edit(Editor::abort);
        let restored = self.timeline.redo();
        self.follow_undo(restored);
    }

    fn follow_undo(&mut self, restored: Option<Restored>) {
        let Some(restored) = restored else { return };
        self.editor.unmark();
        self.overlays.forget_ages();
        if let Some(pose) = restored.pose {
            self.viewport.return_to(pose);
        }
    }

    /// Tells the other parts that the timeline has started a new run.
    fn follow_new_run(&mut self) {
        self.editor.forget_board();
        self.overlays.forget_ages();
        self.overlays.clear_highlight();
    }

    fn randomise(&mut self) -> Result<()> {
        let rule = self.timeline.rule().clone();
        let open_area = self.viewport.open_area(SOUP_MARGIN);
        let in_view = open_area.intersection(rule.grid().allowed_area());
        let patch = match in_view {
            Some(area) => area.middle(area.width().min(LONGEST_SOUP), area.height().min(LONGEST_SOUP)),
            None => Rect::centred(UNSEEN_SOUP, UNSEEN_SOUP),
        };
        let soup = random_pattern(rule, patch, self.random.next_u64())?;
        self.timeline.open(soup);
        self.follow_new_run();
        if in_view.is_none() || patch.width() < open_area.width() / MOST_SOUPS_ACROSS {
            self.fit();
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.timeline.pause();
        self.timeline.open(Pattern::new(Cells::default(), self.timeline.rule().clone()));
        self.follow_new_run();
    }

    fn reset(&mut self) {
        self.timeline.pause();
        if self.timeline.can_reset() {
            self.timeline.reset();
            self.follow_new_run();
        }
    }

    fn open(&mut self, pattern: Pattern) {
        self.timeline.pause();
        self.timeline.open(pattern);
        self.follow_new_run();
        self.fit();
    }

    fn open_file(&mut self, file: Opened) -> Reply {
        self.open(file.pattern);
        Reply::noting(&file.warnings)
    }

    fn open_pasted(&mut self) {
        if let Some(pattern) = self.editor.take_pasted() {
            self.open(pattern);
        }
    }

    fn restore(&mut self, stored: &[u8]) -> Result<()> {
        let record = record::read(stored)?;
        self.viewport.set_pose(record.view);
        self.timeline.restore(record);
        self.follow_new_run();
        Ok(())
    }

    /// Adds to the user's own work, and otherwise opens the text as a file would be.
    fn paste(&mut self, file: Opened) -> Result<Reply> {
        self.timeline.catch_up()?;
        let has_own_cells = self.timeline.is_edited() && self.timeline.population() > 0;
        if !self.editor.has_tool() && !has_own_cells {
            return Ok(self.open_file(file));
        }
        Ok(match self.float(file.pattern)? {
            Reply::Done => Reply::noting(&file.warnings),
            note => note,
        })
    }

    fn float(&mut self, pattern: Pattern) -> Result<Reply> {
        self.try_edit(Editor::finish)?;
        let own_rule = pattern.rule.clone();
        let Some(rect) = self.editor.float(pattern, self.middle_cell()) else {
            return Ok(Reply::Note("It has no live cells.".into()));
        };
        self.viewport.reveal(rect);
        let board_rule = self.timeline.rule();
        if own_rule.base() == board_rule.base() {
            return Ok(Reply::Done);
        }
        Ok(Reply::Note(format!("It was made for {}, and will run as {}.", own_rule.base(), board_rule.base())))
    }

    /// The cells on show become the seed of a run under the new rule.
    fn set_rule(&mut self, rule: Rule) -> Result<Reply> {
        let before = self.try_edit(|editor, draft| {
            editor.finish(draft)?;
            draft.pattern()
        })?;
        if rule == before.rule {
            return Ok(Reply::Done);
        }
        let is_new_grid = rule.grid() != before.rule.grid();
        let population = before.cells.population();
        let seed = world::carried_over(before, rule);
        let lost = population - seed.cells.population();
        self.timeline.reseed(seed);
        self.follow_new_run();
        if is_new_grid {
            self.fit();
        }
        if lost == 0 {
            return Ok(Reply::Done);
        }
        let lost = count::grouped(lost);
        Ok(Reply::Note(format!("Cells outside the new world were dropped: {lost}. Undo brings them back.")))
    }

    /// Goes to the generation of some cells that an analysis has found, and points them out.
    fn highlight(&mut self, Highlight { board, cells, fits }: Highlight) -> Result<()> {
        if board != *self.timeline.committed_board() {
            return Err(Error::Invalid("the board has changed since it was analysed".into()));
        }
        let pattern = format::read(&cells.0, ReadOptions::EXACT)?.pattern;
        // Moving in time would put these cells on the board, and make it another than the one that was analysed.
        let has_pending_cells = self.editor.ghost().is_some() || self.editor.is_painting();
        if !has_pending_cells {
            self.go_to(self.timeline.find_generation(pattern.generation)?)?;
        } else if pattern.generation != self.timeline.generation() {
            return Err(Error::Invalid("first place or drop the cells that are not yet on the board".into()));
        }
        if fits && let Some(bounds) = pattern.cells.bounds() {
            self.viewport.close_in_on(bounds);
        }
        self.overlays.highlight(board, pattern);
        Ok(())
    }
}
