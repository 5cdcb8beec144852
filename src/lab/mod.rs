//! The page's long jobs. Each runs on a copy of the cells in a worker of its own, so it never stalls play.

mod picture;

use crate::analysis::{self, Identity, Kind, PATIENCE, Tally};
use crate::base::budget::Budget;
use crate::base::count;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::task::{Meter, Task};
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Bytes, Thumbnail};
use crate::protocol::{Finding, Job, Outcome, TallyRow};
use crate::render::{Render, Rendered};

pub enum Lab {
    /// It gives up when its patience or its memory runs out.
    Analysis(Task<Result<Outcome>>),
    Picture(Render),
}

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl Lab {
    pub fn new(job: Job, pattern: &[u8]) -> Result<Self> {
        let pattern = format::read(pattern, ReadOptions::EXACT)?.pattern;
        Ok(match job {
            Job::Identify => Self::Analysis(Task::new(async move |meter| identify(meter, &pattern).await)),
            Job::ObjectAt(cell) => Self::Analysis(Task::new(async move |meter| object_at(meter, &pattern, cell).await)),
            Job::Census(shown) => Self::Analysis(Task::new(async move |meter| census(meter, &pattern, &shown).await)),
            Job::Picture(job) => Self::Picture(Render::new(pattern, picture::order(&job)?)),
        })
    }

    /// Works for a moment, and gives the outcome if that is the end.
    pub fn work(&mut self) -> Option<Result<Outcome>> {
        let budget = &mut Budget::new(30_000_000);
        match self {
            Self::Analysis(task) => match task.resume(budget) {
                Some(Err(Error::Limit(_))) => Some(Ok(Outcome::Unknown)),
                None if task.spent() >= PATIENCE => Some(Ok(Outcome::Unknown)),
                outcome => outcome,
            },
            Self::Picture(render) => {
                let picture = render.resume(budget)?;
                Some(picture.map(|Rendered { bytes, summary }| Outcome::Picture { bytes: Bytes(bytes), summary }))
            }
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match self {
            Self::Analysis(task) => task.spent() as f64 / PATIENCE as f64,
            Self::Picture(render) => render.progress(),
        }
    }
}

async fn identify(meter: &Meter, pattern: &Pattern) -> Result<Outcome> {
    Ok(Outcome::Finding(finding(&analysis::identify(meter, pattern).await?, None)))
}

async fn object_at(meter: &Meter, pattern: &Pattern, cell: [String; 2]) -> Result<Outcome> {
    let [x, y] = cell.map(|text| text.parse().unwrap_or(0));
    Ok(match analysis::object_at(meter, pattern, Point::new(x, y)).await? {
        Some((identity, cells)) => Outcome::Finding(finding(&identity, Some(file(cells, pattern.generation)?))),
        None => Outcome::Unknown,
    })
}

async fn census(meter: &Meter, pattern: &Pattern, shown: &str) -> Result<Outcome> {
    let Some(census) = analysis::census(meter, pattern, count::parse(shown)?).await? else {
        return Ok(Outcome::Unknown);
    };
    let tallies = census.tallies.iter().map(|tally| row(tally, census.generation)).collect::<Result<_>>()?;
    Ok(Outcome::Census { settled: count::grouped(census.settled.into()), tallies })
}

fn file(cells: Cells, generation: u64) -> Result<Bytes> {
    format::write(&Pattern { cells, generation, ..Pattern::default() }, Format::Macrocell).map(Bytes)
}

fn finding(identity: &Identity, cells: Option<Bytes>) -> Finding {
    Finding {
        name: identity.label.name,
        description: identity.to_string(),
        apgcode: identity.label.apgcode.clone(),
        since: count::grouped(identity.since.into()),
        cells,
    }
}

fn row(tally: &Tally, generation: u64) -> Result<TallyRow> {
    let description = match Kind::of(tally.motion) {
        Kind::Spaceship => tally.motion.speed(),
        Kind::Oscillator => format!("period {}", tally.motion.period),
        kind => kind.word().into(),
    };
    Ok(TallyRow {
        title: tally.label.title().into(),
        description,
        count: tally.objects.len() as u32,
        thumbnail: Thumbnail::of(&tally.sample),
        cells: file(tally.objects.iter().flatten().copied().collect(), generation)?,
    })
}
