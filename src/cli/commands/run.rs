//! `life run`: advances a pattern, then reports on it or writes it.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::error::ErrorKind;
use serde_json::json;

use crate::base::count;
use crate::cli::deadline::{Deadline, Timeout};
use crate::cli::output::{self, Output};
use crate::cli::rules::RuleOptions;
use crate::cli::series::Series;
use crate::cli::{advance, input, terminal, whole_file};
use crate::engine::{EngineChoice, Settings};
use crate::pattern::Pattern;
use crate::rule::essence;
use crate::universe::Universe;

/// The bytes that the system must give for each MiB of the engine's limit: 1.75 MiB, to copy the result out.
const BYTES_NEEDED_PER_MEBIBYTE: u64 = (7 << 20) / 4;
/// A memory limit that the system will not give is lowered by one part in this many, until it will.
const LOWERING_DIVISOR: u32 = 8;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life run acorn.rle -g 5206            Population and bounds at that generation
  life run gun.rle -g 1e4 -o later.rle  Save the result
  life run glider.rle -o glider.cells   Convert
  life run acorn -g 5206 --series -     Population and bounds at every generation, as CSV")]
pub struct Arguments {
    /// A pattern file, a name from `life library`, or - for standard input
    file: PathBuf,
    /// Generations to advance from the file's own, as in 1000, 1e6 or 2^30
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u64,
    /// Advance N generations at a time [default: one jump, or 1 with --series]
    #[arg(long, value_name = "N", value_parser = advance::parse_step)]
    step: Option<u64>,
    /// Run under this rule instead of the file's, as in B36/S23, HighLife or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_options: RuleOptions,
    /// auto, tiles or hashlife: it changes the speed but never the result
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    /// The most memory that the engine may hold
    #[arg(long, value_name = "MIB", default_value_t = Settings::DEFAULT_MEBIBYTES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Threads for a large bounded grid [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    timeout: Timeout,
    /// Does nothing, since every run goes on. It is accepted for the scripts that pass it
    #[arg(long, hide = true)]
    keep_going: bool,
    /// Write the pattern in the format that the extension names; - prints RLE
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write the population and bounds at the start and after each step as CSV; - prints it
    #[arg(long, value_name = "OUT.csv")]
    series: Option<PathBuf>,
    /// Print the rule, generation, population and bounds as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let deadline = arguments.timeout.start();
    if let Some(cause) = conflict(arguments) {
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{cause}\n")).into());
    }
    let output = arguments.output.as_deref().map(Output::new).transpose()?;
    let mut series = arguments.series.as_deref().map(Series::new).transpose()?;
    let pattern = input::open(&arguments.file, arguments.rule.as_deref(), &arguments.rule_options)?;
    let name = pattern.notes.name.clone();
    let mut universe = run(pattern, arguments, deadline, series.as_mut())?;
    let series_file = series.map(Series::finish).transpose()?.flatten();
    let files = Vec::from_iter(series_file);
    if let Some(output) = &output {
        universe.check_copy().context("the result is too large to write")?;
        // Writing needs the memory that the engine holds.
        universe = Universe::from_pattern(universe.pattern());
        output.write_along_with(&universe.pattern(), files)?;
    } else {
        output::write_files(files)?;
    }
    if arguments.json {
        terminal::print(json(&mut universe).as_bytes())?;
    } else if output.is_none() && !is_standard_output(arguments.series.as_deref()) {
        terminal::print(summary(name.as_deref(), &mut universe).as_bytes())?;
    }
    Ok(())
}

fn is_standard_output(path: Option<&Path>) -> bool {
    path.is_some_and(terminal::is_standard_stream)
}

/// What is wrong, if two results would go to one place.
fn conflict(arguments: &Arguments) -> Option<&'static str> {
    let output = arguments.output.as_deref();
    let series = arguments.series.as_deref();
    let prints_pattern = is_standard_output(output);
    let prints_series = is_standard_output(series);
    if arguments.json && prints_pattern {
        Some("--json and -o - both need standard output; give -o the name of a file")
    } else if arguments.json && prints_series {
        Some("--json and --series - both need standard output; give --series the name of a file")
    } else if prints_pattern && prints_series {
        Some("-o - and --series - both need standard output; give one of them the name of a file")
    } else if output.zip(series).is_some_and(|(output, series)| whole_file::is_same_file(output, series)) {
        Some("-o and --series name the same file; give each its own")
    } else {
        None
    }
}

fn run(pattern: Pattern, arguments: &Arguments, deadline: Deadline, series: Option<&mut Series>) -> Result<Universe> {
    let mut universe = Universe::from_pattern(pattern);
    universe.set_engine(arguments.engine);
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
    }
    universe.set_memory_limit(obtainable_memory(arguments.memory));
    let total = arguments.generations;
    let default_step = if series.is_some() { 1 } else { total };
    advance::with_progress(&mut universe, total, arguments.step.unwrap_or(default_step), deadline, series)?;
    Ok(universe)
}

/// Lowers a memory limit to what the system will give, with room to copy the result out. An allocation that failed
/// would end the program with no word of how far it got.
fn obtainable_memory(mut mebibytes: u32) -> u32 {
    let is_given = |mebibytes: u32| {
        let bytes = usize::try_from(u64::from(mebibytes) * BYTES_NEEDED_PER_MEBIBYTE);
        // The pages are never touched, so asking costs nothing.
        bytes.is_ok_and(|bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok())
    };
    while mebibytes >= LOWERING_DIVISOR && !is_given(mebibytes) {
        mebibytes -= mebibytes / LOWERING_DIVISOR;
    }
    mebibytes
}

/// Numbers are strings, because many readers of JSON round past 2^53.
fn json(universe: &mut Universe) -> String {
    let bounds = universe.bounds().map(|bounds| {
        json!({
            "left": bounds.left.to_string(),
            "top": bounds.top.to_string(),
            "width": bounds.width().to_string(),
            "height": bounds.height().to_string(),
        })
    });
    let report = json!({
        "rule": universe.rule().to_string(),
        "generation": universe.generation().to_string(),
        "population": universe.population().to_string(),
        "bounds": bounds,
    });
    format!("{report}\n")
}

fn summary(name: Option<&str>, universe: &mut Universe) -> String {
    let rule = universe.rule();
    let known_as = rule.name().filter(|name| !essence(name).eq(essence(rule.base())));
    let rule = known_as.map_or(rule.to_string(), |name| format!("{rule} ({name})"));
    let bounds = universe
        .bounds()
        .map(|bounds| format!("{} × {} from ({}, {})", bounds.width(), bounds.height(), bounds.left, bounds.top));
    let facts = [
        ("Name", name.map(terminal::harmless)),
        ("Rule", Some(rule)),
        ("Generation", Some(universe.generation().to_string())),
        ("Population", Some(universe.population().to_string())),
        ("Bounds", bounds),
    ];
    facts.into_iter().filter_map(|(label, value)| Some(format!("{label:<12}{}\n", value?))).collect()
}
