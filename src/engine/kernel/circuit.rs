//! Turns a rule's table into a short list of two-way selections, which the kernel runs on whole vectors.
//!
//! A signal is one bit for each of the 512 neighbourhoods. The kernel supplies [`INPUTS`] signals, among them the
//! neighbour count in binary. The compiler splits the wanted signal on one of them, and then wants each half only where
//! it is selected, so a signal that already exists often fits. Totalistic rules take a handful of gates, the usual
//! non-totalistic ones about twenty, and no table more than 143.

use crate::rule::Table;

/// Signal 0 is always 0 and this one always 1.
pub const ALWAYS: usize = 1;
/// The cell itself.
pub const CELL: usize = 2;
/// The four binary digits of the neighbour count, lowest first.
pub const COUNT: usize = 3;
/// The eight neighbours, in reading order.
pub const NEIGHBOURS: usize = 7;
/// Gate `i` yields signal `INPUTS + i`.
pub const INPUTS: usize = 15;
/// A byte names a signal, so there are at most this many.
pub const MOST_SIGNALS: usize = 256;
/// Storing the eight neighbours as inputs costs about as much as this many gates.
const GATES_TO_STORE_NEIGHBOURS: usize = 4;

/// Yields the signal `set` where `selector` is 1, and `clear` elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub selector: u8,
    pub set: u8,
    pub clear: u8,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    /// The signal that is the next state.
    pub output: u8,
    /// Whether it looks at single neighbours, and not only at their count.
    pub reads_neighbours: bool,
}

/// One bit for each of the 512 neighbourhoods.
type Signal = [u64; 8];

fn signal(bit: impl Fn(u16) -> bool) -> Signal {
    std::array::from_fn(|word| (0..64).fold(0, |bits, i| bits | u64::from(bit(word as u16 * 64 + i)) << i))
}

/// The parts of `care` where a selector is 1 and where it is 0.
fn halves(care: &Signal, selector: &Signal) -> [Signal; 2] {
    [0, u64::MAX].map(|flip| std::array::from_fn(|i| care[i] & (selector[i] ^ flip)))
}

/// How the compiler picks what to split on.
#[derive(Clone, Copy)]
enum Strategy {
    /// The nine cells in turn. This is an ordered decision diagram, whose size is bounded.
    CellsInOrder,
    /// The count and the cell; enough for a totalistic rule, and then the neighbours need not be stored.
    CountFirst,
    /// The input that leaves both halves closest to signals that exist. The exponent weighs the distances.
    Closest(f32),
}

struct Compiler {
    wanted: Signal,
    signals: Vec<Signal>,
    gates: Vec<Gate>,
    strategy: Strategy,
}

impl Circuit {
    /// The shortest circuit that any strategy finds.
    pub fn compile(table: &Table) -> Self {
        let count = |around: u16| (around & Table::NEIGHBOURS).count_ones();
        let mut inputs = vec![[0; 8], [u64::MAX; 8], signal(|around| around & Table::CENTRE != 0)];
        inputs.extend((0..4).map(|digit| signal(|around| count(around) >> digit & 1 == 1)));
        inputs.extend([8, 7, 6, 5, 3, 2, 1, 0].map(|bit| signal(|around| around >> bit & 1 == 1)));
        let wanted = signal(|around| table.next(around));
        let attempt = |strategy| {
            let mut compiler = Compiler { wanted, signals: inputs.clone(), gates: Vec::new(), strategy };
            let output = compiler.build(&[u64::MAX; 8])?;
            let used = compiler.gates.iter().flat_map(|gate| [gate.selector, gate.set, gate.clear]);
            let reads_neighbours = used.chain([output]).any(|signal| (NEIGHBOURS..INPUTS).contains(&signal.into()));
            Some(Self { gates: compiler.gates, output, reads_neighbours })
        };
        let strategies =
            [Strategy::CellsInOrder, Strategy::CountFirst, Strategy::Closest(0.25), Strategy::Closest(0.6)];
        let cost =
            |circuit: &Self| circuit.gates.len() + GATES_TO_STORE_NEIGHBOURS * usize::from(circuit.reads_neighbours);
        strategies.into_iter().filter_map(attempt).min_by_key(cost).expect("an ordered diagram always fits")
    }
}

impl Compiler {
    /// A signal that equals the wanted one wherever `care` is 1, unless the signals run out.
    fn build(&mut self, care: &Signal) -> Option<u8> {
        if let Some(existing) = self.find(care) {
            return Some(existing);
        }
        let gate = match self.one_gate(care) {
            Some(gate) => gate,
            None => {
                let selector = self.choose(care)?;
                let [set, clear] = halves(care, &self.signals[selector]);
                Gate { selector: selector as u8, set: self.build(&set)?, clear: self.build(&clear)? }
            }
        };
        let [selector, set, clear] = [gate.selector, gate.set, gate.clear].map(|i| self.signals[usize::from(i)]);
        let id = u8::try_from(self.signals.len()).ok()?;
        self.signals.push(std::array::from_fn(|i| selector[i] & set[i] | !selector[i] & clear[i]));
        self.gates.push(gate);
        Some(id)
    }

    fn find(&self, care: &Signal) -> Option<u8> {
        let fits = |signal: &Signal| (0..8).all(|i| (signal[i] ^ self.wanted[i]) & care[i] == 0);
        self.signals.iter().position(fits).map(|id| id as u8)
    }

    fn one_gate(&self, care: &Signal) -> Option<Gate> {
        (CELL..self.signals.len()).find_map(|selector| {
            let [set, clear] = halves(care, &self.signals[selector]);
            Some(Gate { selector: selector as u8, set: self.find(&set)?, clear: self.find(&clear)? })
        })
    }

    fn choose(&self, care: &Signal) -> Option<usize> {
        let splits = |&selector: &usize| !halves(care, &self.signals[selector]).contains(&[0; 8]);
        match self.strategy {
            Strategy::CellsInOrder => [CELL].into_iter().chain(NEIGHBOURS..INPUTS).find(splits),
            Strategy::CountFirst => (COUNT..NEIGHBOURS).rev().chain([CELL]).chain(NEIGHBOURS..INPUTS).find(splits),
            Strategy::Closest(exponent) => {
                let score = |selector: usize| {
                    let distances = halves(care, &self.signals[selector]).map(|half| self.distance(&half) as f32);
                    distances.iter().map(|distance| distance.powf(exponent)).sum::<f32>()
                };
                // Positive floats are in the same order as their bits.
                (CELL..INPUTS).filter(splits).min_by_key(|&selector| score(selector).to_bits())
            }
        }
    }

    /// In how many of the neighbourhoods cared for the closest existing signal is wrong.
    fn distance(&self, care: &Signal) -> u32 {
        let wrong = |signal: &Signal| (0..8).map(|i| ((signal[i] ^ self.wanted[i]) & care[i]).count_ones()).sum();
        self.signals.iter().map(wrong).min().unwrap_or(0)
    }
}
