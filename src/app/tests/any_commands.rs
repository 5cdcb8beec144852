//! What holds whatever the commands are.

use super::{test, *};

#[test]
fn a_failed_command_changes_nothing() {
    let mut app = app();
    let before = app.run([open("bo$2bo$3o!")]).status();
    assert!(app.apply(open("x = 1, y = 1\n3o?")).is_err());
    assert!(app.apply(Command::SetWorld(World { kind: WorldKind::Torus, width: 0, height: 5 })).is_err());
    assert_eq!(app.status(), before);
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
