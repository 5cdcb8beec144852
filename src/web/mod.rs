//! The bindings for JavaScript: the only code that knows about wasm-bindgen.
//!
//! They make two modules. Analysis, pictures and search are in the second, so that the page's first load does without them.

#[cfg(feature = "lab")]
mod analysis;
mod convert;
#[cfg(feature = "lab")]
mod discovery;
#[cfg(feature = "web")]
mod editing;
#[cfg(feature = "lab")]
mod lab;
pub(crate) mod linker;
#[cfg(feature = "web")]
mod matrix;
#[cfg(feature = "web")]
mod page;
#[cfg(feature = "web")]
mod universe;
