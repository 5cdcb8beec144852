//! Notices that a running pattern has died out, become still, begun to repeat or settled, and finds since when.
//!
//! Play may skip generations, so the watcher does not rely on seeing them all. Now and then it *probes*: it steps a
//! copy of the current generation to see whether that has settled. If so, a bisection finds the first one that had.
//!
//! A long period is found only after many probes, and a leap makes just one. So when the run comes to rest after a
//! leap, a *search* looks as far ahead as the run is long, which covers any period that the run could have shown.

use super::fate::Fate;
use super::probe::{MOST_SEARCH_WORK, SHORTEST_LOOKAHEAD, probe, probe_ever_further};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::task::Task;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// A population counts as repeated if it is one of this many that were seen last.
const POPULATIONS_REMEMBERED: usize = 8;
/// A pattern whose copy costs a frame or two is probed once in this many generations that are considered.
const LOOKS_PER_COSTLY_PROBE: u64 = 256;

/// Finds the fate of the run, or nothing if it is not seen to have settled.
type Probe = Task<Result<Option<Fate>>>;

/// A search in progress, with the generation that it looks ahead from.
struct Search {
    generation: u64,
    probe: Probe,
}

pub struct Watcher {
    /// Where the run began, or was last edited.
    start: Pattern,
    /// The last generation that was considered for a probe.
    last_seen: u64,
    /// How many have been considered.
    looks: u64,
    probes_begun: u64,
    /// The populations of the generations that were considered, the newest first.
    recent_populations: [u128; POPULATIONS_REMEMBERED],
    probe: Option<Probe>,
    search: Option<Search>,
    /// The latest generation at which a search has found nothing. None is needed at an earlier one.
    searched_at: u64,
    /// Whether generations have gone by unprobed since the last search.
    has_leapt: bool,
    fate: Option<Fate>,
}

impl Watcher {
    pub fn new(start: Pattern) -> Self {
        Self {
            last_seen: start.generation,
            searched_at: start.generation,
            start,
            looks: 0,
            probes_begun: 0,
            recent_populations: [0; POPULATIONS_REMEMBERED],
            probe: None,
            search: None,
            has_leapt: false,
            fate: None,
        }
    }

    /// Watches the run that descends from `start`, at any generation of it. What is known of that run is kept.
    pub fn follow(&mut self, start: &Pattern) {
        if self.start.is_clone_of(start) {
            self.last_seen = start.generation;
        } else {
            *self = Self::new(start.clone());
        }
    }

    /// The fate of the run, if it can be seen by this generation.
    pub fn fate(&self, generation: u64) -> Option<Fate> {
        self.fate.filter(|fate| generation >= fate.evident_at() && generation > self.start.generation)
    }

    /// Whether [`Self::work`] has anything to do while the run is at this generation.
    pub fn is_busy(&self, generation: u64) -> bool {
        self.fate.is_none() && (self.probe.is_some() || generation > self.last_seen)
    }

    /// Whether [`Self::search`] has anything to do while the run rests at this generation.
    pub fn owes_search(&self, generation: u64) -> bool {
        let is_beyond_probes = generation.saturating_sub(self.start.generation) > SHORTEST_LOOKAHEAD;
        self.fate.is_none() && self.has_leapt && is_beyond_probes && generation > self.searched_at
    }

    /// Searches within a budget. `universe` must have run from the start with no edits.
    pub fn search(&mut self, universe: &mut Universe, budget: &mut Budget) {
        let generation = universe.generation();
        if self.search.as_ref().is_none_or(|search| search.generation != generation) {
            let start = self.start.clone();
            self.search = universe.pattern_if_light().map(|now| {
                let probe = Task::new(async move |meter| probe_ever_further(meter, start, now).await);
                Search { generation, probe }
            });
        }
        if let Some(Search { probe, .. }) = &mut self.search {
            match probe.resume(budget) {
                Some(outcome) => self.fate = outcome.unwrap_or(None),
                None if probe.spent() < MOST_SEARCH_WORK => return,
                None => {}
            }
        }
        self.search = None;
        self.searched_at = generation;
        self.has_leapt = false;
    }

    /// Probes within a budget. `universe` must have run from the start with no edits.
    pub fn work(&mut self, universe: &mut Universe, budget: &mut Budget) {
        if self.probe.is_none() && self.is_busy(universe.generation()) {
            self.begin_probe(universe);
        }
        let Some(probe) = &mut self.probe else { return };
        if let Some(outcome) = probe.resume(budget) {
            self.probe = None;
            // A copy that runs into a limit has shown nothing.
            self.fate = outcome.unwrap_or(None);
        }
    }

    fn begin_probe(&mut self, universe: &mut Universe) {
        self.search = None;
        self.has_leapt |= universe.generation() - self.last_seen > 1;
        self.last_seen = universe.generation();
        let has_repeated = self.note_population(universe.living_population());
        // Copying a large pattern is felt, so one is probed only when its population has just repeated.
        let copy = if has_repeated {
            Some(universe.pattern())
        } else if self.looks.is_multiple_of(LOOKS_PER_COSTLY_PROBE) {
            universe.pattern_if_light()
        } else {
            universe.pattern_if_very_light()
        };
        self.looks += 1;
        let Some(now) = copy else { return };
        self.probes_begun += 1;
        let lookahead = SHORTEST_LOOKAHEAD << self.probes_begun.trailing_zeros();
        let start = self.start.clone();
        self.probe = Some(Task::new(async move |meter| probe(meter, start, now, lookahead).await));
    }

    /// Remembers a population, and returns whether it was seen lately or at the start.
    fn note_population(&mut self, population: u128) -> bool {
        let has_repeated =
            self.recent_populations.contains(&population) || population == self.start.living_population();
        self.recent_populations.rotate_right(1);
        self.recent_populations[0] = population;
        has_repeated
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{test, *};

    /// The first fate announced while a pattern runs `step` generations at a time, and when.
    fn watch(pattern: Pattern, step: u64, steps: u32) -> Option<(Fate, u64)> {
        let mut watcher = Watcher::new(pattern.clone());
        let mut universe = Universe::from_pattern(pattern);
        (0..steps).find_map(|_| {
            universe.advance(step).unwrap();
            while watcher.is_busy(universe.generation()) {
                watcher.work(&mut universe, &mut Budget::new(5000));
            }
            watcher.fate(universe.generation()).map(|fate| (fate, universe.generation()))
        })
    }

    #[test]
    fn each_fate_is_announced_as_soon_as_it_shows() {
        assert_eq!(watch(life("OO"), 1, 9), Some((Fate::Extinct { since: 1 }, 1)));
        assert_eq!(watch(life("OO O."), 1, 9), Some((Fate::Still { since: 1 }, 2)));
        assert_eq!(watch(life("OOO"), 1, 9), Some((Fate::Repeats { period: 2, since: 0 }, 2)));
        assert_eq!(watch(life("OOOOOOOOOO"), 1, 30), Some((Fate::Repeats { period: 15, since: 2 }, 17)));
    }

    #[test]
    fn large_steps_give_the_same_figures() {
        let diehard = life("......O. OO...... .O...OOO");
        assert_eq!(watch(diehard, 1024, 1), Some((Fate::Extinct { since: 130 }, 1024)));
        assert_eq!(watch(life("OOO"), 1024, 1), Some((Fate::Repeats { period: 2, since: 0 }, 1024)));
    }

    #[test]
    fn a_glider_repeats_only_once_it_has_rounded_a_torus() {
        let on_torus = life(GLIDER).with_rule("B3/S23:T50,50".parse().unwrap());
        assert_eq!(watch(on_torus, 64, 20).unwrap().0, Fate::Repeats { period: 200, since: 0 });
    }

    #[test]
    fn a_live_background_has_not_died_out() {
        let notice = |rule: &str| watch(life("").with_rule(rule.parse().unwrap()), 2, 1).unwrap().0.to_string();
        assert_eq!(notice("B0/S"), "Only background since generation 0: under B0 it flashes, but is not drawn");
        assert_eq!(notice("B0/S8"), "Only background since generation 0: under B0 it is all live, but not drawn");
    }

    #[test]
    fn ships_and_ash_are_noticed() {
        assert_eq!(watch(life(GLIDER), 1, 9).unwrap().0.to_string(), "Travels at c/4 diagonal since generation 0");
        assert_eq!(watch(life(".OO OO. .O."), 16, 99), Some((Fate::Ash { since: 1103 }, 1104)));
        assert_eq!(watch(life(".O..... ...O... OO..OOO"), 1024, 9), Some((Fate::Ash { since: 5206 }, 6144)));
    }

    #[test]
    fn a_fate_is_what_a_plain_replay_finds() {
        check(40, any_bounded_pattern(4), |pattern| {
            let mut run = vec![pattern.clone()];
            for _ in 0..80 {
                run.push(plain_advance(run.last().unwrap(), 1));
            }
            let (period, since) = match watch(pattern.clone(), 5, 8) {
                Some((Fate::Repeats { period, since }, _)) => (period as usize, since),
                Some((Fate::Still { since } | Fate::Extinct { since } | Fate::OnlyBackground { since, .. }, _)) => {
                    (1, since)
                }
                Some((fate, _)) => panic!("{fate} on a finite grid"),
                None => return assert!((0..10).all(|early| run[early].cells != run[early + 12].cells)),
            };
            let since = (since - pattern.generation) as usize;
            assert_eq!(run[since].cells, run[since + period].cells);
            assert_eq!(run[since + period].cells, run[since + 2 * period].cells);
            assert!(since == 0 || run[since - 1].cells != run[since - 1 + period].cells);
        });
    }
}
