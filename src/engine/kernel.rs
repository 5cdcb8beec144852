//! The bit-sliced kernel: the only code that applies a rule. Each bit of a vector is a cell of its own.
//!
//! A stepper knows where neighbours lie in memory, and a kernel knows the rule. The stepper passes each row of cells
//! with its left and right neighbours to [`Kernel::row`], lines three such rows up, and has [`Kernel::step`] yield the
//! middle one's next state. Work on a row is thus shared by the three rows that read it.
//!
//! Everything here is `inline(always)`: vector code gets the processor's features only from the function it ends up in.

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::prelude::*;

use super::circuit::{ALWAYS, CELL, COUNT, Circuit, INPUTS, NEIGHBOURS};
use crate::rule::{Rule, Table, Transition};

/// How many vectors one step takes. A circuit reads each of its gates once for them all.
pub const BATCH: usize = 4;

/// What a kernel keeps of one row. Steppers may move its bits about, all three vectors alike.
pub type Row<V> = [V; 3];

pub trait Kernel<V> {
    fn row(left: V, cells: V, right: V) -> Row<V>;

    /// For each slot of the batch in turn, `gather` gives the rows above, at and below, and `emit` takes the next state.
    /// `generation` is the one being stepped from. All slots may be gathered before any is emitted.
    fn step(&mut self, generation: u64, gather: impl FnMut(usize) -> [Row<V>; 3], emit: impl FnMut(usize, V));
}

/// A rule made ready to run.
#[derive(Clone, Debug)]
pub enum Logic {
    Life,
    /// For even and for odd generations.
    Circuits(Arc<[Circuit; 2]>),
}

impl Logic {
    pub fn new(rule: &Rule) -> Self {
        let Transition::TwoState(table) = rule.transition();
        thread_local! {
            /// Compiling can take milliseconds, and every edit and analysis starts an engine on the same rule.
            static LAST: RefCell<(Table, Logic)> = const { RefCell::new((Table::LIFE, Logic::Life)) };
        }
        LAST.with_borrow_mut(|(last, logic)| {
            if last != table {
                (*last, *logic) = (*table, Self::compile(table));
            }
            logic.clone()
        })
    }

    /// Roughly what one vector costs, relative to Life.
    pub fn cost(&self) -> i64 {
        match self {
            Self::Life => 1,
            Self::Circuits(circuits) => 2 + circuits[0].gates.len() as i64 / 16,
        }
    }

    fn compile(table: &Table) -> Self {
        let [even, odd] = table.steps();
        if [even, odd] == [Table::LIFE; 2] {
            return Self::Life;
        }
        let first = Circuit::compile(&even);
        let second = if odd == even { first.clone() } else { Circuit::compile(&odd) };
        Self::Circuits(Arc::new([first, second]))
    }
}

/// Evaluates an expression with the best vector instructions at hand, and the kernel for a [`Logic`].
macro_rules! with_kernel {
    ($logic:expr, $simd:ident, $kernel:ident => $work:expr) => {
        match $logic {
            $crate::engine::kernel::Logic::Life => fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => {
                let $kernel = &mut $crate::engine::kernel::LifeKernel;
                $work
            }),
            $crate::engine::kernel::Logic::Circuits(circuits) => {
                fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => {
                    let $kernel = &mut $crate::engine::kernel::CircuitKernel::new($simd, circuits);
                    $work
                })
            }
        }
    };
}
pub(crate) use with_kernel;

/// The sum of three bits, as its ones and its twos.
#[inline(always)]
fn add<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> (V, V) {
    let odd = a ^ b;
    (odd ^ c, a & b | odd & c)
}

/// B3/S23 in straight-line code. A row is the ones and twos of its three-cell sums, and its cells.
pub struct LifeKernel;

/// The next state of `cells`, from the sums of two adjacent rows, one of them its own, and of the third row.
///
/// The first four gates do not involve the third row, so the compiler shares them between two rows that are stepped
/// together. That makes 17 gates a vector, row sums included.
#[inline(always)]
fn life<S: Simd, V: SimdInt<S>>([b0, b1, _]: Row<V>, [c0, c1, _]: Row<V>, [o0, o1, _]: Row<V>, cells: V) -> V {
    let (x, y) = (b0 ^ c0, b1 ^ c1);
    let (p, q) = (b0 ^ y, c1 & !y);
    let t = b0 ^ o0;
    let u = t | x;
    (c0 ^ t | cells) & !(y ^ u ^ o1) & ((p | u) ^ q)
}

impl<S: Simd, V: SimdInt<S> + ExtractToken<S = S>> Kernel<V> for LifeKernel {
    #[inline(always)]
    fn row(left: V, cells: V, right: V) -> Row<V> {
        let (ones, twos) = add(left, right, cells);
        [ones, twos, cells]
    }

    #[inline(always)]
    fn step(&mut self, _: u64, mut gather: impl FnMut(usize) -> [Row<V>; 3], mut emit: impl FnMut(usize, V)) {
        // Written out, because a loop is not always unrolled and then nothing is shared.
        let [above, middle, below] = gather(0);
        emit(0, life(middle, below, above, middle[2]));
        let [above, middle, below] = gather(1);
        emit(1, life(above, middle, below, middle[2]));
        let [above, middle, below] = gather(2);
        emit(2, life(middle, below, above, middle[2]));
        let [above, middle, below] = gather(3);
        emit(3, life(above, middle, below, middle[2]));
    }
}

/// Any rule, by running its [`Circuit`]. A row is its left neighbours, its cells and its right neighbours.
pub struct CircuitKernel<'a, V> {
    circuits: &'a [Circuit; 2],
    /// Indexed by a byte, so there are no bounds to check.
    signals: [[V; BATCH]; 256],
}

impl<'a, V> CircuitKernel<'a, V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, circuits: &'a [Circuit; 2]) -> Self
    where
        V: SimdInt<S>,
    {
        let zero = V::splat(simd, V::Element::default());
        let mut signals = [[zero; BATCH]; 256];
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
        let ((above, above_twos), (below, below_twos)) = (add(nw, ne, n), add(sw, se, s));
        let (ones, carry) = add(above, below, w ^ e);
        let (twos, fours) = add(above_twos, below_twos, w & e);
        let more = twos & carry;
        self.signals[CELL][slot] = cell;
        for (digit, bits) in [ones, twos ^ carry, fours ^ more, fours & more].into_iter().enumerate() {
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
        for (gate, output) in circuit.gates.iter().zip(INPUTS..256) {
            for slot in 0..BATCH {
                let input = |signal: u8| self.signals[usize::from(signal)][slot];
                let (selector, set, clear) = (input(gate.selector), input(gate.set), input(gate.clear));
                self.signals[output][slot] = clear ^ selector & (set ^ clear);
            }
        }
        for slot in 0..BATCH {
            emit(slot, self.signals[usize::from(circuit.output)][slot]);
        }
    }
}
