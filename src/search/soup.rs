//! From an id to a soup, as apgsearch does it.
//!
//! The id's SHA-256, first byte and highest bit first, fills a square of 16 × 16 in reading order. A symmetry puts up to
//! four copies of that square round the origin, or lays the same bits out in longer rows.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::quote::{harmless, quoted};
use crate::pattern::{Notes, Pattern};
use crate::rule::Rule;

/// What one quarter of the plane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quarter {
    Empty,
    Plain,
    Transposed,
    /// The square's part above its diagonal, and the mirror image of that below.
    Upper,
    /// The same from the part below the diagonal.
    Lower,
}

use Quarter::{Empty, Lower, Plain, Transposed, Upper};

/// One of apgsearch's symmetries. The default is `C1`, which is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    /// A row holds 2 to the power of this many bits.
    row_level: u32,
    /// The south-east, north-west, north-east and south-west quarters. Each is mirrored into its place.
    quarters: [Quarter; 4],
    /// For x and for y, this is 0 if the mirror runs through cells, and 1 if it runs between them.
    gaps: [i64; 2],
}

const fn rows(name: &'static str, row_level: u32) -> SoupSymmetry {
    SoupSymmetry { name, row_level, quarters: [Plain, Empty, Empty, Empty], gaps: [0, 0] }
}

const fn squares(name: &'static str, quarters: [Quarter; 4], gaps: [i64; 2]) -> SoupSymmetry {
    SoupSymmetry { name, row_level: 4, quarters, gaps }
}

impl SoupSymmetry {
    pub const ALL: [Self; 20] = [
        rows("C1", 4),
        squares("C2_1", [Plain, Plain, Empty, Empty], [0, 0]),
        squares("C2_2", [Transposed, Transposed, Empty, Empty], [1, 0]),
        squares("C2_4", [Plain, Plain, Empty, Empty], [1, 1]),
        squares("C4_1", [Plain, Plain, Transposed, Transposed], [0, 0]),
        squares("C4_4", [Plain, Plain, Transposed, Transposed], [1, 1]),
        squares("D2_+1", [Plain, Empty, Plain, Empty], [0, 0]),
        squares("D2_+2", [Plain, Empty, Plain, Empty], [1, 1]),
        squares("D2_x", [Upper, Empty, Empty, Empty], [0, 0]),
        squares("D4_+1", [Plain; 4], [0, 0]),
        squares("D4_+2", [Plain; 4], [1, 0]),
        squares("D4_+4", [Plain; 4], [1, 1]),
        squares("D4_x1", [Upper, Upper, Lower, Lower], [0, 0]),
        squares("D4_x4", [Upper, Upper, Lower, Lower], [1, 1]),
        squares("D8_1", [Upper; 4], [0, 0]),
        squares("D8_4", [Upper; 4], [1, 1]),
        rows("8x32", 5),
        rows("4x64", 6),
        rows("2x128", 7),
        rows("1x256", 8),
    ];

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Lists the live cells of an id's soup, each once.
    pub(super) fn list_cells(mut self, id: &str, cells: &mut Vec<Point>) {
        // apgsearch makes this exception, to keep some old ids as they were.
        if id.starts_with("l_") && self.name == "C2_2" {
            self.quarters = [Plain, Plain, Empty, Empty];
        }
        cells.clear();
        list_bits(&Sha256::digest(id).into(), self.row_level, cells);
        if self.quarters == Self::default().quarters {
            return;
        }
        let square = std::mem::take(cells);
        let mirrors = [[false, false], [true, true], [false, true], [true, false]];
        for (quarter, [mirrors_x, mirrors_y]) in self.quarters.into_iter().zip(mirrors) {
            let placed = |Point { x, y }| Point {
                x: if mirrors_x { -self.gaps[0] - x } else { x },
                y: if mirrors_y { -self.gaps[1] - y } else { y },
            };
            cells.extend(square.iter().flat_map(|&cell| quarter.images_of(cell)).flatten().map(placed));
        }
        cells.sort_unstable();
        cells.dedup();
    }
}

/// Lists the places of the set bits, in rows of `2^row_level`.
fn list_bits(hash: &[u8; 32], row_level: u32, cells: &mut Vec<Point>) {
    for (word, bytes) in hash.as_chunks().0.iter().enumerate() {
        let mut bits = u64::from_be_bytes(*bytes).reverse_bits();
        while bits != 0 {
            let index = 64 * word as i64 + bits.trailing_zeros() as i64;
            cells.push(Point { x: index % (1 << row_level), y: index >> row_level });
            bits &= bits - 1;
        }
    }
}

impl Quarter {
    /// The cells that a live cell of the square makes live.
    fn images_of(self, cell: Point) -> [Option<Point>; 2] {
        let transposed = Point::new(cell.y, cell.x);
        match self {
            Plain => [Some(cell), None],
            Transposed => [Some(transposed), None],
            Upper if cell.x >= cell.y => [Some(cell), Some(transposed)],
            Lower if cell.x <= cell.y => [Some(cell), Some(transposed)],
            Empty | Upper | Lower => [None, None],
        }
    }
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|symmetry| symmetry.name.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::Invalid(format!("there is no symmetry {}; there are {names}", quoted(text)))
        })
    }
}

/// The soup of an id, with notes that say so.
pub fn soup_pattern(id: &str, symmetry: SoupSymmetry, rule: Rule) -> Pattern {
    let mut cells = Vec::new();
    symmetry.list_cells(id, &mut cells);
    let name = format!("Soup {}", harmless(id));
    let notes = Notes { name: Some(name), comments: vec![format!("Symmetry {symmetry}")], ..Notes::default() };
    Pattern { notes: notes.into(), ..Pattern::new(cells.into_iter().collect(), rule) }
}
