//! What an object is called: its apgcode, and its name in Life or in the library.

use super::codes::{apgcode_of, canonical_code, least_code, why_no_apgcodes};
use super::life_name::life_name;
use super::phases::phases_of;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::library::{self, Entry};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;

/// An object gets no apgcode or name if its period times its population is over this, as encoding it would take too long.
const MOST_CELLS_ENCODED: u128 = 1 << 20;

/// The work of comparing an object with every entry of the library.
const WORK_PER_LIBRARY_SEARCH: i64 = 50_000;

/// What an object is known by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Naming {
    /// Catagolue's code for the object. There is none for one that is very large, or that needs its place on a grid.
    pub apgcode: Option<String>,
    /// Why there is none, if the cause lies in the rule.
    pub why_no_apgcode: Option<&'static str>,
    /// The name that it has in Life if it behaves as it does there, or else that of its entry in the library.
    pub name: Option<&'static str>,
    /// A code that objects of one shape share, even those that have no apgcode because of their place.
    pub(super) shape: Option<String>,
}

impl Naming {
    /// The name, or else the apgcode.
    pub fn title(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("Unnamed object")
    }
}

pub async fn naming_of(meter: &Meter, object: &Periodic) -> Result<Naming> {
    let period = object.motion.period;
    if object.pattern.cells.population().saturating_mul(period.into()) > MOST_CELLS_ENCODED {
        // A small ship takes this long to go round a large torus, and keeps its name.
        return Ok(Naming { name: life_name(meter, object).await?, ..Naming::default() });
    }
    let phases = phases_of(meter, &object.pattern, period).await?;
    let shape = least_code(meter, object, &phases, &object.pattern.rule.orientations()).await;
    let apgcode = match &shape {
        Some(least) => apgcode_of(meter, object, &phases, least).await?,
        None => None,
    };
    let rule = &object.pattern.rule;
    let is_plain_life = rule.runs_like(&Rule::default()) && rule.grid().rect().is_none();
    let mut name = if is_plain_life {
        shape.as_deref().and_then(library::name_of_apgcode)
    } else {
        life_name(meter, object).await?
    };
    if name.is_none() {
        name = library_name(meter, rule, &phases).await;
    }
    Ok(Naming { apgcode, why_no_apgcode: why_no_apgcodes(rule), name, shape })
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
    let orientations = rule.orientations();
    let code = |cells: &Cells| canonical_code(cells, &orientations);
    let are_alike = |a: &Cells, b: &Cells| a.population() == b.population() && code(a) == code(b);
    let is_a_phase = |cells: &Cells| phases.iter().any(|phase| are_alike(cells, phase));
    entries_for(rule).find(|(_, pattern)| is_a_phase(&pattern.cells)).map(|(entry, _)| entry.name)
}
