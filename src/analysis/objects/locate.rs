//! Finds one object in a pattern's ash, and when it formed.

use super::census::{CensusOutcome, census};
use crate::analysis::settling::bisect::first_generation;
use crate::analysis::settling::periodic::Periodic;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};

/// An object counts as formed once the run holds it at these distances in time. A few cells of chaos often look like a
/// block for a moment.
const GENERATIONS_CHECKED: [u64; 4] = [0, 1, 6, 16];

/// An object alone, at two generations.
pub struct Located {
    /// When the whole run has settled.
    pub in_ash: Pattern,
    /// When it has just formed.
    pub new_born: Pattern,
}

/// The first object that has an apgcode, if the run settles and leaves one.
pub async fn locate(meter: &Meter, start: &Pattern, apgcode: &str) -> Result<Option<Located>> {
    let CensusOutcome::Settled(census) = census(meter, start, 0).await? else { return Ok(None) };
    let Some(tally) = census.tallies.iter().find(|tally| tally.naming.apgcode.as_deref() == Some(apgcode)) else {
        return Ok(None);
    };
    let cells = tally.objects[0].iter().copied().collect();
    let in_ash = Pattern { generation: census.generation, ..start.with_cells(cells) };
    let object = Periodic { pattern: in_ash.clone(), motion: tally.motion };

    let holds_object = async |pattern: &Pattern| {
        for generations in GENERATIONS_CHECKED {
            let later = meter.advanced(pattern, generations).await?;
            if !holds_alone(&later, &object.cells_at(meter, later.generation).await?) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let generation = first_generation(meter, start, census.generation, holds_object).await?;
    let new_born = Pattern { generation, ..start.with_cells(object.cells_at(meter, generation).await?) };
    Ok(Some(Located { in_ash, new_born }))
}

/// Whether a pattern has some cells, and no others that touch them.
fn holds_alone(pattern: &Pattern, object: &Cells) -> bool {
    let grid = pattern.rule.grid();
    let mut places = object.points().into_iter().flat_map(|at| grid.square_round(at, 1)).flatten();
    places.all(|at| pattern.cells.get(at) == object.get(at))
}
