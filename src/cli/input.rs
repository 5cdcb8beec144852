//! What a subcommand starts from: the `FILE`, `--rule` and `--seed` arguments.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::terminal;
use crate::format::{self, MAX_BYTES, Opened, apgcode};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Reads a file, an apgcode, or standard input for `-`, prints its warnings, and applies `--rule`.
pub fn open(path: &Path, rule: Option<Rule>) -> Result<Pattern> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".into(), read_to_limit(io::stdin().lock()))
    } else if let Some(code) = as_apgcode(path) {
        (code.into(), Ok(code.into()))
    } else {
        (path.to_string_lossy(), File::open(path).and_then(read_to_limit))
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    let Opened { pattern, warnings } = format::read(&bytes).with_context(|| name.to_string())?;
    for warning in warnings {
        terminal::warn(&format!("{name}: {warning}"));
    }
    Ok(match rule {
        Some(rule) => apply_rule(pattern, rule),
        None => pattern,
    })
}

/// The argument, if it looks like one of Catagolue's names and no file has that name.
fn as_apgcode(path: &Path) -> Option<&str> {
    let word = path.to_str().filter(|word| !word.contains(['.', '/', '\\']))?;
    ((apgcode::has_prefix(word) || apgcode::is_census_name(word)) && !path.exists()).then_some(word)
}

/// The `--seed` argument, or a random one that is short enough to type again.
pub fn seed(given: Option<u64>) -> Result<u64> {
    let seed = given.map_or_else(|| getrandom::u32().map(u64::from), Ok);
    seed.map_err(|error| anyhow!("cannot draw a random seed ({error}); give one with --seed"))
}

/// Stops one byte past the limit, which is enough for the reader to refuse an endless stream.
fn read_to_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts a pattern under the rule given by `--rule`. The cells stay where they are.
pub fn apply_rule(pattern: Pattern, rule: Rule) -> Pattern {
    let before = pattern.cells.population();
    let pattern = pattern.with_rule(rule);
    let dropped = before - pattern.cells.population();
    if dropped > 0 {
        terminal::warn(&format!("the grid of {} leaves out {dropped} of the {before} live cells", pattern.rule));
    }
    pattern
}
