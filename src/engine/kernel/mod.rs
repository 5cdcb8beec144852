//! The bit-sliced kernels, which apply every two-state rule of range 1. Each bit of a vector is a cell of its own.
//!
//! A stepper knows where neighbours lie in memory, and a kernel knows the rule. There are two kernels:
//!
//! - [`life`] is a few functions on vectors, which become part of the stepper and leave the cells in registers.
//! - Any other rule becomes a [`circuit`]. The stepper lays its cells out in memory, in a [`Shape`], and calls a
//!   [`Routine`]. That runs [`compiled`] code made for the circuit and the shape, or else the [`interpreter`].

mod circuit;
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", any(feature = "web", feature = "lab"))
))]
mod compiled;
mod interpreter;
pub mod life;
mod logic;
mod routine;
mod shape;
#[cfg(test)]
mod tests;

/// No code is generated for other processors.
#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "wasm32", any(feature = "web", feature = "lab"))
)))]
mod compiled {
    pub enum Code {}

    impl Code {
        pub fn in_each_set(_: &super::circuit::Circuit, _: super::Shape) -> impl Iterator<Item = Self> {
            std::iter::empty()
        }

        pub fn run(&self, _: &[u8], _: &mut [u8], _: usize) {
            match *self {}
        }
    }
}

#[cfg(all(target_arch = "wasm32", any(feature = "web", feature = "lab")))]
pub use self::compiled::Linker;
pub use self::logic::{Circuits, Kernel, Logic};
pub use self::routine::Routine;
pub use self::shape::{Shape, Strides};
