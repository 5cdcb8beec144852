//! Chooses between tiles and HashLife on the open plane, by what each is seen to cost.
//!
//! The cost of a generation on tiles is steady and easy to measure. That of HashLife is not: it often does badly at
//! first and then a million times better. So HashLife is a bet. It gets a *purse*, pays for its work out of it, and is
//! paid for each generation what tiles would have cost. When the purse is empty the pattern goes back to tiles. The
//! stake is a small share of what tiles have cost and will cost, so a lost bet is cheap and a long run tries again.
//!
//! Both engines give the same cells, and a hand-over keeps every generation done.

use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Engine, Present, out_of_memory};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// How much an engine works between looks at the accounts.
const TURN: i64 = 500_000;
/// The share of the work on tiles that may be lost on bets.
const STAKE_SHARE: f64 = 0.07;
/// A smaller stake would be gone before HashLife had warmed up.
const SMALLEST_STAKE: f64 = 1e6;
/// What may be staked on a far goal before any work is done.
const FIRST_HOPE: f64 = 5e7;
/// HashLife is not checked on while it earns this many times what it spends.
const CLEAR_WIN: f64 = 100.0;
/// Between two such checks, HashLife works for at least this many times what one costs.
const AUDIT_REST: f64 = 30.0;
/// In a sparse pattern.
const CELLS_PER_BLOCK: f64 = 8.0;
/// Moving one block from one engine to the other and back.
const HAND_OVER_PER_BLOCK: f64 = 600.0;
/// A longer hand-over would be felt, so it is made only for a pattern that looks regular or has far to go.
const LONGEST_HAND_OVER: f64 = 2e7;
/// What a tile costs in a generation, on average, when nine in ten are asleep.
const QUIET_TILE: f64 = 1.0;
/// Hours of work. If HashLife has run out of memory and tiles would take longer than this, the run fails.
const HOPELESS: f64 = 1e13;

enum Runner {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

pub struct Auto {
    runner: Runner,
    /// What HashLife has learnt, while tiles run.
    resting: Option<Box<HashLife>>,
    rule: Rule,
    memory: u64,
    accounts: Accounts,
    /// The generation at which an engine last ran out of memory.
    failed_at: Option<u64>,
}

/// All in units of work.
#[derive(Default)]
struct Accounts {
    /// What a generation has lately cost on tiles.
    tile_rate: f64,
    /// Work and generations since that was last measured.
    lap: (f64, f64),
    /// All work, and the part of it that went on lost bets.
    total: f64,
    lost: f64,
    stake: f64,
    purse: f64,
    /// When `total` reaches this, HashLife's pay is measured again: the pattern may have changed.
    next_audit: f64,
    /// What HashLife has earned, and spent, since then.
    takings: (f64, f64),
}

impl Accounts {
    /// What may be staked with some generations to go. The estimate of those is discounted by a square root, since a
    /// pattern that is busy now may soon be quiet. However far the goal, most of the work stays with the engine that
    /// makes progress: a player watching an explosion wants to see it grow.
    fn affordable(&self, generations: u64) -> f64 {
        let ahead = self.tile_rate * generations as f64;
        let hoped = STAKE_SHARE * (self.total + ahead.min((ahead * self.total).sqrt()));
        hoped.min(FIRST_HOPE + self.total / 3.0) - self.lost
    }
}

impl Auto {
    pub fn new(pattern: &Pattern, memory: u64) -> Result<Self> {
        let blocks = pattern.cells.block_count();
        // A pattern of far more blocks than nodes is what HashLife is for, and may not fit on tiles at all.
        let is_regular = blocks > 10_000 && pattern.cells.is_much_shared();
        let runner = if is_regular || !Tiles::fits(blocks, memory) {
            Runner::HashLife(Box::new(HashLife::new(pattern, memory)?))
        } else {
            Runner::Tiles(Box::new(Tiles::new(pattern, memory)?))
        };
        let hand_over = HAND_OVER_PER_BLOCK * blocks as f64;
        let accounts = match runner {
            Runner::HashLife(_) => Accounts {
                tile_rate: blocks as f64,
                purse: hand_over,
                next_audit: AUDIT_REST * hand_over,
                ..Accounts::default()
            },
            Runner::Tiles(_) => Accounts::default(),
        };
        Ok(Self { runner, resting: None, rule: pattern.rule.clone(), memory, accounts, failed_at: None })
    }

    fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.runner {
            Runner::Tiles(tiles) => &mut **tiles,
            Runner::HashLife(hashlife) => &mut **hashlife,
        }
    }

    fn handed_over(&mut self) -> Pattern {
        self.pattern(&self.rule.clone())
    }

    /// Settles a turn on tiles, and places a bet if one is due.
    fn review_tiles(&mut self, spent: f64, done: f64, left: u64) {
        let (Runner::Tiles(tiles), accounts) = (&self.runner, &mut self.accounts) else { return };
        accounts.lap = (accounts.lap.0 + spent, accounts.lap.1 + done);
        if accounts.lap.0 < TURN as f64 || accounts.lap.1 < 4.0 {
            return;
        }
        (accounts.tile_rate, accounts.lap) = (accounts.lap.0 / accounts.lap.1, (0.0, 0.0));
        let (stake, hand_over) = (accounts.affordable(left), HAND_OVER_PER_BLOCK * tiles.len() as f64);
        // Each stake is at least twice the last, so HashLife gets ever longer to show what it can do.
        if stake < SMALLEST_STAKE.max(2.0 * hand_over).max(2.0 * accounts.stake) {
            return;
        }
        (accounts.stake, accounts.purse) = (stake, stake - hand_over);
        // Ash is too varied to look regular, yet it is mostly asleep, and only HashLife can take it far.
        let is_far_ash =
            accounts.tile_rate < QUIET_TILE * tiles.len() as f64 && accounts.tile_rate * left as f64 > HOPELESS;
        if hand_over <= LONGEST_HAND_OVER || is_far_ash || tiles.is_regular() {
            accounts.lost += stake;
            accounts.next_audit = accounts.total + (4.0 * stake).min(AUDIT_REST * hand_over.max(SMALLEST_STAKE));
            self.move_to_hashlife();
        }
    }

    /// Settles a turn of HashLife, and ends the bet if it is lost.
    fn review_hashlife(&mut self, spent: f64, done: f64, left: u64) {
        let accounts = &mut self.accounts;
        // Old winnings must not pay for ever once the pattern has turned chaotic.
        let most = accounts.purse.max(accounts.total / 2.0).max(accounts.affordable(left));
        accounts.purse = (accounts.purse - spent + done * accounts.tile_rate).min(most);
        accounts.takings = (accounts.takings.0 + done * accounts.tile_rate, accounts.takings.1 + spent);
        let is_in_doubt = accounts.takings.0 < CLEAR_WIN * accounts.takings.1;
        if accounts.purse < 0.0 || is_in_doubt && accounts.total >= accounts.next_audit {
            accounts.takings = (0.0, 0.0);
            self.audit(left);
        }
    }

    /// Measures the cost on tiles afresh, on a copy, and moves there if the purse is empty even at that pay.
    fn audit(&mut self, left: u64) {
        let blocks = self.present().population() as f64 / CELLS_PER_BLOCK;
        let (hand_over, accounts) = (HAND_OVER_PER_BLOCK * blocks, &mut self.accounts);
        accounts.next_audit = 2.0 * accounts.total + AUDIT_REST * hand_over;
        if hand_over > LONGEST_HAND_OVER && (accounts.tile_rate < blocks || accounts.purse >= 0.0) {
            // Too large to measure. Even sleeping tiles cost something, and the pattern has outgrown the last figure.
            accounts.tile_rate = accounts.tile_rate.max(2.0 * blocks);
            accounts.purse = accounts.purse.max(accounts.total / 4.0);
        } else if hand_over > accounts.total.max(LONGEST_HAND_OVER) {
            // The hand-over alone would cost more than all the work so far.
            accounts.purse = accounts.total;
        } else if accounts.purse >= 0.0 {
            self.accounts.tile_rate = self.measure_tiles().unwrap_or(self.accounts.tile_rate);
        } else if accounts.affordable(left) > 2.0 * accounts.stake.max(hand_over) {
            // The next bet would follow at once, so the hand-overs are saved.
            accounts.stake = accounts.affordable(left);
            (accounts.purse, accounts.lost) = (accounts.stake, accounts.lost + accounts.stake);
        } else if !self.move_to_tiles() {
            self.accounts.purse = self.accounts.total;
        }
    }

    /// The cost of a generation once the tiles that can sleep have done so.
    fn measure_tiles(&mut self) -> Option<f64> {
        let mut tiles = Tiles::new(&self.handed_over(), self.memory / 4).ok()?;
        let mut cost_of_four = || {
            let target = tiles.generation().checked_add(4)?;
            let (outcome, spent) = { Budget::UNLIMITED }.lend(i64::MAX, |all| tiles.advance_to(target, all));
            outcome.ok().map(|()| spent as f64)
        };
        cost_of_four()?;
        Some(cost_of_four()? / 4.0)
    }

    /// One engine may hold what the other cannot. When both fail at one generation, that is the end.
    fn recover(&mut self, left: u64) -> bool {
        if self.failed_at.replace(self.generation()) == Some(self.generation()) {
            return false;
        }
        self.accounts.purse = self.accounts.total;
        match &self.runner {
            Runner::Tiles(tiles) => tiles.is_regular() && self.move_to_hashlife(),
            Runner::HashLife(_) => self.accounts.tile_rate * (left as f64) < HOPELESS && self.move_to_tiles(),
        }
    }

    fn move_to_hashlife(&mut self) -> bool {
        let pattern = self.handed_over();
        let rested = self
            .resting
            .take()
            .and_then(|mut rested| rested.load(&pattern.cells, pattern.generation).ok().map(|()| rested));
        let hashlife = rested.or_else(|| HashLife::new(&pattern, self.memory).ok().map(Box::new));
        hashlife.map(|hashlife| self.runner = Runner::HashLife(hashlife)).is_some()
    }

    /// What HashLife has learnt is kept for the next bet if it takes little of the memory.
    fn move_to_tiles(&mut self) -> bool {
        let kept = match &self.runner {
            Runner::HashLife(hashlife) if hashlife.bytes() <= self.memory / 16 => hashlife.bytes(),
            _ => 0,
        };
        let memory = self.memory - kept;
        // Copying out a tree that tiles cannot hold might itself take more memory than there is.
        let Some(pattern) =
            self.present().has_at_most(Tiles::most_tiles(memory) as u64 * 3 / 2).then(|| self.handed_over())
        else {
            return false;
        };
        let Ok(tiles) = Tiles::with_room_for(&pattern, memory) else { return false };
        if let Runner::HashLife(hashlife) = std::mem::replace(&mut self.runner, Runner::Tiles(Box::new(tiles))) {
            self.resting = (kept > 0).then_some(hashlife);
        }
        // Only now, so that the two engines are never full at once.
        if let Runner::Tiles(tiles) = &mut self.runner {
            tiles.fill(&pattern.cells);
        }
        true
    }
}

impl Engine for Auto {
    fn generation(&self) -> u64 {
        match &self.runner {
            Runner::Tiles(tiles) => tiles.generation(),
            Runner::HashLife(hashlife) => hashlife.generation(),
        }
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation() < target && !budget.is_spent() {
            let start = self.generation();
            let (outcome, spent) = budget.lend(TURN, |turn| self.engine().advance_to(target, turn));
            let (done, left) = ((self.generation() - start) as f64, target - self.generation());
            self.accounts.total += spent as f64;
            match (outcome, &self.runner) {
                (Ok(()), Runner::Tiles(_)) => self.review_tiles(spent as f64, done, left),
                (Ok(()), Runner::HashLife(_)) => self.review_hashlife(spent as f64, done, left),
                (Err(_), _) => self.recover(left).then_some(()).ok_or_else(|| out_of_memory(self.memory))?,
            }
        }
        Ok(())
    }

    fn present(&mut self) -> &mut dyn Present {
        self.engine().present()
    }
}
