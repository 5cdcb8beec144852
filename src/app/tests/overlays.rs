//! What is shown over the cells, and on which board.

use super::{test, *};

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
