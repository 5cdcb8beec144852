//! A report in words.

use std::ops::Range;

use crate::base::count::{counted, grouped};
use crate::base::quote::quoted;
use crate::cli::terminal::harmless;
use crate::search::{Recipe, Report, range_in_words};

/// The summary names at most this many ranges.
const MOST_RANGES_NAMED: usize = 5;

/// The rarest objects come last, where a terminal leaves them in view.
pub fn text(report: &Report) -> String {
    let recipe = report.recipe();
    let mut lines = vec![format!("{:>15}  {:32}  {:40}  First soup", "Count", "Name", "apgcode")];
    for (code, total) in report.totals() {
        let count = grouped(total.count);
        let name = total.name.as_deref().unwrap_or_default();
        let first_soup = total.samples.first().map(|&soup| recipe.id(soup)).unwrap_or_default();
        lines.push(format!("{count:>15}  {name:32}  {code:40}  {first_soup}"));
    }
    if !report.long_lived().is_empty() {
        lines.extend([String::new(), format!("{:>15}  Longest-lived soups", "Lifespan")]);
        let line = |soup: u64, lifespan: u64| format!("{:>15}  {}", grouped(lifespan), recipe.id(soup));
        lines.extend(report.long_lived().iter().map(|each| line(each.soup, each.lifespan)));
    }
    let Recipe { rule, symmetry, root } = recipe;
    let soups = counted(report.soups(), "soup");
    lines.push(String::new());
    lines.push(format!("{rule}, symmetry {symmetry}, root {}", quoted(root)));
    lines.push(format!("{} in {soups}{}", counted(report.objects(), "object"), numbers(report.ranges())));
    if report.is_explosive() {
        lines.push("The rule is explosive: many soups grew without bound".into());
    }
    lines.iter().map(|line| harmless(line) + "\n").collect()
}

/// Such as ": 0 to 999 and 2,000 to 2,999", so that a missing part shows.
fn numbers(ranges: &[Range<u64>]) -> String {
    let mut parts: Vec<String> = ranges.iter().take(MOST_RANGES_NAMED).map(range_in_words).collect();
    if ranges.len() > MOST_RANGES_NAMED {
        parts.push(format!("{} more ranges", grouped((ranges.len() - MOST_RANGES_NAMED) as u128)));
    }
    if parts.is_empty() { String::new() } else { format!(": {}", parts.join(" and ")) }
}
