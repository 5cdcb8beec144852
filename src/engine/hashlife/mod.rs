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
//! | [`base_case`] | The choice between those |
//! | [`layer`], [`forest`] | Storing each node once |
//! | [`cells`] | Reading and changing cells, and taking patterns in and out |
//! | [`results`], [`batch`], [`recursion`] | One step |
//! | [`collect`] | Freeing nodes |
//! | [`pace`] | The size of each step |
//! | this one | The root and the memory limit |

mod base_case;
mod batch;
mod cells;
mod collect;
mod forest;
mod layer;
mod leaf;
mod pace;
mod recursion;
mod results;
mod state_leaf;

use self::base_case::BaseCase;
use self::cells::{CellForest, Offset};
use self::collect::Root;
use self::forest::{BASE_LEVEL, Forest};
use self::layer::Id;
use self::pace::{LARGEST_EXPONENT, Pace};
use self::recursion::{Recursion, Request};
use self::results::Step;
use super::contract::{Engine, LiveCells, out_of_memory};
use super::layout::Layout;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Extent, Memo, Pattern, Tree};
use crate::view::View;

/// The units of work that a step costs for each level of the root, even when its result is known.
const WORK_PER_ROOT_LEVEL: i64 = 100;
/// The units of work that a garbage collection costs for each node.
const WORK_PER_COLLECTED_NODE: i64 = 2;

pub struct HashLife {
    base_case: BaseCase,
    /// Whether odd and even generations follow different tables.
    alternates: bool,
    nodes: CellForest,
    root: Id,
    /// Where the root lies, in cells.
    extent: Extent,
    generation: u64,
    memory: u64,
    pace: Pace,
    recursion: Recursion,
}

impl HashLife {
    /// The pattern must be on the open plane. Fails if it does not fit in `memory` bytes.
    pub fn new(pattern: &Pattern, layout: &Layout, memory: u64) -> Result<Self> {
        let base_case = BaseCase::new(layout, &pattern.rule);
        let scale = base_case.scale();
        let mut engine = Self {
            base_case,
            alternates: pattern.rule.stride() == 2,
            nodes: CellForest { forest: Forest::new(), scale },
            root: 0,
            extent: Extent { level: pattern.cells.extent().level.max(BASE_LEVEL + 1), ..pattern.cells.extent() },
            generation: 0,
            memory,
            pace: Pace::START,
            recursion: Recursion::default(),
        };
        engine.load(&pattern.cells, pattern.generation)?;
        Ok(engine)
    }

    /// Replaces the cells, and keeps all that is known of the rule. After a failure the engine is of no use.
    pub fn load(&mut self, cells: &Cells, generation: u64) -> Result<()> {
        // The squares that are known are of use only if the cells are cut along the same lines as before.
        let mut extent = self.extent;
        while !extent.encloses(cells.extent()) {
            extent = extent.doubled();
        }
        self.nodes.forest.add_layers_to(extent.level + self.nodes.scale);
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
        self.nodes.forest.add_layers_to(level + 1 + self.nodes.scale);
        let quarters = self.nodes.quarters(root, level);
        let padded = std::array::from_fn(|i| {
            self.branch(std::array::from_fn(|j| if j == 3 - i { quarters[i] } else { 0 }), level)
        });
        self.branch(padded, level + 1)
    }

    /// Gives the root just enough margin that nothing can leave it in so many generations.
    fn make_room_for(&mut self, generations: u64) {
        let exponent = generations.next_power_of_two().ilog2();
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
        self.root = self.padded(self.root, self.extent.level);
        self.extent = self.extent.doubled();
    }

    /// Where a cell lies from the root's top-left, if it is inside the root.
    fn locate(&self, at: Point) -> Option<Offset> {
        self.extent.locate(at).map(|(x, y)| Offset { x, y })
    }

    /// The generations of the next step. Under a rule that alternates, they are even or 1.
    fn next_step(&self, target: u64) -> u64 {
        let all_left = target - self.generation;
        let left = if self.alternates { all_left - all_left % 2 } else { all_left };
        let longest = 1 << self.pace.exponent.min(LARGEST_EXPONENT - self.nodes.scale);
        // Steps towards a far target do not depend on it, so one that was interrupted goes on even if the target moves.
        if left > longest { longest - self.generation % longest } else { left.max(1) }
    }

    /// Works on one step, and says whether it is done.
    fn step(&mut self, generations: u64, is_from_odd: bool, budget: &mut Budget) -> bool {
        self.make_room_for(generations);
        let whole = self.padded(self.root, self.extent.level);
        let scale = self.nodes.scale;
        let level = self.extent.level + 1 + scale;
        let task = Request { id: whole, level, step: Step { generations: generations << scale, is_from_odd } };
        let result = self.recursion.run(task, &mut self.nodes.forest, &mut self.base_case, self.memory, budget);
        budget.spend(WORK_PER_ROOT_LEVEL * i64::from(level));
        if let Some(root) = result {
            self.root = root;
            self.generation += generations;
        }
        result.is_some()
    }

    /// Frees memory in the middle of a step. The less that is enough, the more work is kept.
    fn collect(&mut self, generations: u64, budget: &mut Budget) -> Result<()> {
        let exponent = generations.ilog2();
        budget.spend(WORK_PER_COLLECTED_NODE * self.nodes.forest.nodes() as i64);
        self.pace.collections += 1;
        let mut roots = self.recursion.abandon();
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
            let is_from_odd = self.alternates && self.generation % 2 == 1;
            let generations = if is_from_odd { 1 } else { self.next_step(target) };
            if self.root == 0 {
                self.generation = target;
            } else if self.nodes.forest.crowded && self.nodes.forest.exceeds(self.memory) {
                self.collect(generations, budget)?;
            } else {
                let is_ready = !self.nodes.forest.crowded || self.nodes.forest.maintain(budget);
                if !is_ready {
                    continue;
                }
                let step = budget.measure(|budget| self.step(generations, is_from_odd, budget));
                self.pace.spent += step.spent;
                if step.result {
                    self.pace.finish_step(generations);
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
        self.recursion.abandon();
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
        self.nodes.count(self.root, self.extent.level, super::contract::Counted::Odd)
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
