//! What records hold besides the run: floating cells, and what the sender of a link saw.

use super::{app, at, go, open, stroke};
use crate::app::{App, record};
use crate::protocol::{Action, Bytes, Command, Device, Purpose, Question, Reply, Screen, Tool};
use crate::testing::{GLIDER, picture};

fn phone() -> App {
    let screen = Screen { size: [600, 1200], ratio: 3.0, margins: [0, 150, 0, 450], ..Screen::default() };
    App::new(Device { screen, memory: 64, saves_boards: false }, 2)
}

fn live_entries(app: &mut App) -> usize {
    app.draw();
    app.entries().iter().filter(|&&entry| entry != 0).count()
}

/// Two blocks near the sides of a wide screen.
fn two_far_blocks() -> App {
    let mut app = app();
    app.run([open("2o42b2o$2o42b2o!")]);
    assert_eq!(live_entries(&mut app), 8);
    app
}

#[test]
fn what_the_sender_of_a_link_saw_is_in_view_on_a_narrow_screen() {
    let link = two_far_blocks().record(Purpose::Link).bytes;
    assert_eq!(live_entries(phone().run([Command::OpenLink(link)])), 8);
}

#[test]
fn a_link_opens_on_a_screen_like_the_senders_with_the_very_same_view() {
    for pan in [0.0, 37.0, 300.0, 5000.0] {
        let mut sender = two_far_blocks();
        let link = sender.run([Command::Pan([pan, 5.0])]).record(Purpose::Link).bytes;
        let mut receiver = app();
        assert_eq!(receiver.run([Command::OpenLink(link)]).draw(), sender.draw());
        assert_eq!(receiver.entries(), sender.entries());
    }
}

#[test]
fn a_link_that_does_not_say_what_was_seen_never_opens_on_nothing() {
    let mut stored = record::read(&two_far_blocks().record(Purpose::Link).bytes.0).unwrap();
    stored.extras.seen = None;
    let link = Bytes(record::Writer::default().write(&stored).unwrap());
    assert_eq!(live_entries(phone().run([Command::Restore(link.clone())])), 0);
    assert_eq!(live_entries(phone().run([Command::OpenLink(link)])), 8);
}

#[test]
fn cells_are_brought_into_view_only_when_none_is_there() {
    for (pan, before, after) in [(300.0, 4, 4), (5000.0, 0, 8)] {
        let mut app = two_far_blocks();
        assert_eq!(live_entries(app.run([Command::Pan([pan, 0.0])])), before);
        assert_eq!(live_entries(app.run([Command::FindCells])), after);
    }
}

#[test]
fn floating_cells_come_back_floating_and_land_as_they_would_have() {
    let stamp = vec![Command::Stamp("pulsar".into())];
    let lift = vec![Command::Edit(Action::SelectAll), Command::Arrow { by: [1, 0], selects: false }];
    for float in [stamp, lift] {
        for purpose in [Purpose::Autosave, Purpose::Save, Purpose::Link] {
            let mut first = app();
            first.run([open("bo$2bo$3o!"), go("4"), Command::SetTool(Some(Tool::Select))]).run(float.clone());
            let mut second = app();
            second.run([Command::Restore(first.record(purpose).bytes)]);
            assert_eq!(second.pattern().cells, picture(GLIDER).translated(1, 1));
            let [placed_first, placed_second] = [first, second].map(|mut app| app.run([Command::Step]).state());
            assert_eq!(placed_second, placed_first);
        }
    }
}

#[test]
fn a_file_says_that_it_leaves_floating_cells_out() {
    let mut app = app();
    let Reply::File(file) = app.run([Command::Stamp("glider".into())]).ask(Question::Write("rle".into())) else {
        panic!("no file")
    };
    assert!(file.warning.unwrap().contains("floating cells are left out"));
}

#[test]
fn only_a_board_that_the_user_has_done_something_with_is_touched() {
    let effort = |commands: Vec<Command>| {
        let record = app().run([Command::Random]).run(commands).record(Purpose::Autosave);
        (record.is_touched, record.holds_drawing)
    };
    assert_eq!(effort(vec![Command::OpenEntry("pulsar".into()), Command::Pan([9.0, 9.0])]), (false, false));
    assert_eq!(effort(vec![Command::Clear, Command::Step]), (false, false));
    assert_eq!(effort([stroke(at(0, 0), at(0, 0)), vec![Command::Undo]].concat()), (true, false));
    assert_eq!(effort(vec![Command::Step]), (true, false));
    assert_eq!(effort(vec![open("3o!")]), (true, false));
    assert_eq!(effort(stroke(at(0, 0), at(0, 0))), (true, true));
}

#[test]
fn a_board_whose_cells_have_died_is_pictured_as_it_was_drawn() {
    let record = app().run([open("o2bo!"), Command::Step]).record(Purpose::Autosave);
    assert_eq!((record.population.as_deref(), record.thumbnail.entries.0.len()), (Some("0"), 4));
}

#[test]
fn a_board_that_was_only_looked_at_is_not_written_when_it_is_left() {
    let screen = Screen { size: [800, 600], ratio: 1.0, margins: [0; 4], ..Screen::default() };
    let mut app = App::new(Device { screen, memory: 64, saves_boards: true }, 2);
    app.run([Command::Random, Command::OpenEntry("pulsar".into()), open("3o!"), Command::Random]);
    let Reply::Records(left) = app.ask(Question::LeftBoards) else { panic!("no records") };
    let populations: Vec<_> = left.iter().map(|record| record.population.as_deref()).collect();
    assert_eq!(populations, [Some("3")]);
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
