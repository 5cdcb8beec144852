//! The `life` program: one file for each subcommand, and the only code that touches files or the terminal.

mod input;
mod output;
mod run;
mod soup;
mod terminal;

use std::error::Error as _;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Error;

/// Conway's Game of Life
#[derive(Parser)]
#[command(name = "life", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern, or convert it to another format
    Run(run::Arguments),
    /// Make a random pattern
    Soup(soup::Arguments),
}

/// Runs `life`. The exit code is 0 when done, 1 for bad input or a limit, and 2 for a mistake in the command line.
#[doc(hidden)]
pub fn cli_main() -> ExitCode {
    let outcome = Arguments::try_parse().map_err(Into::into).and_then(|arguments| match arguments.command {
        Command::Run(arguments) => run::main(&arguments),
        Command::Soup(arguments) => soup::main(&arguments),
    });
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // There is nowhere left to report a failure to print.
        let _ = usage.print();
        let is_limit = matches!(usage.source().and_then(|cause| cause.downcast_ref()), Some(Error::Limit(_)));
        return if is_limit { ExitCode::FAILURE } else { ExitCode::from(usage.exit_code() as u8) };
    }
    // A reader such as `head` has all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    terminal::tell("error", &format!("{error:#}"));
    ExitCode::FAILURE
}
