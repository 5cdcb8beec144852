//! A picture's colours.

use std::str::FromStr;

use crate::base::error::{Error, Result};

/// The index of the grid lines' colour, after dead and live, in the palette of a picture that shows single cells.
pub const GRID_LINE: u8 = 2;
/// A pixel with a single live cell among many is still this opaque.
const LEAST_OPACITY: f32 = 0.4;
/// A pixel is fully opaque from this density on, out of 255. It is half of the cells, since few patterns are denser.
const OPAQUE_DENSITY: f32 = 128.0;

/// Red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Colour([u8; 3]);

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_six_digits = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = if is_six_digits { u32::from_str_radix(digits, 16).ok() } else { None };
        let mistake = || Error::Invalid("a colour is six hexadecimal digits, as in #17504b".into());
        let [_, red, green, blue] = number.ok_or_else(mistake)?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Colours {
    pub dead: Colour,
    pub live: Colour,
    pub line: Colour,
}

impl Colours {
    /// Three bytes for each value that a pixel can have. If it stands for several cells, that value is their density.
    pub(super) fn palette(self, shrink: u32) -> Vec<u8> {
        if shrink == 0 {
            return [self.dead.0, self.live.0, self.line.0].concat();
        }
        (0..=u8::MAX).flat_map(|density| self.shade(density)).collect()
    }

    /// The colour of a pixel that stands for many cells. The square root keeps sparse regions apart.
    fn shade(self, density: u8) -> [u8; 3] {
        let strength = (f32::from(density) / OPAQUE_DENSITY).min(1.0).sqrt();
        let opacity = if density == 0 { 0.0 } else { LEAST_OPACITY + (1.0 - LEAST_OPACITY) * strength };
        std::array::from_fn(|channel| {
            let dead = f32::from(self.dead.0[channel]);
            let live = f32::from(self.live.0[channel]);
            (dead + opacity * (live - dead)).round() as u8
        })
    }
}
