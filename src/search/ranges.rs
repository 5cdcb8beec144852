//! Sets of soup numbers.

use std::ops::Range;

use crate::base::count::grouped;
use crate::base::error::{Error, Result};

/// Ranges in rising order. None is empty, and no two touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(Vec<Range<u64>>);

impl Ranges {
    /// Refuses ranges that overlap, and names the first soups that they share.
    pub fn new(ranges: impl IntoIterator<Item = Range<u64>>) -> Result<Self> {
        let mut sorted: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        sorted.sort_by_key(|range| range.start);
        let mut joined: Vec<Range<u64>> = Vec::new();
        for range in sorted {
            match joined.last_mut() {
                Some(last) if range.start < last.end => return Err(overlap(range.start..range.end.min(last.end))),
                Some(last) if range.start == last.end => last.end = range.end,
                _ => joined.push(range),
            }
        }
        Ok(Self(joined))
    }

    pub fn single(range: Range<u64>) -> Self {
        Self([range].into_iter().filter(|range| !range.is_empty()).collect())
    }

    pub fn as_slice(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn contains(&self, number: u64) -> bool {
        let first_beyond = self.0.partition_point(|range| range.end <= number);
        self.0.get(first_beyond).is_some_and(|range| range.contains(&number))
    }

    /// Refuses as [`Self::new`] does.
    pub fn union(&self, other: &Self) -> Result<Self> {
        Self::new(self.0.iter().chain(&other.0).cloned())
    }

    /// The parts of a range that these leave out, in rising order.
    pub fn gaps_in(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.end));
        let ends = self.0.iter().map(|range| range.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(wanted.start)..end.min(wanted.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}

/// So many soups from a number on.
pub fn range_from(first: u64, count: u64) -> Result<Range<u64>> {
    let end = first.checked_add(count);
    Ok(first..end.ok_or_else(|| Error::Limit("the soups' numbers would reach the limit of 2^64 - 1".into()))?)
}

/// Such as "1,000 to 1,999", for a range that is not empty.
pub fn range_in_words(range: &Range<u64>) -> String {
    let first = grouped(range.start);
    let last = grouped(range.end - 1);
    if first == last { first } else { format!("{first} to {last}") }
}

fn overlap(shared: Range<u64>) -> Error {
    let noun = if shared.end - shared.start == 1 { "soup" } else { "soups" };
    Error::Invalid(format!("the ranges overlap, so {noun} {} would be counted twice", range_in_words(&shared)))
}
