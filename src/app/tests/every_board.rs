//! Each feature of the page on each kind of board. It works, or says why it does not apply.

use super::{app, go, open, read, stroke};
use crate::app::App;
use crate::base::geometry::{Point, Symmetry};
use crate::format::Format;
use crate::lab::Lab;
use crate::pattern::{Cells, Pattern};
use crate::protocol::*;
use crate::testing::plain_advance;

/// Each file, with the start of what Identify says of it.
const BOARDS: [(&str, &str); 8] = [
    (include_str!("../../../tests/boards/life.rle"), "Spaceship at c/4 diagonal"),
    (include_str!("../../../tests/boards/b0.rle"), "Oscillator of period 4"),
    (include_str!("../../../tests/boards/torus.rle"), "Oscillator of period 320"),
    (include_str!("../../../tests/boards/history.rle"), "Spaceship at c/4 diagonal"),
    (include_str!("../../../tests/boards/generations.rle"), "Spaceship at c orthogonal"),
    (include_str!("../../../tests/boards/rule-file.rle"), "Spaceship at c orthogonal"),
    (include_str!("../../../tests/boards/range.rle"), "Spaceship at 5c/6 orthogonal"),
    (include_str!("../../../tests/boards/scripted.rle"), "Spaceship at c/4 diagonal"),
];
/// The generation at which each feature is tried. It is odd, so that a flashing background is in its other phase.
const GENERATION: u64 = 5;

/// Calls back with an app that shows each board at [`GENERATION`], and with what the plain stepper says that is.
fn on_every_board(try_feature: impl Fn(&mut App, &Pattern)) {
    for (file, _) in BOARDS {
        println!("{file}");
        let mut app = app();
        app.run([open(file), go(&GENERATION.to_string())]);
        try_feature(&mut app, &plain_advance(&read(&Bytes(file.into())), GENERATION));
    }
}

fn board(app: &mut App) -> Pattern {
    let Reply::File(file) = app.ask(Question::WholeFile) else { panic!("no file") };
    read(&file.bytes)
}

/// All that decides a pattern's future.
fn essence(pattern: &Pattern) -> (&Cells, String, u64) {
    (&pattern.cells, pattern.rule.to_string(), pattern.generation)
}

fn at_origin(cells: &Cells) -> Cells {
    let corner = cells.bounds().unwrap().top_left();
    cells.translated((-corner.x).into(), (-corner.y).into())
}

fn outcome(job: Job, pattern: LabPattern) -> Outcome {
    let mut lab = Lab::new(job, pattern).unwrap();
    std::iter::repeat_with(|| lab.work().unwrap()).flatten().next().unwrap().outcome
}

#[test]
fn rewinding_gives_each_earlier_generation() {
    on_every_board(|app, expected| {
        assert_eq!(essence(&board(app)), essence(expected));
        let seed = board(app.run([go("0")]));
        for generation in [9, 2, 3] {
            assert_eq!(
                essence(&board(app.run([go(&generation.to_string())]))),
                essence(&plain_advance(&seed, generation))
            );
        }
    });
}

#[test]
fn a_cell_that_is_drawn_takes_part_in_the_run_and_is_undone() {
    on_every_board(|app, expected| {
        app.run([Command::GoToCell(["-8".into(), "-7".into()])]);
        let drawn = board(app.run(stroke([400.0, 300.0], [400.0, 300.0])));
        assert_eq!(drawn.cells.differing_from(&expected.cells, 256).points(), [Point::new(-8, -7)]);
        assert_eq!(board(app.run([Command::Step])).cells, plain_advance(&drawn, 1).cells);
        assert_eq!(essence(&board(app.run([Command::Undo, Command::Undo]))), essence(expected));
    });
}

#[test]
fn a_selection_is_turned_with_its_states_and_turned_back_by_undo() {
    on_every_board(|app, expected| {
        app.run([Action::SelectAll, Action::RotateRight, Action::RotateRight, Action::Place].map(Command::Edit));
        let half_turn = Symmetry { transposes: false, flips_x: true, flips_y: true };
        assert_eq!(at_origin(&board(app).cells), at_origin(&expected.cells.transformed(half_turn)));
        assert_eq!(essence(&board(app.run([Command::Undo]))), essence(expected));
    });
}

#[test]
fn an_autosave_a_link_and_the_embeds_file_open_whole_on_another_machine() {
    on_every_board(|app, expected| {
        let Reply::File(embedded) = app.ask(Question::WholeFile) else { panic!("no file") };
        let saved = app.record(Purpose::Autosave).bytes;
        let linked = app.record(Purpose::Link).bytes;
        for opening in [Command::Restore(saved), Command::OpenLink(linked), Command::Open(embedded.bytes)] {
            let mut other = self::app();
            let opened = board(other.run([opening]));
            assert_eq!(essence(&opened), essence(expected));
            assert_eq!(other.ask(Question::Script), app.ask(Question::Script));
            assert_eq!(board(other.run([Command::Step])).cells, plain_advance(expected, 1).cells);
        }
    });
}

#[test]
fn each_format_keeps_the_board_or_says_what_it_cannot_keep() {
    on_every_board(|app, expected| {
        for format in Format::ALL {
            let file = match app.apply(Command::Ask(Question::Write(format.extension().into()))) {
                Ok(Reply::File(file)) => file,
                refusal => {
                    assert!(expected.rule.states() > 2 && refusal.unwrap_err().to_string().contains("states"));
                    continue;
                }
            };
            assert!(file.warning.is_none() || *format != Format::Rle, "{:?}", file.warning);
            if file.warning.is_none() {
                assert_eq!(essence(&read(&file.bytes)), essence(expected), "{format:?}");
            }
        }
    });
}

#[test]
fn the_graph_has_each_generations_population() {
    on_every_board(|app, _| {
        let rows = app.graph();
        let seed = board(app.run([go("0")]));
        let row = |generation| format!("{generation},{}", plain_advance(&seed, generation).living_population());
        assert_eq!(rows, (0..=GENERATION).map(row).collect::<Vec<_>>());
    });
}

#[test]
fn a_picture_follows_the_cells() {
    on_every_board(|app, _| {
        let mut picture = |animation| {
            let Reply::PictureInput(input) = app.ask(Question::PictureInput) else { panic!("no input") };
            app.run([Command::Previous]);
            let colours = ["#ffffff", "#000000", "#888888"].map(String::from);
            let job =
                PictureJob { area: input.area, is_selection: false, cell: Some(2), colours, animation, ageing: None };
            let Outcome::Picture { bytes, .. } = outcome(Job::Picture(Box::new(job)), input.pattern) else {
                panic!("no picture")
            };
            bytes.0
        };
        let animation = AnimationJob { frames: Some(2), step: "1".into(), delay_ms: 100 };
        assert!(picture(Some(animation)).starts_with(b"GIF89a"));
        let stills: Vec<_> = (0..4).map(|_| picture(None)).collect();
        assert!(stills[0].starts_with(b"\x89PNG") && stills[0] != stills[3]);
    });
}

#[test]
fn identify_says_what_it_is() {
    for (file, description) in BOARDS {
        let input = app().run([open(file), go(&GENERATION.to_string())]).analysis_input(Subject::Board);
        let Outcome::Finding(finding) = outcome(Job::Identify, input.pattern) else { panic!("unknown: {file}") };
        assert!(finding.description.starts_with(description), "{}: {file}", finding.description);
    }
}
