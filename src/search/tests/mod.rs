mod census;
mod reports;
mod soups;

use std::ops::Range;

use super::{Recipe, Report, Schedule, Searcher};
use crate::rule::Rule;

fn recipe(rule: &str, symmetry: &str, root: &str) -> (Rule, Recipe) {
    let rule: Rule = rule.parse().unwrap();
    let recipe = Recipe::new(&rule, symmetry.parse().unwrap(), root).unwrap();
    (rule, recipe)
}

fn search(rule: &str, symmetry: &str, root: &str, soups: Range<u64>) -> Report {
    let (rule, recipe) = recipe(rule, symmetry, root);
    let mut schedule = Schedule::new(Report::new(recipe.clone()), soups);
    Searcher::new(&rule, &recipe).complete(&mut schedule).unwrap();
    schedule.into_report()
}

fn life_search(soups: Range<u64>) -> Report {
    search("B3/S23", "C1", "gliderport_", soups)
}

fn counts(report: &Report) -> Vec<(&str, u64)> {
    report.totals().into_iter().map(|(code, total)| (code, total.count)).collect()
}
