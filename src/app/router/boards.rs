//! The commands that bring cells in, or start a new run.

use rand_xoshiro::rand_core::Rng;

use super::state::App;
use crate::app::editor::Editor;
use crate::app::shelf::Arrival;
use crate::app::world;
use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::Opened;
use crate::pattern::Pattern;
use crate::play::random_pattern;
use crate::protocol::{Kept, Reply, WorldKind};
use crate::rule::Rule;

/// Random leaves this share of the view free at each side, for the soup to spread into.
const SOUP_MARGIN: f64 = 0.12;
/// Random fills no more of the view than this, in cells a side.
const LONGEST_SOUP: u64 = 1024;
/// Where none of the grid is in view, Random fills a square of this side round the origin.
const UNSEEN_SOUP: u64 = 64;
/// A soup is fitted to the screen if the view has room for more than so many of them side by side.
const MOST_SOUPS_ACROSS: u64 = 4;

impl App {
    /// Tells the other parts that the timeline has started a new run.
    pub(super) fn follow_new_run(&mut self) {
        self.editor.forget_board();
        self.overlays.forget_ages();
        self.overlays.clear_highlight();
        self.follow_notes();
        self.track();
    }

    pub(super) fn randomise(&mut self) -> Result<()> {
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

    pub(super) fn clear(&mut self) {
        self.timeline.pause();
        self.timeline.clear();
        self.follow_new_run();
        self.show_seed();
    }

    pub(super) fn reset(&mut self) {
        self.timeline.pause();
        if self.timeline.can_reset() {
            self.timeline.reset();
            self.follow_new_run();
        }
        self.show_seed();
    }

    pub(super) fn open(&mut self, pattern: Pattern) {
        self.leave_lesson();
        self.timeline.pause();
        self.timeline.open(pattern);
        self.take_up_script();
        self.follow_new_run();
        self.open_script();
    }

    /// Reads a file or a paste. A pattern is handed to `use_pattern`, and any rule file in it is kept.
    pub(super) fn take_in(
        &mut self,
        bytes: &[u8],
        use_pattern: fn(&mut Self, Opened) -> Result<Reply>,
    ) -> Result<Reply> {
        let opened = match self.shelf.read(bytes, self.timeline.rule())? {
            Arrival::Pattern(opened) => *opened,
            Arrival::NeedsRule(name) => return Ok(Reply::NeedsRule(name)),
            Arrival::Rules(files) => return Ok(Reply::Kept(self.shelf.keep(files)?)),
        };
        let rule = opened.pattern.rule.clone();
        let reply = use_pattern(self, opened)?;
        let Some(file) = self.shelf.adopt(&rule) else { return Ok(reply) };
        let note = if let Reply::Note(note) = reply { Some(note) } else { None };
        Ok(Reply::Kept(Kept { files: vec![file], lone_rule: None, has_pattern: true, note }))
    }

    pub(super) fn open_file(&mut self, file: Opened) -> Reply {
        self.open(file.pattern);
        self.timeline.touch();
        Reply::noting(&[file.warnings, self.director.playback().warnings()].concat())
    }

    pub(super) fn open_pasted(&mut self) -> Reply {
        let Some(pattern) = self.editor.take_pasted() else { return Reply::Done };
        self.open(pattern);
        self.timeline.touch();
        Reply::noting(&self.director.playback().warnings())
    }

    /// Adds to the user's own work, and otherwise opens the text as a file would be.
    pub(super) fn paste(&mut self, file: Opened) -> Result<Reply> {
        self.timeline.catch_up()?;
        let has_own_cells = self.timeline.is_edited() && self.timeline.bounds().is_some();
        if !self.editor.has_tool() && !has_own_cells {
            return Ok(self.open_file(file));
        }
        Ok(match self.float(file.pattern)? {
            Reply::Done => Reply::noting(&file.warnings),
            note => note,
        })
    }

    pub(super) fn float(&mut self, pattern: Pattern) -> Result<Reply> {
        self.try_edit(Editor::finish)?;
        let board_rule = self.timeline.rule().clone();
        let own_base = pattern.rule.base().to_string();
        let runs_the_same = pattern.rule.without_markings().runs_like(&board_rule.without_markings());
        let loses_states = pattern.cells_changed_by(&board_rule) > 0;
        let Some(rect) = self.editor.float(pattern, &board_rule, self.middle_cell()) else {
            return Ok(Reply::Note("It has no live cells.".into()));
        };
        self.viewport.reveal(rect);
        let board_base = board_rule.base();
        Ok(match (runs_the_same, loses_states) {
            (true, false) => Reply::Done,
            (true, true) => Reply::Note(format!("It was made for {own_base}, and loses markings under {board_base}.")),
            (false, _) if own_base == board_base => {
                Reply::Note(format!("It was made for another rule named {own_base}, and will run under the board's."))
            }
            (false, _) => Reply::Note(format!("It was made for {own_base}, and will run as {board_base}.")),
        })
    }

    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<Reply> {
        self.change_rule(|_| Ok(rule))
    }

    pub(super) fn set_shape(&mut self, kind: WorldKind) -> Result<Reply> {
        self.change_rule(|pattern| world::with_shape(pattern, kind))
    }

    /// The cells on show become the seed of a run under the rule that is chosen for them.
    fn change_rule(&mut self, choose: impl FnOnce(&Pattern) -> Result<Rule>) -> Result<Reply> {
        let (before, rule) = self.try_edit(|editor, draft| {
            editor.finish(draft)?;
            let before = draft.pattern()?;
            let rule = choose(&before)?;
            Ok((before, rule))
        })?;
        if rule == before.rule {
            return Ok(Reply::Done);
        }
        let is_new_grid = rule.grid() != before.rule.grid();
        let changed = before.cells_changed_by(&rule);
        let before = before.with_rule(rule.on_plane());
        let population = before.cells.population();
        let seed = world::carried_over(before, rule);
        let lost = population - seed.cells.population();
        self.timeline.reseed(seed);
        self.follow_new_run();
        if is_new_grid {
            self.fit();
        }
        let (loss, count) = match (lost, changed) {
            (0, 0) => return Ok(Reply::Done),
            (0, _) => ("Cells whose states mean nothing under this rule became live or dead", changed),
            _ => ("Cells outside the new world were dropped", lost),
        };
        Ok(Reply::Note(format!("{loss}: {}. Undo brings them back.", count::grouped(count))))
    }
}
