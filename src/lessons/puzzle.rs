//! An exercise with its cells read, and the boards that its switches make.

use super::film::Film;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::format::{self, ReadOptions};
use crate::library;
use crate::pattern::{Cells, Mask, Notes, Pattern};
use crate::protocol::{Effect, Exercise, Goal, Hand, Shape, Switch};
use crate::rule::{Edges, Grid, Rule};

/// An output is what comes within this many cells of the end of its lane.
const OUTPUT_REACH: i64 = 3;

pub struct Puzzle {
    pub hand: Hand,
    pub goal: Goal,
    pub area: Rect,
    pub guide: Cells,
    pub paths: Vec<[Point; 2]>,
    /// The board with every switch off, and without the piece.
    pub given: Pattern,
    /// The piece where it starts. There are no cells under any other hand.
    pub piece: Cells,
    /// The marks, the drawing or the piece of the solution.
    pub solution: Cells,
    /// The cells that each switch removes.
    removals: Vec<Cells>,
}

pub fn rect_of([left, top, right, bottom]: [i32; 4]) -> Rect {
    Rect::spanning(point_of([left, top]), point_of([right, bottom]))
}

pub fn point_of([x, y]: [i32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

/// Where the gliders of a lane count as its output.
pub fn output_of(lane: [[i32; 2]; 2]) -> Rect {
    let end = point_of(lane[1]);
    Rect::of_cell(end).grown(OUTPUT_REACH)
}

fn cells_of(shape: Option<&Shape>) -> Result<Cells> {
    let Some(Shape { cells, at: [x, y] }) = shape else { return Ok(Cells::default()) };
    let pattern = if cells.ends_with('!') {
        format::read(cells.as_bytes(), ReadOptions::EXACT)?.pattern
    } else {
        library::find(cells)?.pattern()
    };
    Ok(pattern.cells.translated((*x).into(), (*y).into()))
}

impl Puzzle {
    pub fn new(Exercise { board, rule, script, area, guide, paths, hand, goal }: Exercise) -> Result<Self> {
        let rule = rule.map_or(Ok(Rule::default()), |notation| notation.parse())?;
        let notes = Notes { comments: script.into_iter().collect(), ..Notes::default() }.into();
        let given = Pattern { notes, ..Pattern::new(cells_of(board.as_ref())?, rule) };
        let mut removals = Vec::new();
        let mut piece = Cells::default();
        let solution = match &hand {
            Hand::Mark => Film::of(&given, 1)?.last().clone(),
            Hand::Draw { solution } => cells_of(Some(solution))?,
            Hand::Piece { start, solution } => {
                piece = cells_of(Some(start))?;
                cells_of(Some(solution))?
            }
            Hand::Switches(switches) => {
                for switch in switches {
                    let removal = match &switch.effect {
                        Effect::Removes(shape) => cells_of(Some(shape))?,
                        _ => Cells::default(),
                    };
                    removals.push(removal);
                }
                Cells::default()
            }
        };
        let guide = cells_of(guide.as_ref())?;
        let paths = paths.into_iter().map(|ends| ends.map(point_of)).collect();
        Ok(Self { hand, goal, area: rect_of(area), guide, paths, given, piece, solution, removals })
    }

    fn switches(&self) -> &[Switch] {
        if let Hand::Switches(switches) = &self.hand { switches } else { &[] }
    }

    /// Whether some switch has such an effect.
    pub fn has_switch(&self, is_wanted: fn(&Effect) -> bool) -> bool {
        self.switches().iter().any(|switch| is_wanted(&switch.effect))
    }

    /// The box that the goal is about, if it is about one.
    pub fn target(&self) -> Option<Rect> {
        match self.goal {
            Goal::Ship { target } => target.map(rect_of),
            Goal::Output { lane, .. } => Some(output_of(lane)),
            _ => None,
        }
    }

    /// The board at first, without the piece.
    pub fn start(&self) -> Result<Pattern> {
        self.with_switches(&self.switches().iter().map(|switch| switch.starts_on).collect::<Vec<_>>())
    }

    /// The board of the solution, without the piece.
    pub fn solved(&self) -> Result<Pattern> {
        if matches!(self.hand, Hand::Draw { .. }) {
            return Ok(self.given.with_cells(self.solution.clone()));
        }
        self.with_switches(&self.switches().iter().map(|switch| switch.is_on_in_solution).collect::<Vec<_>>())
    }

    /// Which switches are on in a board, however it came to be so.
    pub fn switches_in(&self, board: &Pattern) -> Vec<bool> {
        let counts = board.rule.counts();
        let is_on = |(switch, removal): (&Switch, &Cells)| match switch.effect {
            Effect::Removes(_) => board.cells.masked(Mask::Keep, removal).is_empty(),
            Effect::Birth(count) => counts.is_some_and(|counts| counts.birth >> count & 1 == 1),
            Effect::Survival(count) => counts.is_some_and(|counts| counts.survival >> count & 1 == 1),
            Effect::Torus => board.rule.grid().edges != Edges::Dead,
        };
        self.switches().iter().zip(&self.removals).map(is_on).collect()
    }

    /// The board with one switch of another the other way.
    pub fn flipped(&self, board: &Pattern, switch: usize) -> Result<Pattern> {
        let mut are_on = self.switches_in(board);
        let is_on = are_on.get_mut(switch).ok_or_else(|| Error::Invalid("the lesson has no such switch".into()))?;
        *is_on = !*is_on;
        self.with_switches(&are_on)
    }

    pub fn with_switches(&self, are_on: &[bool]) -> Result<Pattern> {
        let mut board = self.given.clone();
        let mut grid = board.rule.grid();
        let mut births = String::from("3");
        let mut survivals = String::from("23");
        for index in (0..are_on.len()).filter(|&index| are_on[index]) {
            match self.switches()[index].effect {
                Effect::Removes(_) => board.cells = board.cells.masked(Mask::Remove, &self.removals[index]),
                Effect::Birth(count) => births += &count.to_string(),
                Effect::Survival(count) => survivals += &count.to_string(),
                Effect::Torus => grid = Grid { edges: Edges::TORUS, ..grid },
            }
        }
        if self.has_switch(changes_rule) {
            board.rule = format!("B{births}/S{survivals}").parse()?;
        }
        board.rule = board.rule.with_grid(grid);
        Ok(board)
    }
}

/// Such a switch adds a count to those of Life.
pub fn changes_rule(effect: &Effect) -> bool {
    matches!(effect, Effect::Birth(_) | Effect::Survival(_))
}
