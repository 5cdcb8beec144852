//! The text of a label, between what a script holds, what is shown and what a person types.

use crate::base::count::grouped;

/// A label shows at most this many characters.
pub const LONGEST_LABEL: usize = 500;

/// A letter of a label's text, or what stands for a number in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Letter(char),
    Generation,
    Population,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Symbol>);

impl Text {
    /// Reads a script's string. Where that runs on to another line of the file, it has a blank.
    pub fn read(string: &str) -> Self {
        let mut letters = string.chars().peekable();
        let next_symbol = || {
            let letter = letters.next()?;
            let symbol = match (letter, letters.peek()) {
                ('\\', Some('n')) => Symbol::Letter('\n'),
                ('\\', Some(&escaped @ ('"' | '\\'))) | ('#', Some(&escaped @ '#')) => Symbol::Letter(escaped),
                ('#', Some('G')) => Symbol::Generation,
                ('#', Some('P')) => Symbol::Population,
                _ => return Some(Symbol::Letter(if letter.is_control() { ' ' } else { letter })),
            };
            letters.next();
            Some(symbol)
        };
        Self(std::iter::from_fn(next_symbol).take(LONGEST_LABEL).collect())
    }

    /// About how many letters it shows, and no fewer than half of them.
    pub fn letter_count(&self) -> usize {
        const DIGITS: usize = 14;
        self.0.iter().map(|symbol| if matches!(symbol, Symbol::Letter(_)) { 1 } else { DIGITS }).sum()
    }

    #[cfg(any(test, feature = "pictures"))]
    pub fn has_generation(&self) -> bool {
        self.0.contains(&Symbol::Generation)
    }

    /// The population is asked for only if the text has it.
    pub fn shown(&self, generation: u64, population: &mut dyn FnMut() -> u128) -> String {
        let mut shown = String::new();
        for symbol in &self.0 {
            match symbol {
                Symbol::Letter(letter) => shown.push(*letter),
                Symbol::Generation => shown += &grouped(generation),
                Symbol::Population => shown += &grouped(population()),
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
        let is_gap = |symbol: &Symbol| matches!(symbol, Symbol::Letter(letter) if letter.is_whitespace());
        let old_words: Vec<&[Symbol]> = self.0.split(is_gap).collect();
        let mut symbols = Vec::new();
        for word_and_gap in typed.split_inclusive(char::is_whitespace) {
            let word = word_and_gap.trim_end();
            match old_words.iter().find(|old| as_typed(old) == word) {
                Some(old) => symbols.extend_from_slice(old),
                None => symbols.extend(symbols_typed(word)),
            }
            symbols.extend(word_and_gap[word.len()..].chars().map(Symbol::Letter));
        }
        Self(symbols)
    }

    /// The string that a script holds for it, with its quotes.
    pub fn string(&self) -> String {
        let mut string = String::from('"');
        for &symbol in &self.0 {
            match symbol {
                Symbol::Generation => string += "#G",
                Symbol::Population => string += "#P",
                Symbol::Letter('#') => string += "##",
                Symbol::Letter(letter @ ('"' | '\\')) => string.extend(['\\', letter]),
                Symbol::Letter('\n') => string += "\\n",
                Symbol::Letter(letter) if letter.is_control() => string.push(' '),
                Symbol::Letter(letter) => string.push(letter),
            }
        }
        string + "\""
    }
}

#[cfg(any(test, feature = "web"))]
fn as_typed(symbols: &[Symbol]) -> String {
    let spelt = |symbol: &Symbol| match symbol {
        Symbol::Letter(letter) => letter.to_string(),
        Symbol::Generation => "#G".into(),
        Symbol::Population => "#P".into(),
    };
    symbols.iter().map(spelt).collect()
}

/// In what a person types, `#G` and `#P` stand for figures only where no letter or digit follows, unlike in `#Glider`.
#[cfg(any(test, feature = "web"))]
fn symbols_typed(typed: &str) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        let is_followed_by = |capital: char| {
            letters.as_str().strip_prefix(capital).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let symbol = match letter {
            '#' if is_followed_by('G') => Symbol::Generation,
            '#' if is_followed_by('P') => Symbol::Population,
            _ => Symbol::Letter(letter),
        };
        if symbol != Symbol::Letter(letter) {
            letters.next();
        }
        symbols.push(symbol);
    }
    symbols
}
