//! The page's [`Lab`].

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::lab::Lab;
use crate::protocol::{Job, Outcome};

/// Private to Gliderport's own page: it and its message types may change in any release.
/// @internal
#[wasm_bindgen]
pub struct InternalLab(Lab);

#[wasm_bindgen]
impl InternalLab {
    #[wasm_bindgen(constructor)]
    pub fn new(job: Ts<Job>, pattern: &[u8]) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(Lab::new(job.to_rust()?, pattern)?))
    }

    /// Works for a moment, and gives the outcome if that is the end.
    pub fn work(&mut self) -> Result<Option<Ts<Outcome>>, JsError> {
        Ok(self.0.work().transpose()?.map(|outcome| outcome.into_ts()).transpose()?)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}
