//! `life run`: advances a pattern, then reports on it or writes it.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::error::ErrorKind;
use serde_json::json;

use super::output::Output;
use super::progress::Progress;
use super::{input, terminal};
use crate::base::budget::Budget;
use crate::base::count;
use crate::base::error::Error;
use crate::engine::{EngineChoice, Settings};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::universe::Universe;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life run acorn.rle -g 5206            Population and bounds at that generation
  life run gun.rle -g 1e4 -o later.rle  Save the result
  life run glider.rle -o glider.cells   Convert")]
pub struct Arguments {
    /// A pattern file, a name from `life library`, or - for standard input
    file: PathBuf,
    /// Generations to advance from the file's own, as in 1000, 1e6 or 2^30
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u64,
    /// Advance N generations at a time [default: one jump]
    #[arg(long, value_name = "N", value_parser = parse_step)]
    step: Option<u64>,
    /// Run under this rule instead of the file's, as in B36/S23, HighLife or B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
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
    /// Does nothing, since every run goes on. It is accepted for the scripts that pass it
    #[arg(long, hide = true)]
    keep_going: bool,
    /// Write the pattern in the format that the extension names; - prints RLE
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print the rule, generation, population and bounds as JSON
    #[arg(long)]
    json: bool,
}

pub fn parse_step(text: &str) -> Result<u64, Error> {
    match count::parse(text)? {
        0 => Err(Error::Invalid("a step must be at least 1".into())),
        step => Ok(step),
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let output = arguments.output.as_deref().map(Output::new).transpose()?;
    if arguments.json && matches!(output, Some(Output::Standard)) {
        let cause = "--json and -o - both need standard output; give -o the name of a file\n";
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, cause).into());
    }
    let rule = arguments.rule.as_deref().map(str::parse::<Rule>).transpose()?;
    let pattern = input::open(&arguments.file, rule)?;
    let name = pattern.notes.name.clone();
    let mut universe = advance(pattern, arguments)?;
    if let Some(output) = &output {
        universe.check_copy().context("the result is too large to write")?;
        // Writing needs the memory that the engine holds.
        universe = Universe::from_pattern(universe.pattern());
        output.write(&universe.pattern())?;
    }
    match output {
        _ if arguments.json => terminal::print(json(&mut universe).as_bytes()),
        None => terminal::print(summary(name.as_deref(), &mut universe).as_bytes()),
        Some(_) => Ok(()),
    }
}

fn advance(pattern: Pattern, arguments: &Arguments) -> Result<Universe> {
    let mut universe = Universe::from_pattern(pattern);
    universe.set_engine(arguments.engine);
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
    }
    universe.set_memory_limit(obtainable(arguments.memory));
    let total = arguments.generations;
    advance_with_progress(&mut universe, total, arguments.step.unwrap_or(total))?;
    Ok(universe)
}

/// Lowers a memory limit to what the system will give, with room to copy the result out. An allocation that failed
/// would end the program with no word of how far it got.
fn obtainable(mut mebibytes: u32) -> u32 {
    let is_given = |mebibytes: u32| {
        let bytes = usize::try_from(u64::from(mebibytes) * (7 << 18));
        // The pages are never touched, so asking costs nothing.
        bytes.is_ok_and(|bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok())
    };
    while mebibytes >= 8 && !is_given(mebibytes) {
        mebibytes -= mebibytes / 8;
    }
    mebibytes
}

/// Advances `total` generations, at most `step` at a time.
pub fn advance_with_progress(universe: &mut Universe, total: u64, step: u64) -> Result<()> {
    let (mut progress, mut budget, mut done) = (Progress::start(), Budget::SLICE, 0);
    while done < total {
        let generations = (step - done % step).min(total - done);
        let advanced = universe.advance_within(generations, &mut budget);
        done += advanced.with_context(|| format!("stopped at generation {}", universe.generation()))?;
        if budget.is_spent() {
            budget = Budget::SLICE;
            progress.report(done as f64 / total as f64, || format!("Generation {}", universe.generation()));
        }
    }
    Ok(())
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
    let rule = rule.name().map_or(rule.to_string(), |name| format!("{rule} ({name})"));
    let bounds = universe.bounds().map(|b| format!("{} × {} from ({}, {})", b.width(), b.height(), b.left, b.top));
    let facts = [
        ("Name", name.map(terminal::harmless)),
        ("Rule", Some(rule)),
        ("Generation", Some(universe.generation().to_string())),
        ("Population", Some(universe.population().to_string())),
        ("Bounds", bounds),
    ];
    facts.into_iter().filter_map(|(label, value)| Some(format!("{label:<12}{}\n", value?))).collect()
}
