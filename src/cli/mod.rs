//! The `life` program, which is the only code that touches files or the terminal.
//!
//! `commands/` has a file for each subcommand that does a job and ends, and `play/` is the full-screen player. The
//! files beside this one are what they share.

mod advance;
mod commands;
mod deadline;
mod input;
mod interruption;
mod output;
mod play;
mod progress;
mod reading;
mod rules;
mod series;
mod terminal;
mod whole_file;

use std::env;
use std::error::Error as _;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use self::commands::{analyse, library, render, run, search, soup};
use crate::base::error::Error;

/// Conway's Game of Life. With no command, it plays in the terminal.
#[derive(Parser)]
#[command(name = "life", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  life                          Play a random board
  life gun.rle                  Play a file
  life gosper                   Play a pattern from `life library`
  life run acorn -g 5206        Population and bounds at that generation
  life soup 64x64 -o soup.rle   Save a random pattern
  life search --soups 1e5       Count what random starts leave")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play a pattern or a random board, full screen
    Play(play::Arguments),
    /// Advance a pattern, or convert it to another format
    Run(run::Arguments),
    /// Say what a pattern is or becomes
    Identify(analyse::IdentifyArguments),
    /// Run patterns until they settle, and count the objects left
    Census(analyse::CensusArguments),
    /// Draw a pattern as a PNG or a looping GIF
    Render(render::Arguments),
    /// Make a random pattern
    Soup(soup::Arguments),
    /// Run many random patterns, and count the objects that they leave
    Search(search::Arguments),
    /// List the classic patterns that open by name
    Library(library::Arguments),
    /// Print the script that completes `life` in a shell
    #[command(after_help = "Examples:
  source <(life completions bash)
  life completions fish > ~/.config/fish/completions/life.fish")]
    Completions { shell: Shell },
}

fn dispatch(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command.unwrap_or(Command::Play(arguments.play)) {
        Command::Play(arguments) => play::main(&arguments),
        Command::Run(arguments) => run::main(&arguments),
        Command::Identify(arguments) => analyse::identify(&arguments),
        Command::Census(arguments) => analyse::census(&arguments),
        Command::Render(arguments) => render::main(&arguments),
        Command::Soup(arguments) => soup::main(&arguments),
        Command::Search(arguments) => search::main(&arguments),
        Command::Library(arguments) => library::main(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "life", &mut script);
            terminal::print(&script)
        }
    }
}

/// Runs `life`. The exit code is 0 when done, 1 for bad input or a limit, and 2 for a mistake in the command line.
#[doc(hidden)]
pub fn cli_main() -> ExitCode {
    let outcome = Arguments::try_parse().map_err(Into::into).and_then(dispatch);
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // There is nowhere left to report a failure to print.
        let _ = print_usage(usage);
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

/// clap repeats an argument as it is, and that may be the name of a file with control characters in it.
fn print_usage(usage: &clap::Error) -> io::Result<()> {
    let has_controls = env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control));
    if !has_controls || !usage.use_stderr() {
        return usage.print();
    }
    usage.render().to_string().lines().try_for_each(|line| writeln!(io::stderr(), "{}", terminal::harmless(line)))
}
