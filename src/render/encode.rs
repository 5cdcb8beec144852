//! Writes the frames as a PNG or GIF file.

use std::fmt::Display;
use std::io::Write;

use super::paint::Painting;
use super::plan::Plan;
use super::{Gauge, Order};
use crate::base::error::{Error, Result};
use crate::base::task::Meter;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// What it costs to paint and compress one pixel.
const WORK_PER_PIXEL: i64 = 10;

pub async fn file(meter: &Meter, gauge: &Gauge, pattern: &Pattern, plan: &Plan, order: &Order) -> Result<Vec<u8>> {
    let studio = Studio { meter, gauge, plan, palette: order.colours.palette(plan.shrink) };
    let mut universe = Universe::working_copy(pattern);
    match order.film {
        Some(film) => studio.gif(&mut universe, film.delay_ms).await,
        None => studio.png(&mut universe).await,
    }
}

fn failed(cause: impl Display) -> Error {
    Error::Invalid(format!("the picture could not be encoded: {cause}"))
}

struct Studio<'a> {
    meter: &'a Meter,
    gauge: &'a Gauge,
    plan: &'a Plan,
    palette: Vec<u8>,
}

impl Studio<'_> {
    async fn paint(&self, universe: &mut Universe, frame: u32, out: &mut dyn Write) -> Result<()> {
        let [width, height] = self.plan.size();
        let (painting, mut row) = (Painting::new(self.plan, universe, frame), vec![0; width.into()]);
        for y in 0..height {
            painting.fill_row(y.into(), &mut row);
            out.write_all(&row).map_err(failed)?;
            self.gauge.show(f64::from(frame) + f64::from(y) / f64::from(height), self.plan.frames.into());
            self.meter.spend(WORK_PER_PIXEL * i64::from(width)).await;
        }
        Ok(())
    }

    async fn png(&self, universe: &mut Universe) -> Result<Vec<u8>> {
        let ([width, height], mut bytes) = (self.plan.size(), Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&self.palette);
        let mut writer = encoder.write_header().map_err(failed)?;
        let mut rows = writer.stream_writer().map_err(failed)?;
        self.paint(universe, 0, &mut rows).await?;
        rows.finish().map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(bytes)
    }

    async fn gif(&self, universe: &mut Universe, delay_ms: u32) -> Result<Vec<u8>> {
        let [width, height] = self.plan.size();
        // The format counts hundredths of a second.
        let delay = ((delay_ms + 5) / 10) as u16;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &self.palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        for frame in 0..self.plan.frames {
            self.meter.advance(universe, if frame == 0 { 0 } else { self.plan.step }).await?;
            let mut pixels = Vec::new();
            self.paint(universe, frame, &mut pixels).await?;
            let frame = gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(failed)?;
        }
        encoder.into_inner().map_err(failed)
    }
}
