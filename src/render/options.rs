//! What a caller can ask of a picture.

use std::ops::RangeInclusive;

use super::colours::{Ageing, Colours};
use crate::base::count::grouped;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;

/// A caller may ask for at most this many frames.
const MAX_FRAMES: u32 = 10_000;
/// A frame lasts so many milliseconds. Browsers slow down a GIF that asks for less, and the format holds no more.
const DELAYS_MS: RangeInclusive<u32> = 20..=655_350;

/// The cells that a picture is asked to show.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub rect: Rect,
    /// Whether the rectangle is widened if need be to hold every phase of an oscillator, a spaceship or a gun.
    pub may_widen: bool,
}

/// How a GIF runs.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// The number of frames. By default it is one loop of a gun or of a pattern that repeats.
    pub frames: Option<u32>,
    /// The generations from one frame to the next.
    pub step: u64,
    /// The milliseconds for which each frame is shown.
    pub delay_ms: u32,
}

impl Animation {
    /// The delay as a GIF holds it, in hundredths of a second.
    pub(super) fn delay_cs(self) -> u16 {
        ((self.delay_ms + 5) / 10) as u16
    }
}

/// What to draw.
#[derive(Clone, Debug)]
pub struct RenderOptions {
    /// By default it shows a small grid, or else the live cells of every frame. A spaceship's GIF moves along with it.
    pub framing: Option<Framing>,
    /// The pixels along a side of one cell. By default they are chosen to give a picture of a convenient size.
    pub cell: Option<u32>,
    pub colours: Colours,
    /// How the picture runs, if it is a GIF. Without this it is a PNG.
    pub animation: Option<Animation>,
    /// It goes only with two states, and has no effect where a pixel stands for several cells.
    pub ageing: Option<Ageing>,
}

impl RenderOptions {
    /// Fails if a number is out of its range.
    pub(super) fn check(&self) -> Result<()> {
        let invalid = |cause: &str| Err(Error::Invalid(cause.into()));
        if self.cell == Some(0) {
            return invalid("a cell must be at least 1 pixel wide");
        }
        let Some(animation) = self.animation else { return Ok(()) };
        if animation.frames == Some(0) {
            return invalid("a GIF needs at least 1 frame");
        }
        if animation.step == 0 {
            return invalid("a frame must advance at least 1 generation");
        }
        if !DELAYS_MS.contains(&animation.delay_ms) {
            return invalid("the delay must be from 20 to 655,350 ms");
        }
        if let Some(frames) = animation.frames.filter(|&frames| frames > MAX_FRAMES) {
            let [frames, most] = [frames, MAX_FRAMES].map(grouped);
            return Err(Error::Limit(format!("{frames} frames is over the limit of {most} frames")));
        }
        Ok(())
    }
}
