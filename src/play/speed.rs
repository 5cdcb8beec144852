//! The speed setting: how often autoplay ticks, and how far each tick goes.

/// The slowest tick, in milliseconds.
const SLOWEST_TICK: u32 = 1024;
/// Halving that six times gives the fastest tick, 16 ms.
const TICK_HALVINGS: u32 = 6;
/// The largest step is 2^40 generations.
const STEP_DOUBLINGS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    tick_ms: u32,
    step: u64,
}

impl Default for Speed {
    /// One generation every 128 ms: lively, and slow enough to follow.
    fn default() -> Self {
        Self::at_notch(3)
    }
}

impl Speed {
    /// Each notch is twice as fast as the one before: first the tick halves, and then the step doubles.
    pub fn at_notch(notch: u32) -> Self {
        let halvings = notch.min(TICK_HALVINGS);
        let doublings = (notch - halvings).min(STEP_DOUBLINGS);
        Self { tick_ms: SLOWEST_TICK >> halvings, step: 1 << doublings }
    }

    /// Milliseconds from one tick to the next.
    pub fn tick_ms(self) -> u32 {
        self.tick_ms
    }

    /// Generations in one tick.
    pub fn step(self) -> u64 {
        self.step
    }
}

/// What only the page needs.
#[cfg(any(test, feature = "web"))]
impl Speed {
    pub const TOP_NOTCH: u32 = TICK_HALVINGS + STEP_DOUBLINGS;

    /// A speed that may lie between two notches.
    pub fn exact(ticks_a_second: f64, step: u64) -> Self {
        Self { tick_ms: (1000.0 / ticks_a_second).round() as u32, step }
    }

    /// The speed at the notch that is nearest to so many generations a second.
    pub fn nearest(generations_a_second: f64) -> Self {
        let times_slowest = generations_a_second * f64::from(SLOWEST_TICK) / 1000.0;
        Self::at_notch(times_slowest.log2().round() as u32)
    }

    /// The nearest notch.
    pub fn notch(self) -> u32 {
        let times_slowest = self.step as f64 * f64::from(SLOWEST_TICK) / f64::from(self.tick_ms);
        times_slowest.log2().round() as u32
    }

    /// Some notches faster, or slower if negative.
    pub fn shifted(self, notches: i32) -> Self {
        Self::at_notch(self.notch().saturating_add_signed(notches))
    }
}

/// The terminal player sets the tick and the step apart.
#[cfg(feature = "cli")]
impl Speed {
    /// The same step, with the tick halved some times, or doubled if negative.
    pub fn with_tick_halved(self, times: i32) -> Self {
        let halvings = (SLOWEST_TICK / self.tick_ms).ilog2().saturating_add_signed(times);
        Self { tick_ms: SLOWEST_TICK >> halvings.min(TICK_HALVINGS), ..self }
    }

    /// The same tick, with the step doubled some times, or halved if negative.
    pub fn with_step_doubled(self, times: i32) -> Self {
        let doublings = self.step.ilog2().saturating_add_signed(times);
        Self { step: 1 << doublings.min(STEP_DOUBLINGS), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tick_halves_and_then_the_step_doubles() {
        let at = |notches| Speed::at_notch(0).shifted(notches);
        let settings = [-1, 0, 1, 6, 7, 8, 99].map(|notches| (at(notches).tick_ms(), at(notches).step()));
        assert_eq!(settings, [(1024, 1), (1024, 1), (512, 1), (16, 1), (16, 2), (16, 4), (16, 1 << 40)]);
    }

    #[test]
    fn any_speed_has_a_nearest_notch() {
        assert_eq!([0.01, 8.0, 100.0, 1e99].map(Speed::nearest), [0, 3, 7, Speed::TOP_NOTCH].map(Speed::at_notch));
    }
}
