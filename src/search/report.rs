//! What some ranges of soups left. A report holds no times, so the same soups always give the same one.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::growth::EXPLOSIVE;
use super::object::Objects;
use super::ranges::Ranges;
use super::recipe::Recipe;
use crate::base::error::Result;

/// A report keeps the first so many soups of each object, and so many of the longest-lived soups.
pub(super) const MOST_SAMPLES: usize = 10;
pub(super) const MOST_LONG_LIVED: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) recipe: Recipe,
    pub(super) ranges: Ranges,
    pub(super) totals: FxHashMap<String, Total>,
    /// The longest comes first, and among equals the first soup.
    pub(super) long_lived: Vec<LongLived>,
}

/// All the objects that have one code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Total {
    pub name: Option<String>,
    pub count: u64,
    /// The numbers of the first soups that left one, in rising order.
    pub samples: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongLived {
    pub soup: u64,
    pub lifespan: u64,
}

impl Report {
    /// A report of no soups.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, ranges: Ranges::default(), totals: FxHashMap::default(), long_lived: Vec::new() }
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The numbers of the soups, in rising order.
    pub fn ranges(&self) -> &[Range<u64>] {
        self.ranges.as_slice()
    }

    pub fn soups(&self) -> u64 {
        self.ranges.count()
    }

    /// Each code with its total: the most common first, and then in the order of the codes.
    pub fn totals(&self) -> Vec<(&str, &Total)> {
        let mut totals: Vec<_> = self.totals.iter().map(|(code, total)| (code.as_str(), total)).collect();
        totals.sort_unstable_by_key(|&(code, total)| (Reverse(total.count), code));
        totals
    }

    /// How many objects there are of all kinds together.
    #[cfg(any(test, feature = "cli", feature = "lab"))]
    pub fn objects(&self) -> u128 {
        self.totals.values().map(|total| u128::from(total.count)).sum()
    }

    pub fn long_lived(&self) -> &[LongLived] {
        &self.long_lived
    }

    pub fn exploded_soups(&self) -> u64 {
        self.totals.get(EXPLOSIVE).map_or(0, |total| total.count)
    }

    /// Whether more than a tenth of the soups exploded.
    pub fn is_explosive(&self) -> bool {
        self.exploded_soups() > self.soups() / 10
    }

    /// Whether it has every soup of another report.
    #[cfg(feature = "cli")]
    pub fn covers(&self, other: &Self) -> bool {
        let has_all = |range: &Range<u64>| self.ranges.gaps_in(range.clone()).is_empty();
        self.recipe == other.recipe && other.ranges().iter().all(has_all)
    }

    /// Adds a report of other soups of the same recipe. If it is refused, nothing has changed.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.recipe.check_same(&other.recipe)?;
        self.ranges = self.ranges.union(&other.ranges)?;
        for (code, added) in &other.totals {
            let total = self.totals.entry(code.clone()).or_default();
            total.count = total.count.saturating_add(added.count);
            total.samples.extend(&added.samples);
            total.keep_first_samples();
            if total.name.is_none() {
                total.name.clone_from(&added.name);
            }
        }
        for &soup in &other.long_lived {
            self.add_long_lived(soup);
        }
        Ok(())
    }

    /// Counts some objects of a soup. Soups must come in rising order.
    #[inline(always)]
    pub(super) fn add_objects(&mut self, soup: u64, objects: &Objects) {
        let Some(total) = self.totals.get_mut(&objects.code) else {
            let total = Total { name: objects.name.map(String::from), count: objects.count, samples: vec![soup] };
            self.totals.insert(objects.code.clone(), total);
            return;
        };
        total.count += objects.count;
        if total.samples.len() < MOST_SAMPLES && total.samples.last() != Some(&soup) {
            total.samples.push(soup);
        }
    }

    pub(super) fn add_long_lived(&mut self, added: LongLived) {
        let rank = |each: &LongLived| (Reverse(each.lifespan), each.soup);
        let position = self.long_lived.partition_point(|kept| rank(kept) < rank(&added));
        self.long_lived.insert(position, added);
        self.long_lived.truncate(MOST_LONG_LIVED);
    }

    /// A soup with a shorter lifespan than this cannot be among the longest-lived.
    pub(super) fn least_kept_lifespan(&self) -> u64 {
        self.long_lived.get(MOST_LONG_LIVED - 1).map_or(0, |last| last.lifespan)
    }
}

impl Total {
    pub(super) fn keep_first_samples(&mut self) {
        self.samples.sort_unstable();
        self.samples.dedup();
        self.samples.truncate(MOST_SAMPLES);
    }
}
