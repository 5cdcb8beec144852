//! What an object is called: its apgcode, and its name in the library.

use super::motion::{Flock, Motion, stride};
use crate::base::error::Result;
use crate::base::geometry::Symmetry;
use crate::base::task::Meter;
use crate::format::apgcode;
use crate::library;
use crate::pattern::{Cells, Mask, Pattern};

/// Encoding every phase of a larger object would take too long: this bounds its period times its population.
const MOST_CELLS_ENCODED: u128 = 1 << 20;

/// The shortest of some codes, and among those the first in ASCII order.
fn best(codes: impl IntoIterator<Item = String>) -> Option<String> {
    codes.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The same text for the same cells, wherever they are and however they are turned.
fn shape(cells: &Cells) -> Option<String> {
    (cells.population() <= MOST_CELLS_ENCODED)
        .then(|| best(Symmetry::all().filter_map(|each| apgcode::encode(&cells.transformed(each)))))?
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// There is none for an object that is very large.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
}

pub async fn label(meter: &Meter, flock: &Flock) -> Result<Label> {
    let (Motion { period, .. }, population) = (flock.motion, flock.pattern.cells.population());
    if population.saturating_mul(period.into()) > MOST_CELLS_ENCODED {
        return Ok(Label::default());
    }
    let mut phases = Vec::new();
    flock.for_each_phase(meter, &mut |cells| phases.push(cells)).await?;
    let mut shapes = Vec::new();
    // Only even generations of a flashing rule hold the live cells.
    let (stride, first) = (stride(&flock.pattern), flock.pattern.generation);
    for phase in phases.iter().skip((first % stride) as usize).step_by(stride as usize) {
        let area = phase.bounds().map_or(0, |bounds| bounds.area().min(1 << 24));
        meter.spend(3000 + 300 * phase.population() as i64 + 2 * area as i64).await;
        shapes.extend(shape(phase));
    }
    let prefix = match period {
        _ if flock.motion.travels() => format!("xq{period}"),
        1 => format!("xs{population}"),
        _ => format!("xp{period}"),
    };
    let name = name_among(meter, &flock.pattern, &phases).await;
    Ok(Label { apgcode: best(shapes).map(|code| format!("{prefix}_{code}")), name })
}

/// The library's entries that were made for a pattern's rule.
fn entries_for(pattern: &Pattern) -> impl Iterator<Item = (library::Entry, Pattern)> {
    thread_local! {
        static ENTRIES: Vec<(library::Entry, Pattern)> = library::entries().map(|entry| (entry, entry.pattern())).collect();
    }
    ENTRIES.with(Vec::clone).into_iter().filter(|(_, own)| own.rule.runs_like(&pattern.rule))
}

/// The name of the entry that is one of these generations of a pattern.
pub async fn name_among(meter: &Meter, pattern: &Pattern, generations: &[Cells]) -> Option<&'static str> {
    meter.spend(50_000).await;
    let is_entry = |own: &Cells, cells: &Cells| own.population() == cells.population() && shape(own) == shape(cells);
    entries_for(pattern)
        .find(|(_, own)| generations.iter().any(|cells| is_entry(&own.cells, cells)))
        .map(|(entry, _)| entry.name)
}

/// A gun's streams make it look different every time, so it is known by its period and the cells that never die.
pub async fn gun_name(meter: &Meter, gun: &Pattern, period: u64) -> Result<Option<&'static str>> {
    let stator = async |pattern: &Pattern| {
        let (flock, mut always) =
            (Flock { pattern: pattern.clone(), motion: Motion { period, dx: 0, dy: 0 } }, pattern.cells.clone());
        flock.for_each_phase(meter, &mut |cells| always = always.masked(Mask::Keep, &cells)).await?;
        Result::Ok(shape(&always))
    };
    let wanted = stator(gun).await?;
    for (entry, own) in entries_for(gun).filter(|(entry, _)| entry.kind == "Gun") {
        let (now, next) = (meter.advanced(&own, period).await?, meter.advanced(&own, 2 * period).await?);
        if now.cells.masked(Mask::Remove, &next.cells).is_empty() && stator(&now).await? == wanted {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}
