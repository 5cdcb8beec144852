//! Colouring by age. It remembers only what was on screen, so a cell that comes into view counts as old.

use crate::view::{View, Window};

/// A live cell's entry counts down from `NEWBORN` to `GROWN`, one a generation, and is 1 from then on.
const NEWBORN: u8 = 34;
const GROWN: u8 = 3;
/// A dead cell's entry counts down from `JUST_DIED` to `FADED`, and is 0 from then on.
const JUST_DIED: u8 = 79;
const FADED: u8 = 64;

/// The view as it was last coloured, and its generation.
#[derive(Default)]
pub struct Ages {
    shown: Option<(Window, u64)>,
    entries: Vec<u8>,
}

impl Ages {
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Recolours a close view of live and dead cells.
    pub fn colour(&mut self, view: &mut View, generation: u64) {
        let window = view.window();
        if window.shrink > 0 {
            return self.forget();
        }
        // After a rewind or a leap, the last view says nothing of ages.
        let is_recent = |then: u64| then <= generation && generation - then <= u64::from(NEWBORN - GROWN) + 1;
        if let Some((old, then)) = self.shown.filter(|&(_, then)| is_recent(then)) {
            let elapsed = (generation - then) as u8;
            let shift = |by: i128| by.clamp(-1 << 20, 1 << 20) as isize;
            let (dx, dy) = (shift(window.left - old.left), shift(window.top - old.top));
            for (y, row) in view.entries_mut().chunks_mut(window.width.max(1) as usize).enumerate() {
                let old_row =
                    self.entries.chunks(old.width.max(1) as usize).nth(y.wrapping_add_signed(dy)).unwrap_or(&[]);
                let pairs = row.iter_mut().skip((-dx).max(0) as usize).zip(old_row.iter().skip(dx.max(0) as usize));
                for (entry, &before) in pairs {
                    *entry = aged(before, *entry != 0, elapsed);
                }
            }
        }
        self.shown = Some((window, generation));
        self.entries.clear();
        self.entries.extend_from_slice(view.entries());
    }
}

fn aged(before: u8, is_live: bool, elapsed: u8) -> u8 {
    let later = before.saturating_sub(elapsed);
    match ((1..=NEWBORN).contains(&before), is_live) {
        (false, true) => NEWBORN,
        (true, true) if later >= GROWN => later,
        (true, true) => 1,
        // A cell that was erased leaves no trail.
        (true, false) if elapsed > 0 => JUST_DIED,
        (false, false) if later >= FADED => later,
        _ => 0,
    }
}
