//! Gives a program's values to the processor's vector registers.
//!
//! When all are taken, the value that is needed last gives way. One that came from the source is read from there
//! again, and any other is put in a slot of the spill area.

use super::program::{Instruction, Value};

/// The spill area has this many slots of one vector each.
pub const SPILL_SLOTS: usize = 96;

pub type Register = u8;

/// The memory that generated code may touch.
#[derive(Clone, Copy)]
pub enum Area {
    Source,
    Target,
    Spill,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub area: Area,
    pub offset: u32,
}

pub enum MachineStep {
    Read {
        register: Register,
        from: Address,
    },
    Write {
        register: Register,
        to: Address,
    },
    /// Runs a gate of the program. It has a register for each of its inputs, and `output` may be one of those.
    Compute {
        gate: Instruction,
        output: Register,
        inputs: Vec<Register>,
    },
}

struct Allocator {
    steps: Vec<MachineStep>,
    /// The value in each register.
    held: Vec<Option<Value>>,
    /// For each value, the instructions that have yet to read it, the last first.
    readers: Vec<Vec<usize>>,
    /// Where each value lies in memory, if it does.
    addresses: Vec<Option<Address>>,
    free_slots: Vec<u32>,
}

/// The steps of a program on so many registers of so many bytes. There are none if the spill area is too small.
pub fn allocate(instructions: &[Instruction], registers: usize, vector_bytes: usize) -> Option<Vec<MachineStep>> {
    let mut allocator = Allocator {
        steps: Vec::new(),
        held: vec![None; registers],
        readers: vec![Vec::new(); instructions.len()],
        addresses: vec![None; instructions.len()],
        free_slots: (0..SPILL_SLOTS).rev().map(|slot| (slot * vector_bytes) as u32).collect(),
    };
    for (reader, instruction) in instructions.iter().enumerate().rev() {
        instruction.inputs().iter().for_each(|&input| allocator.readers[input].push(reader));
    }
    for (value, &instruction) in instructions.iter().enumerate() {
        allocator.add(value, instruction)?;
    }
    Some(allocator.steps)
}

impl Allocator {
    fn add(&mut self, value: Value, instruction: Instruction) -> Option<()> {
        // These inputs are needed sooner than any other value, so fetching one never drives out another.
        let inputs: Vec<Register> =
            instruction.inputs().iter().map(|&input| self.fetch(input)).collect::<Option<_>>()?;
        for (&input, &register) in instruction.inputs().iter().zip(&inputs) {
            self.count_read(input, register);
        }
        match instruction {
            Instruction::Load { offset } => self.addresses[value] = Some(Address { area: Area::Source, offset }),
            Instruction::Store { offset, .. } => {
                self.steps.push(MachineStep::Write { register: inputs[0], to: Address { area: Area::Target, offset } });
            }
            gate => {
                // An instruction that overwrites an input needs no copy if that input is done with.
                let done_with = inputs.iter().copied().find(|&register| self.held[usize::from(register)].is_none());
                let output = done_with.or_else(|| self.vacate())?;
                self.held[usize::from(output)] = Some(value);
                self.steps.push(MachineStep::Compute { gate, output, inputs });
            }
        }
        Some(())
    }

    /// The register of a value, which is read into one if need be.
    fn fetch(&mut self, value: Value) -> Option<Register> {
        if let Some(register) = self.held.iter().position(|&held| held == Some(value)) {
            return Some(register as Register);
        }
        let register = self.vacate()?;
        self.held[usize::from(register)] = Some(value);
        self.steps.push(MachineStep::Read { register, from: self.addresses[value]? });
        Some(register)
    }

    /// Frees a value's register and its slot once its last reader has it.
    fn count_read(&mut self, value: Value, register: Register) {
        self.readers[value].pop();
        if self.readers[value].is_empty() {
            self.held[usize::from(register)] = None;
            if let Some(Address { area: Area::Spill, offset }) = self.addresses[value] {
                self.free_slots.push(offset);
            }
        }
    }

    /// An empty register.
    fn vacate(&mut self) -> Option<Register> {
        let next_read = |held: Option<Value>| held.and_then(|value| self.readers[value].last().copied());
        let place = (0..self.held.len()).max_by_key(|&place| next_read(self.held[place]).unwrap_or(usize::MAX))?;
        let register = place as Register;
        if let Some(value) = self.held[place].take()
            && self.addresses[value].is_none()
        {
            let to = Address { area: Area::Spill, offset: self.free_slots.pop()? };
            self.addresses[value] = Some(to);
            self.steps.push(MachineStep::Write { register, to });
        }
        Some(register)
    }
}
