//! Machine code for x86-64 with AVX2, and with the ternary logic of AVX-512 where there is that.

#![allow(clippy::useless_conversion, reason = "the assembler's macro converts each register")]

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::program::{Instruction, Program};
use super::registers::{Address, Area, MachineStep, Register, allocate};
use super::ternary;
use crate::engine::kernel::circuit::{Circuit, Operation};
use crate::engine::kernel::shape::Shape;

pub const VECTOR_BYTES: usize = 32;
const REGISTERS: usize = 16;

type Assembler = VecAssembler<X64Relocation>;

/// The instructions that code may use.
#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// Those that this processor has, the best first.
    pub fn available() -> Vec<Self> {
        let has_avx2 = is_x86_feature_detected!("avx2");
        let has_avx512 = has_avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
        [has_avx512.then_some(Self::Avx512), has_avx2.then_some(Self::Avx2)].into_iter().flatten().collect()
    }

    /// A function of the System V convention, which takes its source in `rdi`, its target in `rsi`, its rounds in `rdx`
    /// and its spill area in `rcx`. The caller keeps nothing in those or in a vector register.
    pub fn assemble(self, circuit: &Circuit, shape: &Shape) -> Option<Vec<u8>> {
        let program = Program::new(circuit, shape, VECTOR_BYTES)?;
        let instructions = match self {
            Self::Avx2 => program.instructions,
            Self::Avx512 => ternary::pack(&program.instructions),
        };
        let mut code = Assembler::new(0);
        dynasm!(code; .arch x64; round:);
        for step in allocate(&instructions, REGISTERS, VECTOR_BYTES)? {
            add_step(&mut code, step);
        }
        dynasm!(code
            ; .arch x64
            ; add rdi, program.source_advance
            ; add rsi, program.target_advance
            ; dec rdx
            ; jnz <round
            ; vzeroupper
            ; ret
        );
        code.finalize().ok()
    }
}

/// The number of the register that points to an area.
fn base(area: Area) -> u8 {
    use dynasmrt::x64::Rq;
    match area {
        Area::Source => Rq::RDI as u8,
        Area::Target => Rq::RSI as u8,
        Area::Spill => Rq::RCX as u8,
    }
}

fn add_step(code: &mut Assembler, step: MachineStep) {
    match step {
        MachineStep::Read { register, from: Address { area, offset } } => {
            dynasm!(code; .arch x64; vmovdqu Ry(register), [Rq(base(area)) + offset as i32]);
        }
        MachineStep::Write { register, to: Address { area, offset } } => {
            dynasm!(code; .arch x64; vmovdqu [Rq(base(area)) + offset as i32], Ry(register));
        }
        MachineStep::Compute { gate: Instruction::Gate { operation, .. }, output, inputs } => {
            add_gate(code, operation, output, inputs[0], inputs[1]);
        }
        MachineStep::Compute { gate: Instruction::Ternary { table, .. }, output, inputs } => {
            add_ternary(code, table, output, inputs);
        }
        MachineStep::Compute { gate, .. } => unreachable!("{gate:?} is no gate"),
    }
}

fn add_gate(code: &mut Assembler, operation: Operation, output: Register, a: Register, b: Register) {
    match operation {
        Operation::And => dynasm!(code; .arch x64; vpand Ry(output), Ry(a), Ry(b)),
        Operation::AndNot => dynasm!(code; .arch x64; vpandn Ry(output), Ry(b), Ry(a)),
        Operation::Or => dynasm!(code; .arch x64; vpor Ry(output), Ry(a), Ry(b)),
        Operation::Xor => dynasm!(code; .arch x64; vpxor Ry(output), Ry(a), Ry(b)),
    }
}

/// `vpternlogd` overwrites its first input. The assembler does not know AVX-512, so its bytes are spelt out.
fn add_ternary(code: &mut Assembler, mut table: u8, output: Register, mut inputs: Vec<Register>) {
    match inputs.iter().position(|&input| input == output) {
        Some(place) => {
            inputs.swap(0, place);
            table = ternary::swapped(table, place);
        }
        None => dynasm!(code; .arch x64; vmovdqa Ry(output), Ry(inputs[0])),
    }
    // The EVEX prefix holds the fourth bits of the output and the third input, and all of the second, each inverted.
    // Its other bits say: the opcode map 0F3A, the prefix 66, 256 bits and no mask.
    let high_bits = (!output & 8) << 4 | (!inputs[2] & 8) << 2;
    let prefix = [0x62, 0b0101_0011 | high_bits, 0b0000_0101 | (!inputs[1] & 15) << 3, 0b0010_1000];
    let registers = 0b1100_0000 | (output & 7) << 3 | inputs[2] & 7;
    code.extend(prefix);
    code.extend([0x25, registers, table]);
}
