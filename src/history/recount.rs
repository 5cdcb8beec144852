//! Fills in the graph where a run has leapt, by replaying it in a universe of its own.
//!
//! The start of a run is counted generation by generation, since that is where a seed does most. The rest is counted
//! at even strides, which cross an astronomical run as fast as the leap did, with a burst of single generations after
//! each. What the allowance of work does not reach stays a gap.

use super::graph::Sample;
use super::run::Run;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// Every generation is counted for at most so many from the start of the run.
const MOST_COUNTED_SINGLY: u64 = 1 << 16;
/// Neither that nor the bursts go on after this much work, about three seconds.
const MOST_WORK_SINGLY: i64 = 3_000_000_000;
/// After that the run is counted in at least so many strides.
const STRIDES: u64 = 512;
/// A burst has so many generations. Strides alone could meet an oscillator in one phase only, and show it as still.
const BURST: u64 = 32;
/// The recount of a run ends after this much work, about twenty seconds.
const MOST_WORK: i64 = 20_000_000_000;
/// One call does this much work, a few milliseconds.
const TURN: i64 = 5_000_000;
/// Counting and noting one generation costs this much besides the step.
const SAMPLE_WORK: i64 = 2000;

/// A universe that is on its way through the run, and the origin that it descends from.
struct Replay {
    universe: Universe,
    origin: Pattern,
}

pub struct Recount {
    memory_mebibytes: u32,
    replay: Option<Replay>,
}

impl Recount {
    pub fn new(memory_mebibytes: u32) -> Self {
        Self { memory_mebibytes, replay: None }
    }

    /// Frees the memory of the replay. How far it got is kept in the run.
    pub fn rest(&mut self) {
        self.replay = None;
    }

    /// Counts for a few milliseconds, and says whether there is more to count.
    pub fn work(&mut self, run: &mut Run) -> bool {
        let mut budget = Budget::new(TURN);
        while let Some(generation) = next_to_count(run) {
            if budget.is_spent() {
                return true;
            }
            let turn = budget.measure(|budget| self.count(run, generation, budget));
            // A replay that has met a limit can go no further.
            let spent = if turn.result.is_ok() { turn.spent } else { MOST_WORK };
            run.graph_mut().recount_work += spent;
        }
        if run.graph_mut().recount_work >= MOST_WORK {
            self.rest();
        }
        false
    }

    /// Heads for a generation, and notes its population if the budget reaches it.
    fn count(&mut self, run: &mut Run, generation: u64, budget: &mut Budget) -> Result<()> {
        let universe = self.universe_before(run, generation);
        universe.advance_within(generation - universe.generation(), budget)?;
        budget.spend(SAMPLE_WORK);
        if universe.generation() == generation {
            run.sample(Sample { generation, population: universe.living_population() });
            run.graph_mut().recounted_until = generation;
        }
        Ok(())
    }

    /// The replay so far if it leads to a generation, unless the run has stored a better start.
    fn universe_before(&mut self, run: &Run, generation: u64) -> &mut Universe {
        let origin = run.origin(generation);
        let start = run.nearest(generation);
        let on_the_way = start.generation..=generation;
        self.replay.take_if(|replay| {
            !replay.origin.is_clone_of(origin) || !on_the_way.contains(&replay.universe.generation())
        });
        let replay = self.replay.get_or_insert_with(|| {
            let mut universe = Universe::from_pattern(start.clone());
            universe.set_memory_limit(self.memory_mebibytes);
            Replay { universe, origin: origin.clone() }
        });
        &mut replay.universe
    }
}

/// Passes over what is counted closely enough, and gives the first generation after that which is to be counted.
fn next_to_count(run: &mut Run) -> Option<u64> {
    let span = run.span();
    let graph = run.graph_mut();
    if graph.recount_work >= MOST_WORK {
        return None;
    }
    let counts_singly = graph.recount_work < MOST_WORK_SINGLY;
    // A power of two is the cheapest leap.
    let long_stride = 1 << ((span.last - span.first) / STRIDES).max(1).ilog2();
    let stride_after = |generation: u64| {
        if counts_singly { stride_with_bursts(generation - span.first, long_stride) } else { long_stride }
    };
    let mut reached = graph.recounted_until.max(span.first);
    for sample in graph.since(reached) {
        if sample.generation - reached > stride_after(reached) {
            break;
        }
        reached = sample.generation;
    }
    graph.recounted_until = reached;
    reached.checked_add(stride_after(reached)).filter(|&next| next <= span.last)
}

/// How far the next generation to count lies after one that is `age` generations into the run.
fn stride_with_bursts(age: u64, long_stride: u64) -> u64 {
    let round = BURST + long_stride;
    let into_round = age % round;
    if age < MOST_COUNTED_SINGLY || into_round < BURST { 1 } else { round - into_round }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{GLIDER, life, plain_advance};

    fn recounted(run: &mut Run) -> Vec<(u64, u128)> {
        let mut recount = Recount::new(64);
        while recount.work(run) {}
        run.samples().map(|sample| (sample.generation, sample.population)).collect()
    }

    #[test]
    fn a_leap_is_filled_in_with_the_true_curve() {
        let mut run = Run::new(life(".OO OO. .O."));
        run.reach(1103);
        let samples = recounted(&mut run);
        assert_eq!(samples.len(), 1104);
        assert_eq!(samples.iter().max_by_key(|(_, population)| population), Some(&(821, 319)));
        assert_eq!(samples.last(), Some(&(1103, 116)));
    }

    #[test]
    fn the_count_follows_edits_and_starts_again_from_one_that_is_made_later() {
        let mut run = Run::new(life(".OO OO. .O."));
        run.reach(40);
        recounted(&mut run);
        run.edit(Pattern { generation: 20, ..life("OOOOO") });
        run.reach(60);
        let plainly = |generation: u64| {
            let origin = run.origin(generation);
            (generation, plain_advance(origin, generation - origin.generation).cells.population())
        };
        let expected: Vec<_> = (0..=60).map(plainly).collect();
        assert_eq!(recounted(&mut run), expected);
    }

    #[test]
    fn an_astronomical_run_keeps_its_early_peak_and_is_counted_to_its_end() {
        let mut run = Run::new(life(".OO OO. .O."));
        run.reach(1 << 40);
        let samples = recounted(&mut run);
        assert!(samples.contains(&(821, 319)));
        assert!(samples.windows(2).all(|pair| pair[1].0 - pair[0].0 <= 1 << 32));
        assert!(samples.last().is_some_and(|&(generation, population)| generation > 255 << 32 && population == 116));
    }

    const BEACON: &str = "OO.. OO.. ..OO ..OO";

    fn widest_hole(generations: impl Iterator<Item = u64>) -> u64 {
        let generations: Vec<_> = generations.collect();
        generations.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
    }

    #[test]
    fn an_oscillator_swings_to_the_end_of_a_long_leap() {
        for last in [200_000, 1_000_000, 1 << 40] {
            let mut run = Run::new(life(BEACON));
            run.reach(last);
            let samples = recounted(&mut run);
            for population in [6, 8] {
                let found = samples.iter().filter(|sample| sample.1 == population).map(|sample| sample.0);
                assert!(widest_hole(found.chain([last])) <= last / 128, "{population} cells until {last}");
            }
        }
    }

    #[test]
    fn a_run_that_an_edit_cuts_short_is_counted_closely_again() {
        let mut run = Run::new(life(BEACON));
        run.reach(1_000_000);
        recounted(&mut run);
        run.edit(Pattern { generation: 1000, ..life(GLIDER) });
        assert_eq!(recounted(&mut run).len(), 1001);
    }

    #[test]
    fn the_count_ends_with_its_allowance() {
        let mut run = Run::new(life(GLIDER));
        run.reach(1000);
        run.graph_mut().recount_work = MOST_WORK - 1;
        assert_eq!(recounted(&mut run), [(0, 5), (1, 5)]);
    }
}
