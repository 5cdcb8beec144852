//! Says why a base that could not be read is no rule, where the cause is not a slip in some notation.

use super::file::file_name;
use super::marked::Ending;
use super::two_state::{map, wolfram};
use super::{names, range};
use crate::base::quote::quoted;

/// How a sentence about a base that could not be read goes on, unless the base is merely a notation gone wrong.
pub fn refusal(base: &str) -> Option<String> {
    if let Some(family) = family(&base.to_ascii_lowercase()) {
        return Some(format!("is {family}, which is not supported unless a rule file defines it"));
    }
    if !can_only_be_a_file(base) {
        return None;
    }
    if let Some(name) = base.strip_suffix(".rule") {
        return Some(format!("is the name of a file; expected the rule's own name, {}", quoted(name)));
    }
    let expected = "expected a name such as HighLife or counts such as B3/S23";
    Some(match file_name(base) {
        Some(name) => {
            let file = quoted(&format!("{name}.rule"));
            format!("is not a known rule, and its rule file {file} was not found; without one, {expected}")
        }
        None => format!("is not a known rule; {expected}"),
    })
}

/// Whether a base that could not be read is a name, and not a notation with a slip in it.
pub fn can_only_be_a_file(base: &str) -> bool {
    let plain = Ending::split_off(base).map_or(base, |(plain, _)| plain);
    let lower = plain.to_ascii_lowercase();
    let is_map = map::digits(plain).is_some() && (plain.starts_with("MAP") || plain.contains(['/', '+']));
    let is_notation = lower.is_empty()
        || looks_like_birth_survival(&lower)
        || is_map
        || range::is_notation(plain)
        || wolfram::digits(plain).is_some()
        || names::notation(plain).is_some();
    !is_notation
}

/// The family of a base in lower case, as it is named in a sentence.
fn family(base: &str) -> Option<&'static str> {
    let has_counts = looks_like_birth_survival(base);
    let after_number = base.strip_prefix('m').map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    if after_number.is_some_and(|rest| rest.starts_with(',') || rest.starts_with("s,d")) {
        Some("a Margolus rule")
    } else if has_counts && base.ends_with('h') && base.contains(['o', 'm', 'p']) {
        Some("an isotropic hexagonal rule")
    } else if has_counts && base.trim_end_matches(['e', 'v', 'i', 'o']).ends_with('l') {
        Some("a rule on triangular cells")
    } else {
        None
    }
}

fn looks_like_birth_survival(base: &str) -> bool {
    let list = base.strip_prefix(['b', 's', 'g']).unwrap_or(base);
    let starts_with_count = list.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '/' | '-'));
    // A name such as `2x2x2` or `B-Univ` has letters that no list has.
    let is_only_lists = base.chars().all(|c| c.is_ascii_digit() || "bsgvh_-aceijknqrtwyz".contains(c));
    base.contains("/s") || (starts_with_count && (base.contains('/') || is_only_lists))
}
