//! Runs a pattern until it has settled, and counts the objects that are left.

use super::behaviour::{Behaviour, final_behaviour};
use super::identify::identify_source;
use super::identity::Identity;
use super::tally::{Tally, tally_objects};
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::settling::settled::Settled;
use crate::analysis::subject::subject;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// The first generation at which the pattern is only these objects.
    pub settled: u64,
    /// The generation at which they are where `tallies` says.
    pub generation: u64,
    /// The kinds of object, the most common first.
    pub tallies: Vec<Tally>,
}

pub enum CensusOutcome {
    Settled(Census),
    /// A gun, a puffer or a rake never settles, so it has no census.
    #[cfg_attr(
        not(any(test, feature = "cli", feature = "lab")),
        expect(dead_code, reason = "the API does not say which")
    )]
    Source(Box<Identity>),
}

/// Takes the census of what a pattern leaves.
/// The objects are placed as they are when it settles, or at generation `earliest` if that is later.
pub async fn census(meter: &Meter, start: &Pattern, earliest: u64) -> Result<CensusOutcome> {
    let start = &subject(start);
    let settled = match final_behaviour(meter, start).await? {
        Behaviour::Settled(settled) => settled,
        Behaviour::Source(source) => {
            let identity = identify_source(meter, &source, start).await?;
            return Ok(CensusOutcome::Source(Box::new(identity)));
        }
    };
    Ok(CensusOutcome::Settled(census_of_ash(meter, start, &settled, earliest).await?))
}

/// The same for a run that is known to settle into some parts.
pub async fn census_of_ash(meter: &Meter, start: &Pattern, settled: &Settled, earliest: u64) -> Result<Census> {
    let since = settled.since(meter, start).await?;
    let generation = since.max(earliest);
    let mut parts = Vec::new();
    for part in &settled.parts {
        let cells = part.cells_at(meter, generation).await?.in_range()?;
        parts.push(Periodic { pattern: Pattern { cells, generation, ..start.clone() }, motion: part.motion });
    }
    let tallies = tally_objects(meter, &parts).await?;
    Ok(Census { settled: since, generation, tallies })
}
