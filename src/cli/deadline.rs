//! `--timeout`: the time that a whole command may take.

use std::time::Instant;

use anyhow::{Result, bail};

use crate::base::error::Error;

/// The option, for each subcommand that takes it.
#[derive(clap::Args)]
pub struct Timeout {
    /// Give up after this long, as in 30 or 0.5, and write nothing
    #[arg(long = "timeout", value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    seconds: Option<f64>,
}

fn parse_seconds(text: &str) -> Result<f64, Error> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds.is_finite() && seconds > 0.0);
    seconds.ok_or_else(|| Error::Invalid("expected a number of seconds above 0, as in 30 or 0.5".into()))
}

impl Timeout {
    /// Starts the clock. A command calls this once, before it reads its file.
    pub fn start(&self) -> Deadline {
        Deadline { started: Instant::now(), seconds: self.seconds }
    }
}

/// When a command must give up, if ever. The work looks at it between slices, and so stops in a true state.
#[derive(Clone, Copy)]
pub struct Deadline {
    started: Instant,
    seconds: Option<f64>,
}

impl Deadline {
    /// The share of the time that has gone, or `None` if there is no limit.
    pub fn share_used(self) -> Option<f64> {
        self.seconds.map(|seconds| self.started.elapsed().as_secs_f64() / seconds)
    }

    pub fn has_passed(self) -> bool {
        self.share_used().is_some_and(|share| share >= 1.0)
    }

    /// Fails once the time is up, with a message that names the generation reached.
    pub fn check(self, generation: u64) -> Result<()> {
        match self.seconds {
            Some(seconds) if self.has_passed() => {
                bail!("stopped at generation {generation}: the timeout of {seconds} s ran out")
            }
            _ => Ok(()),
        }
    }
}
