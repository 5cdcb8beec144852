//! Rules seen as counts of live neighbours.

use super::neighbourhood::Neighbourhood;
use super::table::Table;

/// A totalistic rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Totalistic {
    /// Bit n is set if a dead cell with n live neighbours is born.
    pub birth: u16,
    /// Bit n is set if a live cell with n live neighbours survives.
    pub survival: u16,
    /// The cells that are counted.
    pub neighbourhood: Neighbourhood,
}

impl Totalistic {
    /// The counts that give a table, if any do.
    pub fn of(table: &Table, neighbourhood: Neighbourhood) -> Option<Self> {
        let count_bit = |around: u16| 1u16 << (around & neighbourhood.mask()).count_ones();
        let is_live = |around: u16| around & Table::CENTRE != 0;
        let mut birth = 0;
        let mut survival = 0;
        for around in table.live_entries() {
            let list = if is_live(around) { &mut survival } else { &mut birth };
            *list |= count_bit(around);
        }
        let totalistic = Table::from_fn(|around| {
            let list = if is_live(around) { survival } else { birth };
            list & count_bit(around) != 0
        });
        (totalistic == *table).then_some(Self { birth, survival, neighbourhood })
    }
}
