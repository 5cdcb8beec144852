//! Machine code in memory that may be executed.

use dynasmrt::cache_control;
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

#[cfg(target_arch = "aarch64")]
pub use super::arm::InstructionSet;
#[cfg(target_arch = "aarch64")]
use super::arm::VECTOR_BYTES;
use super::registers::SPILL_SLOTS;
#[cfg(target_arch = "x86_64")]
pub use super::x86::InstructionSet;
#[cfg(target_arch = "x86_64")]
use super::x86::VECTOR_BYTES;
use crate::engine::kernel::circuit::Circuit;
use crate::engine::kernel::shape::Shape;

/// Room for the vectors that do not fit in registers.
#[repr(align(32))]
pub struct SpillArea(#[expect(dead_code, reason = "only generated code uses it")] [u8; SPILL_SLOTS * VECTOR_BYTES]);

/// The memory is never writable and executable at once, and is given back when this is dropped.
pub struct Function(ExecutableBuffer);

impl Function {
    /// There is none if the system forbids new code.
    pub fn new(instructions: InstructionSet, circuit: &Circuit, shape: &Shape) -> Option<Self> {
        let code = instructions.assemble(circuit, shape)?;
        let mut buffer = MutableBuffer::new(code.len()).ok()?;
        buffer.set_len(code.len());
        buffer.copy_from_slice(&code);
        cache_control::synchronize_icache(&buffer);
        buffer.make_exec().ok().map(Self)
    }

    /// The address to call, from this thread.
    #[inline(always)]
    pub fn entry(&self) -> *const () {
        cache_control::prepare_for_execution(&self.0);
        self.0.as_ptr().cast()
    }
}
