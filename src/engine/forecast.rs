//! Tells a run that is merely long from one that will not end, by the pace that it keeps.
//!
//! Stepping keeps its pace once the pattern has stopped thinning out, so its time can be read off. HashLife may start
//! slowly and then leap, so where it can run there must also be a sign that it will not: a pattern that grows while the
//! run slows down, or a long stretch in which the pattern does not thin out and the run gets no faster. An explosion
//! slows down as its area grows, until it has filled the grid.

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

/// The state of a run, when a verdict is due.
pub struct Outlook {
    pub population: f64,
    /// How many times the pattern's bounds fit in the grid.
    pub room: f64,
    /// Whether HashLife may run.
    pub may_leap: bool,
}

/// A run's generations, population and work at some moment, or the factors by which they have grown since one.
#[derive(Clone, Copy)]
struct Mark {
    done: f64,
    population: f64,
    work: f64,
}

/// Follows one run of a known length.
pub struct Forecast {
    total: u64,
    done: u64,
    work: i64,
    marks: Vec<Mark>,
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
    pub fn judge(&mut self, outlook: Outlook) -> Result<()> {
        // One more of each keeps the factors finite.
        let now = Mark { done: self.done as f64 + 1.0, population: outlook.population + 1.0, work: self.work as f64 };
        self.marks.push(now);
        let earlier = self.marks.len() - 1;
        if earlier < MARKS_OF_GRACE {
            return Ok(());
        }
        let growth = |marks_ago: usize| {
            let then = self.marks[earlier - marks_ago];
            Mark {
                done: now.done / then.done,
                population: now.population / then.population,
                work: now.work / then.work,
            }
        };
        let (lately, quadrupled) = (growth(1), growth(2));
        let slows = quadrupled.done < 3.0 && quadrupled.population >= 1.5;
        let keeps_pace = (!outlook.may_leap || self.is_in_steps) && lately.population >= 0.9
            || slows
            || earlier >= MARKS_OF_HOPE && growth(4).done < 32.0 && growth(4).population >= 0.9;
        // Four times the work takes an explosion 1.6 times as far, and gives it 2.5 times the cells.
        let explodes = slows && quadrupled.done < 1.8 && quadrupled.population > 2.0;
        let left = (self.total - self.done) as f64;
        let slowing =
            if explodes { ((left / now.done) * (left / now.done) / 3.0).min(outlook.room).max(1.0) } else { 1.0 };
        // The better of the whole run's pace and that of its later half.
        let pace = now.work / now.done * ((1.0 - 1.0 / lately.work) / (1.0 - 1.0 / lately.done)).min(1.0);
        let days = left * pace * slowing / WORK_PER_DAY;
        if !keeps_pace || days <= MOST_DAYS {
            return Ok(());
        }
        let cause = if explodes {
            "the pattern is exploding, and the run would pass the memory limit or the limit of a month".into()
        } else {
            format!("at this pace the run would take {}, over the limit of a month", roughly(days))
        };
        Err(Error::Limit(cause + self.advice))
    }
}

/// A time to one digit, which is all that an estimate is good for.
fn roughly(days: f64) -> String {
    let (count, unit) = if days < 730.0 { (days as u64, "days") } else { ((days / 365.0) as u64, "years") };
    format!("{} {unit}", grouped((count - count % 10u64.pow(count.ilog10())).into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test;

    const FAR: u64 = 1_000_000_000_000_000;

    /// The second of work at which a run is refused, if that is within an hour. `state` gives the generations done
    /// and the population after some seconds.
    fn refused_at(total: u64, may_leap: bool, state: impl Fn(f64) -> (f64, f64)) -> Option<u32> {
        refused_in(f64::INFINITY, total, may_leap, state)
    }

    fn refused_in(room: f64, total: u64, may_leap: bool, state: impl Fn(f64) -> (f64, f64)) -> Option<u32> {
        let mut forecast = Forecast::new(total);
        (1..3600).find(|&second| {
            let (done, population) = state(second.into());
            forecast.record(total - forecast.done, (done as u64).min(total - 1) - forecast.done, 1_000_000_000)
                && forecast.judge(Outlook { population, room, may_leap }).is_err()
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
        let explosion = |seconds: f64| (3e3 * seconds.cbrt(), 1e6 * seconds.cbrt().powi(2));
        assert_eq!(refused_at(FAR, true, explosion), Some(3));
        assert_eq!(refused_at(2_000_000, true, explosion), Some(3));
        assert_eq!(refused_at(100_000, true, explosion), None);
        assert_eq!(refused_in(10.0, 2_000_000, false, explosion), None);
        assert_eq!(refused_at(FAR, true, |seconds| (1e6 * seconds, 100.0)), Some(48));
    }

    #[test]
    fn a_run_that_gathers_speed_or_thins_out_goes_on() {
        assert_eq!(refused_at(FAR, true, |seconds| (seconds.powi(2), 1e3 * seconds)), None);
        assert_eq!(refused_at(FAR, true, |seconds| (100.0 * seconds, 1e8 / seconds.powf(0.3))), None);
    }
}
