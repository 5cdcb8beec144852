//! Gates and the wires between them, each with its truth table.

use std::ops::Not;

use super::truth::Truth;

/// Signal 0 is always 0. The nine cells follow in reading order, and then the gates.
pub const FIRST_GATE: usize = 10;

/// A signal or its opposite. Negation is free, because the processor's AND-NOT and OR absorb it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wire(u32);

impl Wire {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub fn of(signal: usize) -> Self {
        Self(2 * signal as u32)
    }

    #[inline(always)]
    pub fn signal(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Wire {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    And,
    Xor,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub kind: Kind,
    pub inputs: [Wire; 2],
}

impl Gate {
    /// The gate's output, given that of every signal before it.
    #[inline(always)]
    pub fn truth(self, truths: &[Truth]) -> Truth {
        let [a, b] = self.inputs;
        let a = truths[a.signal()].negated_if(a.is_negated());
        let b = truths[b.signal()].negated_if(b.is_negated());
        match self.kind {
            Kind::And => a & b,
            Kind::Xor => a ^ b,
        }
    }
}

/// Each gate reads only signals before its own.
#[derive(Clone)]
pub struct Network {
    pub gates: Vec<Gate>,
    /// There is one for each signal.
    pub truths: Vec<Truth>,
}

impl Network {
    /// The cells, and no gate.
    pub fn new() -> Self {
        let mut truths = vec![Truth::NEVER];
        truths.extend((0..9).rev().map(|bit| Truth::from_fn(&|around| around >> bit & 1 == 1)));
        Self { gates: Vec::new(), truths }
    }

    /// The number of signals.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.truths.len()
    }

    #[inline(always)]
    pub fn truth(&self, wire: Wire) -> Truth {
        self.truths[wire.signal()].negated_if(wire.is_negated())
    }

    /// The gate that yields a signal, which must not be a cell.
    #[inline(always)]
    pub fn gate(&self, signal: usize) -> Gate {
        self.gates[signal - FIRST_GATE]
    }

    /// A copy of the first signals, with room for as many as there are now.
    pub fn first(&self, len: usize) -> Self {
        let mut copy = Self { gates: Vec::with_capacity(self.len()), truths: Vec::with_capacity(self.len()) };
        copy.gates.extend_from_slice(&self.gates[..len - FIRST_GATE]);
        copy.truths.extend_from_slice(&self.truths[..len]);
        copy
    }

    /// Keeps so many signals.
    pub fn truncate(&mut self, len: usize) {
        self.truths.truncate(len);
        self.gates.truncate(len - FIRST_GATE);
    }

    /// Adds a gate, unless a constant input makes it needless.
    pub fn add(&mut self, kind: Kind, a: Wire, b: Wire) -> Wire {
        let first = a.min(b);
        let second = a.max(b);
        if first.signal() == 0 {
            return match kind {
                Kind::And if first == Wire::ZERO => Wire::ZERO,
                Kind::And => second,
                Kind::Xor => second.negated_if(first.is_negated()),
            };
        }
        let gate = Gate { kind, inputs: [a, b] };
        self.truths.push(gate.truth(&self.truths));
        self.gates.push(gate);
        Wire::of(self.len() - 1)
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        self.add(Kind::And, a, b)
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.add(Kind::And, !a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.add(Kind::Xor, a, b)
    }
}
