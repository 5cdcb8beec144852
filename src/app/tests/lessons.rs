//! Lessons, played through the page's commands.

use std::cell::Cell;

use super::*;
use crate::testing::lessons::{exercise, exercises};

fn begin(name: &str) -> Command {
    Command::Lesson(LessonCommand::Begin { id: name.into(), exercise: Box::new(exercise(name)) })
}

const CHECK: Command = Command::Lesson(LessonCommand::Check);
const LEAVE: Command = Command::Lesson(LessonCommand::Leave);

impl App {
    fn lesson_status(&mut self) -> LessonStatus {
        self.status().lesson.unwrap()
    }

    /// Lets time pass until there is a verdict, and gives that with the seconds that it took.
    fn await_verdict(&mut self) -> (VerdictStatus, f64) {
        let now = Cell::new(0.0);
        loop {
            if let Some(verdict) = self.lesson_status().verdict {
                return (verdict, now.get() / 1000.0);
            }
            now.set(now.get() + self.wait(now.get()).expect("no verdict is coming").max(0.1));
            self.work(&|| now.get()).unwrap();
        }
    }

    fn tap(&mut self, x: i64, y: i64) -> &mut Self {
        let pixel = self.pixel_of(x, y);
        self.run([Command::Press(pixel), Command::Release])
    }
}

#[test]
fn every_exercise_is_wrong_at_first_and_right_once_solved() {
    let mut app = app();
    for (name, _) in exercises() {
        let (first, seconds) = app.run([begin(&name), CHECK]).await_verdict();
        assert!(!first.is_right && seconds < 8.0, "{name}: {first:?} after {seconds} s");
        let is_blank = first.text.contains("no live cells") || first.text.contains("First mark");
        assert_eq!(first.case.is_some(), !is_blank, "{name}: {first:?}");
        assert_eq!(first.case.is_some(), app.draw().lesson.unwrap().neighbours.len() > 3, "{name}");
        assert!(!app.status().playing, "{name}");

        let again = app.run([Command::Lesson(LessonCommand::Retry)]).lesson_status();
        assert_eq!((again.verdict, again.has_run), (None, false), "{name}");
        let (solved, seconds) = app.run([Command::Lesson(LessonCommand::Solve), CHECK]).await_verdict();
        assert!(solved.is_right && seconds < 12.0, "{name}: {solved:?} after {seconds} s");
    }
}

#[test]
fn the_state_that_was_chosen_is_back_after_a_lesson() {
    let mut app = app();
    let (name, _) = exercises().remove(0);
    app.run([Command::SetRule("WireWorld".into()), Command::SetState(3), begin(&name), LEAVE]);
    assert_eq!(app.status().editor.state, 3);
}

#[test]
fn nothing_that_can_be_pressed_leads_to_a_dead_end() {
    let names: Vec<String> = exercises().into_iter().map(|(name, _)| name).collect();
    let pixel = || prop::array::uniform2(200.0..500.0);
    let fixed = [
        vec![Command::Release, Command::Abort, Command::Enter, Command::Escape, Command::ToggleCursor, Command::Step],
        vec![Command::Previous, Command::TogglePlay, Command::Undo, Command::Redo, Command::Clear, Command::Reset],
        vec![Command::Random, Command::SetTool(Some(Tool::Erase)), Command::SetTool(None), CHECK],
        vec![Command::Edit(Action::RotateLeft), Command::SetRule("B2/S".into()), Command::Stamp("glider".into())],
        [LessonCommand::Retry, LessonCommand::Trace, LessonCommand::Flip(0)].map(Command::Lesson).into(),
    ];
    let command = prop_oneof![
        5 => prop::sample::select(fixed.concat()),
        1 => pixel().prop_map(Command::Press),
        1 => pixel().prop_map(Command::Drag),
    ];
    check(60, (prop::sample::select(names), prop::collection::vec(command, 0..25)), |(name, commands)| {
        let mut app = app();
        app.run([Command::OpenEntry("acorn".into()), go("9")]);
        let own = app.record(Purpose::Autosave);
        app.run([begin(&name)]);
        for command in commands {
            app.apply(command).ok();
            app.work(&|| 0.0).unwrap();
            app.draw();
        }
        assert_eq!(app.record(Purpose::Autosave), own);
        assert!(app.run([Command::Lesson(LessonCommand::Solve), CHECK]).await_verdict().0.is_right);
        assert_eq!(app.run([LEAVE]).record(Purpose::Autosave), own);
    });
}

#[test]
fn the_visitors_board_comes_back_with_its_view_and_its_undo() {
    let mut app = app();
    app.run([Command::OpenEntry("glider".into()), Command::Step, Command::Pan([90.0, 30.0])]);
    let before = app.draw();
    app.run([begin("birth 1"), begin("still-life 1")]).tap(0, 0).run([Command::Clear, Command::Undo, Command::Undo]);
    assert_eq!(app.ask(Question::LeftBoards), Reply::Records(Vec::new()));
    assert_eq!((app.status().population, app.status().can_undo), ("0".into(), false));
    assert_eq!(app.run([LEAVE]).draw(), before);
    assert_eq!(app.run([Command::Undo]).state(), (picture(GLIDER), "B3/S23".into(), 0));
}

#[test]
fn opening_a_pattern_leaves_the_lesson_and_a_refused_one_does_not() {
    let mut app = app();
    app.tap(0, 0).run([begin("glider 1")]);
    assert!(app.apply(Command::Open(Bytes("no pattern".into()))).is_err());
    assert!(app.status().lesson.is_some());
    assert!(app.run([Command::OpenEntry("block".into())]).status().lesson.is_none());
    assert_eq!(app.run([Command::Undo]).state().0, picture("O"));
}

#[test]
fn a_tap_marks_a_cell_and_next_generation_shows_the_outcome() {
    let mut app = app();
    app.run([begin("neighbours 1")]).tap(1, 1).run([Command::Step]);
    let verdict = app.lesson_status().verdict.unwrap();
    assert_eq!(verdict.case.unwrap().text, "Underpopulation: a live cell with 1 live neighbour dies.");

    let pinch = app.pixel_of(2, 0);
    app.tap(1, 1).tap(0, 0).run([Command::Press(pinch), Command::Abort]);
    assert_eq!((app.status().generation, app.status().population), ("0".into(), "3".into()));
    assert_eq!((app.lesson_status().verdict, app.draw().lesson.unwrap().marked.len()), (None, 1));
    assert!(app.run([Command::Step]).lesson_status().verdict.unwrap().is_right);
}

#[test]
fn the_cursor_says_what_a_lesson_asks_about() {
    let mut app = app();
    app.run([begin("neighbours 1"), Command::ToggleCursor, Command::Enter]);
    assert_eq!(app.status().editor.announcement.unwrap(), "Live cell at 0, 0, with 2 live neighbours, marked");
    assert!(app.run([CHECK]).await_verdict().0.is_right);
}

#[test]
fn a_piece_can_be_moved_again_after_it_has_run() {
    let mut app = app();
    assert!(!app.run([begin("gun 1"), CHECK]).await_verdict().0.is_right);
    let pinch = app.pixel_of(5, 20);
    app.run([Command::Press(pinch), Command::Abort, Command::Escape]);
    app.run(std::iter::repeat_n(Command::Arrow { by: [1, 0], selects: false }, 8));
    assert!(app.run([Command::TogglePlay]).await_verdict().0.is_right);
    assert!(app.status().playing);
}

#[test]
fn with_reduced_motion_a_check_goes_straight_to_its_verdict() {
    let mut app = app();
    let screen = Screen { size: [800, 600], ratio: 1.0, reduces_motion: true, ..Screen::default() };
    app.run([Command::Resize(screen), begin("long-life 2"), Command::Lesson(LessonCommand::Solve), CHECK]);
    assert_eq!((app.status().generation, app.status().playing), ("1103".into(), false));
    assert!(app.lesson_status().verdict.unwrap().is_right);
}

#[test]
fn autoplay_waits_at_a_wrong_cell_and_a_tap_after_a_run_goes_back_to_the_drawing() {
    let mut app = app();
    let told = app.run([begin("still-life 2"), Command::TogglePlay]).status();
    assert!(!told.playing && told.lesson.unwrap().verdict.is_some_and(|verdict| verdict.cell.is_some()));
    let later = app.run([go("9")]).lesson_status();
    assert_eq!((later.verdict, later.is_judged), (None, true));
    assert_eq!(app.tap(1, 0).status().population, "5");
    assert!(app.tap(1, 0).run([CHECK]).await_verdict().0.is_right);
}

#[test]
fn a_turned_glider_says_where_it_is_heading() {
    let said = app().run([begin("glider 2"), Command::Edit(Action::RotateRight)]).status().editor.announcement;
    assert_eq!(said.unwrap(), "Glider with its top left at -1, -1, heading down and to the left");
}
