//! What lies in a rectangle that reaches past the edges of a grid.

use crate::base::geometry::{Point, Rect};
use crate::rule::{Edges, Grid};

/// Calls `visit` with each piece of an area that shows cells of the grid, and with the cell of the grid that stands at
/// the top-left of the piece. Only what is within `reach` of the grid counts, and nothing lies beyond a dead edge.
///
/// With a reach over 1, the edges are dead or those of a torus with no shift, and no side is shorter than the reach.
pub fn for_each_piece(grid: Grid, area: Rect, reach: i64, visit: &mut dyn FnMut(Rect, Point)) {
    let Some(rect) = grid.rect().filter(|rect| !rect.encloses(area)) else { return visit(area, area.top_left()) };
    let outer = rect.grown(reach);
    let Some(area) = area.intersection(outer) else { return };
    // An infinite side runs to the ends of `i64`, and nothing lies before or after it.
    let bands = |outer_first: i64, first: i64, last: i64, outer_last: i64| {
        let before = (outer_first < first).then(|| (outer_first, first - 1));
        let after = (last < outer_last).then(|| (last + 1, outer_last));
        [before, Some((first, last)), after]
    };
    for (top, bottom) in bands(outer.top, rect.top, rect.bottom, outer.bottom).into_iter().flatten() {
        for (left, right) in bands(outer.left, rect.left, rect.right, outer.right).into_iter().flatten() {
            let Some(piece) = area.intersection(Rect { left, top, right, bottom }) else { continue };
            let Some(source) = grid.source(piece.top_left()) else { continue };
            if grid.edges == Edges::TORUS || rect.encloses(piece) {
                visit(piece, source);
            } else {
                visit_each_cell(grid, piece, visit);
            }
        }
    }
}

/// A join that is shifted, reversed or turned is followed a cell at a time.
fn visit_each_cell(grid: Grid, piece: Rect, visit: &mut dyn FnMut(Rect, Point)) {
    for y in piece.top..=piece.bottom {
        for x in piece.left..=piece.right {
            let at = Point::new(x, y);
            if let Some(source) = grid.source(at) {
                visit(Rect::of_cell(at), source);
            }
        }
    }
}
