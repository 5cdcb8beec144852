//! Searches batches of soups on one thread.

use std::fmt::Write;

use super::fast::FastCensus;
use super::general::{self, Analyses};
use super::object::{Ending, MEGASIZED_POPULATION, MESSLESS_LIFESPAN, METHUSELAH_LIFESPAN};
use super::ranges::Ranges;
use super::recipe::Recipe;
use super::report::{LongLived, Report};
use super::schedule::{Batch, Schedule};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A batch should take about this much work, which is some tens of milliseconds: a stop is then prompt, and adding up
/// costs nothing.
const WORK_PER_BATCH: i64 = 40_000_000;
/// The work of making a soup and counting its ash, however soon it settles.
const WORK_PER_SOUP: i64 = 5000;
/// Under a rule that has no fast path, a soup is watched for an explosion up to this generation.
const GENERATIONS_WATCHED: u64 = 512;

pub struct Searcher {
    rule: Rule,
    recipe: Recipe,
    is_life: bool,
    /// There is none unless the rule is a table of the nine nearest cells.
    fast: Option<FastCensus>,
    analyses: Analyses,
    /// The id and the cells of the soup in hand.
    id: String,
    cells: Vec<Point>,
    batch_size: u64,
}

impl Searcher {
    /// The recipe must be one for this rule.
    pub fn new(rule: &Rule, recipe: &Recipe) -> Self {
        Self {
            rule: rule.clone(),
            recipe: recipe.clone(),
            is_life: rule.runs_like(&Rule::default()),
            fast: FastCensus::new(rule),
            analyses: Analyses::default(),
            id: recipe.root.clone(),
            cells: Vec::new(),
            batch_size: 1,
        }
    }

    /// One that takes the general census of every soup, for the fast path to be held to.
    #[cfg(test)]
    pub fn without_fast_path(self) -> Self {
        Self { fast: None, ..self }
    }

    /// How many soups it is best given next, to judge by the work of the last batch.
    pub fn batch_size(&self) -> u64 {
        self.batch_size
    }

    /// Works through a whole schedule.
    pub fn complete(&mut self, schedule: &mut Schedule) -> Result<()> {
        while let Some(batch) = schedule.claim(self.batch_size()) {
            schedule.hand_in(self.search(&batch))?;
        }
        Ok(())
    }

    pub fn search(&mut self, batch: &Batch) -> Report {
        self.search_until(batch, &|| false)
    }

    /// It asks after each soup whether to stop, and then reports on the first part of the batch alone.
    pub fn search_until(&mut self, batch: &Batch, is_stopping: &dyn Fn() -> bool) -> Report {
        let mut report = Report::new(self.recipe.clone());
        let mut searched = batch.soups.clone();
        self.analyses.work = 0;
        for number in batch.soups.clone() {
            let least_kept_lifespan = batch.least_kept_lifespan.max(report.least_kept_lifespan());
            if let Some(ending) = self.count_objects(number, least_kept_lifespan, &mut report) {
                self.note_ending(number, ending, &mut report);
            }
            if is_stopping() {
                searched.end = number + 1;
                break;
            }
        }
        report.ranges = Ranges::single(searched);
        let work_per_soup = WORK_PER_SOUP + self.analyses.work / report.soups().max(1) as i64;
        self.batch_size = ((WORK_PER_BATCH / work_per_soup) as u64).clamp(1, 2 * self.batch_size);
        report
    }

    /// Adds a soup's objects to a report. Returns how it ends, if it settles and that may be worth noting.
    fn count_objects(&mut self, number: u64, least_kept_lifespan: u64, report: &mut Report) -> Option<Ending> {
        self.id.truncate(self.recipe.root.len());
        write!(self.id, "{number}").expect("a string takes any text");
        self.recipe.symmetry.list_cells(&self.id, &mut self.cells);
        let soup = || Pattern::new(self.cells.iter().copied().collect(), self.rule.clone());

        let mut watched_until = GENERATIONS_WATCHED;
        if let Some(fast) = &mut self.fast {
            if let Some(ash) = fast.run(&self.cells, &mut self.analyses) {
                ash.count_into(report, number);
                let at_most = ash.latest_ending();
                let is_notable =
                    at_most.lifespan >= least_kept_lifespan || self.is_life && may_be_distinguished(at_most);
                return if is_notable { ash.ending(soup(), &mut self.analyses) } else { None };
            }
            watched_until = 2 * fast.generation();
        }
        let fate = general::fate(&mut self.analyses, &soup(), watched_until);
        for objects in &fate.objects {
            report.add_objects(number, objects);
        }
        fate.ending
    }

    fn note_ending(&self, soup: u64, ending: Ending, report: &mut Report) {
        report.add_long_lived(LongLived { soup, lifespan: ending.lifespan });
        if self.is_life {
            for objects in ending.distinctions() {
                report.add_objects(soup, &objects);
            }
        }
    }
}

/// Whether a soup may have any [`Ending::distinctions`], if its lifespan and its population are at most these.
fn may_be_distinguished(at_most: Ending) -> bool {
    let may_be_messless = at_most.population == 0 && at_most.lifespan >= MESSLESS_LIFESPAN;
    may_be_messless || at_most.lifespan >= METHUSELAH_LIFESPAN || at_most.population >= MEGASIZED_POPULATION
}
