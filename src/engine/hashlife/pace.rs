//! How large HashLife's next step may be. Steps grow while they are cheap, and shrink when they do not fit in memory.

/// A run starts with steps of 2 to this power, which is what the base case does at once.
const FIRST_EXPONENT: u32 = 3;
/// A step of more than 2 to this power could take a cell out of the range of an `i64`.
pub const LARGEST_EXPONENT: u32 = 61;
/// A step that costs fewer units of work than this is followed by one twice as long.
const CHEAP_STEP: i64 = 100_000_000;
/// A dearer step is taken this many times before it doubles, so that progress stays visible.
const STEPS_PER_DOUBLING: u32 = 2;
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
}

impl Pace {
    pub const START: Self = Self { exponent: FIRST_EXPONENT, spent: 0, collections: 0, steps_since_doubling: 0 };

    /// The pace after a step of 2^`exponent` generations has proved too large for the memory. A single generation
    /// cannot be made smaller, so its collection still counts against it.
    pub fn slower_than(exponent: u32) -> Self {
        Self { exponent: exponent.saturating_sub(2), collections: u32::from(exponent == 0), ..Self::START }
    }

    pub fn collects_too_often(&self) -> bool {
        self.collections > MOST_COLLECTIONS_PER_STEP
    }

    /// Records that a step is done.
    pub fn finish_step(&mut self, generations: u64) {
        self.steps_since_doubling += 1;
        let may_double = self.spent < CHEAP_STEP || self.steps_since_doubling >= STEPS_PER_DOUBLING;
        let was_long = 2 * generations >= 1 << self.exponent;
        if was_long && may_double && self.collections == 0 {
            self.exponent = (self.exponent + 1).min(LARGEST_EXPONENT);
            self.steps_since_doubling = 0;
        }
        self.spent = 0;
        self.collections = 0;
    }
}
