//! Maps the generations of a run to the notches of the page's slider, and back.

use crate::history::Span;
use crate::protocol::Slider;

/// The slider has a notch for each generation, up to this many.
const MOST_NOTCHES: u64 = 100_000;

/// Where the slider stands at a generation. Rounding up keeps the first notch for the first generation alone.
pub fn position(span: Span, generation: u64) -> Slider {
    let length = span.last - span.first;
    let notches = length.min(MOST_NOTCHES);
    let scaled = u128::from(generation - span.first) * u128::from(notches);
    let notch = scaled.div_ceil(length.max(1).into());
    Slider { notch: notch as u32, notches: notches as u32 }
}

/// The generation at a notch. A notch past the end stands for the last generation.
pub fn generation_at(span: Span, notch: u32) -> u64 {
    let length = span.last - span.first;
    let notches = length.clamp(1, MOST_NOTCHES);
    let notch = notches.min(notch.into());
    let elapsed = u128::from(length) * u128::from(notch) / u128::from(notches);
    span.first + elapsed as u64
}
