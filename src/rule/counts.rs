//! Rules seen as counts of live neighbours.

use super::Table;

/// Which of the eight cells round a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but north-east and south-west.
    Hexagonal,
    /// North, west, east and south.
    VonNeumann,
}

impl Neighbourhood {
    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The letter that ends a B/S rule with these neighbours, if any.
    pub fn letter(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }

    /// The neighbours' bits in an index of a [`Table`].
    pub(super) fn mask(self) -> u16 {
        match self {
            Self::Moore => Table::NEIGHBOURS,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// A totalistic rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// Bit n is set if a dead cell with n live neighbours is born.
    pub birth: u16,
    /// Bit n is set if a live cell with n live neighbours survives.
    pub survival: u16,
    /// The cells that are counted.
    pub neighbourhood: Neighbourhood,
}

impl Counts {
    /// The counts that give a table, if any do.
    pub(super) fn of(table: &Table, neighbourhood: Neighbourhood) -> Option<Self> {
        let count_bit = |around: u16| 1u16 << (around & neighbourhood.mask()).count_ones();
        let list = |around: u16| usize::from(around & Table::CENTRE != 0);
        let mut lists = [0; 2];
        for around in (0..512).filter(|&around| table.next(around)) {
            lists[list(around)] |= count_bit(around);
        }
        let totalistic = Table::from_fn(|around| lists[list(around)] & count_bit(around) != 0);
        (totalistic == *table).then_some(Self { birth: lists[0], survival: lists[1], neighbourhood })
    }
}
