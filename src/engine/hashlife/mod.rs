//! HashLife: leaps over time wherever a pattern repeats itself, in space or in time.
//!
//! The plane is a quadtree in which equal squares are one node. What happens in the middle of a square depends only on
//! that square, for as long as light takes to get there, so it is worked out once and stored in the node. A pattern
//! made of few distinct squares can thus be advanced by 2^k generations in about k times the work of one.
//!
//! | File | Job |
//! |---|---|
//! | [`leaf`] | Leaves, and the vector code at the bottom of the recursion |
//! | [`state_leaf`] | The same for more than two states |
//! | [`layer`], [`forest`] | Storing each node once |
//! | [`cells`] | Reading and changing cells, and taking patterns in and out |
//! | [`recursion`] | One step |
//! | [`collect`] | Freeing nodes |
//! | [`pace`] | The size of each step |
//! | this one | The root and the memory limit |

mod cells;
mod collect;
mod forest;
mod layer;
mod leaf;
mod pace;
mod recursion;
mod state_leaf;

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};

use self::cells::{CellForest, Offset};
use self::collect::Root;
use self::forest::{BASE_LEVEL, Forest};
use self::layer::Id;
use self::leaf::{Leaf, Scratch};
use self::pace::{LARGEST_EXPONENT, Pace};
use self::recursion::{BaseCase, Recursion};
use super::contract::{Engine, LiveCells, out_of_memory};
use super::kernel::{Kernel, Routine};
use super::layout::Layout;
use super::state_kernel::LookUp;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Extent, Memo, Pattern, Tree};
use crate::view::View;

/// The units of work that the base case costs under Life, which keeps the square in registers.
const WORK_PER_LIFE_BASE_CASE: i64 = 110;
/// Under a circuit it costs this many more for each gate.
const WORK_PER_BASE_CASE_GATE: i64 = 3;
/// The units of work that the base case costs for leaves of bytes.
const WORK_PER_STATE_BASE_CASE: i64 = 150;
/// The units of work that a step costs for each level of the root, even when its result is known.
const WORK_PER_ROOT_LEVEL: i64 = 100;
/// The units of work that a garbage collection costs for each node.
const WORK_PER_COLLECTED_NODE: i64 = 2;

/// What steps the leaves.
enum Base {
    Life,
    Routine(Arc<Routine>, Box<Scratch>),
    Bytes(LookUp),
}

pub struct HashLife {
    base: Base,
    /// Whether odd and even generations follow different tables.
    alternates: bool,
    nodes: CellForest,
    root: Id,
    /// Where the root lies, in cells.
    extent: Extent,
    generation: u64,
    memory: u64,
    pace: Pace,
    /// The nodes that an interrupted step was working on, which a garbage collection keeps.
    unfinished: Vec<Root>,
}

impl HashLife {
    /// The pattern must be on the open plane. Fails if it does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, layout: &Layout, memory: u64) -> Result<Self> {
        let (base, scale) = match layout {
            Layout::Bits(logic) => match logic.kernel(Scratch::SHAPE) {
                Kernel::Life => (Base::Life, 0),
                Kernel::Routine(routine) => (Base::Routine(routine, Box::new(Scratch::zeroed())), 0),
            },
            Layout::Planes(..) | Layout::Bytes => (Base::Bytes(LookUp::new(&pattern.rule)), state_leaf::SCALE),
        };
        let mut engine = Self {
            base,
            alternates: pattern.rule.stride() == 2,
            nodes: CellForest { forest: Forest::new(), scale },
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
        self.nodes.forest.reach(extent.level + self.nodes.scale);
        let root = self.nodes.import(&cells.window(extent), extent.level, self.memory, &mut Memo::new());
        self.root = root.ok_or_else(|| out_of_memory(self.memory))?;
        self.extent = extent;
        self.generation = generation;
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.nodes.forest.bytes()
    }

    /// The node with some quarters, at a level in cells.
    fn branch(&mut self, quarters: [Id; 4], level: u32) -> Id {
        self.nodes.forest.branch(quarters, level + self.nodes.scale)
    }

    /// The root's middle half as a square of four nodes, if there is no live cell outside it.
    fn inner(&self, root: Id, level: u32) -> Option<[Id; 4]> {
        let sixteenths = self.nodes.quarters(root, level).map(|id| self.nodes.quarters(id, level - 1));
        let is_clear = (0..4).all(|i| (0..4).all(|j| j == 3 - i || sixteenths[i][j] == 0));
        is_clear.then(|| std::array::from_fn(|i| sixteenths[i][3 - i]))
    }

    /// The same cells in the middle of a node of the next level.
    fn padded(&mut self, root: Id, level: u32) -> Id {
        self.nodes.forest.reach(level + 1 + self.nodes.scale);
        let quarters = self.nodes.quarters(root, level);
        let padded = std::array::from_fn(|i| {
            self.branch(std::array::from_fn(|j| if j == 3 - i { quarters[i] } else { 0 }), level)
        });
        self.branch(padded, level + 1)
    }

    /// Gives the root just enough margin that nothing can leave it in a step of 2^`exponent`.
    fn make_room_for(&mut self, exponent: u32) {
        let lowest = (exponent + 2).max(BASE_LEVEL + 1);
        while self.extent.level > lowest
            && let Some(inner) = self.inner(self.root, self.extent.level)
        {
            let Extent { left, top, level } = self.extent;
            self.root = self.branch(inner, level - 1);
            self.extent = Extent { left: left + (1 << (level - 2)), top: top + (1 << (level - 2)), level: level - 1 };
        }
        while self.extent.level < lowest || self.inner(self.root, self.extent.level).is_none() {
            self.double_extent();
        }
    }

    /// Doubles the side of the root, round the same middle.
    fn double_extent(&mut self) {
        let Extent { left, top, level } = self.extent;
        let margin = 1 << (level - 1);
        self.root = self.padded(self.root, level);
        self.extent = Extent { left: left - margin, top: top - margin, level: level + 1 };
    }

    /// Where a cell lies from the root's top-left, if it is inside the root.
    fn locate(&self, at: Point) -> Option<Offset> {
        self.extent.locate(at).map(|(x, y)| Offset { x, y })
    }

    /// Works on one step, and says whether it is done.
    fn step(&mut self, exponent: u32, odd: bool, budget: &mut Budget) -> bool {
        self.make_room_for(exponent);
        let whole = self.padded(self.root, self.extent.level);
        let scale = self.nodes.scale;
        let level = self.extent.level + 1 + scale;
        self.unfinished.clear();
        let memory = self.memory;
        let Self { base, nodes: CellForest { forest, .. }, unfinished, .. } = self;
        let base_cost = match base {
            Base::Life => WORK_PER_LIFE_BASE_CASE,
            Base::Routine(routine, _) => WORK_PER_LIFE_BASE_CASE + WORK_PER_BASE_CASE_GATE * routine.gates(),
            Base::Bytes(_) => WORK_PER_STATE_BASE_CASE,
        };
        let mut recurse = |base_case: BaseCase| {
            let exponent = exponent + scale;
            let mut recursion =
                Recursion { forest, base_case, base_cost, budget: *budget, memory, exponent, odd, unfinished };
            let result = recursion.result(whole, level);
            *budget = recursion.budget;
            result
        };
        let result = match base {
            Base::Life => dispatch!(Level::new(), simd => {
                recurse(&mut |square: [&Leaf; 4], _, count| {
                    simd.vectorize(#[inline(always)] || leaf::step_life(simd, square, count))
                })
            }),
            Base::Routine(routine, scratch) => dispatch!(Level::new(), simd => {
                recurse(&mut |square: [&Leaf; 4], odd, count| {
                    simd.vectorize(#[inline(always)] || scratch.step(simd, routine, square, odd.into(), count))
                })
            }),
            Base::Bytes(look_up) => {
                let result =
                    recurse(&mut |square: [&Leaf; 4], _, count| state_leaf::step(look_up, square, count >> scale));
                look_up.pay(budget);
                result
            }
        };
        budget.spend(WORK_PER_ROOT_LEVEL * i64::from(level));
        if let Some(root) = result {
            self.root = root;
            self.generation += 1 << exponent;
        }
        result.is_some()
    }

    /// Frees memory in the middle of a step. The less that is enough, the more work is kept.
    fn collect(&mut self, exponent: u32, budget: &mut Budget) -> Result<()> {
        budget.spend(WORK_PER_COLLECTED_NODE * self.nodes.forest.nodes() as i64);
        self.pace.collections += 1;
        let mut roots = std::mem::take(&mut self.unfinished);
        roots.insert(0, Root { level: self.extent.level + self.nodes.scale, id: self.root });
        self.nodes.forest.collect(&mut roots, true);
        self.root = roots[0].id;
        let freed_too_little = self.nodes.forest.exceeds(self.memory / 3 * 2);
        if freed_too_little || self.pace.collects_too_often() && exponent > 0 {
            // The step is given up for a smaller one, and only the pattern itself is kept.
            self.nodes.forest.collect(&mut roots[..1], false);
            self.root = roots[0].id;
            let single_step_failed_twice = exponent == 0 && self.pace.collections > 1;
            self.pace = Pace::slower_than(exponent);
            if single_step_failed_twice || self.nodes.forest.exceeds(self.memory) {
                return Err(out_of_memory(self.memory));
            }
        }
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
            let largest = self.pace.exponent.min(LARGEST_EXPONENT - self.nodes.scale);
            let exponent = if odd || left == 0 { 0 } else { left.trailing_zeros().min(largest) };
            if self.root == 0 {
                self.generation = target;
            } else if self.nodes.forest.crowded && self.nodes.forest.exceeds(self.memory) {
                self.collect(exponent, budget)?;
            } else if !self.nodes.forest.crowded || self.nodes.forest.maintain(budget) {
                let step = budget.measure(|budget| self.step(exponent, odd, budget));
                self.pace.spent += step.spent;
                if step.result {
                    self.pace.finish_step(exponent);
                }
            }
        }
        Ok(())
    }

    /// Every stored result stays true, since it depends only on its own node.
    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        if self.state(at) == state {
            return Ok(());
        }
        if !self.nodes.forest.make_room(self.memory, &mut Budget::unlimited()) {
            return Err(out_of_memory(self.memory));
        }
        if self.root == 0 {
            self.extent = Extent::at(at, BASE_LEVEL + 1);
        }
        let offset = loop {
            match self.locate(at) {
                Some(offset) => break offset,
                None => self.double_extent(),
            }
        };
        self.root = self.nodes.with_cell(self.root, self.extent.level, offset, state);
        // The edit may start chaos, in which a step as large as the last would never end.
        self.pace = Pace::START;
        self.unfinished.clear();
        Ok(())
    }

    fn live_cells(&self) -> &dyn LiveCells {
        self
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self
    }
}

impl LiveCells for HashLife {
    fn state(&self, at: Point) -> u8 {
        self.locate(at).map_or(0, |offset| self.nodes.cell(self.root, self.extent.level, offset))
    }

    fn population(&mut self) -> u128 {
        self.nodes.trim_populations();
        self.nodes.population(self.root, self.extent.level)
    }

    #[cfg(any(test, feature = "cli", feature = "web"))]
    fn odd_population(&mut self) -> u128 {
        self.nodes.trim_populations();
        self.nodes.count(self.root, self.extent.level, 1)
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.nodes.bounds_of(self.root, self.extent)
    }

    fn has_at_most(&self, nodes: u64) -> bool {
        self.nodes.forest.nodes() as u64 <= nodes
            || self.nodes.has_at_most(nodes as usize, self.root, self.extent.level)
    }

    fn cells(&self) -> Cells {
        Cells::from_tree(self.nodes.export(self.root, self.extent.level, &mut Default::default()), self.extent)
    }

    fn draw(&mut self, view: &mut View) {
        self.nodes.trim_populations();
        view.draw_tree(&mut self.nodes, self.root, self.extent);
    }
}
