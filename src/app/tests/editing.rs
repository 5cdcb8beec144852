//! Drawing, selecting and floating cells.

use super::{test, *};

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
fn a_new_world_takes_in_cells_that_were_far_away() {
    let mut app = app();
    app.run([open("#CXRLE Pos=500,500\nx = 3, y = 3\nbo$2bo$3o!")]);
    app.run([Command::SetWorld(World { kind: WorldKind::Torus, width: 3, height: 3 })]);
    assert_eq!(app.pattern().cells, picture(GLIDER).translated(-1, -1));
    assert_eq!(app.status().rule.notation, "B3/S23:T3,3");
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
fn a_second_stamp_places_the_first() {
    assert_eq!(app().run(["block", "beehive"].map(|name| Command::Stamp(name.into()))).pattern().cells.population(), 4);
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
fn lifted_cells_that_have_come_back_can_be_deleted() {
    let mut app = app();
    let lift = [
        Command::SetTool(Some(Tool::Select)),
        Command::Edit(Action::SelectAll),
        Command::Arrow { by: [1, 0], selects: false },
    ];
    app.run([open("2o$2o!")]).run(lift).run([Command::Enter, Command::BackToPiece]);
    assert!(app.status().editor.has_ghost);
    assert!(app.run([Command::Edit(Action::ClearInside)]).pattern().cells.is_empty());
}
