//! Turns a rule's table into a short list of gates that a processor can run on whole vectors.
//!
//! The search starts from [`counts`] of the neighbours, has the [`builder`] add gates until it has the rule, and then
//! shrinks that [`draft`] by random changes. A totalistic rule takes about 28 gates, 12 of them for row sums, the usual
//! isotropic ones 30 to 80, and a random table about 200.

mod builder;
mod counts;
mod draft;
mod effort;
mod network;
mod truth;

use self::draft::Draft;
use self::effort::Effort;
use self::network::{FIRST_GATE, Kind, Network, Wire};
use self::truth::Truth;
use crate::rule::Table;

/// The first signals are the nine cells, in reading order. Gate `i` yields signal `CELLS + i`.
pub const CELLS: usize = 9;
/// The search ends after looking at this many truth tables, which takes a millisecond or two.
const MOST_LOOKS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    And,
    /// The first input and the opposite of the second.
    AndNot,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub operation: Operation,
    pub inputs: [usize; 2],
}

/// Each gate reads only signals before its own, and the last is the next state.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub gates: Vec<Gate>,
}

impl Circuit {
    /// The table must leave empty space empty.
    pub fn of(table: &Table) -> Self {
        let wanted = Truth::from_fn(&|around| table.next(around));
        let cells = Network::new();
        let effort = &mut Effort::new();
        let mut draft_with = |count: fn(&mut Network, &Table) -> usize| {
            let mut network = cells.clone();
            let fixed = count(&mut network, table);
            Draft::new(network, fixed, wanted, effort)
        };
        let by_rows = draft_with(counts::count_by_rows);
        let by_opposites = draft_with(counts::count_by_opposites);
        let is_shorter = by_opposites.finished().network.len() < by_rows.finished().network.len();
        let mut draft = if is_shorter { by_opposites } else { by_rows };
        while effort.looks < MOST_LOOKS {
            draft.change(effort);
        }
        Self::without_negations(&draft.finished())
    }

    /// Keeps of each signal the one form, itself or its opposite, that is 0 in empty space. Every [`Operation`] keeps
    /// empty space empty, and so does the rule, so no gate is left over for a negation.
    fn without_negations(Draft { network, output, .. }: &Draft) -> Self {
        let signal = |wire: Wire| wire.signal() + CELLS - FIRST_GATE;
        let is_opposite = |wire: Wire| network.truth(wire).holds_in_empty_space();
        assert!(!is_opposite(*output));
        let mut gates = Vec::new();
        for gate in &network.gates {
            let [a, b] = gate.inputs;
            let (operation, first, second) = match (gate.kind, is_opposite(a), is_opposite(b)) {
                (Kind::Xor, ..) => (Operation::Xor, a, b),
                (Kind::And, false, false) => (Operation::And, a, b),
                (Kind::And, false, true) => (Operation::AndNot, a, b),
                (Kind::And, true, false) => (Operation::AndNot, b, a),
                (Kind::And, true, true) => (Operation::Or, a, b),
            };
            gates.push(Gate { operation, inputs: [signal(first), signal(second)] });
        }
        // A rule under which all dies, or which copies one cell, has had no gate so far.
        if *output == Wire::ZERO {
            gates.push(Gate { operation: Operation::Xor, inputs: [0; 2] });
        } else if output.signal() < FIRST_GATE {
            gates.push(Gate { operation: Operation::Or, inputs: [signal(*output); 2] });
        }
        Self { gates }
    }
}
