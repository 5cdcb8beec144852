//! Reads the page's options for a picture.

use super::coordinate::coordinate;
use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::protocol::{AgeingJob, PictureJob};
use crate::render::{Ageing, Animation, Colour, Colours, Framing, RenderOptions};
use crate::view::{Age, Ages, Window};

pub fn options(job: &PictureJob, pattern: &Pattern) -> Result<RenderOptions> {
    let [left, top, right, bottom] = job.area.each_ref().map(|text| coordinate(text));
    let rect = Rect::spanning(Point::new(left?, top?), Point::new(right?, bottom?));
    let [dead, live, line] = &job.colours;
    let animation = match &job.animation {
        Some(animation) => Some(Animation {
            frames: animation.frames,
            step: count::parse(&animation.step)?,
            delay_ms: animation.delay_ms,
        }),
        None => None,
    };
    Ok(RenderOptions {
        framing: Some(Framing { rect, may_widen: job.is_selection }),
        cell: job.cell,
        colours: Colours::of(&pattern.rule, [dead.parse()?, live.parse()?, line.parse()?]),
        animation,
        ageing: job.ageing.as_ref().map(|job| ageing(job, pattern.generation)).transpose()?,
    })
}

fn ageing(AgeingJob { shown, young, trail }: &AgeingJob, generation: u64) -> Result<Ageing> {
    let left = coordinate(&shown.corner[0])?;
    let top = coordinate(&shown.corner[1])?;
    let window = Window { left, top, width: shown.width, height: shown.height, shrink: 0 };
    let by_code: Vec<Age> = Age::all().collect();
    let ages = shown.codes.0.iter().map(|&code| by_code[usize::from(code)]).collect();
    Ok(Ageing {
        start: Ages::starting_from(window, generation, ages),
        young: evenly_spaced(&young.0),
        trail: evenly_spaced(&trail.0),
    })
}

/// Some colours of a gradient of RGBA pixels, starting with its first.
fn evenly_spaced<const COUNT: usize>(gradient: &[u8]) -> [Colour; COUNT] {
    let pixels = gradient.as_chunks().0;
    std::array::from_fn(|index| {
        let [red, green, blue, _] = pixels[index * pixels.len() / COUNT];
        Colour([red, green, blue])
    })
}
