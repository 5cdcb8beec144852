//! The slow and general way to a soup's result: the census that `life census` takes, within a budget.

use super::growth::{self, Curve};
use super::object::{Ending, Objects};
use crate::analysis::{Behaviour, census_of_ash, final_behaviour, tally_objects};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;

/// The work that one analysis may take, which is about a second.
const BUDGET: i64 = 1_000_000_000;

/// What becomes of one soup.
#[derive(Debug, PartialEq, Eq)]
pub struct SoupResult {
    /// Its ash. If it does not settle, the first code says what it does instead.
    pub objects: Vec<Objects>,
    /// There is none unless it settles.
    pub ending: Option<Ending>,
}

/// Runs analyses to their end, and adds up their work.
#[derive(Default)]
pub struct Analyses {
    pub work: i64,
}

impl Analyses {
    /// The result, unless the analysis runs out of its budget or its memory.
    pub fn run<T>(&mut self, analysis: impl AsyncFnOnce(&Meter) -> Result<T> + 'static) -> Option<T> {
        let mut task = Task::new(analysis);
        let outcome = task.resume(&mut Budget::new(BUDGET));
        self.work += task.spent();
        outcome?.ok()
    }
}

/// The population is first watched up to a generation, since a soup that explodes by then needs no analysis.
pub fn fate(analyses: &mut Analyses, soup: &Pattern, watched_until: u64) -> SoupResult {
    let mut curve = Curve::new(soup);
    analyses.work += curve.extend_to(watched_until);
    if !curve.is_over_limit() {
        let soup = soup.clone();
        if let Some(fate) = analyses.run(async move |meter| analyse(meter, &soup).await) {
            return fate;
        }
        analyses.work += curve.extend_to(Curve::LAST_GENERATION);
    }
    SoupResult { objects: vec![curve.growth()], ending: None }
}

async fn analyse(meter: &Meter, soup: &Pattern) -> Result<SoupResult> {
    let settled = match final_behaviour(meter, soup).await? {
        Behaviour::Settled(settled) => settled,
        Behaviour::Source(source) => {
            let mut objects = vec![growth::of_source(meter, &source).await?];
            objects.extend(tally_objects(meter, &source.strays()).await?.iter().map(Objects::of));
            return Ok(SoupResult { objects, ending: None });
        }
    };
    let census = census_of_ash(meter, soup, &settled, 0).await?;
    let population = census.tallies.iter().flat_map(|tally| &tally.objects).map(|cells| cells.len() as u64).sum();
    let objects = census.tallies.iter().map(Objects::of).collect();
    Ok(SoupResult { objects, ending: Some(Ending { lifespan: census.settled, population }) })
}
