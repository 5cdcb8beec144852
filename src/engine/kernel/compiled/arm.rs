//! Machine code for 64-bit Arm with NEON.

#![allow(clippy::useless_conversion, reason = "the assembler's macro converts each register")]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::program::{Instruction, Program};
use super::registers::{Address, Area, MachineStep, Register, allocate};
use crate::engine::kernel::circuit::{Circuit, Operation};
use crate::engine::kernel::shape::Shape;

pub const VECTOR_BYTES: usize = 16;
/// Of the 32 vector registers, those from 8 to 15 belong to the caller.
const REGISTERS: usize = 24;
/// A load or a store holds an offset in itself if that is a multiple of the vector's size, and less than this.
const NEAR_BYTES: u32 = 1 << 16;

type Assembler = VecAssembler<Aarch64Relocation>;

/// The instructions that code may use.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet;

impl InstructionSet {
    /// Those that this processor has.
    pub fn available() -> Vec<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self).into_iter().collect()
    }

    /// A function of the C convention, which takes its source in `x0`, its target in `x1`, its rounds in `x2` and its
    /// spill area in `x3`. The caller keeps nothing in those or in `x9`.
    pub fn assemble(self, circuit: &Circuit, shape: &Shape) -> Option<Vec<u8>> {
        let program = Program::new(circuit, shape, VECTOR_BYTES)?;
        let mut code = Assembler::new(0);
        dynasm!(code; .arch aarch64; round:);
        for step in allocate(&program.instructions, REGISTERS, VECTOR_BYTES)? {
            add_step(&mut code, step);
        }
        set_x9(&mut code, program.source_advance as u32);
        dynasm!(code; .arch aarch64; add x0, x0, x9);
        set_x9(&mut code, program.target_advance as u32);
        dynasm!(code
            ; .arch aarch64
            ; add x1, x1, x9
            ; subs x2, x2, 1
            ; b.ne <round
            ; ret
        );
        code.finalize().ok()
    }
}

/// The processor's number for one of the registers that are ours.
fn vector(register: Register) -> u8 {
    if register < 8 { register } else { register + 8 }
}

/// The number of the register that points to an area.
fn base(area: Area) -> u8 {
    match area {
        Area::Source => 0,
        Area::Target => 1,
        Area::Spill => 3,
    }
}

fn set_x9(code: &mut Assembler, number: u32) {
    dynasm!(code; .arch aarch64; movz x9, number & 0xffff);
    if number > 0xffff {
        dynasm!(code; .arch aarch64; movk x9, number >> 16, LSL 16);
    }
}

fn is_near(offset: u32) -> bool {
    offset < NEAR_BYTES && offset.is_multiple_of(VECTOR_BYTES as u32)
}

fn add_step(code: &mut Assembler, step: MachineStep) {
    match step {
        MachineStep::Read { register, from: Address { area, offset } } if is_near(offset) => {
            dynasm!(code; .arch aarch64; ldr Q(vector(register)), [XSP(base(area)), offset]);
        }
        MachineStep::Read { register, from: Address { area, offset } } => {
            set_x9(code, offset);
            dynasm!(code; .arch aarch64; ldr Q(vector(register)), [XSP(base(area)), x9]);
        }
        MachineStep::Write { register, to: Address { area, offset } } if is_near(offset) => {
            dynasm!(code; .arch aarch64; str Q(vector(register)), [XSP(base(area)), offset]);
        }
        MachineStep::Write { register, to: Address { area, offset } } => {
            set_x9(code, offset);
            dynasm!(code; .arch aarch64; str Q(vector(register)), [XSP(base(area)), x9]);
        }
        MachineStep::Compute { gate: Instruction::Gate { operation, .. }, output, inputs } => {
            add_gate(code, operation, vector(output), vector(inputs[0]), vector(inputs[1]));
        }
        MachineStep::Compute { gate, .. } => unreachable!("{gate:?} is no gate"),
    }
}

fn add_gate(code: &mut Assembler, operation: Operation, output: u8, a: u8, b: u8) {
    match operation {
        Operation::And => dynasm!(code; .arch aarch64; and V(output).B16, V(a).B16, V(b).B16),
        Operation::AndNot => dynasm!(code; .arch aarch64; bic V(output).B16, V(a).B16, V(b).B16),
        Operation::Or => dynasm!(code; .arch aarch64; orr V(output).B16, V(a).B16, V(b).B16),
        Operation::Xor => dynasm!(code; .arch aarch64; eor V(output).B16, V(a).B16, V(b).B16),
    }
}
