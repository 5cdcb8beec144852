//! Proves that a source goes on for ever, and finds its least period.
//!
//! Take the source's view, in which each end moves by a fixed step in a cycle. One cycle is cut into short intervals,
//! and at each cut the generation there, A, is compared with the one a cycle later, B. Three things are checked.
//!
//! 1. Each place at which A and B differ belongs to an end, and the lanes of the ends never meet.
//! 2. In an end's lane, from a margin behind the end onwards, B is A moved by the end's step.
//! 3. At the last cut, a cycle after the first, each end makes the changes that it made at the first, one step on.
//!
//! The claim is that every later cycle makes the same changes, each another step on, and no others. It holds at the last
//! cut by 3. Suppose that it holds up to some later cut. By 1 only its own lane's changes have touched what lies round
//! an end, and so by 2 the end and its margin are as they were a cycle before, in both A and B. Far from the ends A and
//! B agree, and they still do at the next cut, because no difference travels faster than light. What they become near
//! an end depends only on its margin, which is twice as far as light goes in an interval. So they differ there as they
//! did a cycle before, and the claim holds at the next cut too.
//!
//! Nothing is assumed about what the cells are. Ships that will collide, or a fire that will catch up, fail 1 or 2.

use super::changes::{Patch, Step, differences};
use super::end::End;
use super::lanes::{Heading, Zone, stretches};
use crate::analysis::settling::motion::Motion;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::period::{common_period, gcd};
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::universe::Universe;

/// A cycle is cut into this many intervals at most. More would cost more, and fewer would need a wider margin.
const MOST_INTERVALS: u64 = 16;
/// No interval is made shorter than this many generations, since its margin would be crossed in no time anyway.
const SHORTEST_INTERVAL: u64 = 8;
/// A longer cycle than this many generations could not be run within any limit of work.
const LONGEST_CYCLE: u64 = 1 << 24;
/// A pattern of more cells than this is not looked at, because each is handled singly.
pub const MOST_CELLS: u128 = 1 << 22;
/// The work of measuring one place against one zone or stretch.
const WORK_PER_PLACE: i64 = 30;

/// What is to be proved.
pub struct Claim<'a> {
    /// The source's motion in some multiple of its period.
    motion: Motion,
    /// Its motion in a cycle.
    cycle: Motion,
    ends: &'a [End],
    /// How far each end moves in a cycle, as seen from the source.
    steps: Vec<Point>,
}

/// A claim that holds.
pub struct Proof {
    /// The source's motion in its least period.
    pub motion: Motion,
    /// A generation from which it holds, and the one a cycle later.
    pub pattern: Pattern,
    pub later: Pattern,
}

/// A generation with the zones of its ends.
struct Moment {
    pattern: Pattern,
    zones: Vec<Zone>,
}

impl<'a> Claim<'a> {
    /// There is no claim if the cycle is too long, or if the rule or the grid does not let things move so for ever.
    pub fn new(pattern: &Pattern, motion: Motion, ends: &'a [End]) -> Option<Self> {
        let length = cycle_length(motion, ends)?;
        let cycle = motion.over(length);
        let may_move = ends.iter().map(|end| end.motion).chain([motion]).all(|each| can_repeat(pattern, each));
        let steps = ends.iter().map(|end| step_in(length, motion, end)).collect();
        may_move.then_some(Self { motion, cycle, ends, steps })
    }

    /// Tries to prove it from a universe's present generation, and leaves the universe up to two cycles later.
    pub async fn prove(&self, meter: &Meter, universe: &mut Universe) -> Result<Option<Proof>> {
        let interval = self.cycle.period.div_ceil(MOST_INTERVALS).max(SHORTEST_INTERVAL);
        let mut first_cycle = vec![meter.pattern(universe).await];
        let mut generations_left = self.cycle.period;
        while generations_left > 0 {
            let generations = interval.min(generations_left);
            meter.advance(universe, generations).await?;
            first_cycle.push(meter.pattern(universe).await);
            generations_left -= generations;
        }

        let start = &first_cycle[0];
        let margin = 2 * start.rule.reach() * interval as i64;
        let Some(mut zones) = self.expected_zones(meter, start.generation).await? else { return Ok(None) };
        let mut patches_at_cuts = Vec::new();
        let mut moments = Vec::new();
        for before in &first_cycle {
            meter.advance(universe, before.generation + self.cycle.period - universe.generation()).await?;
            let after = meter.pattern(universe).await;
            if after.cells.population() > MOST_CELLS {
                return Ok(None);
            }
            let step = Step::between(meter, before, &after, self.cycle).await;
            // The zones of the last cut were far apart, so each change stays with the end that caused it.
            let patches = share_out(meter, &step, &zones).await;
            let Some(new_zones) = self.zones_of(&patches) else { return Ok(None) };
            zones = new_zones;
            if !self.lanes_repeat(meter, &step, &zones, margin).await {
                return Ok(None);
            }
            patches_at_cuts.push(patches);
            moments.push(Moment { pattern: before.clone(), zones: zones.clone() });
        }
        let last = first_cycle.len() - 1;
        if !self.recur(&patches_at_cuts[0], &patches_at_cuts[last]) {
            return Ok(None);
        }

        let motion = self.least_motion(meter, [&moments[0], &moments[last]]).await?;
        Ok(motion.map(|motion| Proof { motion, pattern: start.clone(), later: first_cycle[last].clone() }))
    }

    /// Roughly where the changes of the cycle from a generation should lie.
    async fn expected_zones(&self, meter: &Meter, generation: u64) -> Result<Option<Vec<Zone>>> {
        let mut patches = Vec::new();
        for end in self.ends {
            patches.push(end.patch_at(meter, generation).await?);
        }
        Ok(self.zones_of(&patches).map(|zones| zones.into_iter().map(Zone::swept).collect()))
    }

    fn zones_of(&self, patches: &[Patch]) -> Option<Vec<Zone>> {
        patches.iter().zip(&self.steps).map(|(patch, &step)| Zone::round(&patch.places, step)).collect()
    }

    /// The first two checks, at one cut.
    async fn lanes_repeat(&self, meter: &Meter, cycle: &Step, zones: &[Zone], margin: i64) -> bool {
        let rule = &cycle.before.rule;
        let Some(stretches) = stretches(zones, margin, rule.grid()) else { return false };
        for (stretch, step) in stretches.iter().zip(&self.steps) {
            let moved_back = cycle.after.cells.translated((-step.x).into(), (-step.y).into());
            let mismatches = differences(meter, rule, &cycle.before.cells, &moved_back).await;
            meter.spend(WORK_PER_PLACE * mismatches.population() as i64).await;
            if mismatches.points().into_iter().any(|at| stretch.contains(at)) {
                return false;
            }
        }
        true
    }

    /// The third check: whether each end's patch is the same a cycle later, but for how far the end has gone.
    fn recur(&self, patches: &[Patch], later_patches: &[Patch]) -> bool {
        patches.iter().zip(later_patches).zip(self.ends).all(|((patch, later), end)| {
            let Motion { dx, dy, .. } = end.motion.over(self.cycle.period);
            patch.translated(dx, dy) == *later
        })
    }

    /// The source's motion in its least period, given the start and the end of a cycle that is proved.
    ///
    /// The least period divides every other. A divisor is a period if all that it changes travels with the ends. A
    /// change at the source would stay behind, and one in a trail would have a copy in what the cycle adds to the trail.
    async fn least_motion(&self, meter: &Meter, moments: [&Moment; 2]) -> Result<Option<Motion>> {
        let Motion { period, dx, dy } = self.motion;
        let most_repeats = gcd(period, gcd(dx.unsigned_abs(), dy.unsigned_abs()));
        let mut runs = moments.map(|moment| Universe::working_copy(&moment.pattern));
        for repeats in (1..=most_repeats).rev().filter(|&repeats| most_repeats.is_multiple_of(repeats)) {
            let motion = Motion { period: period / repeats, dx: dx / repeats as i64, dy: dy / repeats as i64 };
            if !can_repeat(&moments[0].pattern, motion) {
                continue;
            }
            let mut steps = Vec::new();
            for (Moment { pattern, .. }, run) in moments.into_iter().zip(&mut runs) {
                meter.advance(run, pattern.generation + motion.period - run.generation()).await?;
                steps.push(Step::between(meter, pattern, &meter.pattern(run).await, motion).await);
            }
            if steps[0].changes.population() != steps[1].changes.population() {
                continue;
            }
            let patches = share_out(meter, &steps[0], &moments[0].zones).await;
            let later_patches = share_out(meter, &steps[1], &moments[1].zones).await;
            if self.recur(&patches, &later_patches) {
                return Ok(Some(motion));
            }
        }
        Ok(None)
    }
}

/// Gives each change to the nearest zone.
async fn share_out(meter: &Meter, step: &Step, zones: &[Zone]) -> Vec<Patch> {
    meter.spend(WORK_PER_PLACE * (zones.len() as i64 + 1) * step.changes.population() as i64).await;
    let mut shares = vec![Vec::new(); zones.len()];
    for at in step.changes.points() {
        let nearest = (0..zones.len()).min_by_key(|&index| zones[index].distance_to(at));
        shares[nearest.expect("a source has an end")].push(at);
    }
    let patch_of = |places: Vec<Point>| {
        let places: Cells = places.into_iter().collect();
        Patch::at(places, &step.before.cells, &step.after.cells)
    };
    shares.into_iter().map(patch_of).collect()
}

/// Whether cells that have come back with a motion are under the same rule as before, however often they do it.
pub fn can_repeat(pattern: &Pattern, Motion { period, dx, dy }: Motion) -> bool {
    let rule = &pattern.rule;
    let is_within_light_speed = dx.unsigned_abs().max(dy.unsigned_abs()) <= period * rule.reach().unsigned_abs();
    is_within_light_speed
        && period.is_multiple_of(rule.stride())
        && rule.is_same_when_moved(dx.into(), dy.into())
        && rule.grid().is_endless_along(dx.into(), dy.into())
}

/// How far an end gets from the source in some generations, which are whole periods of both.
fn step_in(generations: u64, source: Motion, end: &End) -> Point {
    let source = source.over(generations);
    let end = end.motion.over(generations);
    Point::new(end.dx - source.dx, end.dy - source.dy)
}

/// The generations after which every end is back in its phase, among surroundings that are the same too.
fn cycle_length(source: Motion, ends: &[End]) -> Option<u64> {
    let shared_period = |a: u64, b: u64| common_period(a, b).filter(|&period| period <= LONGEST_CYCLE);
    let in_phase = ends.iter().map(|end| end.motion.period).try_fold(source.period, shared_period)?;

    // An end that has the trail of a faster one going past it must also move by whole repeats of that trail.
    let mut length = in_phase;
    for faster in ends.iter().filter(|end| end.grows) {
        let repeat = step_in(shared_period(source.period, faster.motion.period)?, source, faster);
        let heading = Heading::of(repeat)?;
        let advance_of = |end: &End| heading.along(step_in(in_phase, source, end));
        let shares_lane = |end: &End| Heading::of(step_in(in_phase, source, end)) == Some(heading);
        for slower in ends.iter().filter(|end| shares_lane(end) && advance_of(end) < advance_of(faster)) {
            let repeat = u64::try_from(heading.along(repeat)).ok()?;
            let advance = u64::try_from(advance_of(slower)).ok()?;
            length = shared_period(length, in_phase.checked_mul(repeat / gcd(repeat, advance))?)?;
        }
    }
    Some(length)
}
