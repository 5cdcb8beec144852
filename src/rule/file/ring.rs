//! The neighbourhoods of a `@TABLE`, each a ring of cells, and the ways in which its lines may be turned.

use crate::base::geometry::Point;
use crate::rule::around::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};
use crate::rule::two_state::Neighbourhood;

pub struct Ring {
    pub name: &'static str,
    /// The neighbours, in the order in which a line lists them.
    pub cells: &'static [usize],
    pub neighbourhood: Neighbourhood,
    pub symmetries: &'static [&'static str],
}

pub static RINGS: [Ring; 4] = [
    Ring {
        name: "vonNeumann",
        cells: &[NORTH, EAST, SOUTH, WEST],
        neighbourhood: Neighbourhood::VonNeumann,
        symmetries: &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"],
    },
    Ring {
        name: "Moore",
        cells: &[NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST],
        neighbourhood: Neighbourhood::Moore,
        symmetries: &[
            "none",
            "rotate4",
            "rotate8",
            "rotate4reflect",
            "rotate8reflect",
            "reflect_horizontal",
            "permute",
        ],
    },
    Ring {
        name: "hexagonal",
        cells: &[NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST],
        neighbourhood: Neighbourhood::Hexagonal,
        symmetries: &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
    },
    Ring {
        name: "oneDimensional",
        cells: &[WEST, EAST],
        neighbourhood: Neighbourhood::VonNeumann,
        symmetries: &["none", "reflect", "permute"],
    },
];

/// The orders in which a line may match the cells of a ring.
pub enum LineOrders {
    /// Each order lists the nine-cell places of the neighbours. The first is the ring's own.
    Orders(Vec<Vec<usize>>),
    /// Any order.
    Permute,
}

impl Ring {
    /// The symmetry with a name, if the ring has it.
    pub fn symmetry(&self, name: &str) -> Option<LineOrders> {
        let name = self.symmetries.iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let (turns, reflects) = match *name {
            "permute" => return Some(LineOrders::Permute),
            // Half a turn swaps the two neighbours of a row.
            "reflect" => (2, false),
            _ => (
                name.bytes().find(u8::is_ascii_digit).map_or(1, |digit| usize::from(digit - b'0')),
                name.contains("reflect"),
            ),
        };
        let size = self.cells.len();
        let mut orders = Vec::new();
        for start in (0..size).step_by(size / turns) {
            orders.push((0..size).map(|i| self.cells[(start + i) % size]).collect());
            if reflects {
                orders.push((0..size).map(|i| self.cells[(start + size - i) % size]).collect());
            }
        }
        Some(LineOrders::Orders(orders))
    }

    /// Whether a turn of the plane takes the ring to itself, in one of the orders of a symmetry.
    pub fn allows(&self, symmetry: &LineOrders, turn: &dyn Fn(Point) -> Point) -> bool {
        let offset = |cell: usize| Point::new(cell as i64 % 3 - 1, cell as i64 / 3 - 1);
        let turned = |&cell: &usize| self.cells.iter().copied().find(|&other| offset(other) == turn(offset(cell)));
        let Some(order) = self.cells.iter().map(turned).collect::<Option<Vec<usize>>>() else { return false };
        match symmetry {
            LineOrders::Orders(orders) => orders.contains(&order),
            LineOrders::Permute => true,
        }
    }
}
