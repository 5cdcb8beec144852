//! A network that computes a rule, and the random changes that make it smaller.
//!
//! Most gates matter in few neighbourhoods, because elsewhere something masks them on the way to the output. A change
//! takes a gate out, with a few that only it reads, and builds another wire that is the same wherever it matters. The
//! new one takes no more gates than the old. Often it takes as many, but that moves the circuit on until some gate
//! turns out to be needless.

use super::builder::{Builder, Goal, Job};
use super::effort::Effort;
use super::network::{FIRST_GATE, Network, Wire};
use super::truth::Truth;

/// A change takes out at most this many gates.
const MOST_REMOVED: usize = 4;
/// A gate that nothing reads any more is taken out too, so many times in a hundred.
const DEEPER_PERCENT: usize = 60;
/// A patch is denied one of the old gate's inputs so many times in a hundred, so that it cannot be the same again.
const DENIED_PERCENT: usize = 70;
/// Apart from its patch, a change costs about this many looks for each signal.
const LOOKS_PER_SIGNAL: usize = 3;

/// A signal, and the wire that takes its place.
type Replacement = Option<(usize, Wire)>;

pub struct Draft {
    pub network: Network,
    pub output: Wire,
    /// So many of the first signals are never changed, and are kept even while nothing reads them.
    fixed: usize,
}

impl Draft {
    /// Builds a signal on a network of counts, whose first `fixed` signals must stay as they are.
    pub fn new(mut network: Network, fixed: usize, wanted: Truth, effort: &mut Effort) -> Self {
        let selectors = network.len();
        let usable = (0..selectors).map(Wire::of).collect();
        let mut builder = Builder { network: &mut network, job: Job::Whole { selectors }, usable, effort };
        let output = builder.build(&Goal::of(wanted, !Truth::NEVER), usize::MAX);
        let output = output.expect("some cell splits any goal of two neighbourhoods");
        Self { network, output, fixed }.copy(fixed, None)
    }

    /// The same without any gate that the output does not need.
    pub fn finished(&self) -> Self {
        self.copy(FIRST_GATE, None)
    }

    /// Tries one random change.
    pub fn change(&mut self, effort: &mut Effort) {
        let len = self.network.len();
        effort.looks += LOOKS_PER_SIGNAL * len;
        if len == self.fixed {
            return;
        }
        let signal = self.fixed + effort.below(len - self.fixed);
        let mut is_barred = vec![false; len];
        let goal = self.goal_of(signal, &mut is_barred);
        let room = self.take_out(signal, &mut is_barred, effort);
        let mut usable: Vec<Wire> = (0..len).filter(|&other| !is_barred[other]).map(Wire::of).collect();
        effort.shuffle(&mut usable);
        let mut builder = Builder { network: &mut self.network, job: Job::Patch, usable, effort };
        match builder.build(&goal, room) {
            Some(patch) => *self = self.copy(self.fixed, Some((signal, patch))),
            None => self.network.truncate(len),
        }
    }

    /// What a wire must do to stand for a signal. That signal is barred, and so is every one that depends on it.
    fn goal_of(&self, signal: usize, is_barred: &mut [bool]) -> Goal {
        let truths = &self.network.truths;
        let mut flipped = truths.clone();
        flipped[signal] = !truths[signal];
        is_barred[signal] = true;
        for later in signal + 1..truths.len() {
            let gate = self.network.gate(later);
            if is_barred[gate.inputs[0].signal()] || is_barred[gate.inputs[1].signal()] {
                is_barred[later] = true;
                flipped[later] = gate.truth(&flipped);
            }
        }
        let output = self.output.signal();
        Goal::of(truths[signal], flipped[output] ^ truths[output])
    }

    /// Bars some of the gates that only one signal needs, and returns how many gates a patch for it may take.
    fn take_out(&self, signal: usize, is_barred: &mut [bool], effort: &mut Effort) -> usize {
        let mut readers = vec![0; self.network.len()];
        for gate in &self.network.gates {
            readers[gate.inputs[0].signal()] += 1;
            readers[gate.inputs[1].signal()] += 1;
        }
        let denied = effort.chance(DENIED_PERCENT).then(|| self.network.gate(signal).inputs[effort.below(2)].signal());
        let mut removed = 1;
        let mut pending = vec![signal];
        while let Some(gone) = pending.pop() {
            for input in self.network.gate(gone).inputs {
                let input = input.signal();
                readers[input] -= 1;
                let is_needless = input >= self.fixed && readers[input] == 0;
                if is_needless && removed < MOST_REMOVED && (denied == Some(input) || effort.chance(DEEPER_PERCENT)) {
                    is_barred[input] = true;
                    removed += 1;
                    pending.push(input);
                }
            }
        }
        if let Some(denied) = denied {
            is_barred[denied] = true;
        }
        removed
    }

    /// A copy with the first `fixed` signals, and then those that the output needs, each just before its first reader.
    fn copy(&self, fixed: usize, replacement: Replacement) -> Self {
        let mut network = self.network.first(fixed);
        let mut copies: Vec<_> = (0..fixed).map(|signal| Some(Wire::of(signal))).collect();
        copies.resize(self.network.len(), None);
        let output = self.copy_wire(self.output, replacement, &mut network, &mut copies);
        Self { network, output, fixed }
    }

    fn copy_wire(&self, wire: Wire, replacement: Replacement, into: &mut Network, copies: &mut [Option<Wire>]) -> Wire {
        let signal = wire.signal();
        let copy = match (copies[signal], replacement) {
            (Some(copy), _) => copy,
            (None, Some((replaced, patch))) if replaced == signal => self.copy_wire(patch, replacement, into, copies),
            (None, _) => {
                let gate = self.network.gate(signal);
                let first = self.copy_wire(gate.inputs[0], replacement, into, copies);
                let second = self.copy_wire(gate.inputs[1], replacement, into, copies);
                into.add(gate.kind, first, second)
            }
        };
        copies[signal] = Some(copy);
        copy.negated_if(wire.is_negated())
    }
}
