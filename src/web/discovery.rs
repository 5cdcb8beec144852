//! The page's soup search.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::lab::discovery::{BatchSearcher, Discovery};
use crate::protocol::{Discoveries, SearchBatch, SearchRecipe, Thumbnail};
use crate::search::{Report, SoupSymmetry};

/// Private to Gliderport's own page: it and its message types may change in any release.
/// @internal
#[wasm_bindgen]
pub struct InternalDiscovery(Discovery);

#[wasm_bindgen]
impl InternalDiscovery {
    /// A new search, whose root is made of twelve random bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(rule: &str, symmetry: &str, random: &[u8]) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(Discovery::new(rule, symmetry, random.try_into()?)?))
    }

    /// The search that goes on from a report.
    pub fn resumed(report: &str) -> Result<Self, JsError> {
        Ok(Self(Discovery::resumed(Report::from_json(report.as_bytes())?)?))
    }

    pub fn symmetries() -> Vec<String> {
        SoupSymmetry::ALL.iter().map(SoupSymmetry::to_string).collect()
    }

    pub fn recipe(&self) -> Result<Ts<SearchRecipe>, JsError> {
        Ok(self.0.recipe().into_ts()?)
    }

    pub fn claim(&mut self, most_soups: u32) -> Result<Option<Ts<SearchBatch>>, JsError> {
        Ok(self.0.claim(most_soups).map(|batch| batch.into_ts()).transpose()?)
    }

    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(&mut self, report: &str) -> Result<(), JsError> {
        Ok(self.0.hand_in(report)?)
    }

    /// The report, as JSON.
    pub fn report(&self) -> String {
        self.0.report().to_json()
    }

    pub fn soups(&self) -> f64 {
        self.0.report().soups() as f64
    }

    pub fn discoveries(&self) -> Result<Ts<Discoveries>, JsError> {
        Ok(self.0.discoveries().into_ts()?)
    }

    pub fn thumbnail(&self, key: &str, soup: &str) -> Result<Ts<Thumbnail>, JsError> {
        Ok(self.0.thumbnail(key, soup)?.into_ts()?)
    }

    #[wasm_bindgen(js_name = soupFile)]
    pub fn soup_file(&self, key: &str, soup: &str) -> Result<Vec<u8>, JsError> {
        Ok(self.0.soup_file(key, soup)?)
    }
}

/// Private to Gliderport's own page: it and its message types may change in any release.
/// @internal
#[wasm_bindgen]
pub struct InternalSearcher(BatchSearcher);

#[wasm_bindgen]
impl InternalSearcher {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: Ts<SearchRecipe>) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        Ok(Self(BatchSearcher::new(&recipe.to_rust()?)?))
    }

    /// The batch's report, as JSON.
    pub fn search(&mut self, batch: Ts<SearchBatch>) -> Result<String, JsError> {
        Ok(self.0.search(&batch.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = batchSize)]
    pub fn batch_size(&self) -> u32 {
        self.0.batch_size()
    }
}
