//! The viewport: the canvas's size, and where the camera looks.

use crate::base::geometry::{Point, Rect, SUBCELL_BITS, Subcells};
use crate::play::{Camera, Pixel, Pose};
use crate::protocol::Screen;
use crate::rule::Grid;

/// Fit makes cells no larger than this many CSS pixels, which is easy to hit and leaves room to grow.
const READABLE_CELL: f64 = 16.0;
/// A small grid cannot grow, so Fit may make its cells as large as this, in CSS pixels.
const LARGEST_CELL_OF_GRID: f64 = 48.0;
/// A cell of at least this many CSS pixels is large enough to draw on.
const DRAWABLE_CELL: f64 = 8.0;
/// A grid is best seen whole as long as that leaves its cells at least this many CSS pixels.
const SMALLEST_CELL_OF_WHOLE_GRID: f64 = 3.0;
/// With nothing to move, an arrow key pans by this many CSS pixels.
const PAN_STEP: f64 = 64.0;
/// A browser that is zoomed far out gives smaller pixel ratios, which are taken as this one.
const LEAST_PIXEL_RATIO: f64 = 0.5;
/// A script's zoom is taken to have been chosen for a square viewer of this many CSS pixels a side.
const VIEWER_SIDE: f64 = 560.0;

#[derive(Clone)]
pub struct Viewport {
    camera: Camera,
    screen: Screen,
    keeps_in_view: bool,
    /// Where the pointer was last pressed or dragged.
    pointer: Pixel,
    last_fit: Option<Fit>,
    displacement: Option<Displacement>,
}

/// The cells that a panel is about.
#[derive(Clone, Copy)]
pub struct PanelArea {
    pub rect: Rect,
    /// Whether it is better to show their middle than to make them smaller.
    pub keeps_zoom: bool,
}

/// How the view was before it moved out from under a panel, and the pose that it moved to.
#[derive(Clone)]
struct Displacement {
    camera: Camera,
    margins: [u32; 4],
    pose: Pose,
}

/// What was fitted to the screen, and the pose that came of it.
#[derive(Clone)]
struct Fit {
    rect: Rect,
    largest_cell: f64,
    pose: Pose,
    /// Whether it is made again whenever the margins change.
    follows_margins: bool,
}

impl Viewport {
    /// Looks at the origin, at a zoom for drawing.
    pub fn new(screen: Screen) -> Self {
        let camera = Camera::new(0.0);
        let mut viewport = Self {
            camera,
            screen: screen.clone(),
            keeps_in_view: false,
            pointer: [0.0; 2],
            last_fit: None,
            displacement: None,
        };
        viewport.resize(screen, None);
        viewport.fit_cells(None);
        viewport
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What could be seen of the subject moves out from under a panel. It moves back when the panel goes, unless the
    /// view has been moved meanwhile.
    pub fn resize(&mut self, screen: Screen, subject: Option<PanelArea>) {
        *self = self.at_rest();
        let seen = subject
            .and_then(|subject| Some(PanelArea { rect: subject.rect.intersection(self.open_area(0.0))?, ..subject }));
        let unmoved_fit = self.last_fit.take().filter(|fit| fit.pose == self.camera.pose());
        let before = std::mem::replace(&mut self.screen, screen);
        self.camera.resize(self.screen.size, self.screen.ratio as u32);

        // The palette appears only after its pattern has been fitted, so a fit that it would cover is made again.
        let is_top_lower = before.size == self.screen.size && self.screen.margins[1] > before.margins[1];
        let is_under_palette =
            |fit: &Fit| is_top_lower && !self.screen.has_panel && !self.open_area(0.0).encloses(fit.rect);
        match unmoved_fit {
            Some(fit) if fit.follows_margins || is_under_palette(&fit) => return self.fit(fit.rect, fit.largest_cell),
            fit => self.last_fit = fit,
        }
        if self.screen.has_panel {
            let camera = self.camera;
            if let Some(seen) = seen {
                self.camera.uncover(self.part_to_show(seen), self.screen.margins);
            }
            self.displacement = Some(Displacement { camera, margins: before.margins, pose: self.camera.pose() });
        }
    }

    fn part_to_show(&self, PanelArea { rect, keeps_zoom }: PanelArea) -> Rect {
        if !keeps_zoom {
            return rect;
        }
        // The cells at the open area's edges are partly covered.
        let open = self.open_area(0.0);
        let [width, height] = [open.width(), open.height()].map(|side| side.saturating_sub(2).max(1));
        rect.middle(rect.width().min(width), rect.height().min(height))
    }

    /// The viewport as it would be with no panel in the way.
    pub fn at_rest(&self) -> Self {
        let mut rest = self.clone();
        if let Some(displacement) = rest.displacement.take().filter(|moved| moved.pose == self.camera.pose()) {
            rest.camera = displacement.camera;
            rest.screen.margins = displacement.margins;
        }
        rest
    }

    /// Takes up the view of an earlier viewport, on the screen as it is now.
    pub fn restore_view(&mut self, earlier: &Self) {
        self.camera.set_pose(earlier.camera.pose());
        self.keeps_in_view = earlier.keeps_in_view;
        self.stay();
    }

    /// Takes the view as it is for the user's own, which is neither fitted again nor moved back.
    pub fn stay(&mut self) {
        self.last_fit = None;
        self.displacement = None;
    }

    pub fn reduces_motion(&self) -> bool {
        self.screen.reduces_motion
    }

    /// Canvas pixels in one CSS pixel.
    pub fn pixel_ratio(&self) -> f64 {
        self.screen.ratio.max(LEAST_PIXEL_RATIO)
    }

    /// The width of a cell, which far out is a fraction.
    pub fn zoom_in_css_pixels(&self) -> f64 {
        self.cell_width() / self.pixel_ratio()
    }

    /// Moves over the cells, and leaves Keep in view as it is.
    pub fn shift(&mut self, by: Subcells) {
        let is_displaced = self.displacement.as_ref().is_some_and(|moved| moved.pose == self.camera.pose());
        self.camera.shift(by);
        if let Some(moved) = self.displacement.as_mut().filter(|_| is_displaced) {
            moved.camera.shift(by);
            moved.pose = self.camera.pose();
        }
    }

    /// Looks at a place, at a script's zoom in CSS pixels a cell or else at the present one. On a small screen it zooms
    /// out until it shows all the width that the script's viewer would, and as much of the height of the cells.
    pub fn show_as_viewer(&mut self, middle: Subcells, zoom: Option<f64>, cells: Rect) {
        if let Some(zoom) = zoom {
            let margins = self.screen.margins;
            let room =
                |axis: usize| f64::from(self.camera.size()[axis].saturating_sub(margins[axis] + margins[axis + 2]));
            let viewer_side = VIEWER_SIDE / zoom;
            let furthest_row = [cells.top, cells.bottom].map(|row| (middle[1] >> SUBCELL_BITS).abs_diff(row.into()));
            let height = (2.0 * (furthest_row[0].max(furthest_row[1]) as f64 + 1.0)).min(viewer_side);
            let cell_width = (zoom * self.pixel_ratio()).min(room(0) / viewer_side).min(room(1) / height);
            self.camera.set_cell_width(cell_width);
        }
        let margins = self.screen.margins;
        self.steer().look_at(middle, margins);
    }

    /// Puts a cell in the middle, and comes closer if single cells cannot be made out.
    pub fn look_at_cell(&mut self, cell: Point) {
        if !self.has_cells_of_at_least(SMALLEST_CELL_OF_WHOLE_GRID) {
            self.camera.set_cell_width(DRAWABLE_CELL * self.pixel_ratio());
        }
        let margins = self.screen.margins;
        self.steer().look_at(cell.middle(), margins);
    }

    /// Whether a cell is at least so many CSS pixels wide.
    pub fn has_cells_of_at_least(&self, css_pixels: f64) -> bool {
        f64::from(self.camera.scale()) >= css_pixels * self.pixel_ratio()
    }

    /// The cells that no control covers, less a share of them at each side.
    pub fn open_area(&self, share: f64) -> Rect {
        let [left, top, right, bottom] = self.screen.margins.map(f64::from);
        let [width, height] = self.camera.size().map(f64::from);
        let inset_x = share * (width - left - right);
        let inset_y = share * (height - top - bottom);
        let top_left = self.camera.cell_at([left + inset_x, top + inset_y]);
        let bottom_right = self.camera.cell_at([width - right - inset_x, height - bottom - inset_y]);
        Rect::spanning(top_left, bottom_right)
    }

    /// The cell in the middle of the open area.
    pub fn middle_cell(&self) -> Point {
        self.open_area(0.0).middle(1, 1).top_left()
    }

    /// The camera, for the user to move. That ends Keep in view, which would move it straight back.
    fn steer(&mut self) -> &mut Camera {
        self.keeps_in_view = false;
        &mut self.camera
    }

    pub fn pan(&mut self, by: Pixel) {
        self.steer().pan(by);
    }

    /// Looks further in the direction of an arrow key.
    pub fn pan_by_arrow(&mut self, direction: [i8; 2]) {
        let step = PAN_STEP * self.pixel_ratio();
        self.pan(direction.map(|steps| -step * f64::from(steps)));
    }

    pub fn zoom(&mut self, doublings: f64, about: Pixel) {
        self.steer().zoom_by(doublings, about);
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.steer().set_pose(pose);
    }

    /// Goes back to an earlier pose, and leaves Keep in view as it is.
    pub fn restore_pose(&mut self, pose: Pose) {
        self.camera.set_pose(pose);
    }

    /// Notes where the pointer is.
    pub fn point_at(&mut self, pixel: Pixel) {
        self.pointer = pixel;
    }

    /// Moves the picture along with the pointer, from where that was last noted.
    pub fn drag_to(&mut self, pixel: Pixel) {
        self.pan([pixel[0] - self.pointer[0], pixel[1] - self.pointer[1]]);
        self.pointer = pixel;
    }

    pub fn fit_grid(&mut self, grid: Rect) {
        self.fit(grid, LARGEST_CELL_OF_GRID);
    }

    /// Shows the area of an exercise, with cells as easy to tap as they can be, beside whatever covers the canvas.
    pub fn fit_exercise(&mut self, area: Rect) {
        self.fit(area, LARGEST_CELL_OF_GRID);
        if let Some(fit) = &mut self.last_fit {
            fit.follows_margins = true;
        }
    }

    /// Shows the live cells, or the origin if there are none.
    pub fn fit_cells(&mut self, bounds: Option<Rect>) {
        self.fit(bounds.unwrap_or(Rect::centred(2, 2)), READABLE_CELL);
    }

    /// Shows a seed, or an empty board, at a zoom for drawing. A view that is nearly as good stays as the user set it.
    pub fn show_seed(&mut self, bounds: Option<Rect>, grid: Grid) {
        let mut fitted = self.clone();
        if let Some(whole) = grid.small_rect() {
            fitted.fit_grid(whole);
        }
        if grid.small_rect().is_none() || !fitted.has_cells_of_at_least(SMALLEST_CELL_OF_WHOLE_GRID) {
            fitted.fit_cells(bounds);
        }
        let is_too_far = !self.has_cells_of_at_least(DRAWABLE_CELL) && fitted.cell_width() >= 2.0 * self.cell_width();
        let is_in_view = match bounds {
            Some(bounds) => self.shows_enough_of(bounds),
            None => self.open_area(0.0).intersection(grid.allowed_area()).is_some(),
        };
        if is_too_far || !is_in_view {
            self.camera = fitted.camera;
        }
    }

    /// The width of a cell in canvas pixels, which far out is a fraction.
    fn cell_width(&self) -> f64 {
        f64::from(self.camera.scale()) / f64::from(self.camera.shrink()).exp2()
    }

    /// The cells on the canvas, whether or not a control covers them.
    fn whole_area(&self) -> Rect {
        let last_pixel = self.camera.size().map(|side| f64::from(side - 1));
        Rect::spanning(self.camera.cell_at([0.0; 2]), self.camera.cell_at(last_pixel))
    }

    fn shows_any_of(&self, rect: Rect) -> bool {
        self.whole_area().intersection(rect).is_some()
    }

    /// Whether all of a rectangle is clear of the controls or, if it is too large for that at this zoom, some of it.
    fn shows_enough_of(&self, rect: Rect) -> bool {
        let open = self.open_area(0.0);
        let could_fit = rect.width() <= open.width() && rect.height() <= open.height();
        if could_fit { open.encloses(rect) } else { open.intersection(rect).is_some() }
    }

    /// Whether a rectangle can be revealed at this zoom. The cells at the open area's edges are partly covered.
    pub fn has_room_for(&self, rect: Rect) -> bool {
        let open = self.open_area(0.0);
        rect.width().saturating_add(2) <= open.width() && rect.height().saturating_add(2) <= open.height()
    }

    /// Fits some of the cells, and so ends Keep in view.
    pub fn close_in_on(&mut self, rect: Rect) {
        self.keeps_in_view = false;
        self.fit(rect, READABLE_CELL);
    }

    /// `largest_cell` is in CSS pixels.
    fn fit(&mut self, rect: Rect, largest_cell: f64) {
        let pixels_per_dot = self.screen.ratio.floor().max(1.0);
        let largest_in_dots = largest_cell * (self.pixel_ratio() / pixels_per_dot);
        self.camera.fit(rect, self.screen.margins, largest_in_dots.log2());
        self.last_fit =
            Some(Fit { rect, largest_cell, pose: self.camera.pose(), follows_margins: self.screen.has_panel });
        self.displacement = None;
    }

    /// Moves as little as brings a rectangle into the open area.
    pub fn reveal(&mut self, rect: Rect) {
        self.camera.reveal(rect, self.screen.margins);
    }

    /// Reveals a rectangle of which nothing is on the canvas.
    pub fn show_if_unseen(&mut self, rect: Rect) {
        if !self.shows_any_of(rect) {
            self.reveal(rect);
        }
    }

    /// Reveals the cell that the user has moved the cursor to, and so ends Keep in view.
    pub fn follow_cursor(&mut self, cursor: Point) {
        self.keeps_in_view = false;
        self.reveal(Rect::of_cell(cursor));
    }

    pub fn keeps_in_view(&self) -> bool {
        self.keeps_in_view
    }

    pub fn keep_in_view(&mut self) {
        self.keeps_in_view = true;
    }

    pub fn stop_keeping_in_view(&mut self) {
        self.keeps_in_view = false;
    }

    pub fn toggle_keep_in_view(&mut self) {
        self.keeps_in_view = !self.keeps_in_view;
    }
}

#[cfg(test)]
mod tests;
