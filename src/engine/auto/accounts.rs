//! What tiles and HashLife have been seen to cost, and what follows from that. All amounts are in units of work.
//!
//! The cost of a generation on tiles is steady and easy to measure. That of HashLife is not: it often does badly at
//! first and then a million times better. So HashLife is given a *trial*, with a budget as its starting *credit*. It
//! pays for its work out of the credit, and each generation adds what tiles would have cost. When the credit is gone
//! the pattern goes back to tiles. A trial's budget is a small share of what tiles have cost and will cost, so a failed
//! trial is cheap and a long run tries again.

/// An engine works for this many units between two reviews of the accounts.
pub const WORK_PER_TURN: i64 = 500_000;
/// The cost on tiles is averaged over at least this many generations, in which the tiles that can sleep do so.
pub const MEASURED_GENERATIONS: u64 = 4;
/// This share of the work on tiles may go on trials of HashLife.
const TRIAL_SHARE: f64 = 0.07;
/// A trial of fewer units would be over before HashLife had warmed up.
const SMALLEST_TRIAL: f64 = 1e6;
/// Trials may take this many units before any other work is done, however far the goal is.
const FIRST_TRIAL_LIMIT: f64 = 5e7;
/// The cost on tiles is not measured again while HashLife saves this many times what it spends.
const CLEAR_WIN: f64 = 100.0;
/// Between two such measurements, HashLife works for at least this many times what one costs.
const WORK_PER_MEASUREMENT: f64 = 30.0;
/// A live block of a sparse pattern holds about this many cells, which turns a population into a count of blocks.
const CELLS_PER_BLOCK: f64 = 8.0;
/// It costs this many units to move one block from one engine to the other and back.
const HAND_OVER_PER_BLOCK: f64 = 600.0;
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
    /// The generations that are left before the goal.
    pub left: u64,
}

/// What to do with a pattern that HashLife is running.
pub enum Verdict {
    Stay,
    /// Stay, and measure the cost on tiles afresh.
    MeasureTiles,
    MoveToTiles,
}

/// The work on tiles since their cost was last worked out.
#[derive(Default)]
struct TileSample {
    work: f64,
    generations: f64,
}

/// How HashLife has done since it was last judged.
#[derive(Default)]
struct HashLifeSample {
    /// What its generations would have cost on tiles.
    saved: f64,
    spent: f64,
}

#[derive(Default)]
pub struct Accounts {
    /// What a generation has lately cost on tiles.
    pub tile_cost: f64,
    /// All the work so far, on both engines.
    pub total: f64,
    tile_sample: TileSample,
    hashlife_sample: HashLifeSample,
    /// The budget of the latest trial.
    trial_budget: f64,
    /// The budgets of all trials so far.
    all_trial_budgets: f64,
    /// What HashLife may still spend.
    credit: f64,
    /// When `total` reaches this, HashLife is judged again, because the pattern may have changed.
    next_judgement: f64,
}

impl Accounts {
    /// The accounts of a pattern of so many blocks that starts on HashLife.
    pub fn starting_on_hashlife(blocks: u64) -> Self {
        let hand_over = HAND_OVER_PER_BLOCK * blocks as f64;
        Self {
            tile_cost: WORK_PER_QUIET_TILE * blocks as f64,
            credit: hand_over,
            next_judgement: WORK_PER_MEASUREMENT * hand_over,
            ..Self::default()
        }
    }

    /// Whether tiles could do so many generations in less than hours.
    pub fn tiles_could_finish(&self, left: u64) -> bool {
        self.tile_cost * (left as f64) < HOURS_OF_WORK
    }

    /// Lets HashLife spend as much again as all the work so far, for when tiles are no alternative.
    pub fn extend_credit(&mut self) {
        self.credit = self.total;
    }

    /// Enters a turn on so many tiles, and says whether a trial of HashLife starts now.
    pub fn review_tiles(&mut self, turn: Turn, tiles: u64, is_regular: impl FnOnce() -> bool) -> bool {
        let sample = &mut self.tile_sample;
        sample.work += turn.work;
        sample.generations += turn.generations;
        if sample.work < WORK_PER_TURN as f64 || sample.generations < MEASURED_GENERATIONS as f64 {
            return false;
        }
        self.tile_cost = sample.work / sample.generations;
        self.tile_sample = TileSample::default();

        let budget = self.affordable_trial(turn.left);
        let hand_over = HAND_OVER_PER_BLOCK * tiles as f64;
        // Each trial is at least twice the last, so HashLife gets ever longer to show what it can do.
        if budget < SMALLEST_TRIAL.max(2.0 * hand_over).max(2.0 * self.trial_budget) {
            return false;
        }
        self.trial_budget = budget;
        self.credit = budget - hand_over;

        // Ash is too varied to look regular, yet it is mostly asleep, and only HashLife can take it far.
        let is_quiet = self.tile_cost < WORK_PER_QUIET_TILE * tiles as f64;
        let is_far_ash = is_quiet && !self.tiles_could_finish(turn.left);
        let starts = hand_over <= LONGEST_HAND_OVER || is_far_ash || is_regular();
        if starts {
            self.all_trial_budgets += budget;
            let work_until_judged = (4.0 * budget).min(WORK_PER_MEASUREMENT * hand_over.max(SMALLEST_TRIAL));
            self.next_judgement = self.total + work_until_judged;
        }
        starts
    }

    /// Enters a turn of HashLife. The population is asked for only when HashLife is due to be judged.
    pub fn review_hashlife(&mut self, turn: Turn, population: impl FnOnce() -> u128) -> Verdict {
        let saved = turn.generations * self.tile_cost;
        // Old savings must not pay for ever once the pattern has turned chaotic.
        let most_credit = self.credit.max(self.total / 2.0).max(self.affordable_trial(turn.left));
        self.credit = (self.credit - turn.work + saved).min(most_credit);
        self.hashlife_sample.saved += saved;
        self.hashlife_sample.spent += turn.work;
        let is_in_doubt = self.hashlife_sample.saved < CLEAR_WIN * self.hashlife_sample.spent;
        if self.credit < 0.0 || is_in_doubt && self.total >= self.next_judgement {
            self.hashlife_sample = HashLifeSample::default();
            self.judge_hashlife(population() as f64 / CELLS_PER_BLOCK, turn.left)
        } else {
            Verdict::Stay
        }
    }

    fn judge_hashlife(&mut self, blocks: f64, left: u64) -> Verdict {
        let hand_over = HAND_OVER_PER_BLOCK * blocks;
        let has_credit = self.credit >= 0.0;
        self.next_judgement = 2.0 * self.total + WORK_PER_MEASUREMENT * hand_over;
        let quiet_cost = WORK_PER_QUIET_TILE * blocks;
        if hand_over > LONGEST_HAND_OVER && (self.tile_cost < quiet_cost || has_credit) {
            // The pattern is too large to measure, and has outgrown the last figure: even sleeping tiles cost
            // something.
            self.tile_cost = self.tile_cost.max(2.0 * quiet_cost);
            self.credit = self.credit.max(self.total / 4.0);
            Verdict::Stay
        } else if hand_over > self.total.max(LONGEST_HAND_OVER) {
            // The hand-over alone would cost more than all the work so far.
            self.extend_credit();
            Verdict::Stay
        } else if has_credit {
            Verdict::MeasureTiles
        } else if self.affordable_trial(left) > 2.0 * self.trial_budget.max(hand_over) {
            // The next trial would follow at once, so the hand-overs are saved.
            self.trial_budget = self.affordable_trial(left);
            self.credit = self.trial_budget;
            self.all_trial_budgets += self.trial_budget;
            Verdict::Stay
        } else {
            Verdict::MoveToTiles
        }
    }

    /// The budget that a trial may have with some generations to go. The estimate of those is discounted by a square
    /// root, since a pattern that is busy now may soon be quiet. However far the goal, most of the work stays with the
    /// engine that makes progress: a player watching an explosion wants to see it grow.
    fn affordable_trial(&self, left: u64) -> f64 {
        let work_ahead = self.tile_cost * left as f64;
        let discounted = work_ahead.min((work_ahead * self.total).sqrt());
        let share = TRIAL_SHARE * (self.total + discounted);
        let limit = FIRST_TRIAL_LIMIT + self.total / 3.0;
        share.min(limit) - self.all_trial_budgets
    }
}
