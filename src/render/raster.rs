//! Turns one generation into pixels, each an index into the palette.

use super::colours::{FIRST_AGE, Shades};
use super::labels::{Patch, Projection};
use super::plan::Plan;
use crate::universe::Universe;
use crate::view::{Ages, Tone, View, Window};

/// From this many pixels a side, a cell's first row and column are grid lines.
const SMALLEST_LINED_CELL: usize = 8;

/// One frame, to be read row by row.
pub struct Raster {
    /// The index of the colour of each entry of the view, row by row.
    entries: Vec<u8>,
    entries_per_row: usize,
    /// The pixels along a side of one entry of the view.
    scale: usize,
    /// The pixels of the view's first column and first row that are off the picture. A camera that follows a ship can
    /// stand between two cells.
    hidden_left: usize,
    hidden_top: usize,
    labels: Vec<Patch>,
}

impl Raster {
    /// To colour by age, give each frame in turn the same `ages`.
    pub fn new(plan: &Plan, universe: &mut Universe, frame: u32, ages: Option<&mut Ages>) -> Self {
        let scale = i128::from(plan.scale);
        let [dx, dy] = plan.camera_offset(frame, plan.scale);
        // The view has one entry more than the picture, for what the hidden pixels bring in at the far side.
        let [width, height] = plan.size().map(|pixels| u32::from(pixels) / plan.scale + 1);
        let left = i128::from(plan.rect.left) + dx.div_euclid(scale);
        let top = i128::from(plan.rect.top) + dy.div_euclid(scale);
        let mut view = View::new(Window { left, top, width, height, shrink: plan.shrink }, Tone::Density);
        universe.draw(&mut view);
        let entries = match ages.and_then(|ages| ages.observe(&view, universe.generation())) {
            Some(ages) => ages.iter().map(|age| FIRST_AGE + age.code()).collect(),
            None => view.entries().to_vec(),
        };
        let projection = Projection {
            corner: plan.rect.top_left().in_subcells(),
            moved: [dx, dy].map(|distance| distance >> plan.shrink),
            zoom: plan.zoom(),
            size: plan.size().map(i64::from),
        };
        let labels =
            plan.labels.patches(universe.generation(), &mut || universe.pattern().living_population(), projection);
        Self {
            labels,
            entries,
            entries_per_row: width as usize,
            scale: plan.scale as usize,
            hidden_left: dx.rem_euclid(scale) as usize,
            hidden_top: dy.rem_euclid(scale) as usize,
        }
    }

    pub fn paint_labels(&self, row: usize, pixels: &mut [u8], shades: &Shades) {
        for label in &self.labels {
            label.paint_row(row, pixels, shades);
        }
    }

    /// `line_index` is that of the grid lines' colour, if there are to be any.
    pub fn fill_row(&self, row: usize, pixels: &mut [u8], line_index: Option<u8>) {
        let scale = self.scale;
        let line_at = |at: usize| line_index.filter(|_| scale >= SMALLEST_LINED_CELL && at.is_multiple_of(scale));
        let y = row + self.hidden_top;
        if let Some(line) = line_at(y) {
            pixels.fill(line);
            return;
        }
        let first_entry = y / scale * self.entries_per_row;
        let entries = &self.entries[first_entry..];
        for (x, pixel) in (self.hidden_left..).zip(pixels) {
            *pixel = line_at(x).unwrap_or(entries[x / scale]);
        }
    }
}
