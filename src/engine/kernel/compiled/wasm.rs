//! A small wasm module that shares the memory of this one, and whose function has a place in this one's table.

use std::sync::OnceLock;

use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, FunctionSection, ImportSection, InstructionSink, MemArg,
    MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

use super::program::{Instruction, Program, Value};
use crate::engine::kernel::circuit::{Circuit, Operation};
use crate::engine::kernel::shape::Shape;

const VECTOR_BYTES: usize = 16;

/// These are the first three parameters. The fourth is the spill area, which is not used.
const SOURCE: u32 = 0;
const TARGET: u32 = 1;
const ROUNDS: u32 = 2;
const PARAMETERS: usize = 4;

/// A wasm module cannot load another, so its host does that for it.
pub struct Linker {
    /// Instantiates a module with this one's memory, and puts its function in a free place of the table, which it
    /// returns. The place is that function's alone until it is unlinked. It gives `None` if the host refuses.
    pub link: fn(&[u8]) -> Option<u32>,
    pub unlink: fn(u32),
}

static LINKER: OnceLock<Linker> = OnceLock::new();

impl Linker {
    /// A module imports the memory under this name, from a module of the same name.
    pub const MEMORY: &str = "memory";
    /// It exports its function under this one.
    pub const FUNCTION: &str = "step";

    /// Rules are interpreted until this is called. Only the first call counts.
    pub fn install(self) {
        LINKER.get_or_init(|| self);
    }
}

/// The instructions that code may use: those of SIMD128, which this module needs too.
#[derive(Clone, Copy)]
pub struct InstructionSet(&'static Linker);

impl InstructionSet {
    pub fn available() -> Vec<Self> {
        LINKER.get().map(Self).into_iter().collect()
    }
}

/// The host's compiler finds its own room for the vectors that do not fit in registers.
pub type SpillArea = ();

pub struct Function {
    place: u32,
    linker: &'static Linker,
}

impl Function {
    pub fn new(InstructionSet(linker): InstructionSet, circuit: &Circuit, shape: &Shape) -> Option<Self> {
        let program = Program::new(circuit, shape, VECTOR_BYTES)?;
        let place = (linker.link)(&module(&program))?;
        Some(Self { place, linker })
    }

    /// In wasm, the address of a function is its place in the table.
    #[inline(always)]
    pub fn entry(&self) -> *const () {
        std::ptr::without_provenance(self.place as usize)
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        (self.linker.unlink)(self.place);
    }
}

fn module(program: &Program) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32; PARAMETERS], []);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut module = Module::new();
    module.section(&types);
    module.section(ImportSection::new().import(Linker::MEMORY, Linker::MEMORY, memory));
    module.section(FunctionSection::new().function(0));
    module.section(ExportSection::new().export(Linker::FUNCTION, ExportKind::Func, 0));
    module.section(CodeSection::new().function(&function(program)));
    module.finish()
}

/// Each value has a local of its own.
fn function(program: &Program) -> wasm_encoder::Function {
    let mut function = wasm_encoder::Function::new([(program.instructions.len() as u32, ValType::V128)]);
    let code = &mut function.instructions();
    code.loop_(BlockType::Empty);
    for (value, &instruction) in program.instructions.iter().enumerate() {
        add_instruction(code, value, instruction);
    }
    code.local_get(SOURCE).i32_const(program.source_advance).i32_add().local_set(SOURCE);
    code.local_get(TARGET).i32_const(program.target_advance).i32_add().local_set(TARGET);
    code.local_get(ROUNDS).i32_const(1).i32_sub().local_tee(ROUNDS).br_if(0);
    code.end().end();
    function
}

fn add_instruction(code: &mut InstructionSink, value: Value, instruction: Instruction) {
    let local = |value: Value| (PARAMETERS + value) as u32;
    let at = |offset: u32| MemArg { offset: offset.into(), align: 0, target: MemArgTarget::Memory(0), ordering: None };
    match instruction {
        Instruction::Load { offset } => code.local_get(SOURCE).v128_load(at(offset)).local_set(local(value)),
        Instruction::Store { offset, value } => code.local_get(TARGET).local_get(local(value)).v128_store(at(offset)),
        Instruction::Gate { operation, inputs: [a, b] } => {
            code.local_get(local(a)).local_get(local(b));
            match operation {
                Operation::And => code.v128_and(),
                Operation::AndNot => code.v128_andnot(),
                Operation::Or => code.v128_or(),
                Operation::Xor => code.v128_xor(),
            };
            code.local_set(local(value))
        }
    };
}
