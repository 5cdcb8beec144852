//! apgsearch's codes for soups that do not settle.

use md5::{Digest, Md5};

use super::object::Objects;
use crate::analysis::Source;
use crate::analysis::settling::scan::scan;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Mask, Pattern};
use crate::universe::Universe;

/// The code of a soup that grows faster than in proportion to time.
pub const EXPLOSIVE: &str = "zz_EXPLOSIVE";

/// The sources that soups of Life often become.
const NAMED_SOURCES: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "Block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "Glider-producing switch engine"),
];
/// A source's population is followed for this many periods, and for at least this many generations.
const PERIODS_FOLLOWED: u64 = 4;
const FEWEST_GENERATIONS_FOLLOWED: u64 = 720;

/// A soup that passes this many live cells has overrun its budget. Life's largest ashes have a tenth as many.
const MOST_CELLS: u128 = 100_000;
/// The work that following one soup's population may take.
const CURVE_BUDGET: i64 = 200_000_000;
/// From one count of the population to the next, the generation grows by one part in this many.
const COUNTS_PER_GROWTH: u64 = 16;
/// The slope is taken over this many times the generation at which it begins.
const SLOPE_SPAN: u64 = 4;

/// The code of a gun, a puffer or a rake.
pub async fn of_source(meter: &Meter, source: &Source) -> Result<Objects> {
    let generations = FEWEST_GENERATIONS_FOLLOWED.max(PERIODS_FOLLOWED * source.motion.period);
    // A beacon among the strays would change the code.
    let mut alone = source.pattern.clone();
    for strays in source.strays() {
        alone.cells = alone.cells.masked(Mask::Remove, &strays.pattern.cells);
    }
    let scan = scan(meter, &alone, generations).await?;
    let populations: Vec<i128> = scan.populations().iter().map(|&cells| cells as i128).collect();
    let Some(code) = linear_code(&populations) else { return Ok(linear()) };
    let named = NAMED_SOURCES.into_iter().find(|(known, _)| *known == code);
    Ok(Objects { code, name: named.map(|(_, name)| name), count: 1 })
}

/// The code `ylP_Q_M_H`. P is the least lag at which the gain in population repeats, and Q is the period of that gain.
/// Of the changes over Q generations, P in a row have the sum M, and H is the MD5 of the sums of their squares and cubes.
fn linear_code(populations: &[i128]) -> Option<String> {
    let changes_over =
        |lag: usize| -> Vec<i128> { populations.windows(lag + 1).map(|run| run[lag] - run[0]).collect() };
    let repeats = |values: &[i128], lag: usize| values[lag..] == values[..values.len() - lag];
    let lag = (1..=populations.len() / 3).find(|&lag| repeats(&changes_over(lag), lag))?;
    let gains = changes_over(lag);
    let period_of_gain = (1..=lag).find(|&period| repeats(&gains, period))?;
    let changes = &changes_over(period_of_gain)[..lag];
    let [sum, squares, cubes]: [i128; 3] = [1, 2, 3].map(|power| changes.iter().map(|change| change.pow(power)).sum());
    let hash = u128::from_be_bytes(Md5::digest(format!("{squares}#{cubes}")).into());
    (sum > 0).then(|| format!("yl{lag}_{period_of_gain}_{sum}_{hash:032x}"))
}

fn linear() -> Objects {
    Objects::one("zz_LINEAR", "Steady growth")
}

/// A soup's population over time.
pub struct Curve {
    universe: Universe,
    budget: Budget,
    /// Some generations, each with an estimate of the sum of all populations up to it.
    sums: Vec<(u64, f64)>,
}

impl Curve {
    /// No soup is followed beyond this generation.
    pub const LAST_GENERATION: u64 = 1 << 17;

    pub fn new(soup: &Pattern) -> Self {
        Self { universe: Universe::working_copy(soup), budget: Budget::new(CURVE_BUDGET), sums: vec![(0, 0.0)] }
    }

    pub fn is_over_limit(&mut self) -> bool {
        self.universe.population() > MOST_CELLS
    }

    /// Runs on to about a generation, unless the soup or the work passes its limit first. Returns the work spent.
    pub fn extend_to(&mut self, generation: u64) -> i64 {
        let mut work = 0;
        while self.universe.generation() < generation && !self.is_over_limit() && !self.budget.is_spent() {
            // The step is even, so that a flashing background is always seen in one phase.
            let step = (self.universe.generation() / COUNTS_PER_GROWTH + 1).next_multiple_of(2);
            let run = self.budget.measure(|budget| self.universe.advance_within(step, budget));
            work += run.spent;
            let Ok(advanced) = run.result else { break };
            let (_, sum) = self.sums[self.sums.len() - 1];
            self.sums.push((self.universe.generation(), sum + advanced as f64 * self.universe.population() as f64));
        }
        work
    }

    /// The kind of growth, by the power of time in which the sum of the populations has lately grown. That is 1 for a
    /// level population, 1.58 for a replicator on a line, 2 for steady growth, and 3 for a spreading area.
    pub fn growth(&self) -> Objects {
        let (last, last_sum) = self.sums[self.sums.len() - 1];
        let earlier = self.sums.iter().rfind(|(generation, _)| *generation <= last / SLOPE_SPAN);
        let (first, first_sum) = *earlier.unwrap_or(&self.sums[0]);
        // A logarithm may differ between machines in its last digit, far below the width of these classes.
        let power = (last_sum / first_sum).ln() / (last as f64 / first as f64).ln();
        match power {
            ..1.15 => Objects::one("PATHOLOGICAL", "Soup that did not settle"),
            ..1.65 => Objects::one("zz_REPLICATOR", "Replicator"),
            ..2.1 => linear(),
            _ => Objects::one(EXPLOSIVE, "Explosive growth"),
        }
    }
}
