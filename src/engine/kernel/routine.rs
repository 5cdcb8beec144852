//! A rule's circuits, made ready for one way of laying out cells.

use std::sync::Arc;

use super::circuit::Circuit;
use super::compiled::Code;
use super::interpreter;
use super::shape::Shape;

pub struct Routine {
    shape: Shape,
    /// There is one for all generations, or one for the even and one for the odd.
    steps: Vec<Variant>,
}

struct Variant {
    circuit: Arc<Circuit>,
    code: Option<Code>,
}

impl Routine {
    /// It runs generated code, or the interpreter where the machine allows none.
    pub fn new(circuits: &[Arc<Circuit>], shape: Shape) -> Self {
        let step = |circuit: &Arc<Circuit>| Variant {
            circuit: circuit.clone(),
            code: Code::in_each_set(circuit, shape).next(),
        };
        Self { shape, steps: circuits.iter().map(step).collect() }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The gates that a vector passes through. Costs are reckoned from these whichever way they are run, so that a
    /// budget goes equally far on every machine.
    #[inline(always)]
    pub fn gates(&self) -> i64 {
        self.steps[0].circuit.gates.len() as i64
    }

    /// Steps some rounds from a generation. Panics if the source or the target is too short for them.
    #[inline(always)]
    pub fn run(&self, generation: u64, source: &[u8], target: &mut [u8], rounds: usize) {
        let step = &self.steps[generation as usize & (self.steps.len() - 1)];
        match &step.code {
            Some(code) => code.run(source, target, rounds),
            None => interpreter::run(&step.circuit, &self.shape, source, target, rounds),
        }
    }
}
