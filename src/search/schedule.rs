//! Hands out soups in batches, and adds up their reports in order.
//!
//! Batches may end in any order, but one counts only once all before it do. So the report never has a hole that it did
//! not have at the start, whenever the search is left.

use std::collections::VecDeque;
use std::ops::Range;

use super::report::Report;
use crate::base::error::{Error, Result};

/// A search ends early if its first so many soups all explode, since there is nothing to count. It can be resumed.
const SOUPS_BEFORE_GIVING_UP: u64 = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    pub soups: Range<u64>,
    /// A soup with a shorter lifespan than this cannot be among the longest-lived, so it need not be measured.
    pub least_kept_lifespan: u64,
}

pub struct Schedule {
    report: Report,
    unclaimed: VecDeque<Range<u64>>,
    /// The batches that are out or wait for an earlier one, in order. Each has its report once that is in.
    claimed: VecDeque<(Range<u64>, Option<Report>)>,
    /// The soups of the report and of all claimed batches together.
    soups_taken: u64,
    has_given_up: bool,
}

impl Schedule {
    /// Plans those of the wanted soups that a report does not cover yet.
    pub fn new(report: Report, wanted: Range<u64>) -> Self {
        let unclaimed = report.ranges.gaps_in(wanted).into();
        Self { soups_taken: report.soups(), report, unclaimed, claimed: VecDeque::new(), has_given_up: false }
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn into_report(self) -> Report {
        self.report
    }

    /// The wanted soups that are not in the report yet.
    #[cfg(any(test, feature = "cli"))]
    pub fn soups_left(&self) -> u64 {
        let claimed = self.claimed.iter().map(|(soups, _)| soups);
        claimed.chain(&self.unclaimed).map(|soups| soups.end - soups.start).sum()
    }

    /// Whether the search has ended early, because its first soups all exploded.
    #[cfg(any(test, feature = "cli"))]
    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    /// The next batch, of at least one soup and at most so many. There is none once all are claimed.
    pub fn claim(&mut self, most_soups: u64) -> Option<Batch> {
        let gap = self.unclaimed.front_mut().filter(|_| !self.has_given_up)?;
        let mut count = most_soups.clamp(1, gap.end - gap.start);
        // A batch ends at that soup, so that giving up does not depend on the sizes of batches.
        if self.soups_taken < SOUPS_BEFORE_GIVING_UP {
            count = count.min(SOUPS_BEFORE_GIVING_UP - self.soups_taken);
        }
        let soups = gap.start..gap.start + count;
        gap.start = soups.end;
        if gap.is_empty() {
            self.unclaimed.pop_front();
        }
        self.soups_taken += count;
        self.claimed.push_back((soups.clone(), None));
        Some(Batch { soups, least_kept_lifespan: self.report.least_kept_lifespan() })
    }

    /// Takes in the report of a claimed batch. If it covers only the first part, no later batch will count.
    pub fn hand_in(&mut self, report: Report) -> Result<()> {
        let is_begun = |soups: &Range<u64>| matches!(report.ranges(), [done] if done.start == soups.start && done.end <= soups.end);
        let position = self.claimed.iter().position(|(soups, _)| is_begun(soups));
        let position = position.ok_or_else(|| Error::Invalid("the report is of no batch that is out".into()))?;
        let done = report.ranges()[0].clone();
        let left = done.end..self.claimed[position].0.end;
        self.claimed[position] = (done, Some(report));
        if !left.is_empty() {
            self.claimed.insert(position + 1, (left, None));
        }
        while !self.has_given_up
            && let Some((_, Some(next))) = self.claimed.front()
        {
            self.report.merge(next)?;
            self.claimed.pop_front();
            let is_more_wanted = !self.claimed.is_empty() || !self.unclaimed.is_empty();
            let have_all_exploded =
                self.report.soups() == SOUPS_BEFORE_GIVING_UP && self.report.exploded_soups() == SOUPS_BEFORE_GIVING_UP;
            self.has_given_up = have_all_exploded && is_more_wanted;
        }
        Ok(())
    }
}
