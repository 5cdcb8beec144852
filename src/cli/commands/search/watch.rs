//! What the main thread does while the others search: it shows progress, saves the report, and calls a stop.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::files::ReportFile;
use crate::base::count::{counted, grouped};
use crate::cli::deadline::Deadline;
use crate::cli::interruption::HeldSignals;
use crate::cli::progress::Progress;
use crate::search::{Report, Schedule};

/// A search that is killed outright loses at most this much of its work.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);
/// A rule is not called explosive in mid-search before this many soups have exploded.
const FEWEST_EXPLOSIONS: u64 = 3;

pub struct Watch<'a> {
    started: Instant,
    deadline: Deadline,
    signals: &'a HeldSignals,
    file: &'a ReportFile,
    last_saved: Instant,
    /// The soups that the report had at the start.
    soups_before: u64,
    /// How many more are wanted, if there is an end to them.
    soups_wanted: Option<u64>,
    has_warned: bool,
    progress: Progress,
}

impl<'a> Watch<'a> {
    pub fn start(
        schedule: &Schedule,
        has_end: bool,
        deadline: Deadline,
        signals: &'a HeldSignals,
        file: &'a ReportFile,
    ) -> Self {
        let has_share = has_end || deadline.share_used().is_some();
        Self {
            started: Instant::now(),
            deadline,
            signals,
            file,
            last_saved: Instant::now(),
            soups_before: schedule.report().soups(),
            soups_wanted: has_end.then(|| schedule.soups_left()),
            has_warned: false,
            progress: if has_share { Progress::start() } else { Progress::start_endless() },
        }
    }

    pub fn look_at(&mut self, schedule: &Schedule) -> ControlFlow<()> {
        if self.signals.is_pending() || self.deadline.has_passed() {
            return ControlFlow::Break(());
        }
        let report = schedule.report();
        if report.exploded_soups() >= FEWEST_EXPLOSIONS {
            self.warn_if_explosive(report);
        }
        if self.last_saved.elapsed() >= SAVE_INTERVAL && self.file.can_be_replaced() {
            self.last_saved = Instant::now();
            // A disk may be full for a while. The search goes on, and the next save tries again.
            if let Err(error) = self.file.write(report) {
                self.progress.warn(&format!("{error:#}"));
            }
        }
        let share_of_soups = self.soups_wanted.map_or(0.0, |wanted| self.soups_done(report) as f64 / wanted as f64);
        let share = share_of_soups.max(self.deadline.share_used().unwrap_or(0.0));
        let rate = self.rate(report);
        self.progress.report(share, || format!("{} soups, {rate} a second", grouped(report.soups())));
        ControlFlow::Continue(())
    }

    /// Clears the progress bar, and says how fast the search went.
    pub fn finish(mut self, schedule: &Schedule) -> String {
        let report = schedule.report();
        self.warn_if_explosive(report);
        let soups = counted(self.soups_done(report), "soup");
        format!("{soups} in {:.1} s, {} a second", self.started.elapsed().as_secs_f64(), self.rate(report))
    }

    fn soups_done(&self, report: &Report) -> u64 {
        report.soups() - self.soups_before
    }

    fn rate(&self, report: &Report) -> String {
        let rate = self.soups_done(report) as f64 / self.started.elapsed().as_secs_f64();
        if rate < 10.0 { format!("{rate:.1}") } else { grouped(rate as u128) }
    }

    fn warn_if_explosive(&mut self, report: &Report) {
        if self.has_warned || !report.is_explosive() {
            return;
        }
        self.has_warned = true;
        let [exploded, soups] = [report.exploded_soups(), report.soups()].map(grouped);
        let rule = &report.recipe().rule;
        self.progress.warn(&format!(
            "{rule} is explosive: {exploded} of {soups} soups grew without bound, and left nothing to count"
        ));
    }
}
