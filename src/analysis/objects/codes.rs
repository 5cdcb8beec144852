//! Chooses an object's apgcode among the codes of its phases and orientations.

use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::format::{self, ReadOptions, apgcode};
use crate::pattern::Cells;
use crate::rule::{Orientation, Rule};

/// Encoding a phase in one orientation costs a fixed amount of work, more for each live cell, and a little for the
/// cells of its bounding box up to a limit.
const WORK_PER_CODE: i64 = 375;
const WORK_PER_LIVE_CELL: i64 = 38;
const CELLS_OF_BOX_PER_WORK: i64 = 4;
const LARGEST_BOX_CHARGED: u128 = 1 << 24;
/// Cells with states get no code if their box is larger, so that turning them cannot overflow.
const LARGEST_BOX_WITH_STATES: u128 = 1 << 60;

/// A prefix for an object's kind, and the preferred code of any of its phases in any of some orientations.
pub async fn least_code(
    meter: &Meter,
    object: &Periodic,
    phases: &[Cells],
    orientations: &[Orientation],
) -> Option<String> {
    // Where the background flashes, only the even generations hold the live cells.
    let stride = object.pattern.rule.stride();
    let first_even_phase = object.pattern.generation % stride;
    let mut codes = Vec::new();
    for phase in phases.iter().skip(first_even_phase as usize).step_by(stride as usize) {
        let area = phase.bounds().map_or(0, |bounds| bounds.area().min(LARGEST_BOX_CHARGED)) as i64;
        let work = WORK_PER_CODE + WORK_PER_LIVE_CELL * phase.population() as i64 + area / CELLS_OF_BOX_PER_WORK;
        meter.spend(work * orientations.len() as i64).await;
        codes.extend(canonical_code(phase, orientations));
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

/// The same text for the same cells, wherever they are and in whichever of some orientations.
pub fn canonical_code(cells: &Cells, orientations: &[Orientation]) -> Option<String> {
    let has_states = cells.count(&|state| state > 1) > 0;
    let encode = if has_states { code_with_states } else { apgcode::encode };
    preferred(orientations.iter().filter_map(|&orientation| encode(cells, orientation)))
}

/// A text that lists every cell and its state. It only tells shapes apart, and is never shown.
fn code_with_states(cells: &Cells, orientation: Orientation) -> Option<String> {
    let corner = cells.bounds().filter(|bounds| bounds.area() <= LARGEST_BOX_WITH_STATES)?.top_left();
    let turned = |at: Point| (orientation.apply(at.offset(-corner.x, -corner.y)), cells.state(at));
    let mut listed: Vec<(Point, u8)> = cells.points().into_iter().map(turned).collect();
    listed.sort_unstable();
    let (first, _) = listed[0];
    Some(listed.iter().map(|(at, state)| format!("{},{},{state} ", at.x - first.x, at.y - first.y)).collect())
}

/// The code that Catagolue prefers: the shortest, and among those the first in ASCII order.
fn preferred(codes: impl IntoIterator<Item = String>) -> Option<String> {
    codes.into_iter().min_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)))
}

/// Why no object has an apgcode under a rule, if that is so.
pub fn why_no_apgcodes(rule: &Rule) -> Option<&'static str> {
    if rule.states() > 2 {
        return Some("apgcodes are given only under rules of two states");
    }
    rule.has_two_kinds_of_cell().then_some("an apgcode cannot tell which way a triangular cell points")
}

/// An object's apgcode, given its least code in all the orientations of its rule.
///
/// On a bounded grid an object may need its direction, as a stripe round a torus does, and it is then spelt upright.
/// It has no apgcode if it needs its place, as one that leans on an edge does.
pub async fn apgcode_of(meter: &Meter, object: &Periodic, phases: &[Cells], least: &str) -> Result<Option<String>> {
    if why_no_apgcodes(&object.pattern.rule).is_some() {
        return Ok(None);
    }
    if object.pattern.rule.grid().rect().is_none() || reopens_as(meter, least, object).await? {
        return Ok(Some(least.into()));
    }
    let Some(upright) = least_code(meter, object, phases, &[Orientation::UPRIGHT]).await else { return Ok(None) };
    Ok(reopens_as(meter, &upright, object).await?.then_some(upright))
}

/// Whether a code fits on an object's grid, and has the object's period there or else on the open plane.
async fn reopens_as(meter: &Meter, code: &str, object: &Periodic) -> Result<bool> {
    let Periodic { pattern, motion } = object;
    for rule in [pattern.rule.clone(), pattern.rule.on_plane()] {
        let mut opened = format::read(code.as_bytes(), ReadOptions::EXACT)?;
        let population = opened.pattern.cells.population();
        opened.prepare_for(&rule);
        let reopened = opened.pattern.with_rule(rule);
        if reopened.cells.population() < population {
            return Ok(false);
        }
        let again = Periodic::detect(meter, reopened, motion.period).await?;
        if again.is_some_and(|again| again.motion.period == motion.period && again.motion.travels() == motion.travels())
        {
            return Ok(true);
        }
    }
    Ok(false)
}
