//! Runs the analyses, and puts what they find in the page's words.

use super::coordinate::coordinate;
use crate::analysis::{self, CensusOutcome, Identity, Tally};
use crate::base::count;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::format::{self, Format};
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Bytes, Finding, Location, Outcome, Scope, SiteMap, TallyRow, Thumbnail};

pub async fn identify(meter: &Meter, pattern: &Pattern) -> Result<Outcome> {
    Ok(Outcome::Finding(finding(&analysis::identify(meter, pattern).await?, None)?))
}

pub async fn object_at(meter: &Meter, pattern: &Pattern, cell: [String; 2]) -> Result<Outcome> {
    let at = Point::new(coordinate(&cell[0])?, coordinate(&cell[1])?);
    Ok(match analysis::object_at(meter, pattern, at).await? {
        Some((identity, cells)) => Outcome::Finding(finding(&identity, Some(file(cells, pattern.generation)?))?),
        None => Outcome::Unknown,
    })
}

pub async fn census(meter: &Meter, pattern: &Pattern, scope: Scope, shown: &str) -> Result<Outcome> {
    let census = match analysis::census(meter, pattern, count::parse(shown)?).await? {
        CensusOutcome::Settled(census) => census,
        CensusOutcome::Source(source) => return Ok(Outcome::Source(finding(&source, None)?)),
    };
    let is_on_board = match scope {
        Scope::Board => true,
        Scope::Selection => census.generation == pattern.generation,
        Scope::Ghost => false,
    };
    let generation = is_on_board.then_some(census.generation);
    let tallies = census.tallies.iter().map(|tally| row(tally, generation)).collect::<Result<_>>()?;
    Ok(Outcome::Census { settled: count::grouped(census.settled), tallies })
}

pub async fn locate(meter: &Meter, pattern: &Pattern, apgcode: &str) -> Result<Outcome> {
    let Some(found) = analysis::locate(meter, pattern, apgcode).await? else { return Ok(Outcome::Unknown) };
    Ok(Outcome::Located(Location {
        in_ash: file(found.in_ash.cells, found.in_ash.generation)?,
        formed: found.new_born.generation.to_string(),
        new_born: file(found.new_born.cells, found.new_born.generation)?,
    }))
}

fn file(cells: Cells, generation: u64) -> Result<Bytes> {
    format::write(&Pattern { cells, generation, ..Pattern::default() }, Format::Macrocell).map(Bytes)
}

fn finding(identity: &Identity, cells: Option<Bytes>) -> Result<Finding> {
    Ok(Finding {
        name: identity.naming.name,
        description: identity.to_string(),
        apgcode: identity.naming.apgcode.clone(),
        why_no_apgcode: identity.naming.why_no_apgcode,
        since: count::grouped(identity.since),
        figures: identity.activity.as_ref().map(|activity| activity.summary()),
        sites: site_map(identity)?,
        cells,
    })
}

fn site_map(identity: &Identity) -> Result<Option<SiteMap>> {
    let sites = identity.activity.as_ref().and_then(|activity| activity.sites.as_ref());
    let Some(sites) = sites.filter(|sites| !sites.rotor.is_empty()) else { return Ok(None) };
    let places = |cells: &Cells| file(cells.with_states(&|_| 1), 0);
    Ok(Some(SiteMap {
        phase: Bytes(format::write_with_rule_file(&sites.phase, Format::Macrocell)?),
        period: identity.motion.period.to_string(),
        rotor: places(&sites.rotor)?,
        stator: places(&sites.stator)?,
    }))
}

/// `generation` is the one at which the board holds the objects, if it ever does.
fn row(tally: &Tally, generation: Option<u64>) -> Result<TallyRow> {
    let cells = generation.map(|generation| file(tally.objects.iter().flatten().copied().collect(), generation));
    Ok(TallyRow {
        title: tally.naming.title().into(),
        description: tally.description(),
        count: tally.objects.len() as u32,
        thumbnail: Thumbnail::of(&tally.sample),
        cells: cells.transpose()?,
    })
}
