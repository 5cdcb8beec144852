//! A picture's colours.

use std::str::FromStr;

use crate::base::error::{Error, Result};

/// The place of the grid lines' colour in a close palette, after dead and live.
pub const LINE: u8 = 2;
/// A pixel with a single live cell among many is still this opaque.
const FAINTEST: f32 = 0.4;

/// Red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Colour([u8; 3]);

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6 && !digits.starts_with('+'));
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
    /// Three bytes for each value that a pixel can have.
    pub(super) fn palette(self, shrink: u32) -> Vec<u8> {
        if shrink == 0 {
            return [self.dead.0, self.live.0, self.line.0].concat();
        }
        (0..=u8::MAX).flat_map(|density| self.shade(density)).collect()
    }

    /// Half of the cells live is as strong as it gets, since few patterns are denser.
    fn shade(self, density: u8) -> [u8; 3] {
        let strength = (f32::from(density) / 128.0).min(1.0).sqrt();
        let opacity = if density == 0 { 0.0 } else { FAINTEST + (1.0 - FAINTEST) * strength };
        [0, 1, 2].map(|i| {
            let (dead, live) = (f32::from(self.dead.0[i]), f32::from(self.live.0[i]));
            (dead + opacity * (live - dead)).round() as u8
        })
    }
}
