//! What tiles and HashLife have been seen to cost, and what follows from that. All amounts are in units of work.
//!
//! The cost of a generation on tiles is steady and easy to measure. That of HashLife is not: it often does badly at
//! first and then a million times better. So HashLife is given a *trial*, with some *credit*. It pays for its work out of
//! the credit, and each generation adds what tiles would have cost. When the credit is gone the pattern goes back.
//!
//! A trial starts when a scout's outlook says that HashLife would finish sooner. Where there is no scout, trials are
//! *blind*. Their credit is then a small share of what tiles cost, so a failed one is cheap and a long run tries again.

use super::scouting::Outlook;

/// An engine works for this many units between two reviews of the accounts.
pub const WORK_PER_TURN: i64 = 500_000;
/// The cost on tiles is averaged over at least this many generations, in which the tiles that can sleep do so.
pub const MEASURED_GENERATIONS: u64 = 4;
/// This share of the work on tiles may go on blind trials.
const BLIND_SHARE: f64 = 0.07;
/// A trial that has good grounds may lose this share of the work that lies ahead of tiles.
const SCOUTED_SHARE: f64 = 0.2;
/// Such a trial starts if HashLife is expected to take under this share of that work. A narrower win is not worth the risk.
const MOST_SHARE: f64 = 0.9;
/// The first so many units of a run say little of the rest, and waiting for more costs only a millisecond.
const EARLY_WORK: f64 = 2e6;
/// Until then, a trial starts only if HashLife is expected to take under this share.
const MOST_EARLY_SHARE: f64 = 0.5;
/// After a trial has failed, tiles do this many times what it lost before a scout may start the next.
const WORK_PER_LOST_CREDIT: f64 = 3.0;
/// HashLife spends this share of what tiles do even when no square is new, since their larger arrangements are.
const LEAST_HASHLIFE_SHARE: f64 = 0.1;
/// New squares are expected to grow rarer as this power of the work done.
const THINNING_EXPONENT: f64 = 0.15;
/// However far the goal, they are not expected to do so by more than this factor. Much more, and chaos would qualify.
const MOST_EXPECTED_THINNING: f64 = 2.5;
/// The work on tiles is expected to grow as a power of the generation that lies between these two.
const TREND_LIMITS: [f64; 2] = [0.6, 2.0];
/// A trial of fewer units would be over before HashLife had warmed up.
const SMALLEST_TRIAL: f64 = 1e6;
/// HashLife costs at least this many units for each target, so it cannot win where tiles take fewer.
const LEAST_HASHLIFE_CALL: f64 = 2000.0;
/// Trials may take this many units before any other work is done, however far the goal is.
const FIRST_TRIAL_LIMIT: f64 = 5e7;
/// The cost on tiles is not measured again while HashLife saves this many times what it spends.
const CLEAR_WIN: f64 = 3.0;
/// Between two such measurements, HashLife works for at least this many times what one costs.
const WORK_PER_MEASUREMENT: f64 = 30.0;
/// A measurement is cheap if all the work so far is this many times what it costs.
const WORK_PER_CHEAP_MEASUREMENT: f64 = 20.0;
/// A population has grown, and not merely varied, once it is this many times what it was.
const LEAST_GROWTH: f64 = 1.5;
/// A live block of a sparse pattern holds about this many cells, which turns a population into a count of blocks.
const CELLS_PER_BLOCK: f64 = 8.0;
/// It costs this many units to move one block from one engine to the other and back.
const HAND_OVER_PER_BLOCK: f64 = 600.0;
/// HashLife spends about this many units on a block that is asleep, before it knows that it is.
const LEARNING_PER_BLOCK: f64 = 1500.0;
/// A pattern that starts on HashLife is not taken off it before it has cost this many hand-overs.
const FIRST_CREDIT_IN_HAND_OVERS: f64 = 10.0;
/// A hand-over of more units would be felt, so it is made only for a pattern that looks regular or has far to go.
const LONGEST_HAND_OVER: f64 = 2e7;
/// A tile costs this many units in a generation, on average, when nine in ten are asleep.
const WORK_PER_QUIET_TILE: f64 = 1.0;
/// This many units take hours. If HashLife has run out of memory and tiles would take longer, the run fails.
const HOURS_OF_WORK: f64 = 1e13;

/// What an engine did between two reviews.
#[derive(Clone, Copy)]
pub struct Turn {
    pub work: f64,
    pub generations: f64,
    /// The generations that are left before the target.
    pub left: u64,
    /// The generations from the last target to this one.
    pub step_length: u64,
}

/// What to do with a pattern that HashLife is running.
pub enum Verdict {
    Stay,
    /// Measure the cost on tiles afresh, and pass it to [`Accounts::note_measurement`].
    MeasureTiles,
}

/// Some generations and their cost.
#[derive(Clone, Copy, Default)]
struct Stretch {
    work: f64,
    generations: f64,
}

/// How a trial began.
#[derive(Default)]
struct Trial {
    credit: f64,
    earlier_work: f64,
}

#[derive(Default)]
pub struct Accounts {
    /// What a generation has lately cost on tiles.
    tile_cost: f64,
    /// The live blocks at that time, as the population gave them, if HashLife is running.
    blocks: f64,
    /// All the work so far, on both engines.
    total: f64,
    /// The whole run so far, at what it did cost or would have cost on tiles.
    on_tiles: Stretch,
    /// The generations that were run for earlier targets.
    earlier_generations: f64,
    /// The work on tiles since their cost was last worked out.
    tile_sample: Stretch,
    /// The work of HashLife since the cost on tiles was last worked out.
    hashlife_sample: Stretch,
    /// The credit that the latest blind trial started with.
    blind_credit: f64,
    /// That of all blind trials so far.
    all_blind_credit: f64,
    /// No scouted trial starts before `total` reaches this, unless its outlook is twice as good as the last one's.
    next_scouted_trial: f64,
    /// The share of the work on tiles that HashLife was expected to take in the last.
    tried_share: f64,
    /// The latest trial.
    trial: Trial,
    /// What HashLife may still spend.
    credit: f64,
    /// When `total` reaches this, HashLife is judged again, because the pattern may have changed.
    next_judgement: f64,
}

/// About how many live blocks a population takes. It is at least 1, so that it can be divided by.
fn blocks_holding(population: u128) -> f64 {
    (population as f64 / CELLS_PER_BLOCK).max(1.0)
}

impl Accounts {
    /// The accounts of a pattern of so many blocks that starts on HashLife.
    pub fn starting_on_hashlife(blocks: u64) -> Self {
        let hand_over = HAND_OVER_PER_BLOCK * blocks as f64;
        Self {
            tile_cost: WORK_PER_QUIET_TILE * blocks as f64,
            blocks: (blocks as f64).max(1.0),
            credit: FIRST_CREDIT_IN_HAND_OVERS * hand_over,
            next_judgement: WORK_PER_MEASUREMENT * hand_over,
            ..Self::default()
        }
    }

    /// Notes that the run has been given another target.
    pub fn note_new_target(&mut self) {
        self.earlier_generations = self.on_tiles.generations;
    }

    /// Whether tiles could do so many generations in less than hours.
    pub fn tiles_could_finish(&self, left: u64) -> bool {
        self.tile_cost * (left as f64) < HOURS_OF_WORK
    }

    pub fn has_credit(&self) -> bool {
        self.credit >= 0.0
    }

    /// Enters a turn in which an engine ran out of memory.
    pub fn enter_failure(&mut self, turn: Turn) {
        self.total += turn.work;
    }

    /// Lets HashLife spend as much again as all the work so far, for when tiles are no alternative.
    pub fn extend_credit(&mut self) {
        self.credit = self.total;
    }

    /// Enters a turn on tiles, and says whether it has brought their cost up to date.
    pub fn enter_tiles(&mut self, turn: Turn) -> bool {
        self.total += turn.work;
        for stretch in [&mut self.on_tiles, &mut self.tile_sample] {
            stretch.work += turn.work;
            stretch.generations += turn.generations;
        }
        let Stretch { work, generations } = self.tile_sample;
        let is_enough = work >= WORK_PER_TURN as f64 && generations >= MEASURED_GENERATIONS as f64;
        if is_enough {
            self.tile_cost = work / generations;
            self.tile_sample = Stretch::default();
        }
        is_enough
    }

    /// Says whether a trial starts now, given an outlook for so many tiles.
    pub fn starts_scouted_trial(&mut self, outlook: Outlook, left: u64, tiles: u64) -> bool {
        self.tile_cost = outlook.tile_work / outlook.generations;
        let ahead = self.work_ahead(left);
        let hand_over = HAND_OVER_PER_BLOCK * tiles as f64;
        // The squares of a machine all come back, and must be learnt again. Those of chaos never do.
        let coming_back = outlook.all.min(outlook.recurring * ahead / outlook.tile_work);
        let relearning = coming_back.max(LEARNING_PER_BLOCK * tiles as f64);
        let thinning = (1.0 + ahead / self.on_tiles.work).powf(THINNING_EXPONENT).min(MOST_EXPECTED_THINNING);
        let share = LEAST_HASHLIFE_SHARE + outlook.new / outlook.tile_work / thinning;
        let may_try = self.total >= self.next_scouted_trial || share < self.tried_share / 2.0;
        let on_hashlife = hand_over / 2.0 + relearning + share * ahead;
        let most_share = if self.total < EARLY_WORK { MOST_EARLY_SHARE } else { MOST_SHARE };
        let starts = may_try && on_hashlife < most_share * ahead;
        if starts {
            self.start_trial(relearning + (SCOUTED_SHARE * ahead).min(self.most_at_stake()), hand_over);
            self.tried_share = share;
            // This holds if the pattern turns out not to fit.
            self.next_scouted_trial = 2.0 * self.total;
        }
        starts
    }

    /// Says whether a blind trial starts now, for so many tiles.
    pub fn starts_blind_trial(&mut self, turn: Turn, tiles: u64, is_regular: impl FnOnce() -> bool) -> bool {
        let credit = self.affordable_blind_trial(turn.left);
        let hand_over = HAND_OVER_PER_BLOCK * tiles as f64;
        // Each trial is at least twice the last, so HashLife gets ever longer to show what it can do.
        let is_too_short = credit < SMALLEST_TRIAL.max(2.0 * hand_over).max(2.0 * self.blind_credit);
        if is_too_short || self.tile_cost * (turn.step_length as f64) < LEAST_HASHLIFE_CALL {
            return false;
        }
        self.blind_credit = credit;

        // Ash is too varied to look regular, yet it is mostly asleep, and only HashLife can take it far.
        let is_quiet = self.tile_cost < WORK_PER_QUIET_TILE * tiles as f64;
        let is_far_ash = is_quiet && !self.tiles_could_finish(turn.left);
        let starts = hand_over <= LONGEST_HAND_OVER || is_far_ash || is_regular();
        if starts {
            self.all_blind_credit += credit;
            self.start_trial(credit - hand_over, hand_over);
        }
        starts
    }

    fn start_trial(&mut self, credit: f64, hand_over: f64) {
        self.credit = credit;
        self.trial = Trial { credit, earlier_work: self.total };
        self.hashlife_sample = Stretch::default();
        self.next_judgement = self.total + WORK_PER_MEASUREMENT * hand_over.max(SMALLEST_TRIAL);
    }

    /// Notes the population with which a trial starts.
    pub fn note_population(&mut self, population: u128) {
        self.blocks = blocks_holding(population);
    }

    /// Notes that the pattern has gone back to tiles.
    pub fn end_trial(&mut self) {
        let lost = self.trial.credit.min(self.total - self.trial.earlier_work);
        self.next_scouted_trial = self.total + WORK_PER_LOST_CREDIT * lost;
    }

    /// Enters a turn of HashLife. The population is asked for only when HashLife is due to be judged.
    pub fn review_hashlife(&mut self, turn: Turn, population: impl FnOnce() -> u128) -> Verdict {
        self.total += turn.work;
        self.hashlife_sample.work += turn.work;
        self.hashlife_sample.generations += turn.generations;
        self.on_tiles.generations += turn.generations;
        self.add_savings(turn.generations * self.tile_cost);
        self.credit -= turn.work;
        let is_in_doubt = self.hashlife_sample.generations * self.tile_cost < CLEAR_WIN * self.hashlife_sample.work;
        if self.credit < 0.0 || is_in_doubt && self.total >= self.next_judgement {
            self.judge_hashlife(blocks_holding(population()))
        } else {
            Verdict::Stay
        }
    }

    fn add_savings(&mut self, saved: f64) {
        self.on_tiles.work += saved;
        // Old savings must not pay for ever once the pattern has turned chaotic.
        let most_credit = self.credit.max(FIRST_TRIAL_LIMIT + self.total);
        self.credit = (self.credit + saved).min(most_credit);
    }

    fn judge_hashlife(&mut self, blocks: f64) -> Verdict {
        let hand_over = HAND_OVER_PER_BLOCK * blocks;
        self.next_judgement = 2.0 * self.total + WORK_PER_MEASUREMENT * hand_over;
        // Where a measurement would be dear, the cost on tiles is taken to have grown as the population has.
        if WORK_PER_CHEAP_MEASUREMENT * hand_over > self.total && blocks > LEAST_GROWTH * self.blocks {
            self.revise_tile_cost(self.tile_cost * blocks / self.blocks);
            if self.has_credit() {
                self.blocks = blocks;
                return Verdict::Stay;
            }
        }
        self.blocks = blocks;
        let quiet_cost = WORK_PER_QUIET_TILE * blocks;
        if hand_over > LONGEST_HAND_OVER && (self.tile_cost < quiet_cost || self.has_credit()) {
            // The pattern is too large to measure, and has outgrown the last figure: even sleeping tiles cost
            // something.
            self.tile_cost = self.tile_cost.max(2.0 * quiet_cost);
            self.hashlife_sample = Stretch::default();
            self.credit = self.credit.max(self.total / 4.0);
            Verdict::Stay
        } else if hand_over > self.total.max(LONGEST_HAND_OVER) {
            // The hand-over alone would cost more than all the work so far.
            self.extend_credit();
            Verdict::Stay
        } else {
            Verdict::MeasureTiles
        }
    }

    /// Takes what a generation now costs on so many tiles, and says whether HashLife goes on.
    pub fn note_measurement(&mut self, tile_cost: f64, tiles: u64, left: u64) -> bool {
        self.revise_tile_cost(tile_cost);
        let hand_over = HAND_OVER_PER_BLOCK * tiles as f64;
        if self.credit > hand_over {
            return true;
        }
        let credit = self.affordable_blind_trial(left);
        let is_worth_more = credit > 2.0 * self.blind_credit.max(hand_over);
        if is_worth_more {
            // So much lies ahead that a blind trial would follow at once. This saves its hand-overs.
            self.blind_credit = credit;
            self.all_blind_credit += credit;
            self.credit = credit;
        }
        is_worth_more
    }

    /// The cost is taken to have changed evenly since it was last known, and the savings are corrected for that.
    fn revise_tile_cost(&mut self, tile_cost: f64) {
        let Stretch { generations, .. } = std::mem::take(&mut self.hashlife_sample);
        self.add_savings(generations * (tile_cost - self.tile_cost) / 2.0);
        self.tile_cost = tile_cost;
    }

    /// What tiles would still cost. A run that has had other targets is expected to go on for as long again, and the
    /// cost of a generation to go on rising or falling as it has.
    fn work_ahead(&self, left: u64) -> f64 {
        let Stretch { work, generations } = self.on_tiles;
        let trend = (self.tile_cost * generations / work).clamp(TREND_LIMITS[0], TREND_LIMITS[1]);
        let growth = 1.0 + (left as f64 + self.earlier_generations) / generations;
        self.tile_cost * generations / trend * (growth.powf(trend) - 1.0)
    }

    /// What may be spent on a trial that may fail. However far the goal, most of the work stays with the engine that
    /// makes progress: a player watching an explosion wants to see it grow.
    fn most_at_stake(&self) -> f64 {
        FIRST_TRIAL_LIMIT + self.total / 3.0
    }

    /// The credit that a blind trial may have with some generations to go. The estimate of those is discounted by a
    /// square root, since a pattern that is busy now may soon be quiet.
    fn affordable_blind_trial(&self, left: u64) -> f64 {
        let work_ahead = self.tile_cost * left as f64;
        let discounted = work_ahead.min((work_ahead * self.total).sqrt());
        let share = BLIND_SHARE * (self.total + discounted);
        share.min(self.most_at_stake()) - self.all_blind_credit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a trial starts after some work on tiles, if new squares would have cost HashLife some multiple of it.
    fn starts_trial(work: f64, multiple: f64) -> bool {
        let generations = work / 10_000.0;
        let left = 1 << 30;
        let mut accounts = Accounts::default();
        accounts.enter_tiles(Turn { work, generations, left, step_length: left });
        let new = multiple * work;
        accounts.starts_scouted_trial(
            Outlook { tile_work: work, generations, new, recurring: 0.0, all: new },
            left,
            100,
        )
    }

    #[test]
    fn a_narrow_win_starts_a_trial_only_after_the_first_moments() {
        assert!(starts_trial(EARLY_WORK / 2.0, 0.5));
        assert!(!starts_trial(EARLY_WORK / 2.0, 1.7));
        assert!(starts_trial(EARLY_WORK * 2.0, 1.7));
        assert!(!starts_trial(EARLY_WORK * 2.0, 2.2));
    }
}
