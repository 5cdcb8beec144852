//! The square of the plane that a tree covers.

use super::block::Block;
use super::quarter::quarter_corner;
use crate::base::geometry::{Point, Rect};

/// Where a tree lies: its top-left cell and its level. The square may jut out of the range of `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub left: i128,
    pub top: i128,
    pub level: u32,
}

impl Extent {
    /// The smallest that holds a rectangle, and starts where that does.
    pub fn over(rect: Rect) -> Self {
        let side = rect.width().max(rect.height()).max(Block::SIDE as u64);
        // This is the logarithm of the side, rounded up.
        let level = (side - 1).ilog2() + 1;
        Self::at(rect.top_left(), level)
    }

    pub fn at(corner: Point, level: u32) -> Self {
        Self { left: corner.x.into(), top: corner.y.into(), level }
    }

    pub fn side(self) -> i128 {
        1 << self.level
    }

    /// The square of twice the side round the same middle.
    pub fn doubled(self) -> Self {
        let margin = self.side() / 2;
        Self { left: self.left - margin, top: self.top - margin, level: self.level + 1 }
    }

    pub fn encloses(self, other: Self) -> bool {
        let spans = |own: i128, others: i128| own <= others && others + other.side() <= own + self.side();
        spans(self.left, other.left) && spans(self.top, other.top)
    }

    pub fn quarter(self, quarter: usize) -> Self {
        let (dx, dy) = quarter_corner(self.level, quarter);
        Self { left: self.left + dx, top: self.top + dy, level: self.level - 1 }
    }

    /// The top-left cell of an extent that lies within the range of `i64`, as that of any live block does.
    pub fn corner(self) -> Point {
        Point::new(self.left as i64, self.top as i64)
    }

    /// The position of a cell from the top-left, if it is inside.
    pub fn locate(self, at: Point) -> Option<(u128, u128)> {
        self.position(i128::from(at.x) - self.left, i128::from(at.y) - self.top)
    }

    /// An offset from the top-left as a position, if it is inside.
    #[inline(always)]
    pub(super) fn position(self, x: i128, y: i128) -> Option<(u128, u128)> {
        let inside = 0..self.side();
        (inside.contains(&x) && inside.contains(&y)).then_some((x as u128, y as u128))
    }
}
