//! Finds the line of a `@TABLE` that matches some cells.
//!
//! A line stands for many transitions: one for each value of its bound variables, in each order that the symmetry
//! allows. They can run to millions, so they are never listed. An index first finds the lines whose entries could take
//! the cells, and only those are matched in full. The engines remember each answer.

use super::ring::{LineOrders, Ring};
use crate::rule::around::{Around, CENTRE};

/// A line has at most this many entries before its result: the cell, and eight neighbours.
pub const MOST_INPUTS: usize = 9;

/// What an entry of a line may be. A state that is written as a number is a variable with one value.
pub struct Variable {
    /// In the order in which they are listed.
    pub values: Vec<u8>,
    /// The same, as a bit for each state.
    states: [u64; 4],
}

impl Variable {
    pub fn new(values: Vec<u8>) -> Self {
        let mut states = [0; 4];
        for &value in &values {
            states[usize::from(value / 64)] |= 1 << (value % 64);
        }
        Self { values, states }
    }

    fn takes(&self, state: u8) -> bool {
        self.states[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

/// A line of the table. Its entries are places in the table's list of variables.
pub struct TableLine {
    /// The cell, and then the ring.
    pub inputs: [u32; MOST_INPUTS],
    pub result: u32,
    /// The variables that have one value throughout the line, from the one that varies slowest.
    pub bound: Vec<u32>,
}

pub struct RuleTable {
    pub states: u32,
    pub ring: &'static Ring,
    pub symmetry: LineOrders,
    variables: Vec<Variable>,
    lines: Vec<TableLine>,
    /// For each 64 lines, then for each input, then for each state, a bit for each of those lines that may take it.
    index: Vec<u64>,
}

/// The value of each input that a bound variable has fixed so far, and of the result.
#[derive(Clone, Copy, Default)]
struct Binding {
    inputs: [Option<u8>; MOST_INPUTS],
    result: Option<u8>,
}

impl RuleTable {
    pub fn new(
        states: u32,
        ring: &'static Ring,
        symmetry: LineOrders,
        variables: Vec<Variable>,
        lines: Vec<TableLine>,
    ) -> Self {
        let words_per_input = states as usize;
        let mut index = vec![0; lines.len().div_ceil(64) * MOST_INPUTS * words_per_input];
        for (number, line) in lines.iter().enumerate() {
            for (input, &variable) in line.inputs[..=ring.cells.len()].iter().enumerate() {
                // In any order, a neighbour may be taken by any entry of the ring, so they all count as the first.
                let input = if matches!(symmetry, LineOrders::Permute) { input.min(1) } else { input };
                let words = &mut index[(number / 64 * MOST_INPUTS + input) * words_per_input..];
                for &state in &variables[variable as usize].values {
                    words[usize::from(state)] |= 1 << (number % 64);
                }
            }
        }
        Self { states, ring, symmetry, variables, lines, index }
    }

    /// The result of the first line that matches. With none, the cell stays as it is.
    pub fn next(&self, around: &Around) -> u8 {
        let groups = self.index.chunks(MOST_INPUTS * self.states as usize);
        for (index, lines) in groups.zip(self.lines.chunks(64)) {
            let mut candidates = self.candidates(index, around);
            while candidates != 0 {
                let line = &lines[candidates.trailing_zeros() as usize];
                if let Some(result) = self.result(line, &line.bound, Binding::default(), around) {
                    return result;
                }
                candidates &= candidates - 1;
            }
        }
        around[CENTRE]
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    /// Whether no line takes a cell in state 0.
    pub fn keeps_empty_cells_empty(&self) -> bool {
        self.index.iter().step_by(MOST_INPUTS * self.states as usize).all(|&lines| lines == 0)
    }

    /// A bit for each of 64 lines that might match.
    fn candidates(&self, index: &[u64], around: &Around) -> u64 {
        let takers = |input: usize, cell: usize| index[input * self.states as usize + usize::from(around[cell])];
        let by_centre = takers(0, CENTRE);
        if by_centre == 0 {
            return 0;
        }
        // In a large table most lines fail at once, and each further look would miss the cache.
        let by_order = |order: &[usize], last_input: usize| {
            let mut lines = by_centre;
            for (&cell, input) in order.iter().zip(1..) {
                lines &= takers(last_input.min(input), cell);
                if lines == 0 {
                    break;
                }
            }
            lines
        };
        match &self.symmetry {
            LineOrders::Permute => by_order(self.ring.cells, 1),
            LineOrders::Orders(orders) => orders.iter().fold(0, |any, order| any | by_order(order, MOST_INPUTS)),
        }
    }

    /// The result of a line, for the first values of the variables that are still `unbound` with which it matches.
    fn result(&self, line: &TableLine, unbound: &[u32], binding: Binding, around: &Around) -> Option<u8> {
        // If the line fails while each entry of an unbound variable is free, it fails whatever their values.
        if !self.matches(line, &binding, around) {
            return None;
        }
        let Some((&variable, others)) = unbound.split_first() else {
            return Some(binding.result.unwrap_or(self.variables[line.result as usize].values[0]));
        };
        // A bound variable is at least one of the inputs, so its value is the state of some cell.
        let mut values = self.variables[variable as usize].values.iter().filter(|value| around.contains(value));
        values.find_map(|&value| {
            let mut binding = binding;
            for (fixed, _) in binding.inputs.iter_mut().zip(line.inputs).filter(|(_, input)| *input == variable) {
                *fixed = Some(value);
            }
            if line.result == variable {
                binding.result = Some(value);
            }
            self.result(line, others, binding, around)
        })
    }

    fn matches(&self, line: &TableLine, binding: &Binding, around: &Around) -> bool {
        let takes = |input: usize, cell: usize| match binding.inputs[input] {
            Some(value) => around[cell] == value,
            None => self.variables[line.inputs[input] as usize].takes(around[cell]),
        };
        if !takes(0, CENTRE) {
            return false;
        }
        match &self.symmetry {
            LineOrders::Orders(orders) => {
                orders.iter().any(|order| order.iter().zip(1..).all(|(&cell, i)| takes(i, cell)))
            }
            LineOrders::Permute => {
                let mut pairing = Pairing { takes: &takes, cells: self.ring.cells, input_of: [None; 9] };
                (1..=self.ring.cells.len()).all(|input| pairing.place(input, &mut [false; 9]))
            }
        }
    }
}

/// Gives each input of the ring a neighbour of its own that it takes, by Kuhn's algorithm.
struct Pairing<'a> {
    takes: &'a dyn Fn(usize, usize) -> bool,
    cells: &'a [usize],
    /// The input that has each cell so far.
    input_of: [Option<usize>; 9],
}

impl Pairing<'_> {
    /// Finds a cell for an input, and moves others to different cells if that helps.
    fn place(&mut self, input: usize, is_tried: &mut [bool; 9]) -> bool {
        for &cell in self.cells {
            if is_tried[cell] || !(self.takes)(input, cell) {
                continue;
            }
            is_tried[cell] = true;
            if self.input_of[cell].is_none_or(|holder| self.place(holder, is_tried)) {
                self.input_of[cell] = Some(input);
                return true;
            }
        }
        false
    }
}
