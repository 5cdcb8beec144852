//! What programs get of the layers above the universe: analysis, the library, pictures and search.
//!
//! The types here are plain data, so that those of the layers themselves can change.

mod findings;
#[cfg(any(feature = "cli", feature = "lab"))]
pub mod json;
mod named;
#[cfg(feature = "pictures")]
mod pictures;
#[cfg(feature = "search")]
mod soups;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use findings::{Census, Identity, ObjectCount, census, identify};
pub use named::{LibraryEntry, open_named, search_library};
#[cfg(feature = "pictures")]
pub use pictures::{PictureOptions, gif, png};
#[cfg(feature = "search")]
pub use soups::{FoundObject, LongLivedSoup, SearchOptions, SearchReport, open_soup, search};
