//! Settles a picture's frames, rectangle and scale, and refuses one that is too large.

use super::{Film, Framing, Gauge, Order};
use crate::analysis::{Motion, gcd, scan};
use crate::base::budget::Budget;
use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;
use crate::universe::Universe;
use crate::view::shrink_to_fit;

const MAX_SIDE: u128 = 8192;
/// In all the frames together.
const MAX_PIXELS: u128 = 1 << 30;
const MAX_FRAMES: u32 = 10_000;
/// Browsers slow down a GIF that asks for less, and the format holds no more.
const DELAYS_MS: std::ops::RangeInclusive<u32> = 20..=655_350;
/// For a pattern that does not repeat.
const DEFAULT_FRAMES: u32 = 100;
/// The search for a period ends at this generation or after this much work, which is a second or two.
const LONGEST_PERIOD: u64 = 4096;
const SEARCH_WORK: i64 = 1_000_000_000;
/// With no cell size given, cells are no larger than this, nor are the sides of a PNG and of a GIF.
const HANDY_CELL: u64 = 16;
const HANDY_PNG: u64 = 2048;
const HANDY_GIF: u64 = 1024;

pub struct Plan {
    /// The cells of the first frame.
    pub rect: Rect,
    /// Pixels a side in one entry of the view.
    pub scale: u32,
    /// One entry covers 2^shrink cells a side.
    pub shrink: u32,
    pub frames: u32,
    pub step: u64,
    motion: Option<Motion>,
}

impl Plan {
    pub async fn new(meter: &Meter, gauge: &Gauge, pattern: &Pattern, order: &Order) -> Result<Self> {
        check_numbers(order)?;
        let grid = pattern.rule.grid().small_rect();
        let rect = match order.framing {
            Framing::Exactly(rect) | Framing::AtLeast(rect) => rect,
            Framing::Whole => grid.unwrap_or(pattern.cells.bounds().unwrap_or(Rect::centred(1, 1)).grown(1)),
        };
        let frames = order.film.and_then(|film| film.frames).unwrap_or(1);
        let mut plan = Self { rect, scale: 1, shrink: 0, frames, step: 1, motion: None };
        // The picture can only grow from here, so each check spares the work that follows it.
        plan.fit(order)?;
        let Some(film) = order.film else { return Ok(plan) };
        plan.time(film, find_motion(meter, &gauge.stage(0.1), pattern).await);
        plan.fit(order)?;
        let widens = match order.framing {
            Framing::Whole => grid.is_none(),
            Framing::Exactly(_) => false,
            Framing::AtLeast(_) => plan.motion.is_some(),
        };
        if widens {
            plan.hold_every_frame(meter, &gauge.stage(0.2), pattern, order).await?;
        }
        Ok(plan)
    }

    fn time(&mut self, film: Film, motion: Option<Motion>) {
        (self.step, self.motion) = (film.step, motion);
        self.frames = film.frames.or(self.frames_in_loop()).unwrap_or(DEFAULT_FRAMES);
    }

    fn frames_in_loop(&self) -> Option<u32> {
        self.motion.map(|motion| (motion.period / gcd(motion.period, self.step)) as u32)
    }

    async fn hold_every_frame(&mut self, meter: &Meter, gauge: &Gauge, pattern: &Pattern, order: &Order) -> Result<()> {
        // The camera can be up to a cell ahead of its position in whole cells.
        let margin = 1 + i64::from(self.motion.is_some_and(Motion::travels));
        let mut universe = Universe::working_copy(pattern);
        for frame in 0..self.frames {
            meter.advance(&mut universe, if frame == 0 { 0 } else { self.step }).await?;
            if let Some(bounds) = universe.bounds() {
                let [dx, dy] = self.travel(frame, 1).map(|cells| -cells as i64);
                let seen = Rect::spanning(bounds.top_left().offset(dx, dy), bounds.bottom_right().offset(dx, dy));
                self.rect = self.rect.union(seen.grown(margin));
                self.fit(order)?;
            }
            gauge.show((frame + 1).into(), self.frames.into());
        }
        Ok(())
    }

    /// How far the camera has gone right and down by a frame, in steps of which `parts` make a cell.
    pub fn travel(&self, frame: u32, parts: u32) -> [i128; 2] {
        let Some(Motion { period, dx, dy }) = self.motion else { return [0; 2] };
        let elapsed = i128::from(frame) * i128::from(self.step);
        [dx, dy].map(|cells| (i128::from(cells) * elapsed * i128::from(parts)).div_euclid(period.into()))
    }

    /// Chooses the scale for the rectangle and frames as they are now, and checks the limits.
    fn fit(&mut self, order: &Order) -> Result<()> {
        let longest = self.rect.width().max(self.rect.height());
        let handy = if order.film.is_some() { HANDY_GIF } else { HANDY_PNG };
        let handy = handy.min((MAX_PIXELS as u64 / u64::from(self.frames)).isqrt());
        (self.scale, self.shrink) = match order.cell {
            Some(cell) => (cell, 0),
            None => ((handy / longest).clamp(1, HANDY_CELL) as u32, shrink_to_fit(self.rect, handy)),
        };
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

    fn sides(&self) -> [u128; 2] {
        let pixels = |cells: u64| u128::from(((cells - 1) >> self.shrink) + 1) * u128::from(self.scale);
        [pixels(self.rect.width()), pixels(self.rect.height())]
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u16; 2] {
        self.sides().map(|side| side as u16)
    }

    fn dimensions(&self) -> String {
        let [width, height] = self.sides().map(grouped);
        let frames =
            if self.frames > 1 { format!(" in {} frames", grouped(self.frames.into())) } else { String::new() };
        format!("{width} × {height} pixels{frames}")
    }

    pub fn summary(&self) -> String {
        let loops = self.frames > 1 && self.frames_in_loop().is_some_and(|frames| self.frames.is_multiple_of(frames));
        format!("{}{}", self.dimensions(), if loops { ", a seamless loop" } else { "" })
    }
}

fn check_numbers(order: &Order) -> Result<()> {
    let invalid = |cause: &str| Err(Error::Invalid(cause.into()));
    match order.film {
        _ if order.cell == Some(0) => invalid("a cell must be at least 1 pixel wide"),
        Some(Film { frames: Some(0), .. }) => invalid("a GIF needs at least 1 frame"),
        Some(Film { step: 0, .. }) => invalid("a frame must advance at least 1 generation"),
        Some(film) if !DELAYS_MS.contains(&film.delay_ms) => invalid("the delay must be from 20 to 655,350 ms"),
        Some(Film { frames: Some(frames), .. }) if frames > MAX_FRAMES => {
            let [frames, most] = [frames, MAX_FRAMES].map(|count| grouped(count.into()));
            Err(Error::Limit(format!("{frames} frames is over the limit of {most} frames")))
        }
        _ => Ok(()),
    }
}

/// Nothing if the pattern is not seen to repeat before the search ends or meets a limit.
async fn find_motion(meter: &Meter, gauge: &Gauge, pattern: &Pattern) -> Option<Motion> {
    let pattern = pattern.clone();
    let mut search = Task::new(async move |meter| scan(meter, &pattern, LONGEST_PERIOD).await);
    while search.spent() < SEARCH_WORK {
        let before = search.spent();
        if let Some(scan) = search.resume(&mut { Budget::SLICE }) {
            return scan.ok()?.motion;
        }
        gauge.show(search.spent() as f64, SEARCH_WORK as f64);
        meter.spend(search.spent() - before).await;
    }
    None
}
