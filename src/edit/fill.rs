//! Random cells with a symmetry.

use serde::Deserialize;

use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Builder, Cells, soup};

/// A symmetric fill goes cell by cell, so it is held to 2048 a side.
const LARGEST_SYMMETRIC_FILL: u128 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum FillSymmetry {
    None,
    LeftRight,
    TopBottom,
    BothMirrors,
    HalfTurn,
    QuarterTurn,
    Diagonal,
    All,
}

impl FillSymmetry {
    /// Whether this is one of the symmetries that leave such a fill unchanged.
    fn has(self, Symmetry { transposes, flips_x, flips_y }: Symmetry) -> bool {
        match self {
            Self::None => !transposes && !flips_x && !flips_y,
            Self::LeftRight => !transposes && !flips_y,
            Self::TopBottom => !transposes && !flips_x,
            Self::BothMirrors => !transposes,
            Self::HalfTurn => !transposes && flips_x == flips_y,
            Self::QuarterTurn => transposes == (flips_x != flips_y),
            Self::Diagonal => !flips_x && !flips_y,
            Self::All => true,
        }
    }
}

/// A soup over a rectangle, or over the largest square in its middle if the symmetry needs a square.
pub fn random_fill(rect: Rect, density: f64, seed: u64, symmetry: FillSymmetry) -> Result<Cells> {
    let group: Vec<Symmetry> = Symmetry::all().filter(|&each| symmetry.has(each)).collect();
    if group.len() == 1 {
        return soup(rect, density, seed);
    }
    let side = rect.width().min(rect.height());
    let rect = if group.iter().any(|each| each.transposes) { rect.middle(side, side) } else { rect };
    if rect.area() > LARGEST_SYMMETRIC_FILL {
        return Err(Error::Limit("a symmetric fill is limited to 2^22 cells, such as 2048 × 2048".into()));
    }
    let width = rect.width() as i64;
    let height = rect.height() as i64;
    let mut builder = Builder::default();
    for at in soup(Rect::sized(Point::default(), rect.width(), rect.height()), density, seed)?.points() {
        // Doubled and counted from the centre, which may lie between cells.
        let doubled = Point::new(2 * at.x + 1 - width, 2 * at.y + 1 - height);
        let images = || group.iter().map(|each| each.apply(doubled));
        // One cell decides for all its images, so the density is kept.
        if images().min() == Some(doubled) {
            for image in images() {
                builder.run(rect.top_left().offset((image.x + width - 1) / 2, (image.y + height - 1) / 2), 1)?;
            }
        }
    }
    Ok(builder.finish())
}

#[cfg(test)]
mod tests {
    use super::FillSymmetry::*;
    use super::*;
    use crate::testing::test;

    #[test]
    fn a_fill_has_its_density_and_just_its_symmetries() {
        let counts = [
            (None, 1),
            (LeftRight, 2),
            (TopBottom, 2),
            (BothMirrors, 4),
            (HalfTurn, 2),
            (QuarterTurn, 4),
            (Diagonal, 2),
            (All, 8),
        ];
        for (symmetry, count) in counts {
            let cells = random_fill(Rect::centred(101, 101), 0.3, 5, symmetry).unwrap();
            let kept: Vec<_> = Symmetry::all().filter(|&each| cells.transformed(each) == cells).collect();
            assert!(kept.len() == count && kept.iter().all(|&each| symmetry.has(each)), "{symmetry:?}");
            assert!((cells.population() as f64 / 10_201.0 - 0.3).abs() < 0.04);
            let uneven = random_fill(Rect::centred(10, 7), 0.5, 5, symmetry).unwrap();
            assert_eq!(uneven, uneven.cropped(Rect::centred(10, 7)));
        }
    }
}
