//! `life search`: runs soups on every core, or adds up the reports of other searches.

mod files;
mod summary;
mod watch;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};

use self::files::ReportFile;
use self::watch::Watch;
use crate::base::count;
use crate::cli::deadline::Timeout;
use crate::cli::interruption::HeldSignals;
use crate::cli::rules::RuleOptions;
use crate::cli::terminal;
use crate::rule::Rule;
use crate::search::{self, Recipe, Report, Schedule, SoupSymmetry};

/// The options that mean nothing to `--merge`.
const OPTIONS_OF_A_RUN: [&str; 8] = ["rule", "symmetry", "root", "from", "soups", "threads", "resume", "seconds"];

#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(mut_arg("seconds", |timeout| timeout.help("Stop after this long, as in 3600, and report what is done")))]
#[command(after_help = "Examples:
  life search --soups 1e6                      A million soups of Life, on every core
  life search --symmetry D8_1 -o d8.json       Until Ctrl-C
  life search --resume -o d8.json              Go on from there
  life search --merge part-*.json -o all.json  Add up the work of several machines")]
pub struct Arguments {
    /// A rule of two states, as in B36/S23 or HighLife [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_options: RuleOptions,
    /// One of apgsearch's symmetries, as in C2_4 or D8_1 [default: C1, which is none]
    #[arg(long, value_name = "S")]
    symmetry: Option<SoupSymmetry>,
    /// A soup's id is this text and then its number [default: a random one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    root: Option<String>,
    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    from: Option<u64>,
    /// How many soups, as in 1000 or 1e6 [default: until it is stopped]
    #[arg(long, value_name = "N", value_parser = count::parse)]
    soups: Option<u64>,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    timeout: Timeout,
    /// Write the report to this file: every minute, and however the search ends
    #[arg(short, long, value_name = "REPORT.json")]
    output: Option<PathBuf>,
    /// If that file exists, add to it: take its rule, symmetry and root, and skip the soups that it covers
    #[arg(long, requires = "output")]
    resume: bool,
    /// Search nothing, and add up these reports
    #[arg(long, value_name = "REPORT.json", num_args = 1.., conflicts_with_all = OPTIONS_OF_A_RUN)]
    merge: Vec<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let file = ReportFile::new(arguments.output.as_deref())?;
    match arguments.merge.split_first() {
        Some((first, others)) => deliver(&files::merged(first, others)?, &file, arguments),
        None => run(arguments, &file),
    }
}

fn run(arguments: &Arguments, file: &ReportFile) -> Result<()> {
    let deadline = arguments.timeout.start();
    let earlier = if arguments.resume { file.read_if_present()? } else { None };
    let (rule, recipe) = chosen_recipe(arguments, earlier.as_ref().map(Report::recipe))?;
    if let Some(earlier) = &earlier {
        recipe.check_same(earlier.recipe()).with_context(|| format!("cannot resume {file}"))?;
    }
    let wanted = wanted_soups(arguments, earlier.as_ref())?;
    let mut schedule = Schedule::new(earlier.unwrap_or_else(|| Report::new(recipe)), wanted.clone());
    let threads = arguments.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    // A request to end is only noted. It takes effect when this is dropped, once the report is out.
    let signals = HeldSignals::while_writing()?;
    let mut watch = Watch::start(&schedule, arguments.soups.is_some(), deadline, &signals, file);
    search::threads::run(&rule, &mut schedule, threads, &mut |schedule| watch.look_at(schedule))?;
    let pace = watch.finish(&schedule);
    // Without a request so far, a later one need not wait for a reader that may never come.
    if !signals.is_pending() {
        drop(signals);
    }

    deliver(schedule.report(), file, arguments)?;
    if !arguments.json && !file.is_standard_output() {
        terminal::tell("pace", &pace);
    }
    if schedule.soups_left() > 0 {
        terminal::tell("stopped", &how_to_go_on(&schedule, wanted.start, arguments, file));
    }
    Ok(())
}

/// What the arguments ask for. Where they are silent, it is what an earlier report has, or else the default.
fn chosen_recipe(arguments: &Arguments, earlier: Option<&Recipe>) -> Result<(Rule, Recipe)> {
    let rule = match arguments.rule.as_ref().or(earlier.map(|recipe| &recipe.rule)) {
        Some(notation) => arguments.rule_options.beside(None)?.resolve(notation, None)?,
        None => Rule::default(),
    };
    let symmetry = arguments.symmetry.or(earlier.map(|recipe| recipe.symmetry)).unwrap_or_default();
    let root = match arguments.root.as_ref().or(earlier.map(|recipe| &recipe.root)) {
        Some(root) => root.clone(),
        None => random_root()?,
    };
    let recipe = Recipe::new(&rule, symmetry, &root)?;
    Ok((rule, recipe))
}

fn random_root() -> Result<String> {
    let mut random = [0; 12];
    getrandom::fill(&mut random)
        .map_err(|error| anyhow!("cannot draw a random root ({error}); give one with --root"))?;
    Ok(search::random_root(random))
}

/// A search that is resumed starts where it did before, so that it does not stray into another machine's range.
fn wanted_soups(arguments: &Arguments, earlier: Option<&Report>) -> Result<Range<u64>> {
    let earlier_start = earlier.and_then(|report| report.ranges().first()).map(|range| range.start);
    let first = arguments.from.or(earlier_start).unwrap_or(0);
    Ok(search::range_from(first, arguments.soups.unwrap_or(u64::MAX - first))?)
}

/// Writes the report and prints it. It is printed even if it cannot be written, so that the work is not lost.
fn deliver(report: &Report, file: &ReportFile, arguments: &Arguments) -> Result<()> {
    let written = file.write(report);
    let prints_json = arguments.json || file.is_standard_output() || written.is_err();
    let text = if prints_json { terminal::harmless_json(&report.to_json()) + "\n" } else { summary::text(report) };
    let printed = terminal::print(text.as_bytes());
    written.and(printed)
}

/// Where a search that began at a soup has stopped short, and how to go on from there.
fn how_to_go_on(schedule: &Schedule, first_soup: u64, arguments: &Arguments, file: &ReportFile) -> String {
    let report = schedule.report();
    let covering = report.ranges().iter().find(|range| range.contains(&first_soup));
    let next = covering.map_or(first_soup, |range| range.end);
    let cause = if schedule.has_given_up() { ", since every soup so far has exploded" } else { "" };
    let change = if arguments.resume {
        "again".into()
    } else if file.can_be_replaced() {
        "with --resume".into()
    } else {
        // A random root needs no quotation marks in a shell.
        let root = if arguments.root.is_none() { format!("--root {} ", report.recipe().root) } else { String::new() };
        let count =
            if arguments.soups.is_some() { format!(" --soups {}", schedule.soups_left()) } else { String::new() };
        format!("with {root}--from {next}{count}")
    };
    format!("before soup {}{cause}; to go on, run the same command {change}", count::grouped(next))
}
