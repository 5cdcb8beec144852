//! Where cells that have no position of their own go on a grid.

use super::cells::Cells;
use crate::base::geometry::{Point, Rect};
use crate::rule::Grid;

/// Where Golly puts the top-left cell of a box of this width and height. On a grid, it is centred if it fits.
pub fn corner_on_grid((width, height): (u64, u64), grid: Grid) -> Point {
    let fits = |size: u64, side: u32| size > 0 && (side == 0 || size <= side.into());
    let is_centred = grid.rect().is_some() && fits(width, grid.width) && fits(height, grid.height);
    let (width, height) = if is_centred { (width, height) } else { (grid.width.into(), grid.height.into()) };
    Point::new(-((width / 2) as i64), -((height / 2) as i64))
}

/// Cells that lie in a box of some size from (0, 0), moved if that box does not lie on the grid.
///
/// They go where [`corner_on_grid`] puts the box. If that would lose live cells, and centring those would not, they are
/// centred instead.
pub fn placed_on_grid(cells: &Cells, size: (u64, u64), grid: Grid) -> Cells {
    let (Some(area), Some(bounds)) = (grid.rect(), cells.bounds()) else { return cells.clone() };
    let (width, height) = size;
    let is_sized = width > 0 && height > 0;
    let box_fits = is_sized && width <= area.width() && height <= area.height();
    let box_is_off = box_fits && !area.encloses(Rect::sized(Point::default(), width, height));
    if area.encloses(bounds) && !box_is_off {
        return cells.clone();
    }
    let moved = |to: Point, from: Point| {
        cells.translated(i128::from(to.x) - i128::from(from.x), i128::from(to.y) - i128::from(from.y))
    };
    let is_whole = |cells: &Cells| cells.bounds().is_some_and(|bounds| area.encloses(bounds));
    let by_box = moved(corner_on_grid(size, grid), Point::default());
    let by_live_cells = moved(corner_on_grid((bounds.width(), bounds.height()), grid), bounds.top_left());
    if !is_sized || (!is_whole(&by_box) && is_whole(&by_live_cells)) { by_live_cells } else { by_box }
}
