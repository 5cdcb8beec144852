use proptest::prelude::*;

use super::*;
use crate::pattern::Cells;
use crate::protocol::*;
use crate::testing::{test, *};

fn app() -> App {
    App::new(Device { screen: Screen { size: [800, 600], ratio: 1.0, margins: [0; 4] }, memory: 64 }, 1)
}

impl App {
    /// Applies commands, and works until nothing is left to do.
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) -> &mut Self {
        for command in commands {
            self.apply(command).unwrap();
            self.settle();
        }
        self
    }

    fn settle(&mut self) {
        while self.is_catching_up() {
            self.work(&|| 0.0).unwrap();
        }
    }

    /// What an undo must bring back.
    fn state(&mut self) -> (Cells, String, u64) {
        let pattern = self.pattern();
        (pattern.cells, pattern.rule.to_string(), pattern.generation)
    }

    fn pattern(&mut self) -> Pattern {
        self.player.universe().pattern()
    }
}

/// The middle of a cell, at the first zoom.
fn at(x: i32, y: i32) -> [f64; 2] {
    [408.0 + 16.0 * f64::from(x), 308.0 + 16.0 * f64::from(y)]
}

fn open(text: &str) -> Command {
    Command::Open(Bytes(text.into()))
}

#[test]
fn a_stroke_paints_what_its_first_cell_became() {
    let mut app = app();
    app.run([Command::Press(at(0, 0)), Command::Drag(at(4, 0)), Command::Release]);
    assert_eq!(app.pattern().cells, picture("OOOOO"));
    app.run([Command::Press(at(3, 0)), Command::Drag(at(9, 0)), Command::Release]);
    assert_eq!(app.pattern().cells, picture("OOO"));
    app.run([Command::Press(at(0, 5)), Command::Drag(at(3, 5)), Command::Abort]);
    assert_eq!(app.pattern().cells, picture("OOO"));
}

#[test]
fn reset_returns_to_the_seed_as_it_was_drawn() {
    let mut app = app();
    app.run([Command::Random, Command::Press(at(-24, 0)), Command::Release]);
    let seed = app.pattern();
    app.run([Command::Step, Command::Press(at(0, 0)), Command::Release, Command::Step]);
    assert_eq!(app.status().generation, "2");
    assert_eq!(app.run([Command::Reset]).pattern(), seed);
}

#[test]
fn a_failed_command_changes_nothing() {
    let mut app = app();
    let before = app.run([open("bo$2bo$3o!")]).status();
    assert!(app.apply(open("x = 1, y = 1\n3o?")).is_err());
    assert!(app.apply(Command::SetWorld(World { kind: WorldKind::Torus, width: 0, height: 5 })).is_err());
    assert_eq!(app.status(), before);
}

#[test]
fn a_new_world_takes_in_cells_that_were_far_away() {
    let mut app = app();
    app.run([open("#CXRLE Pos=500,500\nx = 3, y = 3\nbo$2bo$3o!")]);
    app.run([Command::SetWorld(World { kind: WorldKind::Torus, width: 3, height: 3 })]);
    assert_eq!(app.pattern().cells, picture(GLIDER).translated(-1, -1));
    assert_eq!(app.status().rule.notation, "B3/S23:T3,3");
}

fn stroke(from: [f64; 2], to: [f64; 2]) -> Vec<Command> {
    vec![Command::Press(from), Command::Drag(to), Command::Release]
}

fn any_action() -> impl Strategy<Value = Vec<Command>> {
    let cell = || (-9..9, -9..9).prop_map(|(x, y)| at(x, y));
    let tools = [None, Some(Tool::Erase), Some(Tool::Line), Some(Tool::Select), Some(Tool::Select)];
    let edits =
        [Action::SelectAll, Action::RotateLeft, Action::FlipY, Action::Advance, Action::Invert, Action::ClearInside];
    let single = vec![
        Command::Step,
        Command::Previous,
        Command::Random,
        Command::Clear,
        Command::Reset,
        Command::GoTo("40".into()),
        Command::Slide(3),
        Command::SetRule("B36/S23:T30,20".into()),
        Command::SetRule("B3/S23".into()),
        Command::Paste(Bytes(b"bo$2bo$3o!".into())),
        Command::Arrow { by: [1, 0], selects: false },
        Command::Undo,
        Command::Redo,
    ];
    prop_oneof![
        (prop::sample::select(tools.to_vec()), cell(), cell()).prop_map(|(tool, from, to)| [
            vec![Command::SetTool(tool)],
            stroke(from, to)
        ]
        .concat()),
        prop::sample::select(edits.to_vec())
            .prop_map(|action| vec![Command::Edit(action), Command::Edit(Action::Place)]),
        prop::sample::select(single.clone()).prop_map(|command| vec![command]),
        prop::sample::select(single).prop_map(|command| vec![command, Command::Step]),
    ]
}

#[test]
fn whatever_is_done_can_be_undone_redone_and_stored() {
    check(60, prop::collection::vec(any_action(), 1..14), |actions| {
        let mut app = app();
        let first = app.run([open("b2o$2o$bo!")]).state();
        for command in actions.into_iter().flatten() {
            // Some do not apply, such as inverting with no selection.
            let _ = app.apply(command);
            app.settle();
            let now = app.pattern();
            let origin = app.past.run.origin(now.generation);
            if app.workbench.gesture.is_none() {
                assert_eq!(now.cells, plain_advance(origin, now.generation - origin.generation).cells);
            }
        }
        let last = app.run([Command::SetTool(None)]).state();
        for purpose in [Purpose::Autosave, Purpose::Save, Purpose::Link] {
            let Ok(Reply::Bytes(record)) = app.apply(Command::Record(purpose)) else { panic!("no record") };
            assert_eq!(self::app().run([Command::Restore(record)]).state(), last);
        }
        let mut states = vec![last];
        while app.status().can_undo {
            states.push(app.run([Command::Undo]).state());
        }
        assert_eq!(states.pop(), Some(first));
        for state in states.into_iter().rev() {
            assert_eq!(app.run([Command::Redo]).state(), state);
        }
    });
}

#[test]
fn rewinding_crosses_edits_and_works_after_a_billion_generations() {
    let mut app = app();
    let go = |generation: &str| Command::GoTo(generation.into());
    app.run([open("bo$2bo$3o!"), go("8")]).run(stroke(at(-9, 0), at(-7, 0))).run([go("1e9"), Command::Previous]);
    assert_eq!((app.player.generation(), app.pattern().cells.population()), (999_999_999, 8));
    assert_eq!(app.run([go("4")]).pattern().cells, picture(GLIDER).translated(1, 1));
    assert_eq!(app.run([Command::Slide(u32::MAX)]).state().2, 1_000_000_000);
    assert_eq!(app.pattern().cells.population(), 8);
    // Stepping on from before the edit leaves it behind.
    assert_eq!(app.run([go("7"), Command::Step, Command::Step]).pattern().cells.population(), 5);
    assert_eq!(app.status().timeline, Timeline { notch: 9, notches: 9 });
}

#[test]
fn a_selection_is_moved_by_dragging_and_stays_put_if_dropped() {
    let mut app = app();
    app.run(stroke(at(0, 0), at(3, 0))).run([Command::SetTool(Some(Tool::Select))]).run(stroke(at(2, -1), at(5, 1)));
    assert_eq!(app.run(stroke(at(2, 0), at(2, 1))).pattern().cells, picture("OO.. ..OO"));
    app.run([Command::Edit(Action::RotateRight), Command::Escape]);
    assert_eq!(app.pattern().cells, picture("OO.. ..OO"));
    assert_eq!(app.run([Command::Edit(Action::ClearOutside)]).pattern().cells, picture(".... ..OO"));
    assert_eq!(app.run([Command::Edit(Action::Invert)]).pattern().cells, picture("..OOOO ....OO ..OOOO"));
}

#[test]
fn a_huge_selection_is_copied_as_a_tree() {
    let mut app = app();
    app.run([open("o1000000000$1000000000bo!"), Command::Edit(Action::SelectAll), Command::Edit(Action::Invert)]);
    let Ok(Reply::Bytes(Bytes(text))) = app.apply(Command::Copy) else { panic!("no text") };
    assert!(text.starts_with(b"[M2]") && text.len() < 10_000);
    assert_eq!(crate::Universe::parse(&text).unwrap().population(), 1_000_000_001u128.pow(2) - 2);
}

#[test]
fn autoplay_shows_only_one_phase_of_a_flashing_rule() {
    let mut app = app();
    app.run([open("x = 1, y = 1, rule = B03/S23\no!"), Command::TogglePlay]);
    app.work(&|| 0.0).unwrap();
    assert_eq!(app.player.generation(), 2);
}

#[test]
fn the_marks_are_the_changes_of_the_next_step() {
    check(60, prop_oneof![any_open_pattern(12), any_bounded_pattern(12)], |pattern| {
        let mut app = app();
        app.start_run(crate::history::Run::new(pattern));
        app.run([Command::SetLens(Lens { marks: true, ..Lens::default() })]);
        for _ in 0..2 {
            let (marks, before) = (app.draw().lesson.unwrap().marks.0, app.entries().to_vec());
            app.run([Command::Step]).draw();
            let changes = before.iter().zip(app.entries()).map(|(old, new)| (old ^ new) << old);
            assert!(changes.eq(marks));
        }
    });
}

#[test]
fn an_edit_cuts_the_graph_and_undo_brings_it_back() {
    let mut app = app();
    let samples = |app: &mut App| app.past.run.samples().copied().collect::<Vec<_>>();
    app.run([open("b2o$2o$bo!"), Command::Step, Command::Step, Command::Previous]);
    assert_eq!(samples(&mut app), [(0, 5), (1, 6), (2, 7)]);
    app.run([Command::Press(at(9, 9))]).status();
    assert_eq!(samples(app.run([Command::Release])), [(0, 5), (1, 7)]);
    assert_eq!(samples(app.run([Command::Undo])), [(0, 5), (1, 6), (2, 7)]);
}

#[test]
fn ages_stay_with_their_cells_through_a_pan() {
    let mut app = app();
    app.run([open("3o!"), Command::SetLens(Lens { ages: true, ..Lens::default() })]).draw();
    for command in [Command::Step, Command::Pan([70.0, -50.0]), Command::Pan([-140.0, 90.0])] {
        app.run([command]).draw();
        let shown: Vec<u8> = app.entries().iter().copied().filter(|&entry| entry != 0).collect();
        assert_eq!(shown, [34, 79, 1, 79, 34]);
    }
}

#[test]
fn a_save_keeps_the_edits_before_and_after_the_generation_on_show() {
    let (mut app, go) = (app(), |generation: &str| Command::GoTo(generation.into()));
    let end = app.run([open("bo$2bo$3o!"), go("10")]).run(stroke(at(-9, 0), at(-7, 0))).run([go("20")]).state();
    let Ok(Reply::Bytes(record)) = app.run([go("5")]).apply(Command::Record(Purpose::Autosave)) else {
        panic!("no record")
    };
    let mut later = self::app();
    assert_eq!(later.run([Command::Restore(record)]).status().timeline, Timeline { notch: 5, notches: 20 });
    assert_eq!(later.run([go("20")]).state(), end);
    assert!(later.run([Command::Paste(Bytes(b"o!".into()))]).status().workbench.has_ghost);
}

#[test]
fn a_click_during_a_replay_edits_the_generation_asked_for() {
    let mut app = app();
    app.run([open("b2o$2o$bo!"), Command::GoTo("500".into())]);
    for command in [vec![Command::GoTo("400".into())], stroke(at(0, 0), at(0, 0))].concat() {
        app.apply(command).unwrap();
    }
    assert_eq!((app.player.generation(), app.past.run.span()), (400, [0, 400]));
}

#[test]
fn a_second_stamp_places_the_first() {
    assert_eq!(app().run(["block", "beehive"].map(|name| Command::Stamp(name.into()))).pattern().cells.population(), 4);
}

#[test]
fn undo_brings_back_the_edits_that_autoplay_dropped() {
    let (mut app, go) = (app(), |generation: &str| Command::GoTo(generation.into()));
    let edited = app.run([open("bo$2bo$3o!"), go("5")]).run(stroke(at(-9, 0), at(-7, 0))).state();
    app.run([go("2"), Command::TogglePlay]).work(&|| 0.0).unwrap();
    assert_eq!(app.run([Command::Undo]).player.generation(), 2);
    assert_eq!(app.run([go("5")]).state(), edited);
}

#[test]
fn a_rewound_save_keeps_all_later_edits_however_many() {
    let mut app = app();
    app.run([open("2o$2o!")]);
    for _ in 0..600 {
        app.run([Command::Step]).run(stroke(at(-9, 0), at(-9, 0)));
    }
    let end = app.state();
    let Ok(Reply::Bytes(record)) = app.run([Command::Slide(0)]).apply(Command::Record(Purpose::Autosave)) else {
        panic!("no record")
    };
    assert_eq!(self::app().run([Command::Restore(record), Command::Slide(u32::MAX)]).state(), end);
}

#[test]
fn a_question_leaves_floating_cells_floating() {
    let mut app = app();
    let before = app.run([Command::Clear, Command::Stamp("glider".into())]).status();
    let records = [Purpose::Autosave, Purpose::Save, Purpose::Link].map(Command::Record);
    let questions = [Command::Copy, Command::Write("rle".into()), Command::Shot, Command::Specimen(Subject::Marked)];
    assert_eq!(app.run(records).run(questions).status(), before);
}
