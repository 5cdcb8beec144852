//! Starts a job, and works on it a moment at a time.

use super::{findings, picture};
use crate::analysis::WORK_LIMIT;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::task::Task;
use crate::format::{self, ReadOptions};
use crate::protocol::{Bytes, Job, LabPattern, LabReport, OriginRef, Outcome};
use crate::render::Render;

/// Progress is reported after this much work, which is some tens of milliseconds.
const WORK_BETWEEN_REPORTS: i64 = 30_000_000;

enum Work {
    /// It gives up at [`WORK_LIMIT`], or when its memory runs out.
    Analysis(Task<Result<Outcome>>),
    Picture(Render),
}

pub struct Lab {
    origin: OriginRef,
    work: Work,
}

impl Lab {
    pub fn new(job: Job, LabPattern { origin, scope, file }: LabPattern) -> Result<Self> {
        let pattern = format::read(&file.0, ReadOptions::EXACT)?.pattern;
        let work = match job {
            Job::Identify => Work::Analysis(Task::new(async move |meter| findings::identify(meter, &pattern).await)),
            Job::ObjectAt(cell) => {
                Work::Analysis(Task::new(async move |meter| findings::object_at(meter, &pattern, cell).await))
            }
            Job::Census(shown) => {
                Work::Analysis(Task::new(async move |meter| findings::census(meter, &pattern, scope, &shown).await))
            }
            Job::Locate(apgcode) => {
                Work::Analysis(Task::new(async move |meter| findings::locate(meter, &pattern, &apgcode).await))
            }
            Job::Picture(job) => {
                let options = picture::options(&job, &pattern)?;
                Work::Picture(Render::new(pattern, options))
            }
        };
        Ok(Self { origin, work })
    }

    /// Works for a moment, and gives the report if that is the end.
    pub fn work(&mut self) -> Result<Option<LabReport>> {
        let mut budget = Budget::new(WORK_BETWEEN_REPORTS);
        let outcome = match &mut self.work {
            Work::Analysis(task) => match task.resume(&mut budget) {
                Some(Err(Error::Limit(_))) => Some(Outcome::Unknown),
                None if task.spent() >= WORK_LIMIT => Some(Outcome::Unknown),
                outcome => outcome.transpose()?,
            },
            Work::Picture(render) => {
                let picture = render.resume(&mut budget).transpose()?;
                picture.map(|picture| Outcome::Picture { bytes: Bytes(picture.bytes), summary: picture.summary })
            }
        };
        Ok(outcome.map(|outcome| LabReport { origin: self.origin.clone(), outcome }))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.work {
            Work::Analysis(task) => task.spent() as f64 / WORK_LIMIT as f64,
            Work::Picture(render) => render.progress(),
        }
    }
}
