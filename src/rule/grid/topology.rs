//! Grids, and how their edges join.

use crate::base::geometry::{Point, Rect};

/// What lies beyond a grid's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Dead cells.
    #[default]
    Dead,
    /// Opposite edges join. At most one shift is not 0, and it is smaller in size than its side.
    Torus {
        /// How far cells move along x as they cross the top and bottom edges.
        shift_x: i64,
        /// How far cells move along y as they cross the left and right edges.
        shift_y: i64,
    },
    /// Opposite edges join, and one pair of them in reverse.
    Klein {
        /// Whether the reversed pair is top and bottom (`:Kw*,h`), or else left and right (`:Kw,h*`).
        reverses_x: bool,
        /// Whether the reversed join is shifted by one cell.
        shifted: bool,
    },
    /// Both pairs of opposite edges join in reverse.
    CrossSurface,
    /// On a square, top joins left and bottom joins right.
    Sphere,
}

/// Where cells can be. The default is the open plane.
///
/// A side of 0 is infinite, which only dead edges and a torus with no shift allow. The open plane has dead edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    pub edges: Edges,
}

impl Edges {
    /// A torus with no shift.
    pub const TORUS: Self = Self::Torus { shift_x: 0, shift_y: 0 };
}

impl Grid {
    /// The longest finite side, in cells.
    pub const MAX_SIDE: u32 = 2_000_000_000;
    /// The most cells on a small grid: 4,096 a side, which can be filled or drawn whole without a wait.
    const MAX_SMALL_AREA: u128 = 1 << 24;

    /// The grid's cells, unless it is the open plane. An infinite side runs to the ends of `i64`.
    pub fn rect(self) -> Option<Rect> {
        let side = |cells: u32| if cells == 0 { u64::MAX } else { cells.into() };
        (self.width != 0 || self.height != 0).then(|| Rect::centred(side(self.width), side(self.height)))
    }

    /// The grid's cells, if both sides are finite.
    pub fn finite_rect(self) -> Option<Rect> {
        self.rect().filter(|_| self.width != 0 && self.height != 0)
    }

    /// The grid's cells, if they are few enough to be filled and shown whole. A larger grid is treated like the plane.
    pub fn small_rect(self) -> Option<Rect> {
        self.finite_rect().filter(|rect| rect.area() <= Self::MAX_SMALL_AREA)
    }

    /// The part of an area that lies on the grid, if any does.
    pub fn clip(self, area: Rect) -> Option<Rect> {
        self.rect().map_or(Some(area), |grid| grid.intersection(area))
    }

    /// Whether the sum of a cell's coordinates is odd. On a bounded grid they count from its top-left cell.
    pub fn is_odd_cell(self, at: Point) -> bool {
        let corner = self.finite_rect().map_or(Point::default(), Rect::top_left);
        (at.x ^ at.y ^ corner.x ^ corner.y) & 1 == 1
    }

    /// Where a live cell may be: on the grid, and within the range of coordinates.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn allowed_area(self) -> Rect {
        let on_grid = self.rect().and_then(|rect| rect.intersection(Rect::IN_RANGE));
        on_grid.unwrap_or(Rect::IN_RANGE)
    }

    /// The square of cells within `range` of one, itself included, in reading order. There is none beyond a dead edge.
    pub fn square_round(self, at: Point, range: i64) -> impl Iterator<Item = Option<Point>> {
        let side = 2 * range + 1;
        (0..side * side).map(move |i| self.source(at.offset(i % side - range, i / side - range)))
    }

    /// Whether a pattern that moves by so much can do so for ever without meeting an edge.
    pub fn is_endless_along(self, dx: i128, dy: i128) -> bool {
        (dx == 0 || self.width == 0) && (dy == 0 || self.height == 0)
    }

    /// The cell of the grid that stands at `at`. There is none beyond a dead edge.
    ///
    /// This assumes a rule of range 1: `at` must be on the grid or in the ring one cell outside it. Further out, the
    /// answer stays true for dead edges and an unshifted torus. The other joins would need more: a shift or a reversal
    /// is applied once however many edges were crossed, and the corners of a cross-surface or a sphere, and the sides
    /// of a sphere, are worked out for a single step outwards.
    pub fn source(self, at: Point) -> Option<Point> {
        let Some(rect) = self.rect().filter(|rect| !rect.contains(at)) else { return Some(at) };
        let width = i64::from(self.width);
        let height = i64::from(self.height);
        // An infinite side has no first cell to count from, and nothing wraps along it.
        let left = if width == 0 { 0 } else { rect.left };
        let top = if height == 0 { 0 } else { rect.top };
        let wrap = |place: i64, side: i64| if side == 0 { place } else { place.rem_euclid(side) };
        let column = at.x - left;
        let row = at.y - top;
        // Each of these is -1 before the first column or row, 1 after the last, and otherwise 0.
        let beyond_x = (column - wrap(column, width)).signum();
        let beyond_y = (row - wrap(row, height)).signum();
        let is_corner = beyond_x != 0 && beyond_y != 0;
        let mirrored_column = width - 1 - column;
        let mirrored_row = height - 1 - row;
        let (column, row) = match self.edges {
            Edges::Dead => return None,
            Edges::Torus { shift_x, shift_y } => (column + beyond_y * shift_x, row + beyond_x * shift_y),
            Edges::Klein { reverses_x: true, shifted } if beyond_y != 0 => (mirrored_column - i64::from(shifted), row),
            Edges::Klein { reverses_x: false, shifted } if beyond_x != 0 => (column, mirrored_row - i64::from(shifted)),
            Edges::Klein { .. } => (column, row),
            // A corner cell is its own diagonal neighbour.
            Edges::CrossSurface | Edges::Sphere if is_corner => (column - beyond_x, row - beyond_y),
            Edges::CrossSurface if beyond_y != 0 => (mirrored_column, row),
            Edges::CrossSurface => (column, mirrored_row),
            // One step back on to the grid, and then a reflection in its main diagonal.
            Edges::Sphere => (row - beyond_y, column - beyond_x),
        };
        Some(Point::new(left + wrap(column, width), top + wrap(row, height)))
    }
}
