//! `life identify` and `life census`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::progress::Progress;
use super::{input, terminal};
use crate::analysis::{self, Census, Identity, Kind, PATIENCE};
use crate::base::budget::Budget;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  life identify glider          What it is or becomes, and since when
  life census acorn --json      The objects that it leaves")]
pub struct Arguments {
    /// A pattern file, - for standard input, or a name from the library
    file: PathBuf,
    /// Run under this rule instead of the file's
    #[arg(long)]
    rule: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Gives nothing if the analysis runs out of time, or meets another limit, which it then names.
fn analyse<T>(
    arguments: &Arguments,
    work: impl AsyncFnOnce(&Meter, &Pattern) -> crate::base::error::Result<T> + 'static,
) -> Result<Option<T>> {
    let pattern = input::open(&arguments.file, arguments.rule.as_deref().map(str::parse).transpose()?)?;
    let (mut task, mut progress) = (Task::new(async move |meter| work(meter, &pattern).await), Progress::start());
    while task.spent() < PATIENCE {
        if let Some(outcome) = task.resume(&mut { Budget::SLICE }) {
            return Ok(outcome.inspect_err(|limit| terminal::warn(&format!("the analysis stopped: {limit}"))).ok());
        }
        progress.report(task.spent() as f64 / PATIENCE as f64, || "Analysing".into());
    }
    Ok(None)
}

pub fn identify(arguments: &Arguments) -> Result<()> {
    let identity = analyse(arguments, analysis::identify)?;
    let text = match &identity {
        _ if arguments.json => identity_json(identity.as_ref()),
        None => "Unknown: it was not seen to settle within the limits\n".into(),
        Some(identity) => {
            let label = [identity.label.name, identity.label.apgcode.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("  ");
            format!("{label}\n{identity}\nSince generation {}\n", identity.since).trim_start().into()
        }
    };
    terminal::print(text.as_bytes())
}

fn identity_json(identity: Option<&Identity>) -> String {
    let motion = identity.filter(|identity| identity.kind != Kind::Extinct).map(|identity| identity.motion);
    let mut report = json!({
        "kind": identity.map_or("unknown", |identity| identity.kind.word()),
        "period": motion.map(|motion| motion.period),
        "dx": motion.map(|motion| motion.dx),
        "dy": motion.map(|motion| motion.dy),
        "since": identity.map(|identity| identity.since.to_string()),
        "apgcode": identity.and_then(|identity| identity.label.apgcode.as_ref()),
        "name": identity.and_then(|identity| identity.label.name),
    });
    if let Some(gun) = identity.filter(|identity| identity.kind == Kind::Gun) {
        report["emits"] = gun.emits.iter().map(|(label, count)| tally_json(label, *count)).collect();
    }
    format!("{report}\n")
}

fn tally_json(label: &analysis::Label, count: usize) -> serde_json::Value {
    json!({"apgcode": label.apgcode, "name": label.name, "count": count})
}

pub fn census(arguments: &Arguments) -> Result<()> {
    let census = analyse(arguments, async |meter, pattern| analysis::census(meter, pattern, 0).await)?.flatten();
    let text = match &census {
        _ if arguments.json => {
            let tallies = census.iter().flat_map(|census| &census.tallies);
            let objects: Vec<_> = tallies.map(|tally| tally_json(&tally.label, tally.objects.len())).collect();
            format!(
                "{}\n",
                json!({"settled": census.as_ref().map(|census| census.settled.to_string()), "objects": objects})
            )
        }
        None => "Unknown: it grows for ever, or could not be counted within the limits\n".into(),
        Some(census) => census_table(census),
    };
    terminal::print(text.as_bytes())
}

fn census_table(census: &Census) -> String {
    let rows = census.tallies.iter().map(|tally| {
        let (name, code) = (tally.label.name.unwrap_or_default(), tally.label.apgcode.as_deref().unwrap_or_default());
        format!("{:>7}  {name:24}{code}\n", tally.objects.len())
    });
    format!("Settled at generation {}\n{}", census.settled, rows.collect::<String>())
}
