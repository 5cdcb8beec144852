//! The page's logic as a whole, driven by commands alone.

mod any_commands;
mod editing;
#[cfg(not(target_arch = "wasm32"))]
mod every_board;
#[cfg(not(target_arch = "wasm32"))]
mod lessons;
mod model;
mod overlays;
mod records;
#[cfg(not(target_arch = "wasm32"))]
mod scripts;
mod states;
mod time;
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

fn stroke(from: [f64; 2], to: [f64; 2]) -> Vec<Command> {
    vec![Command::Press(from), Command::Drag(to), Command::Release]
}
