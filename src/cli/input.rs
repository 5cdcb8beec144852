//! What a subcommand starts from: the `FILE`, `--rule` and `--seed` arguments.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::reading::read_argument;
use super::rules::{RuleOptions, Rules};
use super::terminal;
use crate::format::{Opened, apgcode};
use crate::library;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// The characters that make a word a path, unless it is one of the few names that hold one.
const MARKS_OF_A_PATH: [char; 3] = ['.', '/', '\\'];

/// Opens a file, a name, an apgcode, or standard input for `-`, prints its warnings, and applies `--rule`.
pub fn open(path: &Path, rule: Option<&str>, options: &RuleOptions) -> Result<Pattern> {
    let pattern_name = as_pattern_name(path);
    let rules = options.beside(pattern_name.is_none().then_some(path))?;
    let (name, mut opened) = if let Some(word) = pattern_name {
        (word.into(), open_by_name(word, &rules)?)
    } else {
        let (name, bytes) = read_argument(path)?;
        let opened = rules.read(&bytes, rule).context(name.clone())?;
        (name, opened)
    };
    let rule = rule.map(|notation| rules.resolve(notation, Some(&opened.pattern.rule))).transpose()?;
    if let Some(rule) = &rule {
        opened.prepare_for(rule);
    }
    for warning in &opened.warnings {
        terminal::warn(&format!("{name}: {warning}"));
    }
    Ok(match rule {
        Some(rule) => apply_rule(opened.pattern, rule),
        None => opened.pattern,
    })
}

/// The argument, if it does not look like a path and no file has that name. A folder does not hide a pattern.
fn as_pattern_name(path: &Path) -> Option<&str> {
    let word = path.to_str().filter(|_| !terminal::is_standard_stream(path))?;
    let is_free = path.symlink_metadata().is_err() || path.is_dir() && library::open(word).is_ok();
    (is_free && (!word.contains(MARKS_OF_A_PATH) || is_name_with_marks(word))).then_some(word)
}

/// Whether a word is a name such as 25P3H1V0.1. Punctuation does not count in a name, but `./glider` is still a path.
fn is_name_with_marks(word: &str) -> bool {
    let name = library::open(word).ok().and_then(|opened| opened.pattern.notes.name.clone());
    !word.starts_with(MARKS_OF_A_PATH) && name.is_some_and(|name| name.contains(MARKS_OF_A_PATH))
}

/// Opens an apgcode, an entry of the library or a named object.
fn open_by_name(word: &str, rules: &Rules) -> Result<Opened> {
    if apgcode::has_prefix(word) || apgcode::is_census_name(word) {
        return rules.read(word.as_bytes(), None).context(word.to_string());
    }
    library::open(word).map_err(|error| anyhow!("cannot read {word}: there is no such file, and {error}"))
}

/// The `--seed` argument, or a random one that is short enough to type again.
pub fn seed(given: Option<u64>) -> Result<u64> {
    let seed = given.map_or_else(|| getrandom::u32().map(u64::from), Ok);
    seed.map_err(|error| anyhow!("cannot draw a random seed ({error}); give one with --seed"))
}

/// Puts a pattern under the rule given by `--rule`. The cells stay where they are.
pub fn apply_rule(pattern: Pattern, rule: Rule) -> Pattern {
    let changed = pattern.cells_changed_by(&rule);
    if changed > 0 {
        let base = rule.base();
        terminal::warn(&format!("cells whose states mean nothing under {base} became live or dead: {changed}"));
    }
    let pattern = pattern.with_rule(rule.on_plane());
    let before = pattern.cells.population();
    let pattern = pattern.with_rule(rule);
    let dropped = before - pattern.cells.population();
    if dropped > 0 {
        terminal::warn(&format!("the grid of {} leaves out {dropped} of the {before} live cells", pattern.rule));
    }
    pattern
}
