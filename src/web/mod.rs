//! The bindings for JavaScript: the only code that knows about wasm-bindgen.

mod convert;
mod lab;
mod matrix;
mod page;
mod universe;
