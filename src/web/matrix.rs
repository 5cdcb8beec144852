//! `tickMatrix`.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::describe;
use crate::universe::not_a_cell;

/// One generation of a matrix of 0 and 1 under B3/S23, with dead cells beyond its edges. The input is not changed.
///
/// Throws, naming the row as an index from 0, if rows differ in length or a value is not 0 or 1.
#[wasm_bindgen(js_name = tickMatrix, unchecked_return_type = "number[][]")]
pub fn tick_matrix(#[wasm_bindgen(unchecked_param_type = "number[][]")] rows: &JsValue) -> Result<Array, JsError> {
    let rows = rows.dyn_ref::<Array>();
    let rows = rows.ok_or_else(|| JsError::new("the matrix must be an array of rows, each an array of 0 and 1"))?;
    let rows: Vec<Vec<u8>> = rows.iter().enumerate().map(|(y, row)| read_row(y, &row)).collect::<Result<_, _>>()?;
    Ok(crate::tick_matrix(&rows)?.iter().map(|row| Array::from(&Uint8Array::from(&row[..]))).collect())
}

fn read_row(y: usize, row: &JsValue) -> Result<Vec<u8>, JsError> {
    if !Array::is_array(row) && !row.is_instance_of::<Uint8Array>() {
        return Err(JsError::new(&format!("row {y} is {}, but must be an array of 0 and 1", describe(row))));
    }
    let cell = |(x, cell): (usize, JsValue)| match cell.as_f64() {
        Some(0.0) => Ok(0),
        Some(1.0) => Ok(1),
        _ => Err(not_a_cell(x, y, &describe(&cell)).into()),
    };
    Array::from(row).iter().enumerate().map(cell).collect()
}
