//! Names, authors and comments on their way into and out of a file.

use crate::error::{Error, Result};
use crate::pattern::Notes;

/// A comment takes far more memory than the two bytes that it may take in a file.
const MAX_COMMENTS: usize = 1_000_000;

/// What a line of notes gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Note {
    Name,
    Author,
    Comment,
}

/// Adds what follows a line's mark. A second name or author becomes a comment.
pub fn add(notes: &mut Notes, note: Note, line: &str) -> Result<()> {
    let given = || Some(line.trim()).filter(|text| !text.is_empty()).map(String::from);
    match note {
        Note::Name if notes.name.is_none() => notes.name = given(),
        Note::Author if notes.author.is_none() => notes.author = given(),
        _ if notes.comments.len() == MAX_COMMENTS => {
            return Err(Error::Limit(format!("the file is over the limit of {MAX_COMMENTS} comment lines")));
        }
        // Further indentation stays, for the sake of tables and pictures.
        _ => notes.comments.push(line.strip_prefix(' ').unwrap_or(line).into()),
    }
    Ok(())
}

/// Appends a line for each note, after the mark that the format gives it.
pub fn write(notes: &Notes, out: &mut String, mark: fn(Note, &str) -> &'static str) {
    let named = [(Note::Name, &notes.name), (Note::Author, &notes.author)];
    let named = named.into_iter().filter_map(|(note, text)| Some((note, text.as_ref()?)));
    for (note, text) in named.chain(notes.comments.iter().map(|text| (Note::Comment, text))) {
        // A line break would turn the rest into cells, and an escape would command the terminal that shows the file.
        let line = [mark(note, text), text].concat().replace(|c: char| c.is_control() && c != '\t', " ");
        out.extend([line.trim_end(), "\n"]);
    }
}
