//! Recognises the families of rules that cannot be run, so that a refusal can name them.

use super::{birth_survival, map, names};

/// How a sentence about a base that could not be read goes on, unless the base is merely B/S or MAP gone wrong.
pub fn refusal(base: &str) -> Option<String> {
    let lower = base.to_ascii_lowercase();
    match family(&lower) {
        Some(family) => Some(format!("is {family}, which is not supported; expected a two-state rule such as B3/S23")),
        None if lower.is_empty() || looks_like_birth_survival(&lower) || map::data(base).is_some() => None,
        None => Some(
            "is not a known rule, and rule tables are not supported; expected a name such as HighLife or counts such \
             as B3/S23"
                .into(),
        ),
    }
}

fn family(base: &str) -> Option<&'static str> {
    let shape = shape(base);
    let starts = |starts: &[&str]| starts.iter().any(|start| shape.starts_with(start));
    let counts = looks_like_birth_survival(base);
    Some(match &*shape {
        _ if base.ends_with("investigator") => "an Investigator rule",
        _ if is_generations(base, &shape) => "a Generations rule, with more than two states",
        _ if starts(&["r0,", "r0b0t", "0,0,0,0,0"]) => "a Larger than Life rule",
        _ if starts(&["m0,", "ms,d0"]) || base.contains("margolus") => "a Margolus rule",
        "w0" => "a one-dimensional Wolfram rule",
        _ if counts && base.ends_with('h') && base.contains(['o', 'm', 'p']) => "an isotropic hexagonal rule",
        _ if counts && base.trim_end_matches(['e', 'v', 'i', 'o']).ends_with('l') => "a rule on triangular cells",
        _ => return None,
    })
}

/// The text with each number replaced by 0.
fn shape(base: &str) -> String {
    let mut shape: Vec<char> = base.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    shape.dedup_by(|next, last| (*next, *last) == ('0', '0'));
    shape.into_iter().collect()
}

fn is_generations(base: &str, shape: &str) -> bool {
    let name: String = names::essence(base).collect();
    let ends_in_states = ["/0", "/c0", "/g0", "g0"].iter().any(|end| shape.trim_end_matches(['v', 'h']).ends_with(end));
    let follows_a_rule = base.rsplit_once(['/', 'g']).is_some_and(|(rule, _)| {
        let rule = rule.strip_suffix('/').filter(|_| shape.contains("/g0")).unwrap_or(rule);
        match map::data(rule) {
            Some(data) => map::parse(data, None).is_ok(),
            None => {
                (rule.contains('/') || rule.contains('b') && rule.contains('s')) && birth_survival::parse(rule).is_ok()
            }
        }
    });
    ends_in_states && follows_a_rule
        || shape.starts_with("g0b")
        || shape.starts_with("g0/b")
        || matches!(&*name, "briansbrain" | "starwars")
}

fn looks_like_birth_survival(base: &str) -> bool {
    let list = base.strip_prefix(['b', 's']).unwrap_or(base);
    list.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '/' | '-')) || base.contains("/s")
}
