//! What an object is called: its apgcode, and its name in the library.

use super::phases::for_each_phase;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::geometry::Symmetry;
use crate::base::task::Meter;
use crate::format::apgcode;
use crate::library::{self, Entry};
use crate::pattern::{Cells, Mask, Pattern};
use crate::rule::Rule;

/// An object gets no label if its period times its population is over this, as encoding it would take too long.
const MOST_CELLS_ENCODED: u128 = 1 << 20;

/// Encoding a phase in all eight orientations costs a fixed amount of work, more for each live cell, and a little for
/// each cell of its bounding box up to a limit.
const WORK_PER_PHASE: i64 = 3000;
const WORK_PER_LIVE_CELL: i64 = 300;
const WORK_PER_CELL_OF_BOX: i64 = 2;
const LARGEST_BOX_CHARGED: u128 = 1 << 24;
/// The work of comparing an object with every entry of the library.
const WORK_PER_LIBRARY_SEARCH: i64 = 50_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// Catagolue's code for the object. There is none for one that is very large.
    pub apgcode: Option<String>,
    /// The name of its entry in the library.
    pub name: Option<&'static str>,
}

impl Label {
    /// The name, or else the apgcode.
    pub fn title(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("Unnamed object")
    }
}

pub async fn label(meter: &Meter, object: &Periodic) -> Result<Label> {
    let period = object.motion.period;
    if object.pattern.cells.population().saturating_mul(period.into()) > MOST_CELLS_ENCODED {
        return Ok(Label::default());
    }
    let mut phases = Vec::new();
    for_each_phase(meter, &object.pattern, period, &mut |cells| phases.push(cells)).await?;
    let apgcode = apgcode_of(meter, object, &phases).await;
    let name = library_name(meter, &object.pattern.rule, &phases).await;
    Ok(Label { apgcode, name })
}

/// An object's apgcode: a prefix for its kind, and the preferred code of any phase in any orientation.
async fn apgcode_of(meter: &Meter, object: &Periodic, phases: &[Cells]) -> Option<String> {
    // Where the background flashes, only the even generations hold the live cells.
    let stride = object.pattern.rule.stride();
    let first_even_phase = object.pattern.generation % stride;
    let mut codes = Vec::new();
    for phase in phases.iter().skip(first_even_phase as usize).step_by(stride as usize) {
        let area = phase.bounds().map_or(0, |bounds| bounds.area().min(LARGEST_BOX_CHARGED)) as i64;
        let population = phase.population() as i64;
        meter.spend(WORK_PER_PHASE + WORK_PER_LIVE_CELL * population + WORK_PER_CELL_OF_BOX * area).await;
        codes.extend(canonical_code(phase));
    }
    let code = preferred(codes)?;
    let period = object.motion.period;
    Some(if object.motion.travels() {
        format!("xq{period}_{code}")
    } else if period == 1 {
        format!("xs{}_{code}", object.pattern.cells.population())
    } else {
        format!("xp{period}_{code}")
    })
}

/// The same text for the same cells, wherever they are and however they are turned.
fn canonical_code(cells: &Cells) -> Option<String> {
    if cells.population() > MOST_CELLS_ENCODED {
        return None;
    }
    preferred(Symmetry::all().filter_map(|symmetry| apgcode::encode(&cells.transformed(symmetry))))
}

/// The code that Catagolue prefers: the shortest, and among those the first in ASCII order.
fn preferred(codes: impl IntoIterator<Item = String>) -> Option<String> {
    codes.into_iter().min_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)))
}

/// The library's entries that were made for a rule, each with its pattern.
fn entries_for(rule: &Rule) -> impl Iterator<Item = (Entry, Pattern)> {
    thread_local! {
        static PARSED: Vec<(Entry, Pattern)> = library::entries().map(|entry| (entry, entry.pattern())).collect();
    }
    PARSED.with(Vec::clone).into_iter().filter(|(_, pattern)| pattern.rule.runs_like(rule))
}

/// The name of the first entry for this rule that is one of these phases, in any place and orientation.
pub async fn library_name(meter: &Meter, rule: &Rule, phases: &[Cells]) -> Option<&'static str> {
    meter.spend(WORK_PER_LIBRARY_SEARCH).await;
    let are_alike = |a: &Cells, b: &Cells| a.population() == b.population() && canonical_code(a) == canonical_code(b);
    let is_a_phase = |cells: &Cells| phases.iter().any(|phase| are_alike(cells, phase));
    entries_for(rule).find(|(_, pattern)| is_a_phase(&pattern.cells)).map(|(entry, _)| entry.name)
}

/// A gun's name in the library. Its streams make it look different every time, so it is known by its period and stator.
pub async fn gun_name(meter: &Meter, gun: &Pattern, period: u64) -> Result<Option<&'static str>> {
    let wanted = stator_code(meter, gun, period).await?;
    for (entry, candidate) in entries_for(&gun.rule).filter(|(entry, _)| entry.kind == "Gun") {
        let after_one = meter.advanced(&candidate, period).await?;
        let after_two = meter.advanced(&candidate, 2 * period).await?;
        // A gun of this period keeps all its cells from one period to the next.
        let has_period = after_one.cells.masked(Mask::Remove, &after_two.cells).is_empty();
        if has_period && stator_code(meter, &after_one, period).await? == wanted {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

/// The canonical code of the stator: the cells that are live throughout a period.
async fn stator_code(meter: &Meter, pattern: &Pattern, period: u64) -> Result<Option<String>> {
    let mut stator = pattern.cells.clone();
    for_each_phase(meter, pattern, period, &mut |phase| stator = stator.masked(Mask::Keep, &phase)).await?;
    Ok(canonical_code(&stator))
}
