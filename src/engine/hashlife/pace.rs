//! How long HashLife's next step may be. Steps grow as the run goes on, and shrink when they do not fit in memory.
//!
//! A step shows nothing until it is done, and is lost if the pattern moves to tiles first. So where two steps cost no
//! more than one of twice the length, they are kept to a small part of the run so far.

/// A run starts with steps of 2 to this power, which is what the base case does at once.
const FIRST_EXPONENT: u32 = 3;
/// In a step of more than 2 to this power, a cell could leave the range of an `i64`.
pub const LARGEST_EXPONENT: u32 = 61;
/// A step that costs fewer units of work than this is followed by one twice as long.
const CHEAP_STEP: i64 = 1_000_000;
/// So is one that costs less than this many hundredths of what the last of half its length did.
const BARGAIN_PERCENT: i64 = 140;
/// Any other is taken this many times before it doubles.
const STEPS_PER_DOUBLING: u32 = 4;
/// A step that needs more garbage collections than this is too large for the memory.
const MOST_COLLECTIONS_PER_STEP: u32 = 3;

pub struct Pace {
    /// The next step may take up to 2^`exponent` generations.
    pub exponent: u32,
    /// The units of work that the step in progress has cost so far.
    pub spent: i64,
    /// The garbage collections that the step in progress has needed so far.
    pub collections: u32,
    steps_since_doubling: u32,
    /// What the last step before the doubling cost.
    cost_of_half: i64,
}

impl Pace {
    pub const START: Self =
        Self { exponent: FIRST_EXPONENT, spent: 0, collections: 0, steps_since_doubling: 0, cost_of_half: i64::MAX };

    /// The pace after a step of 2^`exponent` generations has proved too large for the memory. A single generation
    /// cannot be made smaller, so its collection still counts against it.
    pub fn slower_than(exponent: u32) -> Self {
        Self { exponent: exponent.saturating_sub(2), collections: u32::from(exponent == 0), ..Self::START }
    }

    pub fn collects_too_often(&self) -> bool {
        self.collections > MOST_COLLECTIONS_PER_STEP
    }

    /// Records that a step is done. One that was cut short by its target says nothing about the pace.
    pub fn finish_step(&mut self, generations: u64) {
        if generations == 1 << self.exponent {
            self.steps_since_doubling += 1;
            let is_bargain = self.spent < CHEAP_STEP || self.spent / BARGAIN_PERCENT < self.cost_of_half / 100;
            if self.collections == 0 && (is_bargain || self.steps_since_doubling >= STEPS_PER_DOUBLING) {
                self.exponent = (self.exponent + 1).min(LARGEST_EXPONENT);
                self.steps_since_doubling = 0;
                self.cost_of_half = self.spent;
            }
        }
        self.spent = 0;
        self.collections = 0;
    }
}
