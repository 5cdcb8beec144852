//! Steps through the generations of one period.

use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::universe::Universe;

/// Calls `visit` with each generation of one period, and then with the one that ends it.
pub async fn for_each_phase(meter: &Meter, pattern: &Pattern, period: u64, visit: &mut dyn FnMut(Cells)) -> Result<()> {
    let mut universe = Universe::working_copy(pattern);
    visit(pattern.cells.clone());
    for _ in 0..period {
        meter.advance(&mut universe, 1).await?;
        visit(meter.pattern(&mut universe).await.cells);
    }
    Ok(())
}

/// Each generation of one period, and then the one that ends it.
pub async fn phases_of(meter: &Meter, pattern: &Pattern, period: u64) -> Result<Vec<Cells>> {
    let mut phases = Vec::new();
    for_each_phase(meter, pattern, period, &mut |cells| phases.push(cells)).await?;
    Ok(phases)
}
