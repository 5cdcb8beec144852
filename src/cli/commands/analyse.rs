//! `life identify` and `life census`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::analysis::{self, Census, CensusOutcome, Identity, WORK_LIMIT};
use crate::api::{self, json};
use crate::base::budget::Budget;
use crate::base::task::{Meter, Task};
use crate::cli::deadline::{Deadline, Timeout};
use crate::cli::progress::Progress;
use crate::cli::rules::RuleOptions;
use crate::cli::{input, terminal};
use crate::pattern::Pattern;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life identify glider          What it is or becomes, and since when
  life identify gun.rle --json  The same for a program")]
pub struct IdentifyArguments {
    /// A pattern file, - for standard input, or a name from the library
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life census acorn             The objects that it leaves
  life census *.rle --json      One line for each file")]
pub struct CensusArguments {
    /// Pattern files, - for standard input, or names from the library
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// Run under this rule instead of the file's
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_options: RuleOptions,
    #[command(flatten)]
    timeout: Timeout,
    /// Print one JSON object for each pattern
    #[arg(long)]
    json: bool,
}

/// Runs an analysis. It gives nothing if it meets a limit, which it then names, or if it outlasts [`WORK_LIMIT`].
///
/// `--timeout` takes the place of that limit, and running out of that time is a failure.
fn analyse<T>(
    file: &Path,
    options: &Options,
    deadline: Deadline,
    work: impl AsyncFnOnce(&Meter, &Pattern) -> crate::base::error::Result<T> + 'static,
) -> Result<Option<T>> {
    let pattern = input::open(file, options.rule.as_deref(), &options.rule_options)?;
    let first_generation = pattern.generation;
    let mut task = Task::new(async move |meter| work(meter, &pattern).await);
    let mut progress = Progress::start();
    let outcome = loop {
        deadline.check(task.furthest_generation().max(first_generation))?;
        let share = match deadline.share_used() {
            Some(share_of_time) => share_of_time,
            None if task.spent() >= WORK_LIMIT => return Ok(None),
            None => task.spent() as f64 / WORK_LIMIT as f64,
        };
        progress.report(share, || "Analysing".into());
        if let Some(outcome) = task.resume(&mut Budget::slice()) {
            break outcome;
        }
    };
    drop(progress);
    if let Err(limit) = &outcome {
        terminal::warn(&format!("the analysis stopped: {limit}"));
    }
    Ok(outcome.ok())
}

pub fn identify(IdentifyArguments { file, options }: &IdentifyArguments) -> Result<()> {
    let identity = analyse(file, options, options.timeout.start(), analysis::identify)?;
    let text = if options.json { identity_json(identity.as_ref()) } else { identity_text(identity.as_ref()) };
    terminal::print(text.as_bytes())
}

fn identity_text(identity: Option<&Identity>) -> String {
    let Some(identity) = identity else { return "Unknown: it was not seen to settle within the limits\n".into() };
    let names: Vec<_> = [identity.naming.name, identity.naming.apgcode.as_deref()].into_iter().flatten().collect();
    let text = format!("{}\n{identity}\nSince generation {}\n", names.join("  "), identity.since);
    let remark = identity.naming.why_no_apgcode.map_or(String::new(), |cause| format!("No apgcode: {cause}\n"));
    let figures = identity.activity.as_ref().map_or(String::new(), |activity| activity.summary() + "\n");
    text.trim_start().to_string() + &figures + &remark
}

fn identity_json(identity: Option<&Identity>) -> String {
    format!("{}\n", json::identity(identity.map(api::Identity::of).as_ref()))
}

pub fn census(CensusArguments { files, options }: &CensusArguments) -> Result<()> {
    let deadline = options.timeout.start();
    let take = |file: &Path| {
        analyse(file, options, deadline, async |meter, pattern| analysis::census(meter, pattern, 0).await)
    };
    if let [file] = files.as_slice() {
        let outcome = take(file)?;
        let text = if options.json { format!("{}\n", outcome_json(outcome, "it")) } else { outcome_text(outcome) };
        return terminal::print(text.as_bytes());
    }

    // A file that fails keeps its place in the output, and does not cost the others theirs.
    let mut failures = 0;
    for (position, file) in files.iter().enumerate() {
        let name = file.to_string_lossy();
        let outcome = take(file).map_err(|error| format!("{error:#}"));
        if let Err(cause) = &outcome {
            failures += 1;
            terminal::tell("error", cause);
        }
        let text = if options.json { json_line(&name, outcome) } else { paragraph(&name, outcome, position) };
        terminal::print(text.as_bytes())?;
        if deadline.has_passed() && position + 1 < files.len() {
            bail!("the timeout ran out after {} of {} files", position + 1, files.len());
        }
    }
    if failures > 0 {
        bail!("{failures} of {} files have no result", files.len());
    }
    Ok(())
}

/// What has become of one of several files: an outcome, an unknown one, or the cause of a failure.
type FileOutcome = Result<Option<CensusOutcome>, String>;

fn json_line(name: &str, outcome: FileOutcome) -> String {
    let mut line = match outcome {
        Ok(outcome) => outcome_json(outcome, name),
        Err(cause) => json!({"settled": null, "objects": [], "error": cause}),
    };
    line["file"] = name.into();
    terminal::harmless_json(&line.to_string()) + "\n"
}

fn paragraph(name: &str, outcome: FileOutcome, position: usize) -> String {
    let gap = if position == 0 { "" } else { "\n" };
    let text = outcome.map_or_else(|_| "No result\n".into(), outcome_text);
    format!("{gap}{}\n{text}", terminal::harmless(name))
}

/// `subject` is what a warning calls the pattern.
fn outcome_json(outcome: Option<CensusOutcome>, subject: &str) -> Value {
    match outcome {
        Some(CensusOutcome::Settled(census)) => json::census(Some(&api::Census::of(&census))),
        Some(CensusOutcome::Source(source)) => {
            terminal::warn(&format!("{subject} never settles, so it has no census: {source}"));
            json::census(None)
        }
        None => json::census(None),
    }
}

fn outcome_text(outcome: Option<CensusOutcome>) -> String {
    match outcome {
        Some(CensusOutcome::Settled(census)) => census_text(&census),
        Some(CensusOutcome::Source(source)) => {
            format!("{}It never settles, so it has no census\n", identity_text(Some(&source)))
        }
        None => "Unknown: it grows for ever, or could not be counted within the limits\n".into(),
    }
}

fn census_text(census: &Census) -> String {
    let rows = census.tallies.iter().map(|tally| {
        let (name, detail) = match &tally.naming.apgcode {
            Some(apgcode) => (tally.naming.name.unwrap_or_default(), apgcode.clone()),
            None => {
                (tally.naming.title(), format!("{}, population {}", tally.description(), tally.sample.population()))
            }
        };
        format!("{:>7}  {name:24}{detail}\n", tally.objects.len())
    });
    format!("Settled at generation {}\n{}", census.settled, rows.collect::<String>())
}
