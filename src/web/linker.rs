//! Loads the small modules that the engine generates for rules, and puts their functions in this module's table.

use std::cell::RefCell;

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::engine::Linker;

thread_local! {
    /// The places in the table that were added for a function that is gone.
    static FREE_PLACES: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

/// This runs when the module is instantiated.
#[wasm_bindgen(start, private)]
pub fn install_linker() {
    Linker { link: |bytes| link(bytes).ok(), unlink }.install();
}

fn table() -> Table {
    wasm_bindgen::function_table().unchecked_into()
}

/// A host may refuse, as older browsers do a module of over 4 kB on the main thread. The rule is then interpreted.
fn link(bytes: &[u8]) -> Result<u32, JsValue> {
    let name = JsValue::from_str(Linker::MEMORY);
    let fields = Object::new();
    Reflect::set(&fields, &name, &wasm_bindgen::memory())?;
    let imports = Object::new();
    Reflect::set(&imports, &name, &fields)?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(bytes))?, &imports)?;
    let function = Reflect::get(&instance.exports(), &JsValue::from_str(Linker::FUNCTION))?;

    let place = FREE_PLACES.with_borrow_mut(Vec::pop).map_or_else(|| table().grow(1), Ok)?;
    table().set(place, function.unchecked_ref())?;
    Ok(place)
}

/// Once the table has let go of a function, the host collects its module.
fn unlink(place: u32) {
    if table().set(place, JsValue::NULL.unchecked_ref()).is_ok() {
        FREE_PLACES.with_borrow_mut(|places| places.push(place));
    }
}
