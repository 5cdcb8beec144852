//! Brent's search for a cycle.
//!
//! A run is looked at from time to time, and compared with one saved copy. The copy is renewed after 1, 2, 4, 8… looks.
//! Once it lies within the cycle and is kept for as long as the cycle lasts, the run meets it again.

/// The generations between two looks at a stepper. It is even, because a B0 rule may treat odd and even generations
/// differently, and large enough that a look costs little beside the steps.
pub const GENERATIONS_PER_LOOK: u64 = 64;

/// A copy of a run as it was at some generation.
pub struct Saved<T> {
    pub state: T,
    pub generation: u64,
}

/// The caller compares the run with [`Self::saved`] at each look, and then calls [`Self::count_look`].
pub struct CycleSearch<T> {
    saved: Option<Saved<T>>,
    looks: u64,
}

impl<T> CycleSearch<T> {
    pub fn new() -> Self {
        Self { saved: None, looks: 0 }
    }

    pub fn saved(&self) -> Option<&Saved<T>> {
        self.saved.as_ref()
    }

    /// Counts a look that found no cycle, and saves a new copy if one is due.
    pub fn count_look(&mut self, generation: u64, copy: impl FnOnce() -> T) {
        self.looks += 1;
        if self.looks.is_power_of_two() {
            // The old copy is freed first, so that two never take memory at once.
            self.saved = None;
            self.saved = Some(Saved { state: copy(), generation });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{check, test};

    #[test]
    fn a_cycle_is_found_within_three_times_its_start_and_length() {
        check(50, (0..500u64, 1..500u64), |(start, length)| {
            let state = |generation: u64| generation.checked_sub(start).map_or(generation, |n| start + n % length);
            let mut search = CycleSearch::new();
            let mut generation = 0;
            while search.saved().is_none_or(|saved| saved.state != state(generation)) {
                search.count_look(generation, || state(generation));
                generation += 1;
            }
            assert_eq!(generation - search.saved().unwrap().generation, length);
            assert!(generation <= 3 * (start + length));
        });
    }
}
