//! Adds gates to a network until one of its wires meets a goal.
//!
//! A goal leaves most neighbourhoods free, so a wire that exists often meets it, or one gate on two such wires. If
//! not, the goal is made smaller. Either a wire that is right about many neighbourhoods settles those, for one gate,
//! or a selector splits the goal in two.

use super::effort::Effort;
use super::network::{Network, Wire};
use super::truth::Truth;

/// A factor is preferred to a split if it settles more than this many in a hundred of the neighbourhoods that it could.
const WORTHWHILE_PERCENT: u32 = 30;
/// A patch tries an XOR so many times in a hundred, even though it has a factor.
const XOR_PERCENT: usize = 25;
/// After so many looks, a whole circuit is finished without weighing its selectors.
const MOST_CAREFUL_LOOKS: usize = 70_000;
/// Fingerprints are sorted into 2 to this power of buckets, so that most need not be compared.
const BUCKET_BITS: u32 = 10;

/// A wire is wanted that is 1 in the neighbourhoods `on` and 0 in `off`.
#[derive(Clone, Copy)]
pub struct Goal {
    on: Truth,
    off: Truth,
}

impl Goal {
    /// The goal of equalling a signal wherever `care` is 1.
    #[inline(always)]
    pub fn of(wanted: Truth, care: Truth) -> Self {
        Self { on: wanted & care, off: !wanted & care }
    }

    #[inline(always)]
    fn care(&self) -> Truth {
        self.on | self.off
    }

    #[inline(always)]
    fn within(&self, part: Truth) -> Self {
        Self { on: self.on & part, off: self.off & part }
    }

    fn negated_if(&self, is_negated: bool) -> Self {
        if is_negated { Self { on: self.off, off: self.on } } else { *self }
    }
}

/// A wire that is 1 wherever a goal is on, so that the goal is that wire AND something simpler.
#[derive(Clone, Copy)]
struct Factor {
    wire: Wire,
    /// Whether it is a factor of the opposite goal, which makes the gate an OR.
    is_of_opposite: bool,
    /// How many neighbourhoods that are off it settles.
    settled: u32,
    /// How many it leaves.
    unsettled: u32,
}

/// What is being built.
#[derive(Clone, Copy)]
pub enum Job {
    /// A whole circuit, which may be split on so many of the first signals. It never fails.
    Whole { selectors: usize },
    /// A patch of a few gates. It is chosen at random, and often fails.
    Patch,
}

pub struct Builder<'a> {
    pub network: &'a mut Network,
    pub job: Job,
    /// The wires that new gates may read. Each new gate joins them.
    pub usable: Vec<Wire>,
    pub effort: &'a mut Effort,
}

impl Builder<'_> {
    /// A wire that meets the goal. A patch adds at most `room` gates for it.
    pub fn build(&mut self, goal: &Goal, room: usize) -> Option<Wire> {
        let factors = self.factors(goal);
        if let Some(exact) = factors.iter().find(|factor| factor.unsettled == 0) {
            return Some(exact.wire.negated_if(exact.is_of_opposite));
        }
        if room == 0 {
            return None;
        }
        let wire = match self.one_and(goal, &factors).or_else(|| self.one_xor(goal)) {
            Some(wire) => wire,
            None if room == 1 => return None,
            None => self.divide(goal, &factors, room)?,
        };
        self.usable.push(wire);
        Some(wire)
    }

    /// The factors of a goal and those of its opposite.
    fn factors(&mut self, goal: &Goal) -> Vec<Factor> {
        self.effort.looks += self.usable.len();
        let totals = [goal.off.count(), goal.on.count()];
        let mut factors = Vec::new();
        let mut note = |wire: Wire, is_of_opposite: bool, left: Truth| {
            let unsettled = left.count();
            let settled = totals[usize::from(is_of_opposite)] - unsettled;
            if settled > 0 || unsettled == 0 {
                factors.push(Factor { wire, is_of_opposite, settled, unsettled });
            }
        };
        for &wire in &self.usable {
            let Goal { on, off } = goal.within(self.network.truth(wire));
            if (on ^ goal.on).is_empty() {
                note(wire, false, off);
            }
            if on.is_empty() {
                note(!wire, false, goal.off ^ off);
            }
            if (off ^ goal.off).is_empty() {
                note(wire, true, on);
            }
            if off.is_empty() {
                note(!wire, true, goal.on ^ on);
            }
        }
        factors
    }

    /// Meets the goal with two factors that settle all of it between them.
    fn one_and(&mut self, goal: &Goal, factors: &[Factor]) -> Option<Wire> {
        for (i, first) in factors.iter().enumerate() {
            let left = goal.negated_if(first.is_of_opposite).off & self.network.truth(first.wire);
            for second in &factors[..i] {
                let may_settle = second.is_of_opposite == first.is_of_opposite && second.settled >= first.unsettled;
                if may_settle && (left & self.network.truth(second.wire)).is_empty() {
                    return Some(self.network.and(first.wire, second.wire).negated_if(first.is_of_opposite));
                }
            }
        }
        None
    }

    /// Meets the goal with the XOR of two wires. The fingerprint of the one tells what that of the other must be.
    fn one_xor(&mut self, goal: &Goal) -> Option<Wire> {
        self.effort.looks += self.usable.len();
        let bucket =
            |fingerprint: u64| (fingerprint.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BUCKET_BITS)) as usize;
        let care = goal.care();
        let wanted = [goal.on.fingerprint(), goal.off.fingerprint()];
        let mut is_filled = [false; 1 << BUCKET_BITS];
        let mut fingerprints = Vec::with_capacity(self.usable.len());
        for &wire in &self.usable {
            let own = (self.network.truth(wire) & care).fingerprint();
            let partners = [own ^ wanted[0], own ^ wanted[1]];
            if is_filled[bucket(partners[0])] || is_filled[bucket(partners[1])] {
                for (i, &fingerprint) in fingerprints.iter().enumerate() {
                    if fingerprint == partners[0] || fingerprint == partners[1] {
                        let other = self.usable[i];
                        let truth = (self.network.truth(wire) ^ self.network.truth(other)) & care;
                        if truth == goal.on || truth == goal.off {
                            return Some(self.network.xor(wire, other).negated_if(truth != goal.on));
                        }
                    }
                }
            }
            is_filled[bucket(own)] = true;
            fingerprints.push(own);
        }
        None
    }

    /// Meets a goal by way of smaller ones.
    fn divide(&mut self, goal: &Goal, factors: &[Factor], room: usize) -> Option<Wire> {
        let percent = |factor: &&Factor| 100 * factor.settled / (factor.settled + factor.unsettled);
        let best = factors.iter().max_by_key(percent);
        match self.job {
            Job::Whole { selectors } => match best.filter(|factor| percent(factor) > WORTHWHILE_PERCENT) {
                Some(factor) => self.by_factor(goal, factor, room),
                None => self.split(goal, selectors, room),
            },
            Job::Patch => match best.filter(|_| !self.effort.chance(XOR_PERCENT)) {
                Some(factor) => self.by_factor(goal, factor, room),
                None => self.by_any_xor(goal, room),
            },
        }
    }

    fn by_factor(&mut self, goal: &Goal, factor: &Factor, room: usize) -> Option<Wire> {
        let rest = goal.negated_if(factor.is_of_opposite).within(self.network.truth(factor.wire));
        let rest = self.build(&rest, room - 1)?;
        Some(self.network.and(factor.wire, rest).negated_if(factor.is_of_opposite))
    }

    fn by_any_xor(&mut self, goal: &Goal, room: usize) -> Option<Wire> {
        let other = self.usable[self.effort.below(self.usable.len())];
        let rest = self.build(&Goal::of(goal.on ^ self.network.truth(other), goal.care()), room - 1)?;
        Some(self.network.xor(other, rest))
    }

    /// Meets the goal where a selector is 0, and then corrects that wire where the selector is 1.
    fn split(&mut self, goal: &Goal, selectors: usize, room: usize) -> Option<Wire> {
        let selector = self.choose_selector(goal, selectors)?;
        let selected = self.network.truth(selector);
        let first = self.build(&goal.within(!selected), room)?;
        let half = goal.within(selected);

        // If the wire errs in one direction only, the correction takes two gates and has less to get right.
        for is_negated in [false, true] {
            let half = half.negated_if(is_negated);
            let first = first.negated_if(is_negated);
            let covered = self.network.truth(first);
            if (half.off & covered).is_empty() {
                let second = self.build(&half.within(!covered), room)?;
                let correction = self.network.and(selector, second);
                self.usable.push(correction);
                return Some(self.network.or(first, correction).negated_if(is_negated));
            }
        }
        let second = self.build(&half, room)?;
        let difference = self.network.xor(first, second);
        let correction = self.network.and(selector, difference);
        self.usable.extend([difference, correction]);
        Some(self.network.xor(first, correction))
    }

    /// The selector that leaves both halves closest to wires that exist. The closer half is where it is 0.
    fn choose_selector(&mut self, goal: &Goal, selectors: usize) -> Option<Wire> {
        let mut best = None;
        let mut least = u32::MAX;
        for wire in (0..selectors).map(Wire::of) {
            let truth = self.network.truth(wire);
            let halves = [goal.within(!truth), goal.within(truth)];
            if halves[0].care().is_empty() || halves[1].care().is_empty() {
                continue;
            }
            if self.effort.looks > MOST_CAREFUL_LOOKS {
                return Some(wire);
            }
            let clear = self.distance(&halves[0]);
            let set = self.distance(&halves[1]);
            if clear + set < least {
                least = clear + set;
                best = Some(wire.negated_if(set < clear));
            }
        }
        best
    }

    /// In how many neighbourhoods the closest usable wire, or its opposite, misses a goal.
    fn distance(&mut self, goal: &Goal) -> u32 {
        self.effort.looks += self.usable.len();
        let care = goal.care();
        let total = care.count();
        let mut least = total;
        for &wire in &self.usable {
            let wrong = ((self.network.truth(wire) ^ goal.on) & care).count();
            least = least.min(wrong).min(total - wrong);
        }
        least
    }
}
