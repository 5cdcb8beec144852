//! The `[[ … ]]` scripts that patterns carry in their comments, in the language of LifeViewer.
//!
//! The comments are the only stored form of a script, so every file, record and link that keeps comments keeps it, and
//! an edit changes just the words that it must. `tokens` cuts the comments into words and strings, and `commands` groups
//! those. `labels` and `playback` say what the commands mean. `origin` keeps labels on their cells in a written file.

mod commands;
#[cfg(any(test, feature = "web"))]
pub mod editing;
#[cfg(any(test, feature = "pictures", feature = "web"))]
mod labels;
mod numbers;
mod origin;
#[cfg(any(test, feature = "web"))]
mod playback;
mod source;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "pictures", feature = "web"))]
mod text;
mod tokens;
#[cfg(any(test, feature = "pictures", feature = "web"))]
mod track;

#[cfg(any(test, feature = "pictures", feature = "web"))]
pub use labels::{Appearance, LINE_HEIGHT, Label, MOST_LABELS_SHOWN, labels, widened_to_labels};
pub use origin::with_label_origin;
#[cfg(any(test, feature = "web"))]
pub use playback::{Cues, Playback};
pub use tokens::outside_scripts;
