//! `life play`: the full-screen player.

mod inks;
mod input;
mod layout;
mod screen;
mod session;
mod tty;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use self::input::Input;
use self::session::Session;
use self::tty::Tty;
use crate::base::count;
use crate::cli::rules::RuleOptions;

/// A busy player redraws the screen at most this often, in milliseconds, unless a key was pressed.
const FRAME_MS: f64 = 14.0;

#[derive(clap::Args)]
#[group(id = "play")]
#[command(after_help = "Examples:
  life play                     A random board, the same as plain `life`
  life play --seed 7            The same random board every time
  life play gun.rle             A file, fitted to the screen
  life play --rule 'Day & Night'

Press ? in the player for its keys.")]
pub struct Arguments {
    /// A pattern file, a name from `life library`, or - for standard input [default: a random board]
    file: Option<PathBuf>,
    /// Play under this rule, as in B36/S23, HighLife or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_options: RuleOptions,
    /// The same seed gives the same random board on a screen of the same size
    #[arg(long, value_name = "N", value_parser = count::parse)]
    seed: Option<u64>,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let Arguments { file, rule, rule_options, .. } = arguments;
    let file = file.as_deref();
    let pattern = file.map(|file| super::input::open(file, rule.as_deref(), rule_options)).transpose()?;
    let soup_rule = rule.as_deref().filter(|_| file.is_none());
    let rules = rule_options.beside(file)?;
    let rule = soup_rule.map(|notation| rules.resolve(notation, None)).transpose()?;
    // With the pattern on standard input, keys are read from the controlling terminal.
    let has_keyboard = io::stdin().is_terminal() || file.is_some_and(super::terminal::is_standard_stream);
    if !has_keyboard || !io::stdout().is_terminal() {
        bail!("the player needs a terminal; to run a pattern from a script, use `life run`");
    }
    let seed = super::input::seed(arguments.seed)?;
    let inputs = input::listen()?;
    let mut tty = Tty::enter().context("cannot take over the terminal")?;
    let mut session = Session::new(tty.size()?, seed);
    match pattern {
        Some(pattern) => session.open(pattern, file.and_then(Path::file_name)),
        None => session.start_soup(rule.unwrap_or_default())?,
    }
    let outcome = play(&mut session, &mut tty, &inputs);
    // A hang-up is a way to quit, whether a signal, a read or a write is the first to show it.
    if tty::has_hung_up() { Ok(()) } else { outcome }
}

fn play(session: &mut Session, tty: &mut Tty, inputs: &Receiver<io::Result<Input>>) -> Result<()> {
    let start = Instant::now();
    let clock = || start.elapsed().as_secs_f64() * 1000.0;
    let mut drawn_at = f64::NEG_INFINITY;
    loop {
        let is_busy = session.player.wait(clock()) == Some(0.0);
        if !is_busy || clock() - drawn_at >= FRAME_MS {
            tty.draw(|frame| screen::draw(session, frame))?;
            drawn_at = clock();
        }
        let first = match session.player.wait(clock()) {
            Some(wait) => inputs.recv_timeout(Duration::from_secs_f64(wait / 1000.0)),
            None => inputs.recv().map_err(Into::into),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return Ok(());
        }
        for input in first.into_iter().chain(inputs.try_iter()) {
            let input = input.context("cannot read keys from the terminal")?;
            if input == Input::Quit {
                return Ok(());
            }
            session.handle(input);
            drawn_at = f64::NEG_INFINITY;
        }
        if let Err(error) = session.player.work(&clock) {
            session.message = Some(format!("Stopped: {error}"));
        }
    }
}
