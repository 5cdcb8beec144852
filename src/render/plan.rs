//! Settles a picture's frames, rectangle and scale, and refuses one that is too large.

use super::labels::Labels;
use super::looping::{Loop, find_loop};
use super::options::{Animation, RenderOptions};
use super::progress::Progress;
use crate::analysis::settling::motion::Motion;
use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::base::period::gcd;
use crate::base::task::Meter;
use crate::pattern::Pattern;
use crate::universe::Universe;
use crate::view::shrink_to_fit;

/// A picture may have at most this many pixels along a side, and this many in all its frames together.
const MAX_SIDE: u128 = 8192;
const MAX_PIXELS: u128 = 1 << 30;
/// A GIF of a pattern that does not repeat has this many frames, unless the caller gives a number.
const DEFAULT_FRAMES: u32 = 100;
/// A gun is shown with this many cells round it, in which its ships can be seen to leave.
const GUN_MARGIN: i64 = 16;
/// With no cell size given, a cell, a PNG and a GIF have at most these numbers of pixels along a side.
const DEFAULT_CELL_SIDE: u64 = 16;
const DEFAULT_PNG_SIDE: u64 = 2048;
const DEFAULT_GIF_SIDE: u64 = 1024;
/// The search for a period, and then the widening of the rectangle, take these fractions of the rest of the bar.
const SEARCH_PROGRESS: f64 = 0.1;
const WIDENING_PROGRESS: f64 = 0.2;

pub struct Plan {
    /// The generation of the first frame.
    pub start: Pattern,
    /// The cells that the first frame shows.
    pub rect: Rect,
    /// The pixels along a side of one entry of the view.
    pub scale: u32,
    /// One entry covers 2^shrink cells a side.
    pub shrink: u32,
    pub frames: u32,
    /// The generations from one frame to the next.
    pub step: u64,
    pub labels: Labels,
    /// How the picture of a GIF repeats, if it was seen to.
    motion: Option<Motion>,
}

impl Plan {
    pub async fn new(meter: &Meter, progress: &Progress, pattern: &Pattern, options: &RenderOptions) -> Result<Self> {
        options.check()?;
        let small_grid = pattern.rule.grid().small_rect();
        let rect = match options.framing {
            Some(framing) => framing.rect,
            None => small_grid.unwrap_or_else(|| pattern.cells.bounds().unwrap_or(Rect::centred(1, 1)).grown(1)),
        };
        let frames_given = options.animation.and_then(|animation| animation.frames);
        let mut plan = Self {
            start: pattern.clone(),
            rect,
            scale: 1,
            shrink: 0,
            frames: frames_given.unwrap_or(1),
            step: 1,
            labels: Labels::of(&pattern.notes),
            motion: None,
        };
        // The picture can only grow from here, so each check spares the work that follows it.
        plan.fit(options)?;
        if options.framing.is_none() && !plan.labels.is_empty() {
            plan.widen_to_labels(options)?;
        }
        let Some(animation) = options.animation else { return Ok(plan) };

        plan.step = animation.step;
        let may_widen = options.framing.map_or(small_grid.is_none(), |framing| framing.may_widen);
        // Someone who gives a number of frames sees a gun from its start.
        let room_for_ships = if may_widen { rect.grown(GUN_MARGIN) } else { rect };
        let gun_rect = frames_given.is_none().then(|| room_for_ships.union(plan.rect));
        let must_widen = match find_loop(meter, &progress.next_stage(SEARCH_PROGRESS), pattern, gun_rect).await {
            Some(Loop::Whole(motion)) => {
                plan.motion = Some(motion);
                may_widen
            }
            Some(Loop::Gun { period, rect, start }) => {
                plan = Self { start: *start, rect, motion: Some(Motion::stationary(period)), ..plan };
                false
            }
            None => may_widen && options.framing.is_none(),
        };
        plan.frames = frames_given.or(plan.frames_in_loop()).unwrap_or(DEFAULT_FRAMES);
        plan.fit(options)?;
        if must_widen {
            plan.widen_to_every_frame(meter, &progress.next_stage(WIDENING_PROGRESS), pattern, options).await?;
        }
        Ok(plan)
    }

    /// Pixels a cell, which in a far picture is a fraction.
    pub fn zoom(&self) -> f64 {
        f64::from(self.scale) / f64::from(self.shrink).exp2()
    }

    /// A wider picture may have smaller cells, of which a label then covers more. So this is done twice.
    fn widen_to_labels(&mut self, options: &RenderOptions) -> Result<()> {
        let cells_alone = self.rect;
        let first = self.start.generation;
        let length =
            |animation: Animation| animation.step.saturating_mul(animation.frames.unwrap_or(DEFAULT_FRAMES).into());
        let last = first.saturating_add(options.animation.map_or(0, length));
        for _ in 0..2 {
            self.rect = self.labels.widened(cells_alone, first..=last, self.start.cells.population(), self.zoom());
            self.fit(options)?;
        }
        Ok(())
    }

    /// The fewest frames that end on a whole number of periods.
    pub fn frames_in_loop(&self) -> Option<u32> {
        self.motion.map(|motion| (motion.period / gcd(motion.period, self.step)) as u32)
    }

    /// Runs through the frames, and widens the rectangle to hold the live cells of each as the camera sees them.
    async fn widen_to_every_frame(
        &mut self,
        meter: &Meter,
        progress: &Progress,
        pattern: &Pattern,
        options: &RenderOptions,
    ) -> Result<()> {
        // A camera that follows a ship can be up to a cell ahead of its position in whole cells.
        let margin = if self.motion.is_some_and(Motion::travels) { 2 } else { 1 };
        let mut universe = Universe::working_copy(pattern);
        for frame in 0..self.frames {
            if frame > 0 {
                meter.advance(&mut universe, self.step).await?;
            }
            if let Some(bounds) = universe.bounds() {
                let [dx, dy] = self.camera_offset(frame, 1).map(|cells| -cells as i64);
                let seen = Rect::spanning(bounds.top_left().offset(dx, dy), bounds.bottom_right().offset(dx, dy));
                self.rect = self.rect.union(seen.grown(margin));
                self.fit(options)?;
            }
            progress.report((frame + 1).into(), self.frames.into());
        }
        Ok(())
    }

    /// How far the camera has gone right and down by a frame, in units of which `units_per_cell` make a cell.
    pub fn camera_offset(&self, frame: u32, units_per_cell: u32) -> [i128; 2] {
        let Some(Motion { period, dx, dy }) = self.motion else { return [0; 2] };
        let elapsed = i128::from(frame) * i128::from(self.step);
        [dx, dy].map(|cells| (i128::from(cells) * elapsed * i128::from(units_per_cell)).div_euclid(period.into()))
    }

    /// Chooses the scale for the rectangle and frames as they are now, and checks the limits.
    fn fit(&mut self, options: &RenderOptions) -> Result<()> {
        if let Some(pixels) = options.cell {
            self.scale = pixels;
            self.shrink = 0;
        } else {
            let default_side = if options.animation.is_some() { DEFAULT_GIF_SIDE } else { DEFAULT_PNG_SIDE };
            let pixels_per_frame = MAX_PIXELS as u64 / u64::from(self.frames);
            let side_in_pixels = default_side.min(pixels_per_frame.isqrt());
            let side_in_cells = self.rect.width().max(self.rect.height());
            self.scale = (side_in_pixels / side_in_cells).clamp(1, DEFAULT_CELL_SIDE) as u32;
            self.shrink = shrink_to_fit(self.rect, side_in_pixels);
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        let [width, height] = self.sides();
        let limit = if width.max(height) > MAX_SIDE {
            format!("{} pixels a side", grouped(MAX_SIDE))
        } else if width * height * u128::from(self.frames) > MAX_PIXELS {
            format!("{} pixels in all frames together", grouped(MAX_PIXELS))
        } else {
            return Ok(());
        };
        Err(Error::Limit(format!("{} is over the limit of {limit}; choose a smaller cell size", self.dimensions())))
    }

    /// The width and height in pixels, which may be far over the limit.
    fn sides(&self) -> [u128; 2] {
        let pixels = |cells: u64| u128::from(((cells - 1) >> self.shrink) + 1) * u128::from(self.scale);
        [pixels(self.rect.width()), pixels(self.rect.height())]
    }

    /// The same of a plan that has been checked.
    pub fn size(&self) -> [u16; 2] {
        self.sides().map(|side| side as u16)
    }

    /// The entries of the view that one frame shows.
    pub fn entry_count(&self) -> i64 {
        self.size().map(|pixels| i64::from(u32::from(pixels) / self.scale)).iter().product()
    }

    /// The size and the number of frames, in words.
    fn dimensions(&self) -> String {
        let [width, height] = self.sides().map(grouped);
        let frames = if self.frames > 1 { format!(" in {} frames", grouped(self.frames)) } else { String::new() };
        format!("{width} × {height} pixels{frames}")
    }

    /// The same, whether the last frame leads into the first, and the delay if it was rounded.
    pub fn summary(&self, options: &RenderOptions) -> String {
        let loops = self.frames > 1 && self.frames_in_loop().is_some_and(|frames| self.frames.is_multiple_of(frames));
        let mut summary = self.dimensions();
        if loops && self.labels.are_timeless() {
            summary += ", a seamless loop";
        }
        if let Some(animation) = options.animation {
            let delay_ms = 10 * u32::from(animation.delay_cs());
            if delay_ms != animation.delay_ms {
                summary += &format!(", with the delay rounded to {} ms", grouped(delay_ms));
            }
        }
        if self.labels.lack_letters() {
            summary += ", with empty boxes for the characters of a label that its font lacks";
        }
        summary
    }
}
