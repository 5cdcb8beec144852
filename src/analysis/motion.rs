//! Whether a pattern comes back as it was, and where.

use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::{Cells, Pattern};
use crate::universe::Universe;

/// After `period` generations the cells are the same, moved by (`dx`, `dy`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

impl Motion {
    pub fn travels(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// How much faster `other` goes right and down, in cells for each product of the two periods.
    pub fn lead_of(self, other: Self) -> [i128; 2] {
        let lead = |own: i64, others: i64| {
            i128::from(others) * i128::from(self.period) - i128::from(own) * i128::from(other.period)
        };
        [lead(self.dx, other.dx), lead(self.dy, other.dy)]
    }

    /// As players say it, where c is one cell a generation: "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6 oblique".
    pub fn speed(self) -> String {
        let [x, y] = [self.dx, self.dy].map(i64::unsigned_abs);
        let common = gcd(gcd(x, y), self.period);
        let (long, short, period) = (x.max(y) / common, x.min(y) / common, self.period / common);
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        let times = if long == 1 { String::new() } else { long.to_string() };
        match short {
            0 => format!("{times}c{per} orthogonal"),
            _ if short == long => format!("{times}c{per} diagonal"),
            _ => format!("({long},{short})c{per} oblique"),
        }
    }
}

/// Cells that all repeat with one motion.
#[derive(Clone, Debug)]
pub struct Flock {
    pub pattern: Pattern,
    pub motion: Motion,
}

impl Flock {
    /// The flock that a pattern is, if its period is at most `reach`.
    pub async fn of(meter: &Meter, pattern: Pattern, reach: u64) -> Result<Option<Self>> {
        Ok(scan(meter, &pattern, reach).await?.motion.map(|motion| Self { pattern, motion }))
    }

    /// Where it is at any generation, earlier ones too, if nothing disturbs it.
    pub async fn at(&self, meter: &Meter, generation: u64) -> Result<Cells> {
        let (elapsed, period) =
            (i128::from(generation) - i128::from(self.pattern.generation), self.motion.period.into());
        let laps = elapsed.div_euclid(period);
        let phase = meter.advanced(&self.pattern, elapsed.rem_euclid(period) as u64).await?;
        Ok(phase.cells.translated(laps * i128::from(self.motion.dx), laps * i128::from(self.motion.dy)))
    }

    /// Calls `visit` with each generation of one period, and then with the one that ends it.
    pub async fn for_each_phase(&self, meter: &Meter, visit: &mut dyn FnMut(Cells)) -> Result<()> {
        let mut universe = Universe::working_copy(&self.pattern);
        visit(self.pattern.cells.clone());
        for _ in 0..self.motion.period {
            meter.advance(&mut universe, 1).await?;
            visit(meter.pattern(&mut universe).await.cells);
        }
        Ok(())
    }
}

/// What stepping a pattern has shown.
pub struct Scan {
    pub motion: Option<Motion>,
    /// After each [`stride`], up to [`MOST_POPULATIONS`] of them.
    pub populations: Vec<u128>,
}

const MOST_POPULATIONS: usize = 1 << 14;

/// A B0 rule may treat odd and even generations differently, and then only an even period is one.
pub fn stride(pattern: &Pattern) -> u64 {
    pattern.rule.stride()
}

/// Steps until the pattern is back, for at most `reach` generations. It can travel only along an infinite side.
pub async fn scan(meter: &Meter, pattern: &Pattern, reach: u64) -> Result<Scan> {
    let (stride, grid) = (stride(pattern), pattern.rule.grid());
    let Some(start) = pattern.cells.bounds() else {
        return Ok(Scan { motion: Some(Motion { period: 1, dx: 0, dy: 0 }), populations: Vec::new() });
    };
    let (mut copy, mut populations) = (Universe::working_copy(pattern), Vec::new());
    meter.spend(5000).await;
    for period in (stride..=reach.max(stride)).step_by(stride as usize) {
        meter.advance(&mut copy, stride).await?;
        let population = copy.population();
        meter.spend(200 + population.min(1 << 24) as i64 / 2).await;
        if populations.len() < MOST_POPULATIONS {
            populations.push(population);
        }
        let Some(now) = (population == pattern.cells.population()).then(|| copy.bounds()).flatten() else { continue };
        let (dx, dy) = (now.left - start.left, now.top - start.top);
        let may_be_back = (now.width(), now.height()) == (start.width(), start.height())
            && grid.is_endless_along(dx.into(), dy.into());
        if may_be_back && meter.pattern(&mut copy).await.cells == pattern.cells.translated(dx.into(), dy.into()) {
            return Ok(Scan { motion: Some(Motion { period, dx, dy }), populations });
        }
    }
    Ok(Scan { motion: None, populations })
}

impl Scan {
    /// The fewest strides after which the population has always changed by the same amount, and that amount.
    pub fn rhythm(&self) -> Option<(u64, i128)> {
        let change = |at: usize, strides: usize| self.populations[at + strides] as i128 - self.populations[at] as i128;
        let is_steady = |&strides: &usize| {
            (1..self.populations.len() - strides).all(|at| change(at, strides) == change(0, strides))
        };
        (1..=self.populations.len() / 2).find(is_steady).map(|strides| (strides as u64, change(0, strides)))
    }
}
