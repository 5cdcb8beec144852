//! The page's logic as a whole, driven by commands alone.

#[cfg(not(target_arch = "wasm32"))]
mod every_board;
#[cfg(not(target_arch = "wasm32"))]
mod lessons;
mod model;
mod records;
#[cfg(not(target_arch = "wasm32"))]
mod scripts;
mod states;
#[cfg(not(target_arch = "wasm32"))]
mod trials;

use std::collections::HashMap;

use proptest::prelude::*;

use super::{App, record};
use crate::edit::FillSymmetry;
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Cells, Pattern};
use crate::protocol::*;
use crate::testing::{test, *};

fn app() -> App {
    app_with_seed(1)
}

fn app_with_seed(seed: u64) -> App {
    let screen = Screen { size: [800, 600], ratio: 1.0, margins: [0; 4], ..Screen::default() };
    App::new(Device { screen, memory: 64, saves_boards: true }, seed)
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

    fn ask(&mut self, question: Question) -> Reply {
        self.apply(Command::Ask(question)).unwrap()
    }

    fn pattern(&mut self) -> Pattern {
        let Reply::File(file) = self.ask(Question::Write("mc".into())) else { panic!("no file") };
        read(&file.bytes)
    }

    fn record(&mut self, purpose: Purpose) -> BoardRecord {
        let Reply::Record(record) = self.ask(Question::Record(purpose)) else { panic!("no record") };
        record
    }

    fn analysis_input(&mut self, subject: Subject) -> AnalysisInput {
        let Reply::AnalysisInput(input) = self.ask(Question::AnalysisInput(subject)) else { panic!("no input") };
        input
    }

    /// The graph's lines once it is counted, without their heading.
    fn graph(&mut self) -> Vec<String> {
        loop {
            let Reply::Graph(graph) = self.ask(Question::Graph) else { panic!("no graph") };
            if !graph.is_counting {
                return String::from_utf8(graph.csv.0).unwrap().lines().skip(1).map(String::from).collect();
            }
        }
    }

    /// All that the page can see.
    fn outside(&mut self) -> (Status, Scene, Vec<u8>, Vec<u8>, BoardRecord) {
        let scene = self.draw();
        (self.status(), scene, self.entries().to_vec(), self.tints().to_vec(), self.record(Purpose::Autosave))
    }
}

fn read(file: &Bytes) -> Pattern {
    format::read(&file.0, ReadOptions::EXACT).unwrap().pattern
}

#[test]
fn what_opening_and_saving_leave_out_is_told_in_sentences() {
    let mut app = app();
    let two = "#CXRLE Gen=1\nx = 1, y = 1, rule = B03/S23\no!\nx = 1, y = 1\no!";
    let Ok(Reply::Note(note)) = app.apply(Command::Open(Bytes(two.into()))) else { panic!("no note") };
    assert_eq!(note, "Only one pattern was opened; there is another on line 4.");
    let mut warning = |format: &str| {
        let Reply::File(file) = app.ask(Question::Write(format.into())) else { panic!("no file") };
        file.warning
    };
    assert_eq!(warning("rle"), None);
    let lost = warning("lif").unwrap();
    assert!(lost.starts_with("Life 1.06 does not keep the generation; RLE does. The background"), "{lost}");
}

/// The middle of a cell, at the first zoom.
fn at(x: i32, y: i32) -> [f64; 2] {
    [408.0 + 16.0 * f64::from(x), 308.0 + 16.0 * f64::from(y)]
}

fn go(generation: &str) -> Command {
    Command::GoTo(generation.into())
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
            let origin = read(&app.analysis_input(Subject::Board).pattern.file);
            assert_eq!(now.cells, plain_advance(&origin, now.generation - origin.generation).cells);
        }
        let last = app.run([Command::SetTool(None)]).state();
        for purpose in [Purpose::Autosave, Purpose::Save, Purpose::Link] {
            let record = app.record(purpose).bytes;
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
    app.run([open("bo$2bo$3o!"), go("8")]).run(stroke(at(-9, 0), at(-7, 0))).run([go("1e9"), Command::Previous]);
    assert_eq!((app.pattern().generation, app.pattern().cells.population()), (999_999_999, 8));
    assert_eq!(app.run([go("4")]).pattern().cells, picture(GLIDER).translated(1, 1));
    assert_eq!(app.run([Command::Slide(u32::MAX)]).state().2, 1_000_000_000);
    assert_eq!(app.pattern().cells.population(), 8);
    // Stepping on from before the edit leaves it behind.
    assert_eq!(app.run([go("7"), Command::Step, Command::Step]).pattern().cells.population(), 5);
    assert_eq!(app.status().slider, Slider { notch: 9, notches: 9 });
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
    let Reply::Copied(Copied { text: Bytes(text), .. }) = app.ask(Question::Copy) else { panic!("no text") };
    assert!(text.starts_with(b"[M2]") && text.len() < 10_000);
    assert_eq!(crate::Universe::parse(&text).unwrap().population(), 1_000_000_001u128.pow(2) - 2);
}

#[test]
fn autoplay_shows_only_one_phase_of_a_flashing_rule() {
    let mut app = app();
    app.run([open("x = 1, y = 1, rule = B03/S23\no!"), Command::TogglePlay]);
    app.work(&|| 0.0).unwrap();
    assert_eq!(app.status().generation, "2");
}

#[test]
fn the_marks_are_the_changes_of_the_next_step() {
    check(60, prop_oneof![any_open_pattern(12), any_bounded_pattern(12)], |pattern| {
        let mut app = app();
        app.run([Command::Open(Bytes(format::write(&pattern, Format::Rle).unwrap()))]);
        app.run([Command::SetOverlays(OverlayChoice { explanation: true, ..OverlayChoice::default() })]);
        for _ in 0..2 {
            let explanation = app.draw().explanation.unwrap();
            let before = app.entries().to_vec();
            app.run([Command::Step]).draw();
            let changed = |from: u8, to: u8| -> Vec<u32> {
                let indices = 0..before.len() as u32;
                indices.filter(|&i| (before[i as usize], app.entries()[i as usize]) == (from, to)).collect()
            };
            assert_eq!(explanation.born, changed(0, 1));
            assert_eq!(explanation.dying, changed(1, 0));
        }
    });
}

#[test]
fn an_edit_cuts_the_graph_and_undo_brings_it_back() {
    let mut app = app();
    app.run([open("b2o$2o$bo!"), Command::Step, Command::Step, Command::Previous]);
    assert_eq!(app.graph(), ["0,5", "1,6", "2,7"]);
    app.run([Command::Press(at(9, 9))]).status();
    assert_eq!(app.run([Command::Release]).graph(), ["0,5", "1,7"]);
    assert_eq!(app.run([Command::Undo]).graph(), ["0,5", "1,6", "2,7"]);
}

#[test]
fn ages_stay_with_their_cells_through_a_pan() {
    let mut app = app();
    app.run([open("3o!"), Command::SetOverlays(OverlayChoice { ages: true, ..OverlayChoice::default() })]).draw();
    for command in [Command::Step, Command::Pan([70.0, -50.0]), Command::Pan([-140.0, 90.0])] {
        let codes = app.run([command]).draw().tints.unwrap();
        let newborn = (1, codes.young.0[0]);
        let just_died = (0, codes.trail.0[0]);
        let entries = app.entries().iter().copied().zip(app.tints().iter().copied());
        let shown: Vec<_> = entries.filter(|&entry| entry != (0, 0)).collect();
        assert_eq!(shown, [newborn, just_died, (1, 0), just_died, newborn]);
    }
}

#[test]
fn a_save_keeps_the_edits_before_and_after_the_generation_on_show() {
    let mut app = app();
    let end = app.run([open("bo$2bo$3o!"), go("10")]).run(stroke(at(-9, 0), at(-7, 0))).run([go("20")]).state();
    let record = app.run([go("5")]).record(Purpose::Autosave).bytes;
    let mut later = self::app();
    assert_eq!(later.run([Command::Restore(record)]).status().slider, Slider { notch: 5, notches: 20 });
    assert_eq!(later.run([go("20")]).state(), end);
    assert!(later.run([Command::Paste(Bytes(b"o!".into()))]).status().editor.has_ghost);
}

#[test]
fn a_click_during_a_replay_edits_the_generation_asked_for() {
    let mut app = app();
    app.run([open("b2o$2o$bo!"), Command::GoTo("500".into())]);
    for command in [vec![Command::GoTo("400".into())], stroke(at(0, 0), at(0, 0))].concat() {
        app.apply(command).unwrap();
    }
    assert_eq!(app.status().generation, "400");
    assert_eq!(app.status().slider, Slider { notch: 400, notches: 400 });
}

#[test]
fn a_second_stamp_places_the_first() {
    assert_eq!(app().run(["block", "beehive"].map(|name| Command::Stamp(name.into()))).pattern().cells.population(), 4);
}

#[test]
fn undo_brings_back_the_edits_that_autoplay_dropped() {
    let mut app = app();
    let edited = app.run([open("bo$2bo$3o!"), go("5")]).run(stroke(at(-9, 0), at(-7, 0))).state();
    app.run([go("2"), Command::TogglePlay]).work(&|| 0.0).unwrap();
    assert_eq!(app.run([Command::Undo]).status().generation, "2");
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
    let record = app.run([Command::Slide(0)]).record(Purpose::Autosave).bytes;
    assert_eq!(self::app().run([Command::Restore(record), Command::Slide(u32::MAX)]).state(), end);
}

#[test]
fn a_question_leaves_floating_cells_floating() {
    let mut app = app();
    let before = app.run([Command::Clear, Command::Stamp("glider".into())]).status();
    let records = [Purpose::Autosave, Purpose::Save, Purpose::Link].map(Question::Record);
    let questions = [
        Question::Copy,
        Question::Write("rle".into()),
        Question::PictureInput,
        Question::AnalysisInput(Subject::Marked),
    ];
    assert_eq!(app.run(records.map(Command::Ask)).run(questions.map(Command::Ask)).status(), before);
}

/// Any one command, in any state: many of them are refused, some only after a first step that would have worked.
fn any_command() -> impl Strategy<Value = Command> {
    let cell = || (-9..9, -9..9).prop_map(|(x, y)| at(x, y));
    let tools = vec![None, Some(Tool::Line), Some(Tool::Select), Some(Tool::Pan)];
    let actions =
        vec![Action::SelectAll, Action::Lift, Action::Place, Action::RotateLeft, Action::Invert, Action::ClearInside];
    let others = vec![
        Command::Release,
        Command::Abort,
        Command::Enter,
        Command::Escape,
        Command::ToggleCursor,
        Command::Arrow { by: [1, 0], selects: true },
        Command::Step,
        Command::Previous,
        Command::TogglePlay,
        Command::GoTo("6".into()),
        Command::GoTo("soon".into()),
        Command::Undo,
        Command::Redo,
        Command::Clear,
        Command::Reset,
        Command::OpenPasted,
        Command::Random,
        Command::Slide(2),
        Command::Edit(Action::Advance),
        Command::Fill(Fill { percent: 40, seed: 1, symmetry: FillSymmetry::All }),
        Command::Fill(Fill { percent: 200, seed: 1, symmetry: FillSymmetry::None }),
        Command::Stamp("glider".into()),
        Command::Stamp("pulsar".into()),
        Command::Paste(Bytes(b"3o?".into())),
        Command::Restore(Bytes(b"Gliderport 1\n".into())),
        Command::SetRule("B3/S23:P8,8".into()),
        Command::SetRule("B36/S23".into()),
        Command::SetWorld(World { kind: WorldKind::Torus, width: 0, height: 5 }),
    ];
    prop_oneof![
        2 => cell().prop_map(Command::Press),
        1 => cell().prop_map(Command::Drag),
        1 => prop::sample::select(tools).prop_map(Command::SetTool),
        2 => prop::sample::select(actions).prop_map(Command::Edit),
        10 => prop::sample::select(others),
    ]
}

#[test]
fn a_command_applies_wholly_or_not_at_all() {
    let refusals = std::cell::Cell::new(0);
    check(100, prop::collection::vec(any_command(), 30), |commands| {
        // The twin is sent only what was accepted, so hidden state that a refusal had changed would show later.
        let mut twin = app();
        let mut app = app();
        for command in [open("b2o$2o$bo!")].into_iter().chain(commands) {
            if app.apply(command.clone()).is_ok() {
                twin.run([command.clone()]);
            } else {
                refusals.set(refusals.get() + 1);
            }
            app.settle();
            assert_eq!(app.outside(), twin.outside(), "after {command:?}");
        }
    });
    assert!(refusals.get() > 300);
}

#[test]
fn a_refused_fill_leaves_floating_cells_floating() {
    let mut app = app();
    let before =
        app.run([Command::Clear, Command::Paste(Bytes(b"o!".into()))]).run(stroke(at(5, 5), at(5, 5))).pattern();
    app.run([Command::Paste(Bytes(b"o3000$3000bo!".into()))]);
    let refusal = app.apply(Command::Fill(Fill { percent: 50, seed: 1, symmetry: FillSymmetry::All })).unwrap_err();
    assert!(refusal.to_string().contains("symmetric fill"));
    assert!(app.status().editor.has_ghost);
    assert_eq!(app.pattern(), before);
}

#[test]
fn letting_go_off_the_grid_ends_the_drag_and_leaves_the_cells_floating() {
    let mut app = app();
    app.run([open("x = 2, y = 2, rule = B3/S23:P8,8\n2o$2o!"), Command::Edit(Action::SelectAll)]);
    app.run([Command::Press([399.0, 299.0]), Command::Drag([799.0, 299.0])]);
    assert!(matches!(app.apply(Command::Release), Ok(Reply::Warning(_))));
    let floating = app.draw().marked;
    assert_eq!(app.run([Command::Drag([399.0, 299.0])]).draw().marked, floating);
    assert!(app.status().editor.has_ghost);
}

#[test]
fn a_board_a_revision_and_a_generation_always_mean_the_same_cells() {
    check(100, prop::collection::vec(any_command(), 30), |commands| {
        let mut app = app();
        let mut seen = HashMap::new();
        for command in [open("b2o$2o$bo!")].into_iter().chain(commands) {
            // Refusals are part of the sequence.
            let _ = app.apply(command);
            app.work(&|| 0.0).unwrap();
            app.settle();
            let BoardRecord { board, bytes, .. } = app.record(Purpose::Link);
            let stored = record::read(&bytes.0).unwrap().origins.remove(0);
            assert_eq!(app.analysis_input(Subject::Board).pattern.origin.board, board);
            let key = (board.id.clone(), board.revision, stored.generation);
            assert_eq!(*seen.entry(key).or_insert(stored.clone()), stored);
            // A stroke in progress is on show as a revision of its own.
            let status = app.status();
            assert_eq!(status.board.id, board.id);
            assert!(status.board != board || status.population == stored.cells.population().to_string());
        }
    });
}

#[test]
fn the_cells_of_an_analysis_are_pointed_out_only_on_the_board_that_it_was_of() {
    let mut app = app();
    let origin = app.run([open("2o$o!")]).analysis_input(Subject::Board).pattern.origin;
    let cells = Bytes(b"#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2\n2o$2o!".into());
    let highlight = Command::Highlight(Some(Highlight { origin, cells, fits: true }));
    assert!(app.run([Command::Pan([9.0, 9.0]), highlight.clone()]).draw().tints.is_some());
    let [rule, world] = ["B36/S23", "B3/S23:T9,9"].map(|notation| vec![Command::SetRule(notation.into())]);
    for change in [vec![open("3o!")], vec![Command::Clear], stroke(at(9, 9), at(9, 9)), rule, world] {
        assert!(app.run(change).draw().tints.is_none());
        assert!(app.apply(highlight.clone()).is_err());
        assert!(app.run([Command::Undo]).draw().tints.is_none());
        assert!(app.run([highlight.clone()]).draw().tints.is_some());
    }
}

#[test]
fn an_analysis_from_before_an_edit_is_not_pointed_out_after_it() {
    let mut app = app();
    app.run([open("2o$2o!"), go("5"), Command::Edit(Action::SelectAll), Command::Edit(Action::ClearInside), go("2")]);
    let origin = app.analysis_input(Subject::Board).pattern.origin;
    let highlight = |generation: u64, fits: bool| {
        let cells = Bytes(format!("#CXRLE Pos=0,0 Gen={generation}\nx = 2, y = 2\n2o$2o!").into());
        Command::Highlight(Some(Highlight { origin: origin.clone(), cells, fits }))
    };
    assert_eq!(app.status().origin, origin);
    assert!(app.apply(highlight(5, true)).unwrap_err().to_string().contains("a later edit"));
    // Marks that come late do not move the board back in time.
    assert_eq!(app.run([highlight(1, false)]).status().generation, "2");
    assert_eq!(app.run([highlight(4, true)]).status().generation, "4");
    assert_ne!(app.run([go("5")]).status().origin, origin);
}

#[test]
fn pointing_out_an_analysis_never_places_cells() {
    for pending in [Command::Stamp("glider".into()), Command::Press(at(9, 9))] {
        let mut app = app();
        let origin = app.run([open("2o$2o!"), pending]).analysis_input(Subject::Board).pattern.origin;
        let highlight = |generation: u64| {
            let cells = Bytes(format!("#CXRLE Pos=0,0 Gen={generation}\nx = 2, y = 2\n2o$2o!").into());
            Command::Highlight(Some(Highlight { origin: origin.clone(), cells, fits: true }))
        };
        assert!(app.apply(highlight(5)).unwrap_err().to_string().contains("not yet on the board"));
        app.run([highlight(0), Command::Escape]);
        assert_eq!(app.status().board, origin.board);
        assert!(app.draw().tints.is_some());
    }
}

#[test]
fn the_engine_sleeps_until_a_tick_is_due() {
    let mut app = app();
    assert_eq!(app.run([open("bo$2bo$3o!")]).wait(0.0), None);
    assert_eq!(app.run([Command::TogglePlay]).wait(0.0), Some(0.0));
}
