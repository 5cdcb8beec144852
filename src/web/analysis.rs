//! What `gliderport/analysis` calls. A universe lives in the other module, so it comes and goes as a file.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::convert::{area, describe, field, text, whole};
use crate::api::{self, LibraryEntry, PictureOptions, SearchOptions, SearchReport};
use crate::format::{self, Format, ReadOptions};
use crate::render::Colour;
use crate::search::range_from;
use crate::universe::Universe;

/// Private to `gliderport/analysis`: it may change in any release.
/// @internal
#[wasm_bindgen]
pub struct InternalAnalysis;

#[wasm_bindgen]
impl InternalAnalysis {
    pub fn identify(file: &[u8]) -> Result<String, JsError> {
        Ok(api::json::identity(api::identify(&opened(file)?).as_ref()).to_string())
    }

    pub fn census(file: &[u8]) -> Result<String, JsError> {
        Ok(api::json::census(api::census(&opened(file)?).as_ref()).to_string())
    }

    #[wasm_bindgen(js_name = openNamed)]
    pub fn open_named(name: &JsValue) -> Result<Vec<u8>, JsError> {
        let pattern = api::open_named(&text(name, "the name")?)?.copy()?;
        Ok(format::write_with_rule_file(&pattern, Format::Macrocell)?)
    }

    #[wasm_bindgen(js_name = searchLibrary)]
    pub fn search_library(words: &JsValue) -> Result<String, JsError> {
        let described = |LibraryEntry { name, kind, about, credit }| json!({"name": name, "kind": kind, "about": about, "credit": credit});
        let found = api::search_library(&text(words, "the query")?);
        Ok(found.into_iter().map(described).collect::<Value>().to_string())
    }

    pub fn png(file: &[u8], options: &JsValue) -> Result<Vec<u8>, JsError> {
        Ok(api::png(&opened(file)?, &picture_options(options)?)?)
    }

    pub fn gif(file: &[u8], options: &JsValue) -> Result<Vec<u8>, JsError> {
        Ok(api::gif(&opened(file)?, &picture_options(options)?)?)
    }

    pub fn search(options: &JsValue) -> Result<String, JsError> {
        let chosen = search_options(options)?;
        let root = text(&field(options, "root")?.unwrap_or_default(), "root")?;
        let count = whole(&field(options, "soups")?.unwrap_or_default(), "soups")?;
        let soups = range_from(number(options, "from")?.unwrap_or(0), count)?;
        Ok(api::search(&root, soups, &chosen)?.to_json())
    }

    /// Each report is JSON.
    #[wasm_bindgen(js_name = mergeReports)]
    pub fn merge_reports(reports: Vec<String>) -> Result<String, JsError> {
        let mut sum: Option<SearchReport> = None;
        for (index, json) in reports.iter().enumerate() {
            let refuse = |error| JsError::new(&format!("the report at index {index}: {error}"));
            let report = SearchReport::parse(json.as_bytes()).map_err(refuse)?;
            match &mut sum {
                Some(sum) => sum.merge(&report).map_err(refuse)?,
                None => sum = Some(report),
            }
        }
        Ok(sum.ok_or_else(|| JsError::new("there must be at least one report"))?.to_json())
    }

    #[wasm_bindgen(js_name = openSoup)]
    pub fn open_soup(id: &JsValue, options: &JsValue) -> Result<Vec<u8>, JsError> {
        let pattern = api::open_soup(&text(id, "the id")?, &search_options(options)?)?.copy()?;
        Ok(format::write_with_rule_file(&pattern, Format::Macrocell)?)
    }
}

fn opened(file: &[u8]) -> Result<Universe, JsError> {
    Ok(Universe::from_pattern(format::read(file, ReadOptions::EXACT)?.pattern))
}

fn check_is_object(options: &JsValue) -> Result<(), JsError> {
    if !options.is_object() {
        return Err(JsError::new(&format!("the options are {}, but must be an object", describe(options))));
    }
    Ok(())
}

fn search_options(options: &JsValue) -> Result<SearchOptions, JsError> {
    check_is_object(options)?;
    let text_of = |name: &str| field(options, name)?.map(|value| text(&value, name)).transpose();
    Ok(SearchOptions { rule: text_of("rule")?, symmetry: text_of("symmetry")?, ..SearchOptions::default() })
}

fn picture_options(options: &JsValue) -> Result<PictureOptions, JsError> {
    check_is_object(options)?;
    Ok(PictureOptions {
        area: field(options, "area")?.as_ref().map(area).transpose()?,
        cell: number(options, "cell")?,
        dead: colour(options, "dead")?,
        live: colour(options, "live")?,
        line: colour(options, "line")?,
        frames: number(options, "frames")?,
        step: number(options, "step")?,
        delay_ms: number(options, "delay")?,
    })
}

fn number<T: TryFrom<i128>>(options: &JsValue, name: &str) -> Result<Option<T>, JsError> {
    field(options, name)?.map(|value| whole(&value, name)).transpose()
}

fn colour(options: &JsValue, name: &str) -> Result<Option<[u8; 3]>, JsError> {
    let Some(value) = field(options, name)? else { return Ok(None) };
    let refuse = |why| JsError::new(&format!("{name} is {}, but {why}", describe(&value)));
    let Colour(channels) = text(&value, name)?.parse().map_err(refuse)?;
    Ok(Some(channels))
}
