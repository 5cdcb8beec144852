//! Code that is generated at run time, for one circuit on one shape.
//!
//! | File | Job |
//! |---|---|
//! | [`program`] | Lists the loads, gates and stores of one round |
//! | `wasm` | Makes a module of those, for the host to compile |
//! | `registers`, `ternary`, `x86`, `arm`, `native` | Make machine code of them, and load it |
//! | this one | Calls the code, which is the one thing here that the compiler cannot check |

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod program;
#[cfg(not(target_arch = "wasm32"))]
mod registers;
#[cfg(target_arch = "x86_64")]
mod ternary;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::mem::MaybeUninit;

#[cfg(not(target_arch = "wasm32"))]
use self::native::{Function, InstructionSet, SpillArea};
#[cfg(target_arch = "wasm32")]
pub use self::wasm::Linker;
#[cfg(target_arch = "wasm32")]
use self::wasm::{Function, InstructionSet, SpillArea};
use super::circuit::Circuit;
use super::shape::Shape;

/// Takes the source, the target, a number of rounds that is not 0, and a spill area. On x86-64 the convention is the
/// same whatever the system.
#[cfg(target_arch = "x86_64")]
type Entry = unsafe extern "sysv64" fn(*const u8, *mut u8, usize, *mut SpillArea);
#[cfg(not(target_arch = "x86_64"))]
type Entry = unsafe extern "C" fn(*const u8, *mut u8, usize, *mut SpillArea);

pub struct Code {
    function: Function,
    source: Footprint,
    target: Footprint,
}

/// The bytes that the code touches in the source or the target.
struct Footprint {
    /// Those of the first round lie before this.
    reach: usize,
    /// Each later round lies this much further on.
    advance: usize,
}

impl Footprint {
    #[inline(always)]
    fn fits(&self, later_rounds: usize, bytes: usize) -> bool {
        // A wider type rules out overflow, and costs less than checking for it.
        later_rounds <= u32::MAX as usize
            && later_rounds as u64 * self.advance as u64 + self.reach as u64 <= bytes as u64
    }
}

impl Code {
    /// The code in each set of instructions that the processor has, the best first. There is none if the processor is
    /// too old, or the system forbids new code.
    pub fn in_each_set(circuit: &Circuit, shape: Shape) -> impl Iterator<Item = Self> {
        InstructionSet::available().into_iter().filter_map(move |instructions| {
            Some(Self {
                function: Function::new(instructions, circuit, &shape)?,
                source: Footprint { reach: shape.source_reach(), advance: shape.source.round },
                target: Footprint { reach: shape.target_reach(), advance: shape.target.round },
            })
        })
    }

    /// Panics if the source or the target is too short for so many rounds.
    #[inline(always)]
    #[expect(unsafe_code, reason = "generated code runs other rules two to three times as fast as the interpreter")]
    pub fn run(&self, source: &[u8], target: &mut [u8], rounds: usize) {
        let Some(later_rounds) = rounds.checked_sub(1) else { return };
        assert!(self.source.fits(later_rounds, source.len()) && self.target.fits(later_rounds, target.len()));
        let mut spill_area = MaybeUninit::<SpillArea>::uninit();
        // SAFETY: The function was generated with this signature, from instructions that the processor has, and it
        // lives as long as `self`. It only reads the source and writes the target, within the footprints that were just
        // checked; a program refuses any of 2^31 bytes or more. It writes a spill slot before it reads it.
        unsafe {
            let entry = std::mem::transmute::<*const (), Entry>(self.function.entry());
            entry(source.as_ptr(), target.as_mut_ptr(), rounds, spill_area.as_mut_ptr());
        }
    }
}
