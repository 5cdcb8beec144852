//! Soup search: runs many random starts, and counts the objects that they leave.
//!
//! | Word | Meaning |
//! |---|---|
//! | Soup | The cells that an id stands for. An id is a root and then a number |
//! | Recipe | A rule, a symmetry and a root, which make a soup of every number |
//! | Ash | The objects that a soup leaves |
//! | Code | An apgcode, or one of apgsearch's words for what has none, such as `zz_LINEAR` |
//! | Lifespan | The generation at which a soup has settled, as a census gives it |
//! | Report | What some ranges of soups left |
//! | Batch | The soups that a thread or a worker takes at a time |
//!
//! A [`Searcher`] tries each soup on the [`fast`] path, and gives what that cannot finish to the [`general`] census.
//! Budgets count work and not time, so a soup has one result on every machine. A [`Schedule`] hands out batches and adds
//! up their reports.

mod fast;
mod general;
mod growth;
mod json;
mod object;
mod ranges;
mod recipe;
mod report;
mod schedule;
mod searcher;
mod soup;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod threads;

#[cfg(any(test, feature = "cli", feature = "lab"))]
pub use self::ranges::range_from;
#[cfg(feature = "cli")]
pub use self::ranges::range_in_words;
pub use self::recipe::Recipe;
#[cfg(any(test, feature = "cli", feature = "lab"))]
pub use self::recipe::random_root;
pub use self::report::Report;
#[cfg(any(test, feature = "lab"))]
pub use self::report::Total;
#[cfg(any(test, feature = "lab"))]
pub use self::schedule::Batch;
pub use self::schedule::Schedule;
pub use self::searcher::Searcher;
pub use self::soup::{SoupSymmetry, soup_pattern};
