//! The page's [`Lab`].

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::lab::Lab;
use crate::protocol::{Job, LabPattern, LabReport};

/// Private to Gliderport's own page: it and its message types may change in any release.
/// @internal
#[wasm_bindgen]
pub struct InternalLab(Lab);

#[wasm_bindgen]
impl InternalLab {
    #[wasm_bindgen(constructor)]
    pub fn new(job: Ts<Job>, pattern: Ts<LabPattern>) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(Lab::new(job.to_rust()?, pattern.to_rust()?)?))
    }

    /// Works for a moment, and gives the report if that is the end.
    pub fn work(&mut self) -> Result<Option<Ts<LabReport>>, JsError> {
        let Some(report) = self.0.work()? else { return Ok(None) };
        Ok(Some(report.into_ts()?))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}
