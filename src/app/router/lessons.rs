//! Lessons on the real board. The visitor's own board is set aside whole, undo and all, and comes back when they leave.

use std::mem;

use rand_xoshiro::rand_core::Rng;

use super::state::{App, OwnBoard};
use crate::app::classroom::Classroom;
use crate::app::editor::Editor;
use crate::app::timeline::Timeline;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::lessons::Puzzle;
use crate::pattern::{Cells, Pattern};
use crate::play::Speed;
use crate::protocol::{Command, Exercise, Hand, LessonCommand};

/// A lesson's engine may use this many MiB.
const LESSON_MEMORY: u32 = 64;
/// The run that shows a verdict takes at most this many seconds, and one more for every so many generations.
const SHOW_SECONDS: f64 = 3.0;
const GENERATIONS_FOR_A_SECOND_MORE: f64 = 150.0;
/// It is never slower than this many generations a second, nor has it more ticks in one than this.
const SLOWEST_SHOW: f64 = 8.0;
const MOST_TICKS_A_SECOND: f64 = 60.0;

impl App {
    pub(super) fn lesson(&mut self, command: LessonCommand) -> Result<()> {
        match command {
            LessonCommand::Begin { id, exercise } => self.begin(id, *exercise)?,
            LessonCommand::Leave => self.leave_lesson(),
            LessonCommand::Check => self.check()?,
            LessonCommand::Retry => self.retry(),
            LessonCommand::Trace => self.classroom()?.traces_solution = true,
            LessonCommand::Restart => self.restart()?,
            LessonCommand::Solve => {
                let puzzle = &self.classroom()?.puzzle;
                let board = puzzle.solved()?;
                let solution = puzzle.solution.clone();
                self.set_up(board, solution);
            }
            LessonCommand::Flip(switch) => {
                let before = self.timeline.seed().clone();
                let board = self.classroom()?.puzzle.flipped(&before, switch as usize)?;
                self.set_up(board, Cells::default());
            }
        }
        Ok(())
    }

    fn classroom(&mut self) -> Result<&mut Classroom> {
        self.classroom.as_mut().ok_or_else(|| Error::Invalid("no lesson is open".into()))
    }

    fn restart(&mut self) -> Result<()> {
        let puzzle = &self.classroom()?.puzzle;
        let board = puzzle.start()?;
        let piece = puzzle.piece.clone();
        self.set_up(board, piece);
        Ok(())
    }

    fn begin(&mut self, id: String, exercise: Exercise) -> Result<()> {
        let puzzle = Puzzle::new(exercise)?;
        let start = puzzle.start()?;
        let piece = puzzle.piece.clone();
        self.edit(Editor::abort);
        self.timeline.halt();
        let set_aside = OwnBoard {
            timeline: mem::replace(&mut self.timeline, Timeline::new(LESSON_MEMORY, self.random.next_u64())),
            editor: mem::take(&mut self.editor),
            director: mem::take(&mut self.director),
            viewport: self.viewport.at_rest(),
        };
        self.own_board.get_or_insert(Box::new(set_aside));
        self.classroom = Some(Classroom::new(id, puzzle));
        self.set_up(start, piece);
        Ok(())
    }

    pub(super) fn leave_lesson(&mut self) {
        let Some(own) = self.own_board.take() else { return };
        self.classroom = None;
        self.timeline = own.timeline;
        self.editor = own.editor;
        self.director = own.director;
        self.viewport.restore_view(&own.viewport);
        self.overlays.forget_ages();
    }

    /// Puts a board in place, with some cells as the marks or the piece if the exercise has either.
    fn set_up(&mut self, board: Pattern, in_hand: Cells) {
        let Some(classroom) = &mut self.classroom else { return };
        match classroom.puzzle.hand {
            Hand::Mark => classroom.set_marks(in_hand),
            Hand::Piece { .. } => classroom.piece = Ghost::resumed(in_hand, None),
            Hand::Draw { .. } | Hand::Switches(_) => {}
        }
        self.reload(board);
        self.show_exercise();
    }

    /// Starts the run again from a board, and floats any piece over it.
    fn reload(&mut self, board: Pattern) {
        self.timeline.halt();
        self.timeline.open(board);
        self.follow_new_run();
        if let Some(piece) = self.classroom.as_ref().and_then(|classroom| classroom.piece.clone()) {
            self.editor.carry(piece);
        }
    }

    fn show_exercise(&mut self) {
        self.timeline.set_speed(Speed::default());
        self.viewport.stop_keeping_in_view();
        self.fit();
    }

    fn check(&mut self) -> Result<()> {
        self.try_edit(Editor::finish)?;
        self.timeline.catch_up()?;
        let Some(classroom) = &mut self.classroom else { return Ok(()) };
        let now = self.timeline.generation();
        let was_running = classroom.untold_verdict().is_some() && self.timeline.player().is_playing();
        let generation = classroom.judge(self.timeline.origin_ref(now), self.timeline.origin())?.generation;
        if generation <= now || was_running || self.viewport.reduces_motion() {
            return self.go_to(self.timeline.find_generation(generation)?);
        }
        self.timeline.set_speed(show_speed(generation - now));
        self.timeline.play();
        if self.director.playback().keeps_in_view {
            self.viewport.keep_in_view();
        }
        Ok(())
    }

    fn retry(&mut self) {
        self.edit(Editor::abort);
        self.timeline.head_for(self.timeline.origin().generation);
        self.take_up_hand();
        if let Some(classroom) = &mut self.classroom {
            classroom.pressed = None;
            classroom.forget_verdict();
        }
        self.show_exercise();
    }

    /// Goes back to the board on which cells are marked or the piece is moved, if the run has left it.
    fn take_up_hand(&mut self) {
        let Some(classroom) = &self.classroom else { return };
        let given = &classroom.puzzle.given;
        let is_ready = match classroom.puzzle.hand {
            Hand::Mark => is_at(&self.timeline, given),
            Hand::Piece { .. } => self.editor.ghost().is_some(),
            Hand::Draw { .. } | Hand::Switches(_) => true,
        };
        if !is_ready {
            self.reload(given.clone());
        }
    }

    /// Gives the pointer and the keys the meaning that they have in the exercise, unless a tool is in hand.
    /// Says whether that was all that the command should do.
    pub(super) fn handle_in_lesson(&mut self, command: &Command) -> bool {
        let Some(classroom) = self.classroom.as_mut().filter(|_| !self.editor.has_tool()) else { return false };
        let has_run = self.timeline.destination() > self.timeline.origin().generation;
        match (&classroom.puzzle.hand, command) {
            // After a run, a press goes back to the drawing, and does not add to what has become of it.
            (Hand::Draw { .. }, Command::Press(at)) if has_run => {
                classroom.pressed = Some(self.viewport.camera().cell_at(*at));
            }
            (Hand::Draw { .. }, Command::Abort) if classroom.pressed.is_some() => classroom.pressed = None,
            (Hand::Draw { .. }, Command::Release) if classroom.pressed.is_some() => self.retry(),
            (Hand::Draw { .. }, Command::Enter) if has_run && self.editor.cursor().is_some() => self.retry(),
            (Hand::Mark, Command::Press(at)) => classroom.pressed = Some(self.viewport.camera().cell_at(*at)),
            (Hand::Mark, Command::Abort) => classroom.pressed = None,
            (Hand::Mark, Command::Release) => {
                let pressed = classroom.pressed.take();
                self.toggle_mark(pressed);
            }
            (Hand::Mark, Command::Enter) if self.editor.cursor().is_some() => self.toggle_mark(self.editor.cursor()),
            (Hand::Switches(_), Command::Press(at)) => self.press_to_pan(*at),
            // A click on the piece does not place it, and a pinch does not move it.
            (Hand::Piece { .. }, Command::Release) => drop(self.edit(Editor::let_go)),
            (Hand::Piece { .. }, Command::Abort) => {
                let piece = classroom.piece.clone().filter(|_| self.editor.ghost().is_some());
                self.edit(Editor::abort);
                if let Some(piece) = piece {
                    self.editor.carry(piece);
                }
            }
            (Hand::Piece { .. }, Command::Press(_) | Command::Arrow { .. } | Command::Edit(_)) => {
                self.take_up_hand();
                return false;
            }
            _ => return false,
        }
        true
    }

    fn toggle_mark(&mut self, cell: Option<Point>) {
        let allowed = self.timeline.rule().grid().allowed_area();
        let Some(cell) = cell.filter(|&cell| allowed.contains(cell)) else { return };
        self.take_up_hand();
        if let Some(classroom) = &mut self.classroom {
            classroom.toggle_mark(cell);
        }
    }

    /// Keeps up with the board, after each command and each piece of work. Whatever runs is judged.
    pub(super) fn follow_lesson(&mut self) {
        self.follow_piece();
        let Self { classroom: Some(classroom), timeline, viewport, .. } = self else { return };
        if timeline.is_catching_up() {
            return;
        }
        let generation = timeline.generation();
        let origin = timeline.origin_ref(generation);
        classroom.keep_only_verdict_on(&origin);
        if timeline.player().is_playing() || generation > timeline.origin().generation {
            // What is too large to judge is refused, so this could fail only where the run itself does, and says so.
            classroom.judge(origin, timeline.origin()).ok();
        }
        let Some(verdict) = classroom.tell_at(generation) else { return };
        if let Some(culprit) = &verdict.culprit {
            timeline.halt();
            viewport.reveal(Rect::of_cell(culprit.cell));
        }
    }

    /// Notes where the piece has been left, and floats it again if it has been dropped.
    fn follow_piece(&mut self) {
        let Some(classroom) = self.classroom.as_mut().filter(|classroom| classroom.piece.is_some()) else { return };
        if self.editor.has_tool() || self.editor.is_in_gesture() {
            return;
        }
        match (self.editor.ghost(), &classroom.piece) {
            (Some(ghost), _) => classroom.piece = Some(ghost.clone()),
            (None, Some(piece)) if is_at(&self.timeline, &classroom.puzzle.given) => self.editor.carry(piece.clone()),
            (None, _) => self.editor.unmark(),
        }
    }
}

/// Whether the board is a pattern that has not run.
fn is_at(timeline: &Timeline, pattern: &Pattern) -> bool {
    timeline.destination() == 0 && timeline.seed().cells == pattern.cells
}

/// A speed at which some generations are worth watching, and do not keep anyone waiting.
fn show_speed(generations: u64) -> Speed {
    let seconds = SHOW_SECONDS + generations as f64 / GENERATIONS_FOR_A_SECOND_MORE;
    let rate = (generations as f64 / seconds).max(SLOWEST_SHOW);
    let step = (rate / MOST_TICKS_A_SECOND).ceil();
    Speed::exact(rate / step, step as u64)
}
