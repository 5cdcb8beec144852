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
    /// The longest finite side.
    pub const MAX_SIDE: u32 = 2_000_000_000;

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
        self.finite_rect().filter(|rect| rect.area() <= 1 << 24)
    }

    /// Whether a pattern that moves by so much can do so for ever without meeting an edge.
    pub fn is_endless_along(self, dx: i128, dy: i128) -> bool {
        (dx == 0 || self.width == 0) && (dy == 0 || self.height == 0)
    }

    /// The cell of the grid that stands at `at`, which is on the grid or in the ring one cell outside it.
    /// There is none beyond a dead edge.
    pub fn source(self, at: Point) -> Option<Point> {
        let Some(rect) = self.rect().filter(|rect| !rect.contains(at)) else { return Some(at) };
        let (w, h) = (i64::from(self.width), i64::from(self.height));
        // An infinite side has no first cell to count from, and nothing wraps along it.
        let (left, top) = (if w == 0 { 0 } else { rect.left }, if h == 0 { 0 } else { rect.top });
        let wrap = |n: i64, side: i64| if side == 0 { n } else { n.rem_euclid(side) };
        let (u, v) = (at.x - left, at.y - top);
        // -1 before the first column or row, 1 after the last.
        let (across, down) = ((u - wrap(u, w)).signum(), (v - wrap(v, h)).signum());
        let (u, v) = match self.edges {
            Edges::Dead => return None,
            Edges::Torus { shift_x, shift_y } => (u + down * shift_x, v + across * shift_y),
            Edges::Klein { reverses_x: true, shifted } if down != 0 => (w - 1 - u - i64::from(shifted), v),
            Edges::Klein { reverses_x: false, shifted } if across != 0 => (u, h - 1 - v - i64::from(shifted)),
            Edges::Klein { .. } => (u, v),
            Edges::CrossSurface | Edges::Sphere if across != 0 && down != 0 => (u - across, v - down),
            Edges::CrossSurface if down != 0 => (w - 1 - u, v),
            Edges::CrossSurface => (u, h - 1 - v),
            Edges::Sphere => (v - down, u - across),
        };
        Some(Point::new(left + wrap(u, w), top + wrap(v, h)))
    }
}
