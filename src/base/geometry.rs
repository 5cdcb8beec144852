//! Points, rectangles and the eight symmetries of the square. x grows right and y grows down.

use super::error::{Error, Result};

/// The largest coordinate of a live cell, in either direction.
pub const MAX_COORDINATE: i64 = 1 << 62;

/// A place between cells is given in subcells, of which a cell has 2^16 along a side.
pub const SUBCELL_BITS: u32 = 16;
#[cfg(any(test, feature = "pictures", feature = "web"))]
pub const HALF_CELL: i128 = 1 << (SUBCELL_BITS - 1);

/// An x and a y in subcells.
pub type Subcells = [i128; 2];

/// The position of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell's top-left corner.
    pub fn in_subcells(self) -> Subcells {
        [self.x, self.y].map(|along| i128::from(along) << SUBCELL_BITS)
    }

    #[cfg(any(test, feature = "web"))]
    pub fn middle(self) -> Subcells {
        self.in_subcells().map(|along| along + HALF_CELL)
    }

    /// The cell that holds a place, or else the nearest that is in range.
    #[cfg(any(test, feature = "pictures", feature = "web"))]
    pub fn holding(place: Subcells) -> Self {
        let reach = i128::from(MAX_COORDINATE);
        let [x, y] = place.map(|along| (along >> SUBCELL_BITS).clamp(-reach, reach) as i64);
        Self::new(x, y)
    }

    /// The point moved. It stops at the ends of `i64`, which lie far outside [`Rect::IN_RANGE`].
    pub fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// A rectangle of at least one cell. All four sides belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rect {
    /// The x of the first column.
    pub left: i64,
    /// The y of the first row.
    pub top: i64,
    /// The x of the last column.
    pub right: i64,
    /// The y of the last row.
    pub bottom: i64,
}

impl Rect {
    /// Everywhere a live cell may be.
    pub(crate) const IN_RANGE: Self =
        Self { left: -MAX_COORDINATE, top: -MAX_COORDINATE, right: MAX_COORDINATE, bottom: MAX_COORDINATE };

    /// A rectangle from its top-left cell and its size. Fails if a side is 0, or if it reaches beyond ±2^62.
    pub fn new(left: i64, top: i64, width: u64, height: u64) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::Invalid(format!("a rectangle of {width} × {height} holds no cell")));
        }
        let rect = Self::sized(Point::new(left, top), width, height);
        if Self::IN_RANGE.encloses(rect) { Ok(rect) } else { Err(Error::out_of_range()) }
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    pub(crate) fn of_cell(at: Point) -> Self {
        Self { left: at.x, top: at.y, right: at.x, bottom: at.y }
    }

    /// The smallest rectangle that holds both points.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    /// A rectangle from its top-left cell and its sides, each at least 1.
    pub(crate) fn sized(corner: Point, width: u64, height: u64) -> Self {
        let right = corner.x.saturating_add_unsigned(width - 1);
        let bottom = corner.y.saturating_add_unsigned(height - 1);
        Self { left: corner.x, top: corner.y, right, bottom }
    }

    /// A rectangle round the origin, placed as Golly places a bounded grid.
    pub(crate) fn centred(width: u64, height: u64) -> Self {
        Self::sized(Point::new(-((width / 2) as i64), -((height / 2) as i64)), width, height)
    }

    pub(crate) fn top_left(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(crate) fn bottom_right(self) -> Point {
        Point::new(self.right, self.bottom)
    }

    pub(crate) fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    pub(crate) fn contains(self, at: Point) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that lie in both, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let top = self.top.max(other.top);
        let right = self.right.min(other.right);
        let bottom = self.bottom.min(other.bottom);
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }

    /// The rectangle made wider by `margin` cells on every side.
    pub(crate) fn grown(self, margin: i64) -> Self {
        Self::spanning(self.top_left().offset(-margin, -margin), self.bottom_right().offset(margin, margin))
    }
}

/// A rotation or reflection about the cell (0, 0): x and y may change places, and then each may change sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub transposes: bool,
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Symmetry {
    pub const UNTURNED: Self = Self { transposes: false, flips_x: false, flips_y: false };
    pub const FLIP_X: Self = Self { transposes: false, flips_x: true, flips_y: false };
    pub const FLIP_Y: Self = Self { transposes: false, flips_x: false, flips_y: true };
    pub const CLOCKWISE: Self = Self { transposes: true, ..Self::FLIP_X };
    pub const HALF_TURN: Self = Self { flips_y: true, ..Self::FLIP_X };
    pub const ANTICLOCKWISE: Self = Self { transposes: true, ..Self::FLIP_Y };

    /// All eight, the identity first.
    #[cfg(any(test, feature = "web"))]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { transposes: bits & 4 != 0, flips_x: bits & 1 != 0, flips_y: bits & 2 != 0 })
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.transposes { (y, x) } else { (x, y) };
        Point::new(if self.flips_x { -x } else { x }, if self.flips_y { -y } else { y })
    }
}

/// What only the page needs.
#[cfg(any(test, feature = "web", feature = "lab"))]
impl Rect {
    /// The rectangle of a smaller size in the middle of this one, rounded as [`Self::centred`] is.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn middle(self, width: u64, height: u64) -> Self {
        let start = |first: i64, outer: u64, inner: u64| first.saturating_add_unsigned(outer / 2 - inner / 2);
        let left = start(self.left, self.width(), width);
        let top = start(self.top, self.height(), height);
        Self::sized(Point::new(left, top), width, height)
    }

    /// The cell of the rectangle that is closest to one.
    pub(crate) fn nearest(self, at: Point) -> Point {
        Point::new(at.x.clamp(self.left, self.right), at.y.clamp(self.top, self.bottom))
    }
}
