//! Notices that a running pattern has died out, become still, begun to repeat or settled, and finds since when.
//!
//! Play may skip generations, so the watcher does not rely on seeing them all. Now and then it *probes*: it steps a copy
//! of the current generation to see whether that has settled. If so, a bisection finds the first generation that had.

use std::fmt;

use super::motion::{Motion, scan};
use super::settling::Settled;
use crate::base::budget::Budget;
use crate::base::count;
use crate::base::error::Result;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;
use crate::universe::Universe;

/// Every probe looks this many generations ahead. Every second one looks twice as far, every fourth four times, and so
/// on, so that any period is found in the end.
const SHORTEST_PROBE: u64 = 64;

/// What a pattern has settled into, and the first generation at which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Extinct {
        since: u64,
    },
    Still {
        since: u64,
    },
    Repeats {
        period: u64,
        since: u64,
    },
    Travels {
        motion: Motion,
        since: u64,
    },
    /// Objects that repeat and ships that fly apart, so it never repeats as a whole.
    Ash {
        since: u64,
    },
}

impl Fate {
    /// The generation by which someone watching has seen it happen.
    fn evident_at(self) -> u64 {
        match self {
            Self::Extinct { since } | Self::Ash { since } => since,
            Self::Still { since } => since.saturating_add(1),
            Self::Repeats { period, since } | Self::Travels { motion: Motion { period, .. }, since } => {
                since.saturating_add(period)
            }
        }
    }

    /// Whether there is nothing more to watch.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Extinct { .. } | Self::Still { .. })
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grouped = |n: u64| count::grouped(n.into());
        match *self {
            Self::Extinct { since } => write!(out, "Died out at generation {}", grouped(since)),
            Self::Still { since } => write!(out, "Still since generation {}", grouped(since)),
            Self::Repeats { period, since } => {
                write!(out, "Repeats with period {} since generation {}", grouped(period), grouped(since))
            }
            Self::Travels { motion, since } => {
                write!(out, "Travels at {} since generation {}", motion.speed(), grouped(since))
            }
            Self::Ash { since } => write!(out, "Settled at generation {}, with ships escaping", grouped(since)),
        }
    }
}

pub struct Watcher {
    /// Where the run began, or was last edited.
    start: Pattern,
    /// The last generation probed.
    probed: u64,
    probes: u64,
    recent_populations: [u128; 8],
    probe: Option<Task<Result<Option<Fate>>>>,
    fate: Option<Fate>,
}

impl Watcher {
    pub fn new(start: Pattern) -> Self {
        Self { probed: start.generation, start, probes: 0, recent_populations: [0; 8], probe: None, fate: None }
    }

    /// Watches the run that descends from `start`, at any generation of it. What is known of that run is kept.
    pub fn follow(&mut self, start: &Pattern) {
        if self.start.is_clone_of(start) {
            self.probed = start.generation;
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
        self.fate.is_none() && (self.probe.is_some() || generation > self.probed)
    }

    /// `universe` must have run from the start with no edits.
    pub fn work(&mut self, universe: &mut Universe, budget: &mut Budget) {
        if self.probe.is_none() && self.is_busy(universe.generation()) {
            self.begin_probe(universe);
        }
        if let Some(found) = self.probe.as_mut().and_then(|probe| probe.resume(budget)) {
            // A copy that runs into a limit has shown nothing.
            (self.probe, self.fate) = (None, found.unwrap_or_default());
        }
    }

    fn begin_probe(&mut self, universe: &mut Universe) {
        let population = universe.population();
        let repeated = self.recent_populations.contains(&population) || population == self.start.cells.population();
        self.recent_populations.rotate_right(1);
        self.recent_populations[0] = population;
        self.probed = universe.generation();
        // Copying a large pattern is felt, so one is probed only when its population has just repeated.
        if let Some(now) = if repeated { Some(universe.pattern()) } else { universe.pattern_if_light() } {
            self.probes += 1;
            let reach = SHORTEST_PROBE << self.probes.trailing_zeros();
            let start = self.start.clone();
            self.probe = Some(Task::new(async move |meter| probe(meter, start, now, reach).await));
        }
    }
}

async fn probe(meter: &Meter, start: Pattern, now: Pattern, reach: u64) -> Result<Option<Fate>> {
    let scan = scan(meter, &now, reach).await?;
    let Some(settled) = Settled::of(meter, &now, &scan, reach).await? else { return Ok(None) };
    let since = settled.since(meter, &start).await?;
    Ok(Some(match settled.motion() {
        _ if settled.is_empty() => Fate::Extinct { since },
        Some(motion) if motion.travels() => Fate::Travels { motion, since },
        Some(Motion { period: 1, .. }) => Fate::Still { since },
        Some(Motion { period, .. }) => Fate::Repeats { period, since },
        None => Fate::Ash { since },
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{test, *};

    /// The first fate announced while a pattern runs `step` generations at a time, and when.
    fn watch(pattern: Pattern, step: u64, steps: u32) -> Option<(Fate, u64)> {
        let (mut watcher, mut universe) = (Watcher::new(pattern.clone()), Universe::from_pattern(pattern));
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
    fn ships_and_ash_are_noticed() {
        assert_eq!(watch(life(GLIDER), 1, 9).unwrap().0.to_string(), "Travels at c/4 diagonal since generation 0");
        assert_eq!(watch(life(".OO OO. .O."), 16, 99), Some((Fate::Ash { since: 1103 }, 1104)));
        assert_eq!(watch(life(".O..... ...O... OO..OOO"), 1024, 9), Some((Fate::Ash { since: 5206 }, 6144)));
    }

    #[test]
    fn a_fate_is_what_a_plain_replay_finds() {
        check(40, any_bounded_pattern(4), |pattern| {
            let mut run = vec![pattern.clone()];
            (0..80).for_each(|_| run.push(plain_advance(run.last().unwrap(), 1)));
            let (period, since) = match watch(pattern.clone(), 5, 8) {
                Some((Fate::Repeats { period, since }, _)) => (period as usize, (since - pattern.generation) as usize),
                Some((Fate::Still { since } | Fate::Extinct { since }, _)) => {
                    (1, (since - pattern.generation) as usize)
                }
                Some((fate, _)) => panic!("{fate} on a finite grid"),
                None => return assert!((0..10).all(|early| run[early].cells != run[early + 12].cells)),
            };
            assert_eq!(run[since].cells, run[since + period].cells);
            assert_eq!(run[since + period].cells, run[since + 2 * period].cells);
            assert!(since == 0 || run[since - 1].cells != run[since - 1 + period].cells);
        });
    }
}
