//! Patterns on their way in and out of the page.

use super::App;
use crate::base::error::Result;
use crate::format::{self, Format, ReadOptions};
use crate::library;
use crate::protocol::Thumbnail;
use crate::protocol::{About, Bytes, EntryCard, File, FormatChoice, Reply};

/// More lines of comments than this are kept but not shown.
const MOST_COMMENTS_SHOWN: usize = 2000;

impl App {
    pub(super) fn open(&mut self, bytes: &[u8]) -> Result<Reply> {
        let opened = format::read(bytes, ReadOptions::FLATTENING)?;
        self.open_pattern(opened.pattern);
        Ok(if opened.warnings.is_empty() { Reply::Done } else { Reply::Note(opened.warnings.join(" ")) })
    }

    pub(super) fn write(&mut self, format: Format) -> Result<Reply> {
        let pattern = self.player.universe().pattern();
        let name = pattern.notes.name.as_deref().unwrap_or("life");
        Ok(Reply::File(File {
            name: format!("{}.{}", file_stem(name), format.extension()),
            bytes: Bytes(format::write(&pattern, format)?),
            warning: format.warning(&pattern.rule).map(|warning| warning + "."),
        }))
    }

    pub(super) fn about(&self) -> About {
        let notes = &self.past.run.seed().notes;
        let mut comments = notes.comments[..notes.comments.len().min(MOST_COMMENTS_SHOWN)].join("\n");
        if notes.comments.len() > MOST_COMMENTS_SHOWN {
            comments += "\n…";
        }
        About { author: notes.author.clone(), comments }
    }

    /// What to call the pattern, if its file said anything about it.
    pub(super) fn title(&self) -> Option<String> {
        let notes = &self.past.run.seed().notes;
        let untitled = (notes.author.is_some() || !notes.comments.is_empty()).then_some("About this pattern");
        notes.name.as_deref().or(untitled).map(|name| name.chars().take(200).collect())
    }
}

pub fn formats() -> Vec<FormatChoice> {
    Format::ALL.iter().map(|format| FormatChoice { name: format.name(), extension: format.extension() }).collect()
}

pub fn search(words: &str) -> Vec<EntryCard> {
    let card = |entry: library::Entry| EntryCard {
        name: entry.name,
        kind: entry.kind,
        about: entry.about,
        credit: entry.credit(),
        thumbnail: Thumbnail::of(&entry.pattern().cells),
    };
    library::search(words).into_iter().map(card).collect()
}

/// The words of a name, joined so that any file system takes them.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.take(8).collect::<Vec<_>>().join("-").chars().take(60).collect();
    if stem.is_empty() { "life".into() } else { stem.to_ascii_lowercase() }
}
