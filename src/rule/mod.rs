//! Rules: a table of next states, and the grid that it runs on.

mod grid;
mod table;

pub use grid::{Edges, Grid};
pub use table::Table;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, Result};

/// A two-state rule on the 3 × 3 neighbourhood, with its grid. It prints in canonical form; the default is Life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The canonical notation, without the grid.
    base: Arc<str>,
    table: Table,
    grid: Grid,
}

impl Rule {
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The canonical notation without the grid, such as `B3/S23`.
    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, ..self.clone() }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { base: "B3/S23".into(), table: Table::LIFE, grid: Grid::default() }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "B3/S23" => Ok(Self::default()),
            _ => Err(Error::Invalid(format!("unknown rule {text:?}"))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.base)
    }
}
