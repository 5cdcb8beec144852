//! Rule files: on their own, or in one text with the pattern that needs them.
//!
//! A rule starts at a line `@RULE Name`. It ends at the next one, at the end of its code block, or at the header of a
//! pattern below its table or tree. A header above those is an example in the rule's description.

use super::text::{Lines, Quoting, Source, offset};
use super::wrapping::{Places, is_any_header};
use crate::base::error::{Error, Result};
use crate::rule::{Place, RuleText};

/// At most this many rules are taken from one text.
const MOST_RULES: usize = 256;
/// What closes a block of code in Markdown, on a forum or on a web page.
const BLOCK_ENDS: [&str; 5] = ["```", "~~~", "[/code]", "</code>", "</pre>"];

/// A text, parted into its rules and the rest.
pub struct Parted<'a> {
    pub above: &'a str,
    /// There is at least one.
    pub rules: Vec<RuleText>,
    pub below: &'a str,
}

impl<'a> Parted<'a> {
    /// The part that has the header of a pattern, if either does.
    pub fn pattern(&self, source: &Source) -> Option<&'a str> {
        [self.above, self.below].into_iter().find(|part| Places::of(source, part).has_header())
    }
}

/// The parts of a text, if it has a rule in it.
pub fn part(source: &Source) -> Result<Option<Parted<'_>>> {
    let text = source.text();
    let Some(first) = next_rule(text) else { return Ok(None) };
    let mut parted = Parted { above: &text[..offset(text, first)], rules: Vec::new(), below: first };
    while let Some(start) = next_rule(parted.below).filter(|_| parted.rules.len() < MOST_RULES) {
        let (rule, below) = split_off_rule(start);
        let (line, _) = source.locate(start);
        parted.rules.push(RuleText::new(rule, Place::Appended { lines_above: line - 1 })?);
        parted.below = below;
    }
    Ok(Some(parted))
}

fn starts_rule(line: &str) -> bool {
    line.strip_prefix("@RULE").is_some_and(|name| name.starts_with([' ', '\t']))
}

/// The text from the start of its first rule.
fn next_rule(text: &str) -> Option<&str> {
    // Most files have no such word, and searching for it is far quicker than going through their lines.
    if !text.contains("@RULE") {
        return None;
    }
    let without_tag = |line| str::strip_prefix(line, "[code]").unwrap_or(line);
    let start = Lines::new(text, Quoting::Unquoted).map(without_tag).find(|line| starts_rule(line))?;
    Some(&text[offset(text, start)..])
}

/// The rule at the start of a text, and what follows it.
fn split_off_rule(text: &str) -> (&str, &str) {
    let mut is_defined = false;
    // The first of the comments just above the present line, which belong to a pattern if it is a header.
    let mut first_remark = None;
    for line in Lines::new(text, Quoting::Unquoted).skip(1) {
        if starts_rule(line) {
            return text.split_at(offset(text, line));
        }
        if is_defined && is_any_header(line) {
            return text.split_at(offset(text, first_remark.unwrap_or(line)));
        }
        if let Some(last) = BLOCK_ENDS.iter().find_map(|end| line.strip_suffix(end)).filter(|_| is_defined) {
            let start = offset(text, line);
            return (&text[..start + last.len()], &text[start + line.len()..]);
        }
        is_defined |= line.starts_with("@TABLE") || line.starts_with("@TREE");
        first_remark = if line.starts_with('#') { first_remark.or(Some(line)) } else { None };
    }
    text.split_at(text.len())
}

/// The rules in a file or a paste that holds no pattern, each with its `@RULE` line.
#[cfg(any(test, feature = "web"))]
pub fn lone_rules(bytes: &[u8]) -> Result<Vec<RuleText>> {
    let bytes = super::gzip::inflated(bytes)?;
    let source = Source::decode(&bytes)?;
    let parted = part(&source)?.filter(|parted| parted.pattern(&source).is_none());
    Ok(parted.map_or(Vec::new(), |parted| parted.rules))
}

/// A whole file as one rule. `name` is what messages call the file.
pub fn read_rule_file(bytes: &[u8], name: &str) -> Result<RuleText> {
    let source =
        Source::decode(bytes).map_err(|_| Error::Invalid(format!("{name} is not text, as a rule file must be")))?;
    RuleText::new(source.text(), Place::File(name.into()))
}
