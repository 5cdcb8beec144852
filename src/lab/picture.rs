//! Reads the page's order for a picture.

use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::protocol::PictureJob;
use crate::render::{Colours, Film, Framing, Order};

pub fn order(job: &PictureJob) -> Result<Order> {
    let [left, top, right, bottom] = job.area.each_ref().map(|text| text.parse().unwrap_or(0));
    let rect = Rect::spanning(Point::new(left, top), Point::new(right, bottom));
    let [dead, live, line] = &job.colours;
    let film = match &job.film {
        Some(film) => Some(Film { frames: film.frames, step: count::parse(&film.step)?, delay_ms: film.delay_ms }),
        None => None,
    };
    Ok(Order {
        framing: if job.is_selection { Framing::AtLeast(rect) } else { Framing::Exactly(rect) },
        cell: job.cell,
        colours: Colours { dead: dead.parse()?, live: live.parse()?, line: line.parse()? },
        film,
    })
}
