//! Random cells that repeat from a seed on every platform.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::builder::Builder;
use super::cells::Cells;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};

/// The most cells, live or dead, in one soup: 16,384 a side.
pub const MAX_SOUP_AREA: u128 = 1 << 28;

/// The density is rounded to this many binary digits.
const PRECISION: u32 = 16;

/// Fills a rectangle row by row; `density` is the chance, from 0 to 1, that a cell is live.
pub fn soup(rect: Rect, density: f64, seed: u64) -> Result<Cells> {
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::Invalid("the density must be from 0 to 1".into()));
    }
    if rect.area() > MAX_SOUP_AREA {
        let size = format!("{} × {}", rect.width(), rect.height());
        return Err(Error::Limit(format!("a soup of {size} is over the limit of 2^28 cells")));
    }
    let chance = (density * f64::from(1 << PRECISION)).round() as u32;
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut builder = Builder::default();
    for y in rect.top..=rect.bottom {
        for x in (rect.left..=rect.right).step_by(64) {
            // The last word of a row may reach past the rectangle.
            let inside = u64::MAX >> (63 - (rect.right - x).min(63));
            builder.bits(Point::new(x, y), random_cells(&mut random, chance) & inside)?;
        }
    }
    Ok(builder.finish())
}

/// 64 cells, each live with a chance of `chance` in 2^16.
///
/// Or-ing in a fair word takes a chance p to (1 + p) / 2, and and-ing to p / 2, so the digits are fed in from the
/// lowest. One half thus takes a single draw.
fn random_cells(random: &mut SplitMix64, chance: u32) -> u64 {
    if chance >> PRECISION != 0 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..PRECISION).fold(0, |cells, digit| {
        if chance >> digit & 1 == 1 { cells | random.next_u64() } else { cells & random.next_u64() }
    })
}
