//! The table of commands.

use super::state::App;
use crate::app::editor::Editor;
use crate::app::shelf::{Named, Shelf};
use crate::app::world;
use crate::base::count;
use crate::base::error::Result;
use crate::library;
use crate::play::Speed;
use crate::protocol::{Command, Reply};
use crate::rule::Rule;

impl App {
    /// A command that fails changes nothing, though a replay that was under way may have got further.
    pub fn apply(&mut self, command: Command) -> Result<Reply> {
        let may_change_record = command.may_change_record();
        self.note_pose();
        let rule_before = self.timeline.rule().clone();
        let own_rule = self.own_board.as_ref().map(|own| own.timeline.rule().clone());
        let reply = if self.handle_in_lesson(&command) { Reply::Done } else { self.route(command)? };
        self.follow_board();
        // The editor that comes back after a lesson knows only the visitor's own rule.
        let own_rule = own_rule.filter(|_| self.own_board.is_none());
        self.follow_rule(&own_rule.unwrap_or(rule_before));
        self.follow_ghost();
        self.overlays.keep_only_highlight_of(self.timeline.committed_board());
        self.keep_cursor_in_view();
        if may_change_record {
            self.change_count = self.change_count.wrapping_add(1);
        }
        Ok(reply)
    }

    /// Tells the other parts of the board's rule. A state that was chosen under another means nothing under this one.
    fn follow_rule(&mut self, before: &Rule) {
        let rule = self.timeline.rule();
        if rule.base() != before.base() {
            self.editor.choose_state(None);
        }
        self.looks.follow(rule);
        self.overlays.set_shows_states(self.looks.looks().is_some());
    }

    fn route(&mut self, command: Command) -> Result<Reply> {
        match command {
            Command::Resize(screen) => self.resize(screen),
            Command::Pan(by) => self.viewport.pan(by),
            Command::Zoom { doublings, about } => self.viewport.zoom(doublings, about),
            Command::Fit => self.fit(),
            Command::GoToCell(typed) => self.go_to_cell(&typed)?,
            Command::OpeningView => self.show_opening_view(),
            Command::FindCells => self.find_cells(),
            Command::ToggleKeepInView => self.viewport.toggle_keep_in_view(),

            Command::Press(at) => self.press(at)?,
            Command::Drag(to) => self.drag(to),
            Command::Release => return Ok(self.release()),
            Command::Abort => self.edit(Editor::abort),
            Command::Hover(at) => self.editor.set_hover(at.map(|at| self.viewport.camera().cell_at(at))),
            Command::Arrow { by, selects } => self.arrow(by, selects)?,
            Command::Enter if self.editor.takes_enter() => self.enter()?,
            Command::Enter | Command::TogglePlay => self.toggle_play()?,
            Command::Escape => self.escape(),
            Command::ToggleCursor => self.toggle_cursor(),

            Command::Step => self.step()?,
            Command::Previous => self.go_to(self.timeline.previous_generation())?,
            Command::GoTo(typed) => self.go_to(self.timeline.find_generation(count::parse(&typed)?)?)?,
            Command::Slide(notch) => self.go_to(self.timeline.generation_at_notch(notch))?,
            Command::Cancel => self.timeline.halt(),
            Command::ShiftSpeed(notches) => self.timeline.shift_speed(notches),
            Command::SetSpeed(generations_a_second) => self.timeline.set_speed(Speed::nearest(generations_a_second)),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::Random => self.randomise()?,
            Command::Clear => self.clear(),
            Command::Reset => self.reset(),
            Command::Open(file) => return self.take_in(&file.0, |app, file| Ok(app.open_file(file))),
            Command::OpenEntry(name) => self.open(library::find(&name)?.pattern()),
            Command::OpenPasted => return Ok(self.open_pasted()),
            Command::Restore(stored) => return self.restore(&stored.0),
            Command::OpenLink(stored) => return self.open_link(&stored.0),

            Command::SetTool(tool) => self.edit(|editor, draft| editor.set_tool(draft, tool)),
            Command::SetState(state) => self.editor.choose_state(Some(state)),
            Command::Edit(action) => self.edit_marked(|editor, draft| editor.act(draft, action))?,
            Command::Fill(fill) => self.edit_marked(|editor, draft| editor.fill(draft, &fill))?,
            Command::Paste(text) => return self.take_in(&text.0, Self::paste),
            Command::Stamp(name) => return self.float(library::find(&name)?.pattern()),
            Command::SetForecast(typed) => self.forecaster.look_ahead(count::parse(&typed)?),
            Command::BackToPiece => self.go_back_to_piece()?,

            Command::SetRule(notation) => return self.set_rule(self.shelf.typed(&notation, self.timeline.rule())?),
            Command::SetBaseRule(notation) => {
                return self.set_rule(world::with_base(self.timeline.rule(), &notation, &self.shelf)?);
            }
            Command::SetWorld(choice) => return self.set_rule(world::with_world(self.timeline.rule(), choice)?),
            Command::SetShape(kind) => return self.set_shape(kind),
            Command::SetCounts { birth, survival } => {
                return self.set_rule(world::with_counts(self.timeline.rule(), birth, survival)?);
            }

            Command::KeepRuleFile { file, awaited } => {
                let file = Named::of_file(&file, awaited.as_deref())?;
                return Ok(Reply::Kept(self.shelf.keep(vec![file])?));
            }
            Command::SetRuleFiles(files) => self.shelf = Shelf::of(&files),

            Command::EditScript(edit) => self.edit_script(edit)?,
            Command::TurnOffScript => self.director.turn_off(),
            Command::Lesson(command) => self.lesson(command)?,

            Command::SetOverlays(choice) => self.overlays.choose(choice),
            Command::Highlight(Some(highlight)) => self.highlight(highlight)?,
            Command::Highlight(None) => self.overlays.clear_highlight(),
            Command::ShowSites { board, sites } => self.show_sites(board, &sites)?,

            Command::Ask(question) => return self.answer(question),
        }
        Ok(Reply::Done)
    }
}
