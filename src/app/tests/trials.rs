//! The trial loop: the forecast, the way back to the piece, and what the tools measure.

use super::*;
use crate::view::Tint;

fn stamp(name: &str) -> Command {
    Command::Stamp(name.into())
}

fn nudge(by: [i8; 2]) -> Command {
    Command::Arrow { by, selects: false }
}

fn look_ahead(generations: &str) -> Command {
    Command::SetForecast(generations.into())
}

impl App {
    fn forecast(&mut self) -> Option<String> {
        while self.is_forecasting() {
            self.work(&|| 0.0).unwrap();
        }
        self.status().trial.forecast
    }

    fn tinted(&mut self, tint: Tint) -> usize {
        self.draw();
        self.tints().iter().filter(|&&code| code == tint.code()).count()
    }

    /// The floating cells, or else the selected ones.
    fn marked(&mut self) -> Cells {
        read(&self.analysis_input(Subject::Marked).pattern.file).cells
    }
}

#[test]
fn an_eater_is_nudged_onto_a_stream_by_the_words_alone() {
    let mut app = app();
    app.run([Command::OpenEntry("Gosper glider gun".into()), go("100"), look_ahead("200"), stamp("Eater 1")]);
    app.run([Command::Arrow { by: [0, 1], selects: true }, Command::Arrow { by: [0, 1], selects: true }]);
    app.run(vec![nudge([0, 1]); 16]);
    let mut said = vec![app.forecast().unwrap()];
    while !said.last().unwrap().starts_with("Eats") {
        assert!(said.len() < 60, "{said:?}");
        said.push(app.run([nudge([1, 0])]).forecast().unwrap());
    }
    assert_eq!(said[0], "Meets nothing");
    let later = app.run([Command::Enter, go("1000")]).pattern().cells;
    assert_eq!(app.run([go("1030")]).pattern().cells, later);
}

#[test]
fn the_forecast_is_of_the_piece_where_it_is_now_or_there_is_none() {
    let mut app = app();
    app.run([stamp("Glider")]);
    assert_eq!((app.forecast(), app.tinted(Tint::Faint)), (None, 0));
    app.run([look_ahead("20")]);
    assert_eq!((app.forecast().as_deref(), app.tinted(Tint::Faint)), (Some("Meets nothing"), 5));
    let before = app.tints().to_vec();
    app.run([nudge([1, 0])]).forecast();
    app.draw();
    assert_eq!(app.tints()[1..], before[..before.len() - 1]);

    assert_eq!((app.run([look_ahead("0")]).forecast(), app.tinted(Tint::Faint)), (None, 0));
    app.run([look_ahead("20"), Command::Escape]);
    assert_eq!((app.forecast(), app.tinted(Tint::Faint)), (None, 0));
    assert!(app.apply(look_ahead("soon")).is_err());
}

#[test]
fn a_lifted_piece_is_forecast_without_the_cells_that_it_came_from() {
    let mut app = app();
    app.run([open("2o$2o!"), look_ahead("50"), Command::Edit(Action::Lift), nudge([1, 0])]);
    assert_eq!(app.forecast().as_deref(), Some("Meets nothing"));
    assert_eq!(app.status().editor.measures, ["2 × 2 from 1, 0", "4 cells", "moved +1, +0"]);

    // Only nudges count as moves, though the box changes.
    app.run([open("10o!"), Command::Edit(Action::Lift), nudge([1, 0])]);
    app.run([Action::Advance, Action::RotateLeft, Action::Advance].map(Command::Edit));
    assert_eq!(app.status().editor.measures[2..], ["moved +1, +0", "generation +2"]);
}

#[test]
fn cells_that_the_piece_will_kill_are_faded() {
    let mut app = app();
    app.run([
        open("2o$2o!"),
        look_ahead("60"),
        Command::SetTool(Some(Tool::Select)),
        Command::Paste(Bytes("o!".into())),
    ]);
    app.run([Command::GoToCell(["2".into(), "0".into()])]);
    assert_eq!(app.status().editor.measures[0], "1 × 1 from 2, 0");
    assert_eq!((app.forecast().as_deref(), app.tinted(Tint::Faded)), (Some("Dies, and takes a block with it"), 4));
}

#[test]
fn a_long_forecast_yields_to_the_next_command_and_ends_with_a_reason() {
    let mut app = app();
    app.run([Command::SetRule("B2/S".into()), look_ahead("1e9"), stamp("Acorn")]);
    assert!(app.is_forecasting() && app.wait(0.0) == Some(0.0));
    let now = std::cell::Cell::new(0.0);
    app.work(&|| now.replace(now.get() + 1.0)).unwrap();
    assert!(app.is_forecasting());
    assert!(app.forecast().unwrap().starts_with("Too much work"));
}

#[test]
fn going_back_gives_the_board_and_the_piece_as_they_were() {
    let runs = prop::collection::vec(
        prop::sample::select(vec![Command::Step, Command::Previous, go("90"), Command::Slide(3), Command::Enter]),
        1..5,
    );
    check(30, (0..40u32, runs, any::<bool>()), |(start, runs, lifts)| {
        let mut app = app();
        app.run([open("b2o$2o$bo!"), go(&start.to_string())]);
        app.run([if lifts { Command::Edit(Action::Lift) } else { stamp("Glider") }]);
        app.run([nudge([1, 1]), Command::Edit(Action::RotateLeft), Command::Edit(Action::Advance)]);
        let before = (app.state(), app.marked(), app.status().board, app.status().editor.measures);
        assert!(!app.status().trial.can_go_back);
        app.run([Command::Step]).run(runs).run([Command::Cancel]);
        // Stepping on from before the piece has left it behind, on another board.
        if !app.status().trial.can_go_back {
            return assert_ne!(app.status().board.id, before.2.id);
        }
        let tried = app.state();
        app.run([Command::BackToPiece]);
        assert_eq!((app.state(), app.marked(), app.status().board, app.status().editor.measures), before);
        assert!(app.status().editor.has_ghost && !app.status().editor.can_open_ghost && !app.status().playing);
        // The first undo drops the piece, and the second brings the trial back.
        assert_eq!(app.run([Command::Undo, Command::Undo]).state(), tried);
    });
}

#[test]
fn there_is_no_way_back_past_a_later_edit() {
    let mut app = app();
    app.run([stamp("Block"), Command::Step, Command::Reset]);
    assert!(app.status().trial.can_go_back);
    app.run([Command::SetTool(None), Command::Press(at(9, 9)), Command::Release]);
    let edited = app.state();
    assert!(!app.status().trial.can_go_back && app.apply(Command::BackToPiece).is_err());
    assert_eq!(app.state(), edited);
    assert!(app.run([Command::Undo]).status().trial.can_go_back);
    assert!(!app.run([Command::Clear]).status().trial.can_go_back);
}

#[test]
fn a_selection_is_measured_as_the_pattern_runs() {
    let mut app = app();
    app.run([open("3o!"), Command::Edit(Action::SelectAll)]);
    assert_eq!(app.status().editor.measures, ["3 × 1 from 0, 0", "3 cells"]);
    assert_eq!(app.run([Command::Step]).status().editor.measures, ["3 × 1 from 0, 0", "1 cell"]);
    app.run([open("o2000$2000bo!"), Command::Edit(Action::SelectAll)]);
    assert_eq!(app.status().editor.measures, ["2,001 × 2,001 from 0, 0", "2 cells"]);
}

#[test]
fn going_to_a_cell_puts_it_in_the_middle_under_the_cursor() {
    let cell = |x: &str, y: &str| Command::GoToCell([x.into(), y.into()]);
    let mut app = app();
    app.run([Command::Zoom { doublings: -20.0, about: [0.0; 2] }, cell("-2^62", "1e3")]);
    assert_eq!(app.status().editor.pointer.unwrap(), format!("{}, 1000", -(1i64 << 62)));
    app.run([cell("70", "-5")]);
    assert!(app.pixel_of(70, -5).into_iter().zip([400.0, 300.0]).all(|(at, middle)| (at - middle).abs() <= 1.0));
    app.run([Command::SetRule("B3/S23:T8,8".into())]);
    assert!(app.apply(cell("4", "0")).is_err());
}

#[test]
fn an_oscillator_is_coloured_for_as_long_as_the_board_holds_it() {
    let file =
        |cells: Cells| Bytes(format::write(&Pattern::new(cells, Default::default()), Format::Macrocell).unwrap());
    let sites = SiteMap {
        phase: file(picture("OOO")),
        period: "2".into(),
        rotor: file(picture(".O. O.O .O.").translated(0, -1)),
        stator: file(picture(".O.")),
    };
    let mut app = app();
    // A glider is on its way to the blinker.
    app.run([open("#CXRLE Pos=-8,-9\nx = 11, y = 10\nbo$2bo$3o7$8b3o!")]);
    let board = app.status().board;
    app.run([Command::ShowSites { board, sites }]);
    let colours = |app: &mut App| [Tint::Marked, Tint::Faint, Tint::Stator].map(|tint| app.tinted(tint));
    for generation in ["0", "1", "7", "2"] {
        assert_eq!(colours(app.run([go(generation)])), [2, 2, 1]);
    }
    assert_eq!(colours(app.run([go("36")])), [0, 0, 0]);
    assert_eq!(colours(app.run([go("0"), Command::Highlight(None)])), [0, 0, 0]);
}
