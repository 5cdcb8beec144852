//! Recognises the families of rules that cannot be run, so that a refusal can name them.

use super::names;
use super::two_state::{birth_survival, map};

/// How a sentence about a rule goes on if it has a rule file.
pub const RULE_FILE: &str =
    "has a rule file, which was found but cannot be run; expected a two-state rule such as B3/S23";

/// How a sentence about a base that could not be read goes on, unless the base is merely B/S or MAP gone wrong.
pub fn refusal(base: &str) -> Option<String> {
    let lower = base.to_ascii_lowercase();
    match family(&lower) {
        Some(family) => Some(format!("is {family}, which is not supported; expected a two-state rule such as B3/S23")),
        None if lower.is_empty() || looks_like_birth_survival(&lower) || map::digits(base).is_some() => None,
        None => Some(
            "is not a known rule, and rule tables are not supported; expected a name such as HighLife or counts such \
             as B3/S23"
                .into(),
        ),
    }
}

/// The family of a base in lower case, as it is named in a sentence.
fn family(base: &str) -> Option<&'static str> {
    let shape = shape(base);
    let starts_like = |starts: &[&str]| starts.iter().any(|start| shape.starts_with(start));
    let has_counts = looks_like_birth_survival(base);
    if base.ends_with("investigator") {
        Some("an Investigator rule")
    } else if is_generations(base, &shape) {
        Some("a Generations rule, with more than two states")
    } else if starts_like(&["r0,", "r0b0t", "0,0,0,0,0"]) {
        Some("a Larger than Life rule")
    } else if starts_like(&["m0,", "ms,d0"]) || base.contains("margolus") {
        Some("a Margolus rule")
    } else if shape == "w0" {
        Some("a one-dimensional Wolfram rule")
    } else if has_counts && base.ends_with('h') && base.contains(['o', 'm', 'p']) {
        Some("an isotropic hexagonal rule")
    } else if has_counts && base.trim_end_matches(['e', 'v', 'i', 'o']).ends_with('l') {
        Some("a rule on triangular cells")
    } else {
        None
    }
}

/// The text with each number replaced by 0.
fn shape(base: &str) -> String {
    let mut shape: Vec<char> = base.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    shape.dedup_by(|next, last| (*next, *last) == ('0', '0'));
    shape.into_iter().collect()
}

fn is_generations(base: &str, shape: &str) -> bool {
    let name: String = names::essence(base).collect();
    let is_named = matches!(&*name, "briansbrain" | "starwars");
    let starts_with_states = shape.starts_with("g0b") || shape.starts_with("g0/b");
    is_named || starts_with_states || is_rule_then_states(base, shape)
}

/// Whether a base is a whole two-state rule and then a number of states, as in `345/2/4` or `B2/S/C3`.
fn is_rule_then_states(base: &str, shape: &str) -> bool {
    let without_neighbourhood = shape.trim_end_matches(['v', 'h']);
    let ends_in_states = ["/0", "/c0", "/g0", "g0"].iter().any(|end| without_neighbourhood.ends_with(end));
    let Some((rule, _)) = base.rsplit_once(['/', 'g']).filter(|_| ends_in_states) else { return false };
    let rule = if shape.contains("/g0") { rule.strip_suffix('/').unwrap_or(rule) } else { rule };
    if let Some(digits) = map::digits(rule) {
        return map::parse(digits, None).is_ok();
    }
    let has_both_lists = rule.contains('/') || (rule.contains('b') && rule.contains('s'));
    has_both_lists && birth_survival::parse(rule).is_ok()
}

fn looks_like_birth_survival(base: &str) -> bool {
    let list = base.strip_prefix(['b', 's']).unwrap_or(base);
    list.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '/' | '-')) || base.contains("/s")
}
