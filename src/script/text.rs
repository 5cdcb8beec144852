//! The text of a label, between what a script holds, what is shown and what a person types.

use crate::base::count::grouped;

/// A label shows at most this many characters.
pub const LONGEST_LABEL: usize = 500;

/// A piece of a label's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    Letter(char),
    Generation,
    Population,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Piece>);

impl Text {
    /// Reads a script's string. Where that runs on to another line of the file, it has a blank.
    pub fn read(string: &str) -> Self {
        let mut letters = string.chars().peekable();
        let next_piece = || {
            let letter = letters.next()?;
            let piece = match (letter, letters.peek()) {
                ('\\', Some('n')) => Piece::Letter('\n'),
                ('\\', Some(&escaped @ ('"' | '\\'))) | ('#', Some(&escaped @ '#')) => Piece::Letter(escaped),
                ('#', Some('G')) => Piece::Generation,
                ('#', Some('P')) => Piece::Population,
                _ => return Some(Piece::Letter(if letter.is_control() { ' ' } else { letter })),
            };
            letters.next();
            Some(piece)
        };
        Self(std::iter::from_fn(next_piece).take(LONGEST_LABEL).collect())
    }

    /// About how many letters it shows, and no fewer than half of them.
    pub fn letter_count(&self) -> usize {
        const DIGITS: usize = 14;
        self.0.iter().map(|piece| if matches!(piece, Piece::Letter(_)) { 1 } else { DIGITS }).sum()
    }

    #[cfg(any(test, feature = "pictures"))]
    pub fn has_generation(&self) -> bool {
        self.0.contains(&Piece::Generation)
    }

    /// The population is asked for only if the text has it.
    pub fn shown(&self, generation: u64, population: &mut dyn FnMut() -> u128) -> String {
        let mut shown = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Letter(letter) => shown.push(*letter),
                Piece::Generation => shown += &grouped(generation),
                Piece::Population => shown += &grouped(population()),
            }
        }
        shown
    }
}

/// What only the page needs.
#[cfg(any(test, feature = "web"))]
impl Text {
    /// As a person would type it.
    pub fn typed(&self) -> String {
        as_typed(&self.0)
    }

    /// What a person has typed in the place of this text. A word that they have left alone keeps its meaning.
    pub fn reworded(&self, typed: &str) -> Self {
        let is_gap = |piece: &Piece| matches!(piece, Piece::Letter(letter) if letter.is_whitespace());
        let old_words: Vec<&[Piece]> = self.0.split(is_gap).collect();
        let mut pieces = Vec::new();
        for word_and_gap in typed.split_inclusive(char::is_whitespace) {
            let word = word_and_gap.trim_end();
            match old_words.iter().find(|old| as_typed(old) == word) {
                Some(old) => pieces.extend_from_slice(old),
                None => pieces.extend(pieces_typed(word)),
            }
            pieces.extend(word_and_gap[word.len()..].chars().map(Piece::Letter));
        }
        Self(pieces)
    }

    /// The string that a script holds for it, with its quotes.
    pub fn string(&self) -> String {
        let mut string = String::from('"');
        for &piece in &self.0 {
            match piece {
                Piece::Generation => string += "#G",
                Piece::Population => string += "#P",
                Piece::Letter('#') => string += "##",
                Piece::Letter(letter @ ('"' | '\\')) => string.extend(['\\', letter]),
                Piece::Letter('\n') => string += "\\n",
                Piece::Letter(letter) if letter.is_control() => string.push(' '),
                Piece::Letter(letter) => string.push(letter),
            }
        }
        string + "\""
    }
}

#[cfg(any(test, feature = "web"))]
fn as_typed(pieces: &[Piece]) -> String {
    let spelt = |piece: &Piece| match piece {
        Piece::Letter(letter) => letter.to_string(),
        Piece::Generation => "#G".into(),
        Piece::Population => "#P".into(),
    };
    pieces.iter().map(spelt).collect()
}

/// In what a person types, `#G` and `#P` stand for figures only where no letter or digit follows, unlike in `#Glider`.
#[cfg(any(test, feature = "web"))]
fn pieces_typed(typed: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        let is_followed_by = |capital: char| {
            letters.as_str().strip_prefix(capital).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let piece = match letter {
            '#' if is_followed_by('G') => Piece::Generation,
            '#' if is_followed_by('P') => Piece::Population,
            _ => Piece::Letter(letter),
        };
        if piece != Piece::Letter(letter) {
            letters.next();
        }
        pieces.push(piece);
    }
    pieces
}
