//! One generation of a matrix of 0 and 1, as a pure function.

use super::facade::Universe;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Builder, Pattern};
use crate::rule::{Edges, Grid, Rule};

/// The next generation of a matrix under B3/S23, with dead cells beyond its edges.
///
/// Fails, naming the row as an index from 0, if rows differ in length or a value is not 0 or 1.
///
/// ```
/// let blinker = [[0, 0, 0], [1, 1, 1], [0, 0, 0]];
/// assert_eq!(gliderport::tick_matrix(&blinker).unwrap(), [[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
/// ```
pub fn tick_matrix(rows: &[impl AsRef<[u8]>]) -> Result<Vec<Vec<u8>>> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        if row.len() != width {
            return Err(Error::Invalid(format!("row {y} has {} cells, but row 0 has {width}", row.len())));
        }
        if let Some(x) = row.iter().position(|&cell| cell > 1) {
            return Err(not_a_cell(x, y, &row[x].to_string()));
        }
    }
    let mut next = vec![vec![0; width]; rows.len()];
    if width == 0 {
        return Ok(next);
    }
    let side = |cells: usize| {
        let side = u32::try_from(cells).ok().filter(|&side| side <= Grid::MAX_SIDE);
        side.ok_or_else(|| Error::Limit(format!("a side of the matrix is over the limit of {}", Grid::MAX_SIDE)))
    };
    let grid = Grid { width: side(width)?, height: side(rows.len())?, edges: Edges::Dead };
    let Point { x: left, y: top } = Rect::centred(grid.width.into(), grid.height.into()).top_left();
    let mut builder = Builder::default();
    for (row, y) in rows.iter().zip(top..) {
        for (&cell, x) in row.as_ref().iter().zip(left..) {
            builder.bits(Point::new(x, y), cell.into())?;
        }
    }
    let mut universe = Universe::from_pattern(Pattern::new(builder.finish(), Rule::default().with_grid(grid)));
    universe.tick()?;
    for at in universe.pattern().cells.points() {
        next[(at.y - top) as usize][(at.x - left) as usize] = 1;
    }
    Ok(next)
}

/// The error for a value of a matrix that is neither 0 nor 1.
pub(crate) fn not_a_cell(x: usize, y: usize, found: &str) -> Error {
    Error::Invalid(format!("row {y}, column {x} holds {found}, but a cell must be 0 or 1"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test;

    #[test]
    fn cells_beyond_the_edges_are_dead() {
        assert_eq!(tick_matrix(&[[1, 1, 1], [0, 0, 0]]).unwrap(), [[0, 1, 0], [0, 1, 0]]);
        assert_eq!(tick_matrix(&[[1]]).unwrap(), [[0]]);
        assert_eq!(tick_matrix(&[[0; 0]; 2]).unwrap(), [[0u8; 0]; 2]);
    }

    #[test]
    fn errors_name_the_row() {
        let message = |rows: &[&[u8]]| tick_matrix(rows).unwrap_err().to_string();
        assert_eq!(message(&[&[0, 1], &[1]]), "row 1 has 1 cells, but row 0 has 2");
        assert_eq!(message(&[&[0, 1], &[1, 2]]), "row 1, column 1 holds 2, but a cell must be 0 or 1");
    }
}
