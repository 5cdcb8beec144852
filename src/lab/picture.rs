//! Reads the page's options for a picture.

use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::protocol::PictureJob;
use crate::render::{Animation, Colours, Framing, RenderOptions};

pub fn options(job: &PictureJob) -> Result<RenderOptions> {
    let [left, top, right, bottom] = job.area.each_ref().map(|text| text.parse().unwrap_or(0));
    let rect = Rect::spanning(Point::new(left, top), Point::new(right, bottom));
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
        colours: Colours { dead: dead.parse()?, live: live.parse()?, line: line.parse()? },
        animation,
    })
}
