//! Cells that repeat, whose place at any generation follows from one period.

use super::motion::Motion;
use super::scan::scan;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};

/// Cells that all repeat with one motion: a still life, an oscillator, a spaceship, or many of them together.
#[derive(Clone, Debug)]
pub struct Periodic {
    pub pattern: Pattern,
    pub motion: Motion,
}

impl Periodic {
    /// The pattern with its motion, if it comes back within `longest_period` generations.
    pub async fn detect(meter: &Meter, pattern: Pattern, longest_period: u64) -> Result<Option<Self>> {
        let motion = scan(meter, &pattern, longest_period).await?.motion;
        Ok(motion.map(|motion| Self { pattern, motion }))
    }

    /// Its cells at any generation, earlier ones too, if nothing disturbs it.
    pub async fn cells_at(&self, meter: &Meter, generation: u64) -> Result<Cells> {
        let elapsed = i128::from(generation) - i128::from(self.pattern.generation);
        let period = i128::from(self.motion.period);
        let whole_periods = elapsed.div_euclid(period);
        let phase = meter.advanced(&self.pattern, elapsed.rem_euclid(period) as u64).await?;
        let dx = whole_periods * i128::from(self.motion.dx);
        let dy = whole_periods * i128::from(self.motion.dy);
        Ok(phase.cells.translated(dx, dy))
    }
}

/// The cells of all the parts at a generation, as if none disturbed another.
pub async fn predict(meter: &Meter, parts: &[Periodic], generation: u64) -> Result<Cells> {
    let mut cells = Cells::default();
    for part in parts {
        cells = cells.overlaid(&part.cells_at(meter, generation).await?);
    }
    Ok(cells)
}
