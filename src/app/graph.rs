//! The run's populations, for the graph.

use super::App;
use super::pointer::Gesture;
use crate::protocol::{Bytes, Reply};

impl App {
    /// Counts the population, and notes it in the graph unless a stroke has yet to become part of the run.
    pub(super) fn sample(&mut self) -> u128 {
        let population = self.player.universe().population();
        if !matches!(self.workbench.gesture, Some(Gesture::Paint(_))) {
            self.past.run.sample((self.player.generation(), population));
        }
        population
    }

    pub(super) fn graph(&self) -> Reply {
        let mut csv = String::from("generation,population\n");
        for (generation, population) in self.past.run.samples() {
            csv += &format!("{generation},{population}\n");
        }
        Reply::Bytes(Bytes(csv.into()))
    }
}
