//! Which cells are on screen, and where.
//!
//! Zooming is smooth underneath, but what is shown always has a whole number of pixels for each entry of the view and a
//! power of two of cells a side in it. Cells are therefore crisp, and every pixel belongs to exactly one entry.

use crate::base::geometry::{MAX_COORDINATE, Point, Rect, SUBCELL_BITS, Subcells};
use crate::view::{MAX_SHRINK, Window};

/// The centre stays within the range of coordinates.
const FARTHEST: i128 = (MAX_COORDINATE as i128) << SUBCELL_BITS;
/// Sides of the screen are cut to this, so that its view is always within the limit.
const LONGEST_SIDE: u32 = 8192;
/// The closest zoom: a cell of 2^6 dots.
const CLOSEST: f64 = 6.0;
/// A dot is at most so many pixels wide, however dense the display claims to be.
const LARGEST_DOT: u32 = 8;
/// Outlines are cut this many pixels off the screen, which hides their edges and keeps their numbers small.
const OUTLINE_OVERHANG: i128 = 1000;

/// A position on the screen, from its top-left.
pub type Pixel = [f64; 2];

/// Where a camera looks, on any screen: the x and y of its centre and its zoom, all in 65,536ths.
#[cfg(any(test, feature = "web"))]
pub type Pose = [i128; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    size: [u32; 2],
    /// Pixels in the smallest entry that is worth drawing: more than one on a dense display.
    dot: u32,
    centre: Subcells,
    /// A cell is 2^`zoom` dots wide.
    zoom: f64,
}

impl Camera {
    /// Looks at the origin, with cells of 2^`zoom` dots.
    pub fn new(zoom: f64) -> Self {
        Self { size: [1, 1], dot: 1, centre: [0, 0], zoom }
    }

    /// Keeps the centre and the zoom.
    pub fn resize(&mut self, size: [u32; 2], dot: u32) {
        self.size = size.map(|side| side.clamp(1, LONGEST_SIDE));
        self.dot = dot.clamp(1, LARGEST_DOT);
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn middle(&self) -> Pixel {
        self.size.map(|side| f64::from(side / 2))
    }

    /// Pixels a side in one entry of the view.
    pub fn scale(&self) -> u32 {
        (f64::from(self.dot) * self.zoom.max(0.0).exp2()).round() as u32
    }

    /// One entry covers 2^shrink cells a side.
    pub fn shrink(&self) -> u32 {
        (-self.zoom).round().max(0.0) as u32
    }

    /// Whether a drag would cross too many cells to paint them.
    pub fn is_too_far_to_paint(&self) -> bool {
        const FARTHEST_SHRINK: u32 = 5;
        self.shrink() > FARTHEST_SHRINK
    }

    /// A distance on the screen, in subcells.
    fn distance(&self, pixels: f64) -> i128 {
        let entries = pixels * f64::from(1 << SUBCELL_BITS) / f64::from(self.scale());
        i128::from(entries.round() as i64) << self.shrink()
    }

    /// The screen's first pixel along an axis, counted from where the cell 0 starts.
    fn first_pixel(&self, axis: usize) -> i128 {
        let digits = SUBCELL_BITS + self.shrink();
        let half_pixel = 1 << (digits - 1);
        let centre_pixel = (self.centre[axis] * i128::from(self.scale()) + half_pixel) >> digits;
        centre_pixel - i128::from(self.size[axis] / 2)
    }

    /// The entries that cover the screen.
    pub fn window(&self) -> Window {
        let scale = self.scale();
        let shrink = self.shrink();
        let [left, top] = [0, 1].map(|axis| self.first_pixel(axis).div_euclid(scale.into()) << shrink);
        let [width, height] = [0, 1].map(|axis| (self.size[axis] + self.overhang()[axis]).div_ceil(scale));
        Window { left, top, width, height, shrink }
    }

    /// How many pixels of the window's first column and row are off the screen.
    pub fn overhang(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.first_pixel(axis).rem_euclid(self.scale().into()) as u32)
    }

    /// The cell under a pixel. It may be out of range.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            let pixel = self.first_pixel(axis) + i128::from(pixel[axis].floor() as i32);
            let cell = (pixel << self.shrink()).div_euclid(self.scale().into());
            cell.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        });
        Point::new(x, y)
    }

    /// The left, top, right and bottom edges of the entries that hold some cells, kept near the screen.
    pub fn outline(&self, rect: Rect) -> [i32; 4] {
        let edge = |axis: usize, cell: i64, beyond: i128| {
            let entry = (i128::from(cell) >> self.shrink()) + beyond;
            let pixel = entry * i128::from(self.scale()) - self.first_pixel(axis);
            pixel.clamp(-OUTLINE_OVERHANG, i128::from(LONGEST_SIDE) + OUTLINE_OVERHANG) as i32
        };
        [edge(0, rect.left, 0), edge(1, rect.top, 0), edge(0, rect.right, 1), edge(1, rect.bottom, 1)]
    }

    /// Moves the picture by some pixels.
    pub fn pan(&mut self, by: Pixel) {
        self.centre = [0, 1].map(|axis| (self.centre[axis] - self.distance(by[axis])).clamp(-FARTHEST, FARTHEST));
    }

    /// Magnifies by 2^`doublings`, keeping what is under a pixel there.
    pub fn zoom_by(&mut self, doublings: f64, about: Pixel) {
        let offset = [0, 1].map(|axis| about[axis] - self.middle()[axis]);
        let anchor = [0, 1].map(|axis| self.centre[axis] + self.distance(offset[axis]));
        if doublings.is_finite() {
            self.zoom = (self.zoom + doublings).clamp(-f64::from(MAX_SHRINK), CLOSEST);
        }
        self.centre = anchor;
        self.pan(offset);
    }

    /// Shows all of a rectangle between `margins` at the left, top, right and bottom, as large as fits but with cells of
    /// at most 2^`closest` dots.
    pub fn fit(&mut self, rect: Rect, margins: [u32; 4], closest: f64) {
        let room = [0, 1].map(|axis| self.size[axis].saturating_sub(margins[axis] + margins[axis + 2]).max(self.dot));
        let sides = [rect.width(), rect.height()];
        let scale = (u64::from(room[0]) / sides[0]).min(u64::from(room[1]) / sides[1]);
        self.zoom = if scale >= self.dot.into() {
            (scale as f64 / f64::from(self.dot)).log2().min(closest)
        } else {
            let entries = |first: i64, last: i64, shrink: u32| (last >> shrink).abs_diff(first >> shrink) + 1;
            let fits = |&shrink: &u32| {
                entries(rect.left, rect.right, shrink) <= (room[0] / self.dot).into()
                    && entries(rect.top, rect.bottom, shrink) <= (room[1] / self.dot).into()
            };
            -f64::from((1..MAX_SHRINK).find(fits).unwrap_or(MAX_SHRINK))
        };
        let middle = |first: i64, last: i64| {
            let [first, last] = [first, last].map(|cell| i128::from(cell) >> self.shrink());
            (first + last + 1) << (self.shrink() + SUBCELL_BITS - 1)
        };
        self.centre = [middle(rect.left, rect.right), middle(rect.top, rect.bottom)];
        self.clear_margins(margins);
    }

    /// Moves what is in the middle of the screen to the middle of what the margins leave.
    fn clear_margins(&mut self, margins: [u32; 4]) {
        self.pan([0, 1].map(|axis| f64::from(margins[axis] / 2) - f64::from(margins[axis + 2] / 2)));
    }
}

/// What only the page needs.
#[cfg(any(test, feature = "web"))]
impl Camera {
    pub fn pose(&self) -> Pose {
        let zoom = (self.zoom * f64::from(1 << SUBCELL_BITS)).round() as i32;
        [self.centre[0], self.centre[1], zoom.into()]
    }

    pub fn set_pose(&mut self, [x, y, zoom]: Pose) {
        self.centre = [x, y].map(|n| n.clamp(-FARTHEST, FARTHEST));
        let zoom = zoom.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.zoom = (f64::from(zoom) / f64::from(1 << SUBCELL_BITS)).clamp(-f64::from(MAX_SHRINK), CLOSEST);
    }

    /// Where a place between cells is on the screen.
    pub fn pixel_of(&self, place: Subcells) -> Pixel {
        let pixels_a_subcell = f64::from(self.scale()) / f64::from(self.shrink() + SUBCELL_BITS).exp2();
        [0, 1].map(|axis| self.middle()[axis] + (place[axis] - self.centre[axis]) as f64 * pixels_a_subcell)
    }

    /// Moves the centre over the cells.
    pub fn shift(&mut self, by: Subcells) {
        self.centre = [0, 1].map(|axis| (self.centre[axis] + by[axis]).clamp(-FARTHEST, FARTHEST));
    }

    /// Makes a cell as wide as it can be drawn, up to some pixels.
    pub fn set_cell_width(&mut self, pixels: f64) {
        let dot = f64::from(self.dot);
        let zoom = if pixels >= dot { (pixels.floor() / dot).log2() } else { (pixels / dot).log2().floor() };
        self.zoom = zoom.clamp(-f64::from(MAX_SHRINK), CLOSEST);
    }

    /// Puts a place in the middle of what the margins leave.
    pub fn look_at(&mut self, place: Subcells, margins: [u32; 4]) {
        self.centre = place;
        self.clear_margins(margins);
    }

    /// Moves as little as keeps a rectangle between the margins, and zooms out only if it must.
    pub fn reveal(&mut self, rect: Rect, margins: [u32; 4]) {
        let [left, top, right, bottom] = self.overshoots(rect, margins).map(|pixels| pixels.max(0));
        self.pan([f64::from(left - right), f64::from(top - bottom)]);
        // One pixel may be lost to rounding.
        let is_too_large = self.overshoots(rect, margins).into_iter().any(|pixels| pixels > 1);
        if is_too_large {
            let zoom_before = self.zoom;
            self.fit(rect, margins, CLOSEST);
            self.zoom_by((zoom_before - self.zoom).min(0.0), self.middle());
        }
    }

    /// The same, but along an axis on which the rectangle must move, it goes to the middle of the room.
    pub fn uncover(&mut self, rect: Rect, margins: [u32; 4]) {
        let overshoots = self.overshoots(rect, margins);
        let to_middle = |[before, after]: [i32; 2]| if before.max(after) > 1 { (before - after) / 2 } else { 0 };
        self.pan([0, 1].map(|axis| to_middle([overshoots[axis], overshoots[axis + 2]]).into()));
        self.reveal(rect, margins);
    }

    /// How many pixels a rectangle reaches into the margins at the left, top, right and bottom.
    fn overshoots(&self, rect: Rect, margins: [u32; 4]) -> [i32; 4] {
        let [left, top, right, bottom] = self.outline(rect);
        let [width, height] = self.size.map(|side| side as i32);
        let gaps = [left, top, width - right, height - bottom];
        std::array::from_fn(|side| margins[side] as i32 - gaps[side])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{check, test};

    fn any_camera() -> impl Strategy<Value = Camera> {
        (200..2000u32, 200..2000u32, 1..4u32, -12.0..6.0f64, any::<[i32; 2]>()).prop_map(
            |(width, height, dot, zoom, by)| {
                let mut camera = Camera::new(zoom);
                camera.resize([width, height], dot);
                camera.pan(by.map(|by| f64::from(by) / 7.0));
                camera
            },
        )
    }

    #[test]
    fn a_pixel_lies_in_the_entry_drawn_for_its_cell() {
        check(300, (any_camera(), 0.0..200.0f64, 0.0..200.0f64), |(camera, x, y)| {
            let cell = camera.cell_at([x, y]);
            let window = camera.window();
            let [left, top, right, bottom] = camera.outline(Rect::of_cell(cell));
            assert!((left..right).contains(&(x as i32)) && (top..bottom).contains(&(y as i32)));
            let column = (i128::from(cell.x) - window.left) >> window.shrink;
            assert_eq!(column as i32 * camera.scale() as i32 - camera.overhang()[0] as i32, left);
        });
    }

    #[test]
    fn zooming_in_keeps_the_cell_under_the_pointer() {
        check(300, (any_camera(), 0.0..3.0f64), |(mut camera, doublings)| {
            let before = camera.cell_at([150.0, 40.0]);
            let slack = 1 << camera.shrink();
            camera.zoom_by(doublings, [150.0, 40.0]);
            assert!(Rect::of_cell(before).grown(slack).contains(camera.cell_at([150.0, 40.0])));
        });
    }

    #[test]
    fn anything_fits() {
        check(300, (any_camera(), any::<[i64; 4]>(), 1..63u32), |(mut camera, corners, smaller)| {
            let [a, b, c, d] = corners.map(|n| n >> smaller);
            let rect = Rect::spanning(Point::new(a, b), Point::new(c, d));
            camera.fit(rect, [10, 20, 10, 80], 4.0);
            let [left, top, right, bottom] = camera.outline(rect);
            let [width, height] = camera.size();
            assert!(left >= 9 && top >= 19 && right <= width as i32 - 9 && bottom <= height as i32 - 79);
        });
    }
}
