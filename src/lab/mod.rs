//! The page's long jobs. Each runs on a copy of the cells in a worker of its own, so it never stalls play.

pub mod protocol;

use self::protocol::{Finding, Job, KindRow, Outcome};
use crate::analysis::{self, Identity, Kind, Nature, PATIENCE};
use crate::app::protocol::{Bytes, Picture};
use crate::budget::Budget;
use crate::count;
use crate::error::{Error, Result};
use crate::format::{self, Format};
use crate::geometry::Point;
use crate::pattern::{Cells, Pattern};
use crate::task::{Meter, Task};

pub struct Lab(Task<Result<Outcome>>);

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl Lab {
    pub fn new(job: Job, pattern: &[u8]) -> Result<Self> {
        let pattern = format::read(pattern)?.pattern;
        Ok(Self(Task::new(async move |meter| match run(meter, job, &pattern).await {
            Err(Error::Limit(_)) => Ok(Outcome::Unknown),
            outcome => outcome,
        })))
    }

    /// Works for a moment, and gives the outcome if that is the end.
    pub fn work(&mut self) -> Option<Result<Outcome>> {
        self.0.resume(&mut Budget::new(30_000_000)).or((self.progress() >= 1.0).then_some(Ok(Outcome::Unknown)))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.spent() as f64 / PATIENCE as f64
    }
}

async fn run(meter: &Meter, job: Job, pattern: &Pattern) -> Result<Outcome> {
    Ok(match job {
        Job::Identify => Outcome::Finding(finding(&analysis::identify(meter, pattern).await?, None)),
        Job::ObjectAt([x, y]) => {
            let [x, y] = [x, y].map(|text| text.parse().unwrap_or(0));
            match analysis::object_at(meter, pattern, Point::new(x, y)).await? {
                Some((identity, cells)) => Outcome::Finding(finding(&identity, Some(file(cells, pattern.generation)?))),
                None => Outcome::Unknown,
            }
        }
        Job::Census(shown) => {
            let Some(census) = analysis::census(meter, pattern, count::parse(&shown)?).await? else {
                return Ok(Outcome::Unknown);
            };
            let kinds = census.kinds.iter().map(|kind| row(kind, census.generation)).collect::<Result<_>>()?;
            Outcome::Census { settled: count::grouped(census.settled.into()), kinds }
        }
    })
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

fn row(kind: &Kind, generation: u64) -> Result<KindRow> {
    let description = match Nature::of(kind.motion) {
        Nature::Spaceship => kind.motion.speed(),
        Nature::Oscillator => format!("period {}", kind.motion.period),
        nature => nature.word().into(),
    };
    Ok(KindRow {
        title: kind.label.title().into(),
        description,
        count: kind.objects.len() as u32,
        picture: Picture::of(&kind.sample),
        cells: file(kind.objects.iter().flatten().copied().collect(), generation)?,
    })
}
