//! Colouring by age. It remembers only what was on screen, so a cell that comes into view counts as old.

use crate::view::{Overlay, Tint, View, Window};

/// What is known of a cell's past.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Age {
    LongDead,
    /// It died so many generations ago, fewer than [`Tint::TRAIL_GENERATIONS`].
    Dead(u8),
    /// It was born so many generations ago, fewer than [`Tint::YOUNG_GENERATIONS`].
    Young(u8),
    Old,
}

impl Age {
    fn of_unseen(is_live: bool) -> Self {
        if is_live { Self::Old } else { Self::LongDead }
    }

    /// The age after some generations, at most [`Tint::YOUNG_GENERATIONS`], of a cell that is then live or dead.
    fn after(self, elapsed: u8, is_live: bool) -> Self {
        match (self, is_live) {
            (Self::LongDead | Self::Dead(_), true) => Self::Young(0),
            (Self::Young(age), true) if age + elapsed < Tint::YOUNG_GENERATIONS => Self::Young(age + elapsed),
            (Self::Young(_) | Self::Old, true) => Self::Old,
            // A cell that is gone though no time has passed was erased, and leaves no trail.
            (Self::Young(_) | Self::Old, false) if elapsed > 0 => Self::Dead(0),
            (Self::Dead(age), false) if age + elapsed < Tint::TRAIL_GENERATIONS => Self::Dead(age + elapsed),
            (_, false) => Self::LongDead,
        }
    }

    fn tint(self) -> Tint {
        match self {
            Self::Young(age) => Tint::Young(age),
            Self::Dead(age) => Tint::Trail(age),
            Self::LongDead | Self::Old => Tint::None,
        }
    }
}

/// The ages of the cells in a window, row by row, at one generation.
struct Seen {
    window: Window,
    generation: u64,
    ages: Vec<Age>,
}

#[derive(Default)]
pub struct Ages {
    last_seen: Option<Seen>,
}

impl Ages {
    pub fn forget(&mut self) {
        self.last_seen = None;
    }

    /// Tints the young cells and the trails of a close view. A far view has none.
    pub fn draw(&mut self, overlay: &mut Overlay, view: &View, generation: u64) {
        let window = view.window();
        if window.shrink > 0 {
            return self.forget();
        }
        let ages = view.entries().iter().map(|&entry| Age::of_unseen(entry != 0)).collect();
        let mut now = Seen { window, generation, ages };
        if let Some(earlier) = &self.last_seen {
            now.follow_on_from(earlier);
        }
        overlay.fill(&now.ages, Age::tint);
        self.last_seen = Some(now);
    }
}

impl Seen {
    /// Works out the ages of the cells that were also seen earlier. After a rewind or a leap, those say nothing.
    fn follow_on_from(&mut self, earlier: &Self) {
        let Some(elapsed) = self.generation.checked_sub(earlier.generation) else { return };
        if elapsed > Tint::YOUNG_GENERATIONS.into() {
            return;
        }
        let moved_right = self.window.left - earlier.window.left;
        let moved_down = self.window.top - earlier.window.top;
        let rows = self.ages.chunks_mut(self.window.width.max(1) as usize);
        let earlier_rows = earlier.ages.chunks(earlier.window.width.max(1) as usize);
        for (row, earlier_row) in lined_up(rows, earlier_rows, moved_down) {
            for (age, earlier_age) in lined_up(row.iter_mut(), earlier_row.iter(), moved_right) {
                let is_live = *age == Age::Old;
                *age = earlier_age.after(elapsed as u8, is_live);
            }
        }
    }
}

/// Pairs the rows or cells of two windows that lie in the same place, when the first starts `shift` further on.
fn lined_up<A: Iterator, B: Iterator>(now: A, earlier: B, shift: i128) -> impl Iterator<Item = (A::Item, B::Item)> {
    let skipped = |count: i128| usize::try_from(count.max(0)).unwrap_or(usize::MAX);
    now.skip(skipped(-shift)).zip(earlier.skip(skipped(shift)))
}
