//! Colours the rotor and the stator of an oscillator, for as long as the board holds it.

use crate::base::budget::Budget;
use crate::pattern::{Cells, Mask, Pattern};
use crate::universe::Universe;
use crate::view::{Overlay, Tint};

/// Finding the phase that belongs to a generation may take this much work, a few milliseconds, in each frame.
const MOST_WORK: i64 = 3_000_000;

pub struct Oscillator {
    period: u64,
    rotor: Cells,
    stator: Cells,
    /// The phase that was wanted last, from which the next is usually a step away.
    latest: Universe,
}

impl Oscillator {
    pub fn new(phase: Pattern, period: u64, rotor: Cells, stator: Cells) -> Self {
        let latest = Universe::working_copy(&phase);
        Self { period: period.max(1), rotor, stator, latest }
    }

    /// Tints its places if they hold just what the oscillator has at the board's generation.
    pub fn draw(&mut self, overlay: &mut Overlay, board: &Pattern) {
        let Some(phase) = self.phase_at(board.generation) else { return };
        let living = |pattern: &Pattern, cells: &Cells| cells.living_under(&pattern.rule);
        let on_board = living(board, &board.cells.masked(Mask::Keep, &self.rotor.overlaid(&self.stator)));
        if on_board != living(&phase, &phase.cells) {
            return;
        }
        overlay.tint_cells(&self.stator, Tint::Stator);
        overlay.tint_cells(&self.rotor, Tint::Faint);
        overlay.tint_cells(&self.rotor.masked(Mask::Keep, &on_board), Tint::Marked);
    }

    fn phase_at(&mut self, generation: u64) -> Option<Pattern> {
        let steps =
            (i128::from(generation) - i128::from(self.latest.generation())).rem_euclid(self.period.into()) as u64;
        let done = self.latest.advance_within(steps, &mut Budget::new(MOST_WORK)).ok()?;
        (done == steps).then(|| self.latest.pattern())
    }
}
