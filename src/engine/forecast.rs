//! Tells a run that is merely long from one that will not end, by the pace that it keeps.
//!
//! Stepping keeps its pace once the pattern has stopped thinning out, so its time can be read off.
//! HashLife may start slowly and then leap, so where it can run
//! there must also be a sign that it will not: a pattern that grows while the run slows down, or a long stretch in which
//! the pattern does not thin out and the run gets no faster.

use crate::count::grouped;
use crate::error::{Error, Result};

/// The work at which the run is first marked. It is marked again each time that the work has doubled.
const FIRST_MARK: i64 = 750_000_000;
/// The marks made before the first verdict: a few seconds, in which a short cut may turn up.
const MARKS_OF_GRACE: usize = 2;
/// The marks made before a steady pace counts against HashLife: about a minute.
const MARKS_OF_HOPE: usize = 6;
const WORK_PER_DAY: f64 = 86_400e9;
const MOST_DAYS: f64 = 30.0;
/// What one call into a universe costs, however little it does.
const WORK_PER_CALL: i64 = 50;

/// Follows one run of a known length.
pub struct Forecast {
    total: u64,
    done: u64,
    work: i64,
    /// The generations done, the population and the work at each mark.
    marks: Vec<[f64; 3]>,
    /// Whether the run goes in jumps, one of which has been timed whole.
    is_in_steps: bool,
    /// What the refusal ends with.
    advice: &'static str,
}

impl Forecast {
    pub fn new(total: u64) -> Self {
        Self { total, done: 0, work: 0, marks: Vec::new(), is_in_steps: false, advice: "" }
    }

    pub fn advising(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// Records a call that did `done` of the generations `asked`. Returns whether [`Self::judge`] is due.
    pub fn record(&mut self, asked: u64, done: u64, work: i64) -> bool {
        (self.done, self.work) = (self.done + done, self.work + work + WORK_PER_CALL);
        self.is_in_steps |= done == asked;
        self.work >> self.marks.len() >= FIRST_MARK
    }

    /// Fails if the rest of the run is out of reach.
    pub fn judge(&mut self, population: u128, may_leap: bool) -> Result<()> {
        let (done, population, marks) = (self.done as f64, population as f64, self.marks.len());
        self.marks.push([done, population, self.work as f64]);
        if marks < MARKS_OF_GRACE {
            return Ok(());
        }
        // Whether the generations have grown less, and the population more, than by some factors since a mark.
        let lags = |marks_ago: usize, generations: f64, cells: f64| {
            let [done_then, population_then, _] = self.marks[marks - marks_ago];
            done < generations * (done_then + 1.0) && population >= cells * population_then
        };
        let is_stepping = !may_leap || self.is_in_steps;
        let keeps_pace = is_stepping && lags(1, f64::INFINITY, 0.9)
            || lags(2, 3.0, 1.5)
            || marks >= MARKS_OF_HOPE && lags(4, 32.0, 0.9);
        // The better of the whole run's pace and that of its later half.
        let ([done_then, _, work_then], work) = (self.marks[marks - 1], self.work as f64);
        let pace = (work / (done + 1.0)).min((work - work_then) / (done - done_then + 1.0));
        let days = (self.total - self.done) as f64 * pace / WORK_PER_DAY;
        if !keeps_pace || days <= MOST_DAYS {
            return Ok(());
        }
        let (count, unit) = if days < 730.0 { (days, "days") } else { (days / 365.0, "years") };
        // The estimate is good for one digit at best.
        let count = count as u64;
        let time = grouped((count - count % 10u64.pow(count.ilog10())).into());
        let advice = self.advice;
        Err(Error::Limit(format!("at this pace the run would take {time} {unit}, over the limit of a month{advice}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test;

    const FAR: u64 = 1_000_000_000_000_000;

    /// The second of work at which a run is refused, if that is within an hour. `state` gives the generations done
    /// and the population after some seconds.
    fn refused_at(total: u64, may_leap: bool, state: impl Fn(f64) -> (f64, f64)) -> Option<u32> {
        let mut forecast = Forecast::new(total);
        (1..3600).find(|&second| {
            let (done, population) = state(second.into());
            forecast.record(total - forecast.done, (done as u64).min(total - 1) - forecast.done, 1_000_000_000)
                && forecast.judge(population as u128, may_leap).is_err()
        })
    }

    #[test]
    fn stepping_may_take_days_but_not_years() {
        let steady = |seconds: f64| (1e6 * seconds, 100.0);
        assert_eq!(refused_at(FAR, false, steady), Some(3));
        assert_eq!(refused_at(FAR / 1000, false, steady), None);
    }

    #[test]
    fn stepping_is_not_judged_while_a_soup_burns_down() {
        let soup = |seconds: f64| match seconds - 20.0 {
            ..0.0 => (100.0 * seconds, 1e8 / seconds.sqrt()),
            later => (2000.0 + 1000.0 * later, 1e8 / 20f64.sqrt()),
        };
        assert_eq!(refused_at(1_000_000_000, false, soup), None);
        assert_eq!(refused_at(FAR, false, soup), Some(48));
    }

    #[test]
    fn an_explosion_is_refused_at_once_and_steady_chaos_in_the_end() {
        assert_eq!(refused_at(FAR, true, |seconds| (3e3 * seconds.cbrt(), 1e6 * seconds.cbrt().powi(2))), Some(3));
        assert_eq!(refused_at(FAR, true, |seconds| (1e6 * seconds, 100.0)), Some(48));
    }

    #[test]
    fn a_run_that_gathers_speed_or_thins_out_goes_on() {
        assert_eq!(refused_at(FAR, true, |seconds| (seconds.powi(2), 1e3 * seconds)), None);
        assert_eq!(refused_at(FAR, true, |seconds| (100.0 * seconds, 1e8 / seconds.powf(0.3))), None);
    }
}
