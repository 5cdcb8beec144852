//! The generations of a short run, and the cells that change in it. An age counts generations from the run's start.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::{Cells, Mask, Pattern};
use crate::universe::Universe;

pub struct Film {
    pub start: Pattern,
    frames: Vec<Cells>,
}

impl Film {
    /// Runs a pattern up to an age.
    pub fn of(start: &Pattern, last_age: u64) -> Result<Self> {
        let mut universe = Universe::from_pattern(start.clone());
        let mut frames = vec![start.cells.clone()];
        for _ in 0..last_age {
            universe.tick()?;
            frames.push(universe.pattern().cells);
        }
        Ok(Self { start: start.clone(), frames })
    }

    pub fn last_age(&self) -> u64 {
        self.frames.len() as u64 - 1
    }

    pub fn at(&self, age: u64) -> &Cells {
        &self.frames[age as usize]
    }

    pub fn last(&self) -> &Cells {
        self.at(self.last_age())
    }

    /// The cells that are live at an age, and dead at the next.
    pub fn dying(&self, age: u64) -> Vec<Point> {
        self.at(age).masked(Mask::Remove, self.at(age + 1)).points()
    }

    /// The cells that are dead at an age, and live at the next.
    pub fn born(&self, age: u64) -> Vec<Point> {
        self.at(age + 1).masked(Mask::Remove, self.at(age)).points()
    }

    /// A cell that dies after an age, or else one that is born, or else one that lives on.
    pub fn telling_cell(&self, age: u64) -> Option<Point> {
        [self.dying(age), self.born(age), self.at(age).points()].into_iter().flatten().next()
    }
}

/// A pattern some generations on.
pub fn advanced(pattern: &Pattern, generations: u64) -> Result<Pattern> {
    let mut universe = Universe::from_pattern(pattern.clone());
    universe.advance(generations)?;
    Ok(universe.pattern())
}

/// The cells that are live in just one of the two. Those of the first come first.
pub fn differences(one: &Cells, other: &Cells) -> Vec<Point> {
    [one.masked(Mask::Remove, other).points(), other.masked(Mask::Remove, one).points()].concat()
}
