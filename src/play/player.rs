//! Runs a universe in time: autoplay, single steps, and watching for its fate, all in slices short enough to interrupt.

use super::speed::Speed;
use super::throttle::{Clock, Throttle};
use crate::analysis::watch::{Fate, Watcher};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::pattern::Pattern;
use crate::universe::Universe;

/// How long one call of [`Player::work`] goes on, in milliseconds.
const SLICE_MS: f64 = 10.0;
/// During play the watcher works for this long at a time, in milliseconds.
const WATCH_MS: f64 = 1.0;
/// During play the watcher has an eighth of all the time.
const WATCHING: Throttle = Throttle::new(7.0, 0.0);
/// The watcher does this much work between looks at the clock, which is a fraction of its millisecond.
const WATCH_WORK: i64 = 200_000;
/// The rate reached is averaged over at least this many milliseconds.
const RATE_MS: f64 = 750.0;

/// Steps that were asked for while paused, and are under way.
#[cfg(any(test, feature = "web"))]
pub struct Jump {
    pub target: u64,
    /// From 0 to 1.
    pub share_done: f64,
}

/// The time and the generation from which the rate is being measured.
#[derive(Clone, Copy)]
struct Lap {
    time: f64,
    generation: u64,
}

pub struct Player {
    universe: Universe,
    watcher: Watcher,
    speed: Speed,
    /// While set, autoplay waits: the user is in the middle of drawing.
    held: bool,
    playing: bool,
    /// Generations asked for and not yet run.
    owed: u64,
    /// Those, and the ones already run, of the steps asked for while paused.
    asked: u64,
    /// Autoplay pauses when it arrives at this generation.
    pause_at: Option<u64>,
    /// Autoplay does not leap over this generation.
    land_on: Option<u64>,
    last_tick: f64,
    watching: Throttle,
    lap: Option<Lap>,
    rate: Option<f64>,
    /// The units of work that [`Self::work`] has spent on stepping.
    stepping_work: i64,
}

impl Player {
    pub fn new(pattern: Pattern) -> Self {
        Self {
            watcher: Watcher::new(pattern.clone()),
            universe: Universe::from_pattern(pattern),
            speed: Speed::default(),
            held: false,
            playing: false,
            owed: 0,
            asked: 0,
            pause_at: None,
            land_on: None,
            last_tick: f64::NEG_INFINITY,
            watching: WATCHING,
            lap: None,
            rate: None,
            stepping_work: 0,
        }
    }

    /// After changing its cells, call [`Self::load`], so that the watcher knows of them.
    pub fn universe(&mut self) -> &mut Universe {
        &mut self.universe
    }

    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Replaces the pattern. Autoplay carries on if it was on.
    pub fn load(&mut self, pattern: Pattern) {
        self.rewind(pattern.clone(), &pattern);
    }

    /// Replaces the pattern with one that descends from `origin` with no edits.
    pub fn rewind(&mut self, pattern: Pattern, origin: &Pattern) {
        self.watcher.follow(origin);
        self.owed = 0;
        self.lap = None;
        self.universe.load(pattern);
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The new speed holds at once: what is left of a long tick at the old one is dropped.
    pub fn set_speed(&mut self, speed: Speed) {
        if self.playing && speed != self.speed {
            self.drop_owed();
            self.lap = None;
            self.rate = None;
        }
        self.speed = speed;
    }

    /// Generations in one tick. A rule that treats odd and even generations differently would flash if both were shown.
    pub fn step_size(&self) -> u64 {
        self.speed.step().max(self.universe.rule().stride())
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// The first tick comes at once. Pausing also drops the generations still owed.
    pub fn set_playing(&mut self, playing: bool) {
        if self.playing != playing {
            self.asked = 0;
            self.playing = playing;
            self.owed = 0;
            self.last_tick = f64::NEG_INFINITY;
            self.lap = None;
            self.rate = None;
        }
    }

    /// Pauses, and asks for some more generations.
    pub fn step(&mut self, generations: u64) {
        self.set_playing(false);
        self.asked = if self.owed == 0 { generations } else { self.asked.saturating_add(generations) };
        self.owed = self.owed.saturating_add(generations);
    }

    /// Stops autoplay or the steps asked for, at the generation reached.
    pub fn halt(&mut self) {
        self.set_playing(false);
        self.drop_owed();
    }

    /// Makes autoplay wait, without pausing it, or lets it go on.
    pub fn set_held(&mut self, held: bool) {
        self.held = held;
    }

    /// Stays at the generation reached, until the next tick if autoplay is on.
    pub fn drop_owed(&mut self) {
        self.owed = 0;
    }

    pub fn fate(&self) -> Option<Fate> {
        self.watcher.fate(self.generation())
    }

    /// Milliseconds until [`Self::work`] has something to do, if it ever will without a new command.
    pub fn wait(&self, now: f64) -> Option<f64> {
        let stepping_due = if self.owed > 0 { Some(now) } else { self.next_tick() };
        let watcher_rests_until = if self.playing { self.watching.due() } else { now };
        let watching_due = self.wants_to_watch().then_some(watcher_rests_until);
        let due = [stepping_due, watching_due].into_iter().flatten().reduce(f64::min)?;
        Some((due - now).max(0.0))
    }

    fn next_tick(&self) -> Option<f64> {
        (self.playing && !self.held).then(|| self.last_tick + f64::from(self.speed.tick_ms()))
    }

    fn wants_to_watch(&self) -> bool {
        let wants_to_search = !self.playing && self.watcher.owes_search(self.generation());
        self.owed == 0 && (self.watcher.is_busy(self.generation()) || wants_to_search)
    }

    /// Does what is due, for a few milliseconds at most. On an error it pauses, at a true generation.
    pub fn work(&mut self, clock: Clock) -> Result<()> {
        let now = clock();
        let start = self.generation();
        if let Some(due) = self.next_tick().filter(|&due| due <= now && self.owed == 0) {
            // Counting from when the tick was due keeps the rate true under a late timer. A long delay is not made up.
            let late = now - due > f64::from(self.speed.tick_ms());
            self.last_tick = if late { now } else { due };
            self.owed = self.step_size().min(self.generations_to_cue().unwrap_or(u64::MAX));
            self.measure_rate(now);
        }
        while self.owed > 0 {
            let run = Budget::slice().measure(|budget| self.universe.advance_within(self.owed, budget));
            self.stepping_work += run.spent;
            let advanced = run.result.inspect_err(|_| self.halt())?;
            self.owed -= advanced;
            if self.owed > 0 && clock() - now >= SLICE_MS {
                self.measure_rate(now);
                return Ok(());
            }
        }
        if !self.playing {
            self.watch(clock, SLICE_MS);
        } else if self.wants_to_watch() {
            self.watching = self.watching.run_if_due(clock, || self.watch(clock, WATCH_MS));
        }
        let has_arrived = self.generation() > start && self.pause_at == Some(self.generation());
        let awaits_cue = self.land_on.is_some() || self.generations_to_cue().is_some();
        let has_ended = self.playing && !awaits_cue && self.fate().is_some_and(Fate::is_final);
        if has_arrived || has_ended {
            self.set_playing(false);
        }
        Ok(())
    }

    fn generations_to_cue(&self) -> Option<u64> {
        let ahead = [self.pause_at, self.land_on].into_iter().flatten().filter(|&cue| cue > self.generation());
        Some(ahead.min()? - self.generation())
    }

    fn watch(&mut self, clock: Clock, milliseconds: f64) {
        let start = clock();
        while self.wants_to_watch() && clock() - start < milliseconds {
            let mut budget = Budget::new(WATCH_WORK);
            if self.watcher.is_busy(self.generation()) {
                self.watcher.work(&mut self.universe, &mut budget);
            } else {
                self.watcher.search(&mut self.universe, &mut budget);
            }
        }
    }

    fn measure_rate(&mut self, now: f64) {
        let generation = self.generation();
        let lap = *self.lap.get_or_insert(Lap { time: now, generation });
        let elapsed_ms = now - lap.time;
        if self.playing && elapsed_ms >= RATE_MS {
            self.rate = Some((generation - lap.generation) as f64 * 1000.0 / elapsed_ms);
            self.lap = Some(Lap { time: now, generation });
        }
    }
}

/// What only the page needs.
#[cfg(any(test, feature = "web"))]
impl Player {
    /// The generation that the steps asked for while paused lead to.
    pub fn destination(&self) -> u64 {
        self.generation().saturating_add(if self.playing { 0 } else { self.owed })
    }

    /// Has autoplay pause at one generation, and end a tick at another.
    pub fn set_stops(&mut self, pause_at: Option<u64>, land_on: Option<u64>) {
        self.pause_at = pause_at;
        self.land_on = land_on;
    }

    /// Runs some of the generations asked for at once, and returns how many. After an error the rest are still owed.
    pub fn hurry(&mut self, generations: u64, mut budget: Budget) -> Result<u64> {
        let start = self.generation();
        let outcome = self.universe.advance_within(generations.min(self.owed), &mut budget);
        self.owed -= self.generation() - start;
        outcome
    }

    /// A single step is not worth showing as a jump.
    pub fn jump(&self) -> Option<Jump> {
        if self.owed == 0 || self.asked <= 1 {
            return None;
        }
        Some(Jump { target: self.destination(), share_done: 1.0 - self.owed as f64 / self.asked as f64 })
    }

    /// The units of work that all the stepping so far has cost.
    pub fn stepping_work(&self) -> i64 {
        self.stepping_work
    }

    /// Generations a second that autoplay has lately reached.
    pub fn rate(&self) -> Option<f64> {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::testing::{test, *};

    /// Plays for a while under a timer that fires `lateness` milliseconds late.
    fn play(player: &mut Player, milliseconds: f64, lateness: f64) {
        let now = Cell::new(0.0);
        player.set_playing(true);
        while let Some(wait) = player.wait(now.get()).filter(|wait| now.get() + wait < milliseconds) {
            now.set(now.get() + wait + lateness);
            player.work(&|| now.get()).unwrap();
        }
    }

    #[test]
    fn a_late_timer_does_not_slow_autoplay() {
        for lateness in [0.0, 5.0] {
            let mut player = Player::new(life(GLIDER));
            player.set_speed(Speed::at_notch(7));
            play(&mut player, 1600.0, lateness);
            assert_eq!(player.generation(), 200);
            assert_eq!(player.rate().map(f64::round), Some(125.0));
        }
    }

    #[test]
    fn a_new_speed_drops_the_rest_of_a_long_tick() {
        let soup = crate::pattern::soup(crate::base::geometry::Rect::centred(500, 500), 0.4, 1).unwrap();
        let mut player = Player::new(Pattern::new(soup, "B36/S125:T500,500".parse().unwrap()));
        player.set_speed(Speed::at_notch(Speed::TOP_NOTCH));
        player.set_playing(true);
        let now = Cell::new(0.0);
        player.work(&|| now.replace(now.get() + SLICE_MS)).unwrap();
        assert_eq!(player.wait(0.0), Some(0.0));
        let reached = player.generation();
        player.set_speed(Speed::default());
        player.work(&|| 200.0).unwrap();
        assert_eq!(player.generation(), reached + 1);
    }

    #[test]
    fn autoplay_stops_on_death_and_stillness_but_not_on_repetition() {
        for (rows, generation, playing) in [("OO", 1, false), ("OO O.", 2, false), ("OOO", 8, true)] {
            let mut player = Player::new(life(rows));
            play(&mut player, 1000.0, 0.0);
            assert_eq!((player.generation(), player.is_playing()), (generation, playing));
            assert!(player.fate().is_some());
        }
    }

    #[test]
    fn leaps_give_the_notice_that_single_steps_give() {
        check(12, (17..90u64, 0..3u64, 1..4u64), |(side, beyond, leaps)| {
            let glider = life(GLIDER).with_rule(format!("B3/S23:T{side},{side}").parse().unwrap());
            let period = 4 * side;
            let mut player = Player::new(glider);
            for leap in 1..=leaps {
                assert_eq!(player.fate(), None);
                player.step((period + beyond) * leap / leaps - player.generation());
                player.work(&|| 0.0).unwrap();
            }
            assert_eq!(player.fate(), Some(Fate::Repeats { period, since: 0 }));
        });
    }

    #[test]
    fn a_paused_player_has_nothing_to_wait_for() {
        let mut player = Player::new(life(GLIDER));
        player.step(3);
        player.work(&|| 0.0).unwrap();
        assert_eq!((player.generation(), player.wait(0.0)), (3, None));
    }
}
