//! Reading and writing many cells of a universe in one call.

use std::str::FromStr;

use super::facade::Universe;
use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::quote::quoted;
use crate::pattern::{Builder, Cells, Mask};

/// At most this many cells are listed, which takes 512 MiB.
const MOST_LISTED: u128 = 1 << 25;

/// How [`Universe::paste`] combines the pasted cells with those that are there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PasteMode {
    /// The live cells are added, and their states win.
    #[default]
    Or,
    /// The live cells are added, but a cell that is live in both dies.
    Xor,
    /// The rectangle round the live cells replaces what is under it, dead cells and all.
    Copy,
}

impl FromStr for PasteMode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "or" => Ok(Self::Or),
            "xor" => Ok(Self::Xor),
            "copy" => Ok(Self::Copy),
            _ => Err(Error::Invalid(format!("there is no paste mode {}; expected or, xor or copy", quoted(name)))),
        }
    }
}

impl Universe {
    /// The x and y of every live cell, row by row from the top. Fails if there are over 2^25.
    ///
    /// ```
    /// let glider = gliderport::Universe::parse(b"bo$2bo$3o!")?;
    /// assert_eq!(glider.live_cells()?, [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    /// # Ok::<(), gliderport::Error>(())
    /// ```
    pub fn live_cells(&self) -> Result<Vec<(i64, i64)>> {
        let cells = self.copy()?.cells;
        if cells.population() > MOST_LISTED {
            let [population, most] = [cells.population(), MOST_LISTED].map(grouped);
            return Err(Error::Limit(format!("{population} cells is over the limit of {most} that can be listed")));
        }
        let mut listed = Vec::with_capacity(cells.population() as usize);
        cells.try_for_each_run(|run| {
            listed.extend((0..run.length as i64).map(|along| (run.start.x + along, run.start.y)));
            Ok(())
        })?;
        Ok(listed)
    }

    /// Gives one state to many cells, which may come in any order: 1 makes them live, and 0 dead. If it fails for one,
    /// as [`Self::set_state`] would, no cell is changed.
    ///
    /// ```
    /// let mut row = gliderport::Universe::default();
    /// row.set_cells((0..10).map(|x| (x, 0)), 1)?;
    /// row.set_cells([(4, 0), (5, 0)], 0)?;
    /// assert_eq!(row.population(), 8);
    /// # Ok::<(), gliderport::Error>(())
    /// ```
    pub fn set_cells(&mut self, cells: impl IntoIterator<Item = (i64, i64)>, state: u8) -> Result<()> {
        self.check_state(state)?;
        let given = self.gathered(cells.into_iter().collect())?;
        self.edit(|cells| match state {
            0 => cells.masked(Mask::Remove, &given),
            1 => cells.overlaid(&given),
            _ => cells.overlaid(&given.with_states(&|_| state)),
        })
    }

    /// Pastes the cells of another universe, so that its cell (0, 0) lands on (`x`, `y`). Its rule and generation play
    /// no part. Fails, and changes nothing, if a live cell would be off the grid or in a state that the rule lacks.
    ///
    /// ```
    /// use gliderport::{PasteMode, Universe};
    ///
    /// let block = Universe::parse(b"2o$2o!")?;
    /// let mut board = block.clone();
    /// board.paste(&block, 1, 0, PasteMode::Xor)?;
    /// assert_eq!(board.live_cells()?, [(0, 0), (2, 0), (0, 1), (2, 1)]);
    /// # Ok::<(), gliderport::Error>(())
    /// ```
    pub fn paste(&mut self, other: &Self, x: i64, y: i64, mode: PasteMode) -> Result<()> {
        self.paste_cells(&other.copy()?.cells, Point::new(x, y), mode)
    }

    pub(crate) fn paste_cells(&mut self, cells: &Cells, at: Point, mode: PasteMode) -> Result<()> {
        let states = self.states();
        if cells.count(&|state| u32::from(state) >= states) > 0 {
            let last = states - 1;
            return Err(Error::Invalid(format!("the pasted cells have a state above {last}, the last of the rule")));
        }
        let pasted = cells.translated(at.x.into(), at.y.into());
        self.check_fit(&pasted)?;
        let Some(bounds) = pasted.bounds() else { return Ok(()) };
        self.edit(|cells| match mode {
            PasteMode::Or => cells.overlaid(&pasted),
            PasteMode::Xor => cells.overlaid(&pasted).masked(Mask::Remove, &pasted.masked(Mask::Keep, cells)),
            PasteMode::Copy => cells.without(bounds).overlaid(&pasted),
        })
    }

    /// Replaces the cells with others, which must fit the rule and its grid.
    pub(super) fn edit(&mut self, change: impl FnOnce(&Cells) -> Cells) -> Result<()> {
        self.check_copy()?;
        let pattern = self.pattern();
        self.load(pattern.with_cells(change(&pattern.cells)));
        Ok(())
    }

    /// Fails if a live cell is off the grid or out of range.
    pub(super) fn check_fit(&self, cells: &Cells) -> Result<()> {
        let bounds = cells.clone().in_range()?.bounds();
        match self.rule().grid().rect().zip(bounds) {
            Some((grid, bounds)) if !grid.encloses(bounds) => {
                Err(Error::Invalid(format!("some live cells would lie off the grid of {}", self.rule())))
            }
            _ => Ok(()),
        }
    }

    /// Some places as a tree, if all are on the grid.
    fn gathered(&self, mut places: Vec<(i64, i64)>) -> Result<Cells> {
        for &(x, y) in &places {
            self.check_place(Point::new(x, y))?;
        }
        // The builder estimates the size of the tree from the gaps between cells, which is too high for a random order.
        places.sort_unstable_by_key(|&(x, y)| (y, x));
        let mut builder = Builder::default();
        for (x, y) in places {
            builder.run(Point::new(x, y), 1)?;
        }
        Ok(builder.finish())
    }
}
