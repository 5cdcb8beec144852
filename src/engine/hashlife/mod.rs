//! HashLife: leaps over time wherever a pattern repeats itself, in space or in time.
//!
//! The plane is a quadtree in which equal squares are one node. What happens in the middle of a square depends only on
//! that square, for as long as light takes to get there, so it is worked out once and stored in the node. A pattern made
//! of few distinct squares can thus be advanced by 2^k generations in about k times the work of one.
//!
//! | File | Job |
//! |---|---|
//! | [`leaf`] | Leaves, and the vector code at the bottom of the recursion |
//! | [`layer`], [`forest`] | Storing each node once |
//! | [`recursion`] | One step |
//! | [`collect`] | Freeing nodes |
//! | this one | The root, the size of each step, and the memory limit |

mod collect;
mod forest;
mod layer;
mod leaf;
mod recursion;

use fearless_simd::Simd;

use self::collect::Root;
use self::forest::{BASE_LEVEL, Forest};
use self::layer::Id;
use self::leaf::Leaf;
use self::recursion::{BaseCase, Recursion};
use super::kernel::{Logic, with_kernel};
use super::{Engine, Present, out_of_memory};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::pattern::{Cells, Extent, Memo, Pattern, Tree};
use crate::view::View;

/// A larger step would not fit the tag of a result.
const LARGEST_EXPONENT: u32 = 61;
/// A step that costs less than this is followed by one twice as long. A dearer one is repeated a few times first, so
/// that progress stays visible.
const CHEAP_STEP: i64 = 100_000_000;
const DEAR_STEPS_PER_DOUBLING: u32 = 2;
/// A step that needs more collections than this is too large for the memory.
const MOST_COLLECTIONS_PER_STEP: u32 = 3;

/// How large the next step may be.
struct Pace {
    exponent: u32,
    /// What the step in progress has cost so far.
    spent: i64,
    collections: u32,
    dear_steps: u32,
}

impl Pace {
    const START: Self = Self { exponent: 3, spent: 0, collections: 0, dear_steps: 0 };

    fn finish_step(&mut self, exponent: u32) {
        self.dear_steps += 1;
        let is_easy = self.spent < CHEAP_STEP || self.dear_steps >= DEAR_STEPS_PER_DOUBLING;
        if exponent == self.exponent && is_easy && self.collections == 0 {
            (self.exponent, self.dear_steps) = ((exponent + 1).min(LARGEST_EXPONENT), 0);
        }
        (self.spent, self.collections) = (0, 0);
    }
}

pub struct HashLife {
    logic: Logic,
    /// Whether odd and even generations follow different tables.
    alternates: bool,
    forest: Forest,
    root: Id,
    extent: Extent,
    generation: u64,
    memory: u64,
    pace: Pace,
    unfinished: Vec<Root>,
}

impl HashLife {
    /// The pattern must be on the open plane. Fails if it does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, memory: u64) -> Result<Self> {
        let mut engine = Self {
            logic: Logic::new(&pattern.rule),
            alternates: pattern.rule.stride() == 2,
            forest: Forest::new(),
            root: 0,
            extent: pattern.cells.extent(),
            generation: 0,
            memory,
            pace: Pace::START,
            unfinished: Vec::new(),
        };
        engine.load(&pattern.cells, pattern.generation)?;
        Ok(engine)
    }

    /// Replaces the cells, and keeps all that is known of the rule. After a failure the engine is of no use.
    pub fn load(&mut self, cells: &Cells, generation: u64) -> Result<()> {
        let extent = Extent { level: cells.extent().level.max(BASE_LEVEL + 1), ..cells.extent() };
        self.forest.reach(extent.level);
        let root = self.forest.import(&cells.window(extent), extent.level, self.memory, &mut Memo::new());
        (self.root, self.extent, self.generation) =
            (root.ok_or_else(|| out_of_memory(self.memory))?, extent, generation);
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.forest.bytes()
    }

    /// The root's middle half as a square of four nodes, if there is no live cell outside it.
    fn inner(&self, root: Id, level: u32) -> Option<[Id; 4]> {
        let sixteenths = self.forest.quarters(root, level).map(|id| self.forest.quarters(id, level - 1));
        let is_clear = (0..4).all(|i| (0..4).all(|j| j == 3 - i || sixteenths[i][j] == 0));
        is_clear.then(|| std::array::from_fn(|i| sixteenths[i][3 - i]))
    }

    /// The same cells in the middle of a node of the next level.
    fn padded(&mut self, root: Id, level: u32) -> Id {
        self.forest.reach(level + 1);
        let quarters = self.forest.quarters(root, level);
        let padded = std::array::from_fn(|i| {
            self.forest.branch(std::array::from_fn(|j| if j == 3 - i { quarters[i] } else { 0 }), level)
        });
        self.forest.branch(padded, level + 1)
    }

    /// Gives the root just enough margin that nothing can leave it in a step of 2^`exponent`.
    fn make_room_for(&mut self, exponent: u32) {
        let lowest = (exponent + 2).max(BASE_LEVEL + 1);
        while self.extent.level > lowest
            && let Some(inner) = self.inner(self.root, self.extent.level)
        {
            let Extent { left, top, level } = self.extent;
            self.root = self.forest.branch(inner, level - 1);
            self.extent = Extent { left: left + (1 << (level - 2)), top: top + (1 << (level - 2)), level: level - 1 };
        }
        while self.extent.level < lowest || self.inner(self.root, self.extent.level).is_none() {
            let Extent { left, top, level } = self.extent;
            self.root = self.padded(self.root, level);
            self.extent = Extent { left: left - (1 << (level - 1)), top: top - (1 << (level - 1)), level: level + 1 };
        }
    }

    /// Works on one step, and says whether it is done.
    fn step(&mut self, exponent: u32, odd: bool, budget: &mut Budget) -> bool {
        self.make_room_for(exponent);
        let (whole, level) = (self.padded(self.root, self.extent.level), self.extent.level + 1);
        self.unfinished.clear();
        let Self { logic, forest, memory, unfinished, .. } = self;
        let mut recurse = |base_case: BaseCase| {
            // Life keeps the square in registers. A circuit pays for 32 vectors, as that many tiles would.
            let (base_cost, memory) = (if matches!(logic, Logic::Life) { 110 } else { 300 * logic.cost() }, *memory);
            let mut recursion =
                Recursion { forest, base_case, base_cost, budget: *budget, memory, exponent, odd, unfinished };
            let result = recursion.result(whole, level);
            *budget = recursion.budget;
            result
        };
        let result = with_kernel!(&*logic, simd, kernel => {
            recurse(&mut |square: [&Leaf; 4], odd, count| {
                simd.vectorize(#[inline(always)] || leaf::step(simd, kernel, square, odd.into(), count))
            })
        });
        budget.spend(100 * i64::from(level));
        if let Some(root) = result {
            (self.root, self.generation) = (root, self.generation + (1 << exponent));
        }
        result.is_some()
    }

    /// Frees memory in the middle of a step. The less that is enough, the more work is kept.
    fn collect(&mut self, exponent: u32, budget: &mut Budget) -> Result<()> {
        budget.spend(2 * self.forest.nodes() as i64);
        self.pace.collections += 1;
        let mut roots = std::mem::take(&mut self.unfinished);
        roots.insert(0, (self.extent.level, self.root));
        self.forest.collect(&mut roots, true);
        if self.forest.exceeds(self.memory / 3 * 2) || self.pace.collections > MOST_COLLECTIONS_PER_STEP && exponent > 0
        {
            self.forest.collect(&mut roots[..1], false);
            let is_hopeless = exponent == 0 && self.pace.collections > 1 || self.forest.exceeds(self.memory);
            self.pace =
                Pace { exponent: exponent.saturating_sub(2), collections: u32::from(exponent == 0), ..Pace::START };
            if is_hopeless {
                self.root = roots[0].1;
                return Err(out_of_memory(self.memory));
            }
        }
        self.root = roots[0].1;
        Ok(())
    }
}

impl Engine for HashLife {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        while self.generation < target && !budget.is_spent() {
            let odd = self.alternates && self.generation % 2 == 1;
            // The small steps come first, while a growing pattern is small. One from an odd generation must be single.
            let left = (target - self.generation) & !u64::from(self.alternates);
            let exponent = if odd || left == 0 { 0 } else { left.trailing_zeros().min(self.pace.exponent) };
            if self.root == 0 {
                self.generation = target;
            } else if self.forest.crowded && self.forest.exceeds(self.memory) {
                self.collect(exponent, budget)?;
            } else if !self.forest.crowded || self.forest.maintain(budget) {
                let (done, spent) = budget.lend(i64::MAX, |budget| self.step(exponent, odd, budget));
                self.pace.spent += spent;
                if done {
                    self.pace.finish_step(exponent);
                }
            }
        }
        Ok(())
    }

    fn present(&mut self) -> &mut dyn Present {
        self
    }
}

impl Present for HashLife {
    fn population(&mut self) -> u128 {
        self.forest.trim_populations();
        self.forest.population(self.root, self.extent.level)
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.forest.bounds_of(self.root, self.extent)
    }

    fn has_at_most(&mut self, nodes: u64) -> bool {
        self.forest.nodes() as u64 <= nodes || self.forest.has_at_most(nodes as usize, self.root, self.extent.level)
    }

    fn cells(&mut self) -> Cells {
        Cells::from_tree(self.forest.export(self.root, self.extent.level, &mut Default::default()), self.extent)
    }

    fn draw(&mut self, view: &mut View) {
        self.forest.trim_populations();
        view.draw_tree(&mut self.forest, self.root, self.extent);
    }
}
