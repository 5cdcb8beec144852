//! The name that an object has in Life, which holds wherever the object goes through the same phases.
//!
//! The same apgcode is not enough, since other rules can take the same cells through other phases. Nor is it needed,
//! since a rule with other symmetries spells the same object differently.

use super::codes::least_code;
use super::phases::phases_of;
use super::unfold::unfolded;
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::walk::Walker;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::task::Meter;
use crate::library;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Orientation, Rule};

/// No named object has more cells, a longer side or a longer period than this, so a larger one is not examined.
const LARGEST_NAMED: u64 = 1 << 10;

/// The work of moving one cell to another place.
const WORK_PER_CELL: i64 = 100;

/// The name of the object of Life that this one behaves as, under any rule and on any grid.
pub async fn life_name(meter: &Meter, object: &Periodic) -> Result<Option<&'static str>> {
    let Pattern { rule, cells, .. } = &object.pattern;
    // A flashing background turns every other phase inside out, and triangles make other shapes than squares do.
    let is_comparable = rule.stride() == 1 && !rule.has_two_kinds_of_cell();
    if !is_comparable || cells.population() > LARGEST_NAMED.into() {
        return Ok(None);
    }
    if rule.grid().rect().is_none() {
        return name_on_plane(meter, object).await;
    }
    let Some(on_plane) = unfolded(meter, object).await? else { return Ok(None) };
    let Some(name) = name_on_plane(meter, &on_plane).await? else { return Ok(None) };
    Ok(is_undisturbed(meter, object, &on_plane).await?.then_some(name))
}

async fn name_on_plane(meter: &Meter, object: &Periodic) -> Result<Option<&'static str>> {
    let Some(bounds) = object.pattern.cells.bounds() else { return Ok(None) };
    let period = object.motion.period;
    if bounds.width().max(bounds.height()).max(period) > LARGEST_NAMED {
        return Ok(None);
    }
    let phases = phases_of(meter, &object.pattern, period).await?;
    let life_orientations = Rule::default().orientations();
    let mut names = Vec::new();
    for orientation in orientations_to_try(&object.pattern.rule, &life_orientations) {
        let mut turned_phases = Vec::new();
        for phase in &phases {
            meter.spend(WORK_PER_CELL * phase.population() as i64).await;
            turned_phases.push(turned(phase, bounds.top_left(), orientation));
        }
        let code = least_code(meter, object, &turned_phases, &life_orientations).await;
        let Some(name) = code.as_deref().and_then(library::name_of_apgcode) else { continue };
        if are_phases_in_life(meter, &turned_phases).await? {
            names.push(name);
        }
    }
    // The choice must not depend on how the object happens to lie.
    Ok(names.into_iter().min())
}

/// A hexagonal rule counts shapes as one object that Life tells apart, and the object has the name of any of them.
/// Under any other rule, turning an object shows Life nothing new.
fn orientations_to_try(rule: &Rule, life_orientations: &[Orientation]) -> Vec<Orientation> {
    let mut orientations = rule.orientations();
    orientations.retain(|orientation| !life_orientations.contains(orientation));
    orientations.push(Orientation::UPRIGHT);
    orientations
}

/// The cells with their states, turned about `pivot`, which goes to the origin.
fn turned(cells: &Cells, pivot: Point, orientation: Orientation) -> Cells {
    let turn = |at: Point| (orientation.apply(at.offset(-pivot.x, -pivot.y)), cells.state(at));
    cells.points().into_iter().map(turn).collect()
}

/// Whether Life takes the first of these phases, which must have only two states, through all the others.
async fn are_phases_in_life(meter: &Meter, phases: &[Cells]) -> Result<bool> {
    let is_two_state = phases[0].count(&|state| state > 1) == 0;
    let in_life = Pattern::new(phases[0].clone(), Rule::default());
    Ok(is_two_state && phases_of(meter, &in_life, phases.len() as u64 - 1).await? == phases)
}

/// Whether an object runs on its grid, for one of its periods on the plane, as it does on the plane. An edge may be in
/// its way, or it may meet itself round the back.
async fn is_undisturbed(meter: &Meter, on_grid: &Periodic, on_plane: &Periodic) -> Result<bool> {
    // Unfolding leaves the first cell where it is.
    let Some(&first) = on_grid.pattern.cells.points().first() else { return Ok(false) };
    let walker = Walker::new(on_grid.pattern.rule.grid(), first);
    let place_on_grid = |at: Point| Some(walker.walked(at.x - first.x, at.y - first.y)?.at);
    let period = on_plane.motion.period;
    let grid_phases = phases_of(meter, &on_grid.pattern, period).await?;
    let plane_phases = phases_of(meter, &on_plane.pattern, period).await?;
    for (grid_phase, plane_phase) in grid_phases.iter().zip(&plane_phases) {
        meter.spend(WORK_PER_CELL * plane_phase.population() as i64).await;
        let mut folded: Vec<Option<Point>> = plane_phase.points().into_iter().map(place_on_grid).collect();
        let mut found: Vec<Option<Point>> = grid_phase.points().into_iter().map(Some).collect();
        folded.sort_unstable();
        found.sort_unstable();
        if folded != found {
            return Ok(false);
        }
    }
    Ok(true)
}
