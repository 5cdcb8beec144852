//! The bindings for JavaScript: the only code that knows about wasm-bindgen.
//!
//! They make two modules. Analysis and pictures are in the second, so that the page's first load does without them.

#[cfg(not(feature = "lab"))]
mod convert;
#[cfg(feature = "lab")]
mod lab;
#[cfg(not(feature = "lab"))]
mod matrix;
#[cfg(not(feature = "lab"))]
mod page;
#[cfg(not(feature = "lab"))]
mod universe;
