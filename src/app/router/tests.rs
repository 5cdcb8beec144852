//! What the user sees of a command: that its cells are in view, and what it says of them.

use proptest::prelude::*;

use super::App;
use crate::base::geometry::Rect;
use crate::protocol::{Action, Bytes, Command, Device, Question, Reply, Screen};
use crate::testing::check;

const ACORN: &str = "bo$3bo$2o2b3o!";
const GLIDER: &str = "bo$2bo$3o!";

fn desktop() -> Screen {
    Screen { size: [1280, 800], ratio: 1.0, margins: [12, 80, 12, 130], ..Screen::default() }
}

fn phone() -> Screen {
    Screen { size: [1170, 2532], ratio: 3.0, margins: [36, 220, 36, 520], ..Screen::default() }
}

fn opened(screen: Screen, file: &str) -> App {
    let mut app = App::new(Device { screen, memory: 64, saves_boards: false }, 1);
    run(&mut app, [Command::Open(Bytes(file.into()))]);
    app
}

/// Applies commands, and after each works until nothing is left to do and draws a frame.
fn run(app: &mut App, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        app.apply(command).unwrap();
        while app.is_catching_up() {
            app.work(&|| 0.0).unwrap();
        }
        app.draw();
    }
}

fn go(generation: &str) -> Command {
    Command::GoTo(generation.into())
}

fn zoom(doublings: f64) -> Command {
    Command::Zoom { doublings, about: [600.0, 400.0] }
}

fn is_in_view(app: &App, rect: Rect) -> bool {
    app.viewport.open_area(0.0).encloses(rect)
}

fn any_screen() -> impl Strategy<Value = Screen> {
    prop::sample::select(vec![desktop(), phone()])
}

fn any_change_of_view() -> impl Strategy<Value = Command> {
    prop_oneof![
        prop::array::uniform2(-5000.0..5000.0).prop_map(Command::Pan),
        (-9.0..3.0).prop_map(zoom),
        any_screen().prop_map(Command::Resize),
        prop::sample::select(vec![Command::Fit, Command::ToggleKeepInView, go("400")]),
    ]
}

#[test]
fn after_reset_or_clear_the_seed_is_in_view_at_a_zoom_for_drawing() {
    let worlds = prop::sample::select(vec!["", ":T20,16", ":P3000,3000", ":T0,40"]);
    let views = prop::collection::vec(any_change_of_view(), 0..5);
    check(100, (any_screen(), worlds, views, any::<bool>()), |(screen, world, views, clears)| {
        let mut app = opened(screen, &format!("x = 3, y = 3, rule = B3/S23{world}\n{GLIDER}"));
        run(&mut app, views);
        run(&mut app, [if clears { Command::Clear } else { Command::Reset }]);
        assert!(app.viewport.has_cells_of_at_least(8.0));
        match app.timeline.bounds() {
            Some(seed) => assert!(is_in_view(&app, seed)),
            None => {
                assert!(app.viewport.open_area(0.0).intersection(app.timeline.rule().grid().allowed_area()).is_some())
            }
        }
    });
}

#[test]
fn clear_brings_back_a_grid_that_lies_under_the_controls() {
    let mut app = opened(desktop(), &format!("x = 3, y = 3, rule = B3/S23:T20,16\n{GLIDER}"));
    run(&mut app, [Command::Pan([0.0, 600.0]), Command::Clear]);
    assert!(is_in_view(&app, Rect::centred(20, 16)));
}

#[test]
fn reset_and_clear_come_back_from_a_run_that_has_spread() {
    for restart in [Command::Reset, Command::Clear] {
        let mut app = opened(desktop(), ACORN);
        run(&mut app, [go("5206"), Command::Fit, restart]);
        assert!(app.viewport.has_cells_of_at_least(16.0));
    }
}

#[test]
fn reset_and_clear_keep_a_view_that_serves() {
    let wide_row = "2o1000b2o$2o1000b2o!";
    let torus = "x = 3, y = 3, rule = B3/S23:T150,150\nbo$2bo$3o!";
    for (file, view, restart) in [
        (ACORN, Command::Pan([90.0, -40.0]), Command::Reset),
        (ACORN, Command::Pan([9000.0, 0.0]), Command::Clear),
        (ACORN, zoom(-1.0), Command::Reset),
        (wide_row, zoom(2.0), Command::Reset),
        (torus, Command::Pan([9.0, 0.0]), Command::Reset),
        (torus, Command::Pan([9.0, 0.0]), Command::Clear),
    ] {
        let mut app = opened(desktop(), file);
        run(&mut app, [go("8"), view]);
        let before = *app.viewport.camera();
        run(&mut app, [restart.clone()]);
        assert_eq!(*app.viewport.camera(), before, "{restart:?} of {file}");
    }
}

#[test]
fn the_cursor_stays_in_view() {
    let arrow = prop::array::uniform2(-1..=1i8).prop_map(|by| Command::Arrow { by, selects: false });
    let others = prop::sample::select(vec![Command::Clear, Command::Reset, Command::Undo]);
    let commands = prop::collection::vec(prop_oneof![4 => any_change_of_view(), 1 => arrow, 1 => others], 12);
    check(60, (any_screen(), commands), |(screen, commands)| {
        let mut app = opened(screen, GLIDER);
        run(&mut app, [Command::ToggleCursor]);
        for command in commands {
            run(&mut app, [command]);
            let cursor = app.editor.cursor().unwrap();
            assert!(is_in_view(&app, Rect::of_cell(cursor)));
        }
    });
}

#[test]
fn enter_shows_the_cell_that_it_changes_when_the_grid_is_out_of_view() {
    let mut app = opened(desktop(), "x = 0, y = 0, rule = B3/S23:T20,20\n!");
    run(&mut app, [Command::ToggleCursor, Command::Pan([9000.0, 0.0]), Command::Enter]);
    let cell = app.timeline.bounds().unwrap();
    assert!(is_in_view(&app, cell));
}

#[test]
fn marked_cells_come_back_into_view_when_they_are_changed() {
    let edits = [Action::ClearInside, Action::Invert, Action::RotateLeft, Action::Place].map(Command::Edit);
    for command in edits.into_iter().chain([Command::Enter, Command::Arrow { by: [1, 0], selects: true }]) {
        let mut app = opened(desktop(), GLIDER);
        run(&mut app, [Command::Edit(Action::Lift), Command::Pan([9000.0, 0.0]), command.clone()]);
        assert!(is_in_view(&app, app.editor.marked_rect().unwrap()), "{command:?}");
    }
}

#[test]
fn a_copy_says_which_cells_it_took_and_refuses_to_take_none() {
    let mut app = opened(desktop(), "o!");
    let mut copy_after = |command: Command| {
        run(&mut app, [command]);
        match app.apply(Command::Ask(Question::Copy)) {
            Ok(Reply::Copied(copied)) => copied.description,
            other => format!("refused: {}", other.unwrap_err()),
        }
    };
    assert_eq!(copy_after(Command::Fit), "the board: 1 live cell");
    assert_eq!(copy_after(Command::Clear), "refused: the board has no live cells");
    assert_eq!(copy_after(Command::Stamp("glider".into())), "the floating pattern: 5 live cells");
    assert_eq!(copy_after(Command::Enter), "the selection: 5 live cells");
    assert_eq!(copy_after(go("4")), "the selection: 1 of the board's 5 live cells");
    assert_eq!(copy_after(go("40")), "refused: the selection has no live cells");
    assert_eq!(copy_after(Command::Escape), "the board: 5 live cells");
}
