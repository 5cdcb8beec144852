use super::protocol::*;
use super::*;
use crate::testing::{test, *};

fn app() -> App {
    App::new(Device { screen: Screen { size: [800, 600], ratio: 1.0, margins: [0; 4] }, memory: 64 }, 1)
}

impl App {
    /// Applies commands, and works until nothing is left to do.
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) -> &mut Self {
        for command in commands {
            self.apply(command).unwrap();
            while self.wait(0.0) == Some(0.0) {
                self.work(&|| 0.0).unwrap();
            }
        }
        self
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
