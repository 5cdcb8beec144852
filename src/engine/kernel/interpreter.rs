//! Runs the circuit of any rule, gate by gate.

use fearless_simd::prelude::*;

use super::adder::add;
use super::circuit::{ALWAYS, CELL, COUNT, Circuit, INPUTS, MOST_SIGNALS, NEIGHBOURS};
use super::interface::{BATCH, Kernel, Row};

/// A row is its left neighbours, its cells and its right neighbours.
pub struct CircuitKernel<'a, V> {
    circuits: &'a [Circuit; 2],
    /// These are indexed by a byte, so there are no bounds to check.
    signals: [[V; BATCH]; MOST_SIGNALS],
}

impl<'a, V> CircuitKernel<'a, V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, circuits: &'a [Circuit; 2]) -> Self
    where
        V: SimdInt<S>,
    {
        let zero = V::splat(simd, V::Element::default());
        let mut signals = [[zero; BATCH]; MOST_SIGNALS];
        signals[ALWAYS] = [!zero; BATCH];
        Self { circuits, signals }
    }

    /// Stores the input signals of one slot.
    #[inline(always)]
    fn feed<S: Simd>(&mut self, slot: usize, rows: [Row<V>; 3], with_neighbours: bool)
    where
        V: SimdInt<S>,
    {
        let [[nw, n, ne], [w, cell, e], [sw, s, se]] = rows;
        let above = add(nw, ne, n);
        let below = add(sw, se, s);
        // The digits of `ones` are worth 1 and 2, and those of `twos` are worth 2 and 4.
        let ones = add(above.low, below.low, w ^ e);
        let twos = add(above.high, below.high, w & e);
        let carry = twos.low & ones.high;
        let count = [ones.low, twos.low ^ ones.high, twos.high ^ carry, twos.high & carry];
        self.signals[CELL][slot] = cell;
        for (digit, bits) in count.into_iter().enumerate() {
            self.signals[COUNT + digit][slot] = bits;
        }
        if with_neighbours {
            for (i, bits) in [nw, n, ne, w, e, sw, s, se].into_iter().enumerate() {
                self.signals[NEIGHBOURS + i][slot] = bits;
            }
        }
    }
}

impl<S: Simd, V: SimdInt<S> + ExtractToken<S = S>> Kernel<V> for CircuitKernel<'_, V> {
    #[inline(always)]
    fn row(left: V, cells: V, right: V) -> Row<V> {
        [left, cells, right]
    }

    #[inline(always)]
    fn step(&mut self, generation: u64, mut gather: impl FnMut(usize) -> [Row<V>; 3], mut emit: impl FnMut(usize, V)) {
        let circuit = &self.circuits[generation as usize & 1];
        for slot in 0..BATCH {
            self.feed(slot, gather(slot), circuit.reads_neighbours);
        }
        for (gate, output) in circuit.gates.iter().zip(INPUTS..MOST_SIGNALS) {
            for slot in 0..BATCH {
                let input = |signal: u8| self.signals[usize::from(signal)][slot];
                let selector = input(gate.selector);
                let set = input(gate.set);
                let clear = input(gate.clear);
                self.signals[output][slot] = clear ^ selector & (set ^ clear);
            }
        }
        for slot in 0..BATCH {
            emit(slot, self.signals[usize::from(circuit.output)][slot]);
        }
    }
}
