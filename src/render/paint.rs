//! Turns one generation into pixels, each a place in the palette.

use super::colours::LINE;
use super::plan::Plan;
use crate::universe::Universe;
use crate::view::{Tone, View, Window};

/// From this many pixels a side, a cell's first row and column are grid lines.
const FIRST_LINED_CELL: usize = 8;

/// One frame, to be read row by row.
pub struct Painting {
    view: View,
    scale: usize,
    /// Pixels of the view's first column and row that are off the picture.
    overhang: [usize; 2],
}

impl Painting {
    pub fn new(plan: &Plan, universe: &mut Universe, frame: u32) -> Self {
        let (travel, scale) = (plan.travel(frame, plan.scale), i128::from(plan.scale));
        let [dx, dy] = travel.map(|pixels| pixels.div_euclid(scale));
        // One entry more, for what the overhang brings in at the far side.
        let [width, height] = plan.size().map(|pixels| u32::from(pixels) / plan.scale + 1);
        let (left, top) = (i128::from(plan.rect.left) + dx, i128::from(plan.rect.top) + dy);
        let mut view = View::new(Window { left, top, width, height, shrink: plan.shrink }, Tone::Density);
        universe.draw(&mut view);
        Self { view, scale: plan.scale as usize, overhang: travel.map(|pixels| pixels.rem_euclid(scale) as usize) }
    }

    pub fn fill_row(&self, y: usize, pixels: &mut [u8]) {
        let (scale, y) = (self.scale, y + self.overhang[1]);
        let is_line = |at: usize| scale >= FIRST_LINED_CELL && at.is_multiple_of(scale);
        if is_line(y) {
            return pixels.fill(LINE);
        }
        let entries = &self.view.entries()[y / scale * self.view.window().width as usize..];
        for (x, pixel) in (self.overhang[0]..).zip(pixels) {
            *pixel = if is_line(x) { LINE } else { entries[x / scale] };
        }
    }
}
