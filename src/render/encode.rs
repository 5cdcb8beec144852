//! Writes the frames as a PNG or GIF file.

use std::fmt::Display;
use std::io::Write;

use super::options::RenderOptions;
use super::plan::Plan;
use super::progress::Progress;
use super::raster::Raster;
use crate::base::error::{Error, Result};
use crate::base::task::Meter;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// The work of painting and compressing one pixel.
const WORK_PER_PIXEL: i64 = 10;

/// The bytes of the file that a plan describes.
pub async fn encode(
    meter: &Meter,
    progress: &Progress,
    pattern: &Pattern,
    plan: &Plan,
    options: &RenderOptions,
) -> Result<Vec<u8>> {
    let writer = FileWriter { meter, progress, plan, palette: options.colours.palette(plan.shrink) };
    let mut universe = Universe::working_copy(pattern);
    match options.animation {
        Some(animation) => writer.gif(&mut universe, animation.delay_ms).await,
        None => writer.png(&mut universe).await,
    }
}

fn encoding_error(cause: impl Display) -> Error {
    Error::Invalid(format!("the picture could not be encoded: {cause}"))
}

struct FileWriter<'a> {
    meter: &'a Meter,
    progress: &'a Progress,
    plan: &'a Plan,
    palette: Vec<u8>,
}

impl FileWriter<'_> {
    /// Writes the universe's current generation as the pixels of a frame, row by row.
    async fn write_pixels(&self, universe: &mut Universe, frame: u32, out: &mut dyn Write) -> Result<()> {
        let [width, height] = self.plan.size();
        let raster = Raster::new(self.plan, universe, frame);
        let mut row = vec![0; width.into()];
        for y in 0..height {
            raster.fill_row(y.into(), &mut row);
            out.write_all(&row).map_err(encoding_error)?;
            self.progress.report(f64::from(frame) + f64::from(y) / f64::from(height), self.plan.frames.into());
            self.meter.spend(WORK_PER_PIXEL * i64::from(width)).await;
        }
        Ok(())
    }

    async fn png(&self, universe: &mut Universe) -> Result<Vec<u8>> {
        let [width, height] = self.plan.size();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&self.palette);
        let mut writer = encoder.write_header().map_err(encoding_error)?;
        let mut rows = writer.stream_writer().map_err(encoding_error)?;
        self.write_pixels(universe, 0, &mut rows).await?;
        rows.finish().map_err(encoding_error)?;
        writer.finish().map_err(encoding_error)?;
        Ok(bytes)
    }

    async fn gif(&self, universe: &mut Universe, delay_ms: u32) -> Result<Vec<u8>> {
        let [width, height] = self.plan.size();
        // The format counts hundredths of a second.
        let delay = ((delay_ms + 5) / 10) as u16;
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &self.palette).map_err(encoding_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding_error)?;
        for frame in 0..self.plan.frames {
            if frame > 0 {
                self.meter.advance(universe, self.plan.step).await?;
            }
            let mut pixels = Vec::new();
            self.write_pixels(universe, frame, &mut pixels).await?;
            let frame = gif::Frame { width, height, delay, buffer: pixels.into(), ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(encoding_error)?;
        }
        encoder.into_inner().map_err(encoding_error)
    }
}
