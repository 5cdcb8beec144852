//! Pictures: a PNG of one generation, or a looping GIF of several.

mod colours;
mod encode;
mod options;
mod plan;
mod progress;
mod raster;
mod task;

pub use colours::{Colour, Colours};
pub use options::{Animation, Framing, RenderOptions};
pub use task::{Render, Rendered};
