//! Adders that count neighbours. The search starts from their signals, and those that it leaves unused are dropped.

use super::network::{Network, Wire};
use crate::rule::{Table, bit_of};

/// The two binary digits of a sum from 0 to 3.
#[derive(Clone, Copy)]
struct Sum {
    low: Wire,
    high: Wire,
}

fn add_two(network: &mut Network, a: Wire, b: Wire) -> Sum {
    Sum { low: network.xor(a, b), high: network.and(a, b) }
}

/// Adds a third bit to the sum of two.
fn add_third(network: &mut Network, pair: Sum, third: Wire) -> Sum {
    let carry = network.and(pair.low, third);
    Sum { low: network.xor(pair.low, third), high: network.or(pair.high, carry) }
}

fn add_three(network: &mut Network, a: Wire, b: Wire, c: Wire) -> Sum {
    let pair = add_two(network, a, b);
    add_third(network, pair, c)
}

/// The wires of the nine cells in reading order. A cell that the rule ignores, as a hexagonal one does two, is 0.
fn cells(table: &Table) -> [Wire; 9] {
    std::array::from_fn(|i| if table.depends_on(bit_of(i)) { Wire::of(1 + i) } else { Wire::ZERO })
}

/// Counts row by row, which suits a totalistic rule. Returns how many signals must stay as they are: the cells and the
/// row sums. Every row is summed by the same gates, so that the three rows that read one sum can share it.
pub fn count_by_rows(network: &mut Network, table: &Table) -> usize {
    let [nw, n, ne, w, _, e, sw, s, se] = cells(table);
    let above = add_three(network, nw, ne, n);
    let below = add_three(network, sw, se, s);
    let beside = add_two(network, w, e);
    let row_sums_end = network.len();

    // The digits of `ones` are worth 1 and 2, and those of `twos` are worth 2 and 4.
    let ones = add_three(network, above.low, below.low, beside.low);
    let twos = add_three(network, above.high, below.high, beside.high);
    let carry = add_two(network, twos.low, ones.high);
    add_two(network, twos.high, carry.high);
    row_sums_end
}

/// Counts the edges and the corners apart, each from opposite pairs. That takes no more gates, and the signals on the
/// way tell apart most of the shapes that an isotropic rule names. Only the cells must stay as they are.
pub fn count_by_opposites(network: &mut Network, table: &Table) -> usize {
    let [nw, n, ne, w, _, e, sw, s, se] = cells(table);
    let cells_end = network.len();
    let [edges, corners] = [[n, s, w, e], [nw, se, ne, sw]].map(|[a, opposite_a, b, opposite_b]| {
        let first = add_two(network, a, opposite_a);
        let second = add_two(network, b, opposite_b);
        let ones = add_two(network, first.low, second.low);
        let twos = add_two(network, first.high, second.high);
        [ones.low, network.or(ones.high, twos.low), twos.high]
    });
    let ones = add_two(network, edges[0], corners[0]);
    let twos = add_three(network, edges[1], corners[1], ones.high);
    let fours = add_two(network, edges[2], corners[2]);
    network.or(fours.low, twos.high);
    cells_end
}
