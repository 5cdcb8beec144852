//! A ghost: cells that float over the board until they are placed.

use crate::analysis::forecast::predecessor;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{MAX_COORDINATE, Point, Rect, Symmetry};
use crate::base::task::Task;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Grid, Rule};
use crate::universe::Universe;

/// Advancing a ghost is not done in slices, so it gets only this much work, about a third of a second.
const MOST_WORK: i64 = 300_000_000;
/// So many generations are kept to rewind to, as long as they have at most so many live cells together.
const LONGEST_PAST: usize = 256;
const MOST_CELLS_OF_PAST: u128 = 1 << 20;

#[derive(Clone)]
pub struct Ghost {
    cells: Cells,
    /// Holds the cells.
    rect: Rect,
    /// Where it was lifted from. The board keeps those cells until the ghost is placed, so dropping it loses nothing.
    source: Option<Rect>,
    /// How far it has been carried or nudged from there, if that is known. Turning and stepping do not count.
    offset: Option<[i128; 2]>,
    /// Generations that it has been advanced by, or rewound by if negative.
    age: i64,
    /// The generations that it was advanced from, the latest last. They move and turn with it.
    past: Vec<Cells>,
}

impl Ghost {
    /// Floats some cells with their middle at a cell, unless there are none.
    pub fn new(cells: Cells, at: Point) -> Option<Self> {
        let rect = cells.bounds()?;
        let mut ghost = Self { cells, rect, source: None, offset: None, age: 0, past: Vec::new() };
        ghost.move_to(at);
        Some(ghost)
    }

    pub fn lifted(board: &Cells, rect: Rect) -> Self {
        Self { cells: board.cropped(rect), rect, source: Some(rect), offset: Some([0; 2]), age: 0, past: Vec::new() }
    }

    /// Floats some cells where they are, as a ghost that was stored, unless there are none.
    pub fn resumed(cells: Cells, source: Option<Rect>) -> Option<Self> {
        let rect = cells.bounds()?;
        Some(Self { source, offset: None, ..Self::lifted(&cells, rect) })
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The middle cell of its rectangle, by which it is moved.
    pub fn pivot(&self) -> Point {
        self.rect.middle(1, 1).top_left()
    }

    pub fn source(&self) -> Option<Rect> {
        self.source
    }

    pub fn offset(&self) -> Option<[i128; 2]> {
        self.offset
    }

    pub fn age(&self) -> i64 {
        self.age
    }

    /// Puts the pivot on a cell, or as near as the coordinate range allows.
    pub fn move_to(&mut self, at: Point) {
        let [dx, dy] = self.shift_to(at);
        self.offset = self.offset.map(|[right, down]| [right + dx, down + dy]);
    }

    /// Does the moving, and gives how far that was.
    fn shift_to(&mut self, at: Point) -> [i128; 2] {
        let shift = |from: i64, to: i64, first: i64, last: i64| {
            let [from, to, first, last, reach] = [from, to, first, last, MAX_COORDINATE].map(i128::from);
            let wanted = to - from;
            wanted.min(reach - last).max(-reach - first)
        };
        let pivot = self.pivot();
        let dx = shift(pivot.x, at.x, self.rect.left, self.rect.right);
        let dy = shift(pivot.y, at.y, self.rect.top, self.rect.bottom);
        let moved = |at: Point| Point::new((i128::from(at.x) + dx) as i64, (i128::from(at.y) + dy) as i64);
        self.change_every_generation(&|cells| cells.translated(dx, dy));
        self.rect = Rect::spanning(moved(self.rect.top_left()), moved(self.rect.bottom_right()));
        [dx, dy]
    }

    /// Turns or flips the cells, and puts the middle of their new rectangle where that of the old one was.
    ///
    /// Where they land thus depends only on that middle and on which way they face. So turns and flips that cancel
    /// out change nothing, even if the cells are placed and lifted again in between. A true turn about the middle
    /// cell would not do that, because a side of even length has no middle cell.
    pub fn transform(&mut self, symmetry: Symmetry) {
        let pivot = self.pivot();
        self.change_every_generation(&|cells| cells.transformed(symmetry));
        self.rect = Rect::spanning(symmetry.apply(self.rect.top_left()), symmetry.apply(self.rect.bottom_right()));
        self.shift_to(pivot);
    }

    fn change_every_generation(&mut self, change: &dyn Fn(&Cells) -> Cells) {
        for cells in self.past.iter_mut().chain([&mut self.cells]) {
            *cells = change(cells);
        }
    }

    /// Its cells alone on the open plane, under the board's rule.
    fn alone(&self, board_rule: &Rule, board_generation: u64) -> Pattern {
        // Only the phase of a flashing rule matters, and the board may be at the first or the last generation there is.
        let stride = board_rule.stride();
        let phase = (board_generation % stride + self.age.rem_euclid(stride as i64) as u64) % stride;
        let rule = board_rule.on_plane();
        Pattern { generation: stride + phase, ..Pattern::new(self.cells.clone(), rule) }
    }

    /// Steps it alone, under the board's rule.
    pub fn advance(&mut self, board_rule: &Rule, board_generation: u64) -> Result<()> {
        let mut universe = Universe::from_pattern(self.alone(board_rule, board_generation));
        let done = universe.advance_within(1, &mut Budget::new(MOST_WORK))?;
        if done == 0 {
            return Err(Error::Limit("these cells are too many to advance while they float; place them first".into()));
        }
        self.past.push(self.cells.clone());
        let weight = |past: &[Cells]| past.iter().map(Cells::population).fold(0, u128::saturating_add);
        while self.past.len() > LONGEST_PAST || weight(&self.past) > MOST_CELLS_OF_PAST {
            self.past.remove(0);
        }
        self.become_generation(universe.pattern().cells, self.age + 1);
        Ok(())
    }

    /// Takes back an advance. With none to take back, only what repeats has a generation before.
    pub fn rewind(&mut self, board_rule: &Rule, board_generation: u64) -> Result<()> {
        let alone = self.alone(board_rule, board_generation);
        let remembered = self.past.pop();
        let mut search = Task::new(async move |meter| {
            // After a turn that the rule does not treat alike, what is remembered no longer leads here.
            if let Some(cells) = remembered {
                let earlier = Pattern { generation: alone.generation - 1, ..alone.with_cells(cells.in_range()?) };
                if meter.advanced(&earlier, 1).await?.cells == alone.cells {
                    return Ok(Some(earlier.cells));
                }
            }
            predecessor(meter, &alone).await
        });
        let too_much = || Error::Limit("these cells are not seen to repeat in the time that a rewind may take".into());
        let refusal = || Error::Invalid("these cells do not repeat, so they cannot go further back".into());
        let earlier = search.resume(&mut Budget::new(MOST_WORK)).ok_or_else(too_much)??;
        self.become_generation(earlier.ok_or_else(refusal)?, self.age - 1);
        Ok(())
    }

    fn become_generation(&mut self, cells: Cells, age: i64) {
        self.rect = cells.bounds().unwrap_or(self.rect);
        self.cells = cells;
        self.age = age;
    }

    /// Whether all its live cells lie on a grid.
    pub fn fits(&self, grid: Grid) -> bool {
        grid.rect().zip(self.cells.bounds()).is_none_or(|(grid, bounds)| grid.encloses(bounds))
    }

    /// The board without the cells that the ghost was lifted from.
    pub fn rest_of(&self, board: &Pattern) -> Cells {
        self.source.map_or(board.cells.clone(), |source| board.cells.without(source))
    }

    /// The board with the ghost's live cells added. Fails if any would lie off its grid.
    pub fn placed_on(&self, board: &Pattern) -> Result<Cells> {
        if !self.fits(board.rule.grid()) {
            return Err(Error::Invalid(
                "some of the floating cells are off the grid; move them onto it, or drop them".into(),
            ));
        }
        Ok(self.rest_of(board).overlaid(&self.cells))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{any_cells, check, picture};

    #[test]
    fn four_turns_or_two_flips_change_nothing() {
        check(50, any_cells(40), |cells| {
            let Some(start) = Ghost::new(cells, Point::new(7, -3)) else { return };
            for (symmetry, times) in [(Symmetry::CLOCKWISE, 4), (Symmetry::FLIP_X, 2), (Symmetry::FLIP_Y, 2)] {
                let mut ghost = start.clone();
                for _ in 0..times {
                    ghost.transform(symmetry);
                    assert_eq!(ghost.cells.bounds(), Some(ghost.rect));
                }
                assert_eq!(ghost.cells, start.cells);
            }
        });
    }

    #[test]
    fn a_rewind_takes_back_an_advance_whatever_moves_and_turns_came_between() {
        check(30, (any_cells(12), 1..5usize), |(cells, generations)| {
            let Some(start) = Ghost::new(cells, Point::new(7, -3)) else { return };
            let mut ghost = start.clone();
            (0..generations).for_each(|_| ghost.advance(&Rule::default(), 0).unwrap());
            ghost.transform(Symmetry::FLIP_X);
            ghost.move_to(ghost.pivot().offset(5, 0));
            ghost.transform(Symmetry::FLIP_X);
            (0..generations).for_each(|_| ghost.rewind(&Rule::default(), 0).unwrap());
            assert_eq!((ghost.age, ghost.cells), (0, start.cells.translated(5, 0)));
        });
    }

    #[test]
    fn a_glider_rewinds_for_ever_and_what_dies_does_not() {
        let glider = Ghost::new(picture(".O. ..O OOO"), Point::new(1, 1)).unwrap();
        let mut ghost = glider.clone();
        (0..8).for_each(|_| ghost.rewind(&Rule::default(), 0).unwrap());
        assert_eq!((ghost.age, ghost.cells), (-8, glider.cells.translated(-2, -2)));
        assert!(Ghost::new(picture("OO"), Point::default()).unwrap().rewind(&Rule::default(), 0).is_err());
    }

    #[test]
    fn clockwise_is_clockwise() {
        let mut ghost = Ghost::new(picture("OOO O.. ..O"), Point::new(1, 1)).unwrap();
        ghost.transform(Symmetry::CLOCKWISE);
        assert_eq!(ghost.cells, picture(".OO ..O O.O"));
        ghost.transform(Symmetry::FLIP_X);
        assert_eq!(ghost.cells, picture("OO. O.. O.O"));
    }
}
