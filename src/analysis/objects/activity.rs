//! How lively something that repeats is: its heat, its rotor and stator, and its mod.

use super::codes::canonical_code;
use super::phases::for_each_phase;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
#[cfg(any(test, feature = "lab"))]
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::pattern::{Cells, Mask, Pattern};

/// Comparing a phase with the one before costs a fixed amount of work, and some more for each live cell.
const WORK_PER_PHASE: i64 = 5000;
const WORK_PER_CELL: i64 = 60;
/// Nothing is measured if it would take more work than this, so that the rest of the answer is not lost over it.
const MOST_WORK: u128 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    /// The mean number of cells that change their state in a generation.
    pub heat: f64,
    /// The generations after which it first looks the same, if it may be turned or mirrored. It is not known for what
    /// is too large to encode.
    pub modulus: Option<u64>,
    /// Only what stays in place has these.
    pub sites: Option<Sites>,
}

/// The places that an oscillator or a still life uses.
#[derive(Clone, Debug, PartialEq)]
pub struct Sites {
    /// The cells that change at some time.
    pub rotor: Cells,
    /// The live cells that never change.
    pub stator: Cells,
    /// One generation of it.
    pub phase: Pattern,
}

impl Sites {
    /// The share of the places that belong to the rotor.
    pub fn volatility(&self) -> f64 {
        let rotor = self.rotor.population() as f64;
        rotor / (rotor + self.stator.population() as f64).max(1.0)
    }

    /// The same sites on the grid of a board, if each has a place there.
    #[cfg(any(test, feature = "lab"))]
    pub fn moved_onto(&self, board: &Pattern, new_place: &dyn Fn(Point) -> Option<Point>) -> Option<Self> {
        let moved = |cells: &Cells| {
            cells.points().into_iter().map(|at| Some((new_place(at)?, cells.state(at)))).collect::<Option<Cells>>()
        };
        let phase = board.with_cells(moved(&self.phase.cells)?);
        Some(Self { rotor: moved(&self.rotor)?, stator: moved(&self.stator)?, phase })
    }
}

impl Activity {
    /// Steps through one period. There are no figures against a live background, where they would be infinite.
    pub async fn measure(meter: &Meter, object: &Periodic) -> Result<Option<Self>> {
        let Periodic { pattern, motion } = object;
        let work_per_phase = WORK_PER_PHASE as u128 + pattern.cells.population().saturating_mul(WORK_PER_CELL as u128);
        let work = work_per_phase.saturating_mul(motion.period.into());
        if pattern.cells.is_empty() || pattern.rule.has_live_background() || work > MOST_WORK {
            return Ok(None);
        }
        meter.spend(work as i64).await;

        let mut changes = 0;
        let mut rotor = Cells::default();
        let mut before = pattern.cells.clone();
        let mut visit = |phase: Cells| {
            let changed = phase.differing_from(&before, pattern.rule.states());
            changes += changed.population();
            rotor = rotor.overlaid(&changed);
            before = phase;
        };
        for_each_phase(meter, pattern, motion.period, &mut visit).await?;

        // A wall never changes, but is not alive.
        let living = pattern.cells.living_under(&pattern.rule);
        let stator = living.masked(Mask::Remove, &rotor);
        Ok(Some(Self {
            heat: changes as f64 / motion.period as f64,
            modulus: modulus(meter, object).await?,
            sites: (!motion.travels()).then_some(Sites { rotor, stator, phase: pattern.clone() }),
        }))
    }

    /// The figures as a line of text.
    #[cfg(any(test, feature = "cli", feature = "lab"))]
    pub fn summary(&self) -> String {
        let mut figures = vec![format!("Heat {}", rounded(self.heat))];
        if let Some(sites) = &self.sites {
            figures.push(format!("volatility {}", rounded(sites.volatility())));
            figures.push(format!("rotor {}", sites.rotor.population()));
            figures.push(format!("stator {}", sites.stator.population()));
        }
        figures.extend(self.modulus.map(|modulus| format!("mod {modulus}")));
        figures.join(", ")
    }
}

/// To two decimals, without the zeros at the end.
#[cfg(any(test, feature = "cli", feature = "lab"))]
fn rounded(number: f64) -> String {
    let hundredths = (number * 100.0).round() as u64;
    let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// The shape comes back at every multiple of the mod, and so the mod divides the period.
async fn modulus(meter: &Meter, Periodic { pattern, motion }: &Periodic) -> Result<Option<u64>> {
    if motion.period == 1 {
        return Ok(Some(1));
    }
    let orientations = pattern.rule.orientations();
    let Some(shape) = canonical_code(&pattern.cells, &orientations) else { return Ok(None) };
    for generations in (1..motion.period).filter(|&generations| motion.period.is_multiple_of(generations)) {
        let phase = meter.advanced(pattern, generations).await?.cells;
        let could_match = phase.population() == pattern.cells.population();
        if could_match && canonical_code(&phase, &orientations).as_ref() == Some(&shape) {
            return Ok(Some(generations));
        }
    }
    Ok(Some(motion.period))
}
