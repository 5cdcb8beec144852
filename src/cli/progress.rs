//! A progress bar on standard error, which shows only on a terminal and only once the work has proved long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interruption::HeldSignals;
use super::terminal;

/// Work that ends sooner than this shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(400);
/// The time from one drawing of the bar to the next, which is short enough for it to look smooth.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// The positions of the bar, which are more than any terminal has columns.
const POSITIONS: u64 = 10_000;
/// The return leaves the cursor at the start of the line. At its end, the terminal's echo of Ctrl-C would wrap, and the
/// wrong line would be cleared.
const TEMPLATE: &str = "{msg} {wide_bar} {percent}% {elapsed}\r";
const ENDLESS_TEMPLATE: &str = "{wide_msg} {elapsed}\r";

/// Drop it before printing or writing anything else.
pub struct Progress {
    next_redraw: Instant,
    template: &'static str,
    bar: Option<Bar>,
}

impl Progress {
    pub fn start() -> Self {
        Self { next_redraw: Instant::now() + DELAY, template: TEMPLATE, bar: None }
    }

    /// For work that has no end, and so shows its message without a share.
    pub fn start_endless() -> Self {
        Self { template: ENDLESS_TEMPLATE, ..Self::start() }
    }

    /// Prints a warning above the bar.
    pub fn warn(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.line.suspend(|| terminal::warn(message)),
            None => terminal::warn(message),
        }
    }

    /// `share` runs from 0 to 1. Call it every millisecond or so, not for every generation.
    ///
    /// After Ctrl-C it clears the bar and ends the program.
    pub fn report(&mut self, share: f64, message: impl FnOnce() -> String) {
        if self.bar.as_ref().is_some_and(Bar::is_interrupted) {
            self.bar = None;
        }
        let now = Instant::now();
        if now >= self.next_redraw {
            self.next_redraw = now + REDRAW_INTERVAL;
            self.bar.get_or_insert_with(|| Bar::new(self.template)).draw(share, message());
        }
    }
}

/// The fields are dropped in order, so the line is cleared before a waiting Ctrl-C ends the program.
struct Bar {
    line: ProgressBar,
    ctrl_c: Option<HeldSignals>,
}

impl Bar {
    fn new(template: &str) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let line = ProgressBar::new(POSITIONS).with_style(style).with_elapsed(DELAY);
        // If Ctrl-C cannot be held, it still ends the program, and merely leaves the bar behind.
        let ctrl_c = if line.is_hidden() { None } else { HeldSignals::ctrl_c().ok() };
        Self { line: line.with_finish(ProgressFinish::AndClear), ctrl_c }
    }

    fn is_interrupted(&self) -> bool {
        self.ctrl_c.as_ref().is_some_and(HeldSignals::is_pending)
    }

    fn draw(&self, share: f64, message: String) {
        self.line.set_message(message);
        self.line.set_position((share * POSITIONS as f64) as u64);
    }
}
