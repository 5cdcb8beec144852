//! The notation of grids: what follows the colon in `B3/S23:T30,20`.

use std::fmt;

use super::topology::{Edges, Grid};
use crate::base::quote::{first_quoted, quoted};
use crate::rule::parsed::Parsed;

/// One side as written, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    cells: u32,
    star: bool,
    shift: Option<i64>,
}

impl Side {
    /// The shift modulo the side, with its sign.
    fn reduced_shift(self) -> i64 {
        self.shift.and_then(|shift| shift.checked_rem(self.cells.into())).unwrap_or(0)
    }
}

/// Reads a suffix that has no colon and no blanks.
pub fn parse(suffix: &str) -> Parsed<Grid> {
    let Some(kind) = suffix.chars().next().map(|kind| kind.to_ascii_uppercase()) else { return Ok(Grid::default()) };
    if !"PTKCS".contains(kind) {
        return Err(format!(
            "found {} after the colon, expected a grid: P (plane), T (torus), K (Klein bottle), C (cross-surface) or \
             S (sphere)",
            first_quoted(suffix)
        ));
    }
    let (x, y) = match suffix[1..].split_once(',') {
        Some(_) if kind == 'S' => return Err("a sphere takes one number, as in :S30".into()),
        Some((x, y)) => (parse_side(x)?, parse_side(y)?),
        None if suffix.len() == 1 => Default::default(),
        None => {
            let side = parse_side(&suffix[1..])?;
            (side, Side { cells: side.cells, ..Side::default() })
        }
    };
    let grid = Grid { width: x.cells, height: y.cells, edges: edges(kind, x, y)? };
    Ok(if grid.rect().is_some() { grid } else { Grid::default() })
}

fn parse_side(text: &str) -> Parsed<Side> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return Err(format!("found {}, expected a side of the grid, as in :T30,20", first_quoted(text)));
    }
    let cells = digits.parse().ok().filter(|&cells| cells <= Grid::MAX_SIDE);
    let cells = cells.ok_or("a side of the grid is over the limit of 2,000,000,000 cells")?;
    let (star, rest) = rest.strip_prefix('*').map_or((false, rest), |rest| (true, rest));
    let shift = rest.parse().ok().filter(|_| rest.starts_with(['+', '-']));
    if shift.is_none() && !rest.is_empty() {
        return Err(format!("found {} after a side, expected a grid such as :T30,20 or :T30+5,20", quoted(rest)));
    }
    Ok(Side { cells, star, shift })
}

fn edges(kind: char, x: Side, y: Side) -> Parsed<Edges> {
    let infinite = x.cells == 0 || y.cells == 0;
    let shifted = x.shift.is_some() || y.shift.is_some();
    match kind {
        'K' | 'C' | 'S' if infinite => Err("this grid needs sides of at least 1; only P and T can be infinite".into()),
        _ if x.shift.is_some() && y.shift.is_some() => Err("only one side of a grid can have a shift".into()),
        'K' => klein_edges(x, y),
        _ if x.star || y.star => Err("only a Klein bottle takes a star, as in :K30*,20".into()),
        'T' if shifted && infinite => Err("a torus with an infinite side cannot have a shift".into()),
        'T' => Ok(Edges::Torus { shift_x: x.reduced_shift(), shift_y: y.reduced_shift() }),
        _ if shifted => Err("only a torus or a Klein bottle can have a shift".into()),
        'C' => Ok(Edges::CrossSurface),
        'S' => Ok(Edges::Sphere),
        _ => Ok(Edges::Dead),
    }
}

fn klein_edges(x: Side, y: Side) -> Parsed<Edges> {
    let (reversed, straight) = if x.star { (x, y) } else { (y, x) };
    if straight.star {
        return Err("a Klein bottle has a star on one side only; with both pairs of edges reversed it is :C".into());
    }
    if straight.shift.is_some() {
        return Err("a Klein bottle's shift goes on the side with the star, as in :K30*+1,20".into());
    }
    // As in Golly, any shift counts as a shift by one, and only on a side of even length.
    let shifted = reversed.reduced_shift() != 0 && reversed.cells % 2 == 0;
    Ok(Edges::Klein { reverses_x: x.star, shifted })
}

/// Writes the canonical suffix with its colon, or nothing for the open plane.
pub fn write(grid: Grid, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Grid { width, height, edges } = grid;
    match edges {
        _ if grid.rect().is_none() => Ok(()),
        Edges::Dead => write!(out, ":P{width},{height}"),
        Edges::Torus { shift_x: 0, shift_y: 0 } => write!(out, ":T{width},{height}"),
        Edges::Torus { shift_x: 0, shift_y } => write!(out, ":T{width},{height}{shift_y:+}"),
        Edges::Torus { shift_x, .. } => write!(out, ":T{width}{shift_x:+},{height}"),
        Edges::Klein { reverses_x, shifted } => {
            let mark = if shifted { "*+1" } else { "*" };
            let (after_width, after_height) = if reverses_x { (mark, "") } else { ("", mark) };
            write!(out, ":K{width}{after_width},{height}{after_height}")
        }
        Edges::CrossSurface => write!(out, ":C{width},{height}"),
        Edges::Sphere => write!(out, ":S{width}"),
    }
}
