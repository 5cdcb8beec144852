//! A progress bar on standard error, which shows only on a terminal and only once the work has proved long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);
const NOTCHES: u64 = 10_000;

pub struct Progress {
    started: Instant,
    /// It clears itself when dropped.
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn start() -> Self {
        Self { started: Instant::now(), bar: None }
    }

    /// `share` runs from 0 to 1. Call it every millisecond or so, not for every generation.
    pub fn report(&mut self, share: f64, message: impl FnOnce() -> String) {
        if self.started.elapsed() >= DELAY {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
                ProgressBar::new(NOTCHES).with_style(style).with_elapsed(DELAY).with_finish(ProgressFinish::AndClear)
            });
            bar.set_position((share * NOTCHES as f64) as u64);
            bar.set_message(message());
        }
    }
}
