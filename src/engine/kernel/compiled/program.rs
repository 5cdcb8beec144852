//! One round of a circuit on a shape, as straight-line code for any processor.

use rustc_hash::FxHashMap;

use crate::engine::kernel::circuit::{Circuit, Operation};
use crate::engine::kernel::shape::Shape;

/// The place in a program of the instruction that yields a vector.
pub type Value = usize;

/// Offsets are in bytes, from where the round starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// Reads a vector of the source.
    Load {
        offset: u32,
    },
    Gate {
        operation: Operation,
        inputs: [Value; 2],
    },
    /// Any function of three inputs. Bit `4a + 2b + c` of the table is its output.
    #[cfg(target_arch = "x86_64")]
    Ternary {
        table: u8,
        inputs: [Value; 3],
    },
    /// Writes a vector of the target.
    Store {
        offset: u32,
        value: Value,
    },
}

impl Instruction {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Load { .. } => &[],
            Self::Gate { inputs, .. } => inputs,
            #[cfg(target_arch = "x86_64")]
            Self::Ternary { inputs, .. } => inputs,
            Self::Store { value, .. } => std::slice::from_ref(value),
        }
    }
}

pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The source moves on by this many bytes after a round.
    pub source_advance: i32,
    pub target_advance: i32,
}

impl Program {
    /// The program for vectors of so many bytes. It reads and writes only within the shape's reach. There is none if
    /// the vectors do not fill a row, or if an offset would not fit in an instruction.
    pub fn new(circuit: &Circuit, shape: &Shape, vector_bytes: usize) -> Option<Self> {
        i32::try_from(shape.source_reach().max(shape.target_reach())).ok()?;
        let mut program = Self {
            instructions: Vec::new(),
            source_advance: shape.source.round.try_into().ok()?,
            target_advance: shape.target.round.try_into().ok()?,
        };
        if !shape.width.is_multiple_of(vector_bytes) {
            return None;
        }
        for start in (0..shape.width).step_by(vector_bytes) {
            program.add_stack(circuit, shape, start);
        }
        Some(program)
    }

    /// Steps one vector's width of each row. An instruction that is the same as an earlier one is left out, and that is
    /// how the rows come to share their sums.
    fn add_stack(&mut self, circuit: &Circuit, shape: &Shape, start: usize) {
        let mut known = FxHashMap::default();
        let mut add = |instruction: Instruction| {
            *known.entry(instruction).or_insert_with(|| {
                self.instructions.push(instruction);
                self.instructions.len() - 1
            })
        };
        for row in 0..shape.rows {
            let cells = shape.cells(row);
            let mut gates: Vec<Value> = Vec::new();
            for gate in &circuit.gates {
                let mut inputs = gate.inputs.map(|signal| match cells.get(signal) {
                    Some(offset) => add(Instruction::Load { offset: (start + offset) as u32 }),
                    None => gates[signal - cells.len()],
                });
                if gate.operation != Operation::AndNot && inputs[0] > inputs[1] {
                    inputs.swap(0, 1);
                }
                gates.push(add(Instruction::Gate { operation: gate.operation, inputs }));
            }
            let offset = (start + row * shape.target.row) as u32;
            add(Instruction::Store { offset, value: gates[gates.len() - 1] });
        }
    }
}
