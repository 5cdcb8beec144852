//! Playing, rewinding and undoing, and what a save keeps of those.

use super::{test, *};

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
fn autoplay_shows_only_one_phase_of_a_flashing_rule() {
    let mut app = app();
    app.run([open("x = 1, y = 1, rule = B03/S23\no!"), Command::TogglePlay]);
    app.work(&|| 0.0).unwrap();
    assert_eq!(app.status().generation, "2");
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
fn the_engine_sleeps_until_a_tick_is_due() {
    let mut app = app();
    assert_eq!(app.run([open("bo$2bo$3o!")]).wait(0.0), None);
    assert_eq!(app.run([Command::TogglePlay]).wait(0.0), Some(0.0));
}
