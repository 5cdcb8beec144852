//! The table that every two-state rule comes down to.

use crate::base::geometry::Point;

/// The next state for each of the 512 neighbourhoods.
///
/// A neighbourhood is a number whose bits are its cells in reading order, north-west highest:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    /// The bit of the cell itself.
    pub const CENTRE: u16 = 16;
    /// The bits of its eight neighbours.
    pub const NEIGHBOURS: u16 = Self::ALL ^ Self::CENTRE;
    const ALL: u16 = 511;

    /// B3/S23.
    pub const LIFE: Self = {
        let mut words = [0; 8];
        let mut around = 0u16;
        while around <= Self::ALL {
            let count = (around & Self::NEIGHBOURS).count_ones();
            let alive = count == 3 || (count == 2 && around & Self::CENTRE != 0);
            words[around as usize / 64] |= (alive as u64) << (around % 64);
            around += 1;
        }
        Self(words)
    };

    pub fn from_fn(mut next: impl FnMut(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for around in 0..=Self::ALL {
            words[usize::from(around / 64)] |= u64::from(next(around)) << (around % 64);
        }
        Self(words)
    }

    /// Whether the centre of this neighbourhood is live in the next generation.
    pub fn next(&self, around: u16) -> bool {
        self.0[usize::from(around / 64)] >> (around % 64) & 1 == 1
    }

    /// The neighbourhoods whose centre is live in the next generation.
    pub(super) fn live_entries(&self) -> impl Iterator<Item = u16> {
        (0..=Self::ALL).filter(|&around| self.next(around))
    }

    /// Whether the cell that has this bit ever makes a difference.
    pub fn depends_on(&self, bit: u16) -> bool {
        (0..=Self::ALL).any(|around| self.next(around) != self.next(around ^ bit))
    }

    /// Whether every neighbourhood gives the same state once it is turned. A cell that the turn takes out of the
    /// neighbourhood is dropped, so the table must not depend on it.
    pub(in crate::rule) fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        // Counted from the lowest bit, a neighbourhood's cells run from the south-east in reverse reading order.
        let turned_bits: [u16; 9] = std::array::from_fn(|bit| {
            let Point { x, y } = turn(Point::new(1 - bit as i64 % 3, 1 - bit as i64 / 3));
            if x.abs() > 1 || y.abs() > 1 { 0 } else { 1 << (3 * (1 - y) + (1 - x)) }
        });
        // Each neighbourhood is an earlier one and its lowest bit, and so is its turned form.
        let mut turned = [0; Self::ALL as usize + 1];
        (1..turned.len()).all(|around| {
            turned[around] = turned[around & (around - 1)] | turned_bits[around.trailing_zeros() as usize];
            self.next(around as u16) == self.next(turned[around])
        })
    }

    /// Whether odd and even generations follow different [`Self::steps`].
    pub fn alternates(&self) -> bool {
        self.next(0) && !self.next(Self::ALL)
    }

    /// The tables to apply to the cells held at an even and at an odd generation. Both leave empty space empty.
    ///
    /// Under B0 the whole background comes alive, so the cells held are those that differ from it, as in Golly.
    pub fn steps(&self) -> [Self; 2] {
        let empty_space_comes_alive = self.next(0);
        let full_space_stays_alive = self.next(Self::ALL);
        match (empty_space_comes_alive, full_space_stays_alive) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|around| !self.next(around ^ Self::ALL)); 2],
            (true, false) => {
                [Self::from_fn(|around| !self.next(around)), Self::from_fn(|around| self.next(around ^ Self::ALL))]
            }
        }
    }
}
