//! A set of occupied cells with their states, as a quadtree placed on the plane.

use std::fmt;

use rustc_hash::FxHashSet;

use super::block::Block;
use super::extent::Extent;
use super::memo::{FIRST_REMEMBERED_LEVEL, Memo};
use super::node::Node;
use super::quarter::{EAST, SOUTH, quarter_at, quarter_corner};
use super::rebuild::Mask;
use super::state_block::StateBlock;
use super::tree::Tree;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::rule::Rule;

/// A tree is much shared if its smallest remembered nodes each stand in more than this many places, on average.
const MOST_PLACES_PER_UNSHARED_NODE: u64 = 3;
/// A set is drawn in its debug form only if no side of it is longer than this many cells.
const LONGEST_SIDE_DRAWN: u64 = 100;

/// A set of live cells. Cloning and moving it cost nothing, and a change copies only the nodes on its way.
///
/// The tree may start at any cell, so two trees need not line up; operations on two re-cut one of them.
#[derive(Clone)]
pub struct Cells {
    root: Node,
    extent: Extent,
}

impl Default for Cells {
    fn default() -> Self {
        Self { root: Node::Empty, extent: Extent::at(Point::default(), Block::LEVEL) }
    }
}

impl Cells {
    /// Places a tree of a level from 4 to 100. Call [`Self::in_range`] unless it is known to lie in [`Rect::IN_RANGE`].
    pub fn from_tree(mut root: Node, mut extent: Extent) -> Self {
        // The tree is cut down for as long as all its cells lie in one quarter.
        while extent.level > Block::LEVEL {
            let mut live_quarters = (0..4).filter(|&quarter| !root.quarters()[quarter].is_empty());
            let Some(quarter) = live_quarters.next() else { break };
            if live_quarters.next().is_some() {
                break;
            }
            root = root.quarters()[quarter].clone();
            extent = extent.quarter(quarter);
        }
        if root.is_empty() { Self::default() } else { Self { root, extent } }
    }

    /// Every cell of a rectangle.
    pub fn filled(rect: Rect) -> Self {
        Self::filled_within(rect, Extent::over(rect))
    }

    /// The cells of a rectangle that lie in an extent, as a tree with exactly that extent.
    fn filled_within(rect: Rect, extent: Extent) -> Self {
        let columns = [rect.left, rect.right].map(|x| i128::from(x) - extent.left);
        let rows = [rect.top, rect.bottom].map(|y| i128::from(y) - extent.top);
        Self { root: Node::filled(extent.level, columns, rows, &mut Memo::new()), extent }
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// How many blocks hold a live cell: the cost of anything that visits them all.
    pub fn block_count(&self) -> u64 {
        self.square_count(Block::LEVEL)
    }

    /// The same for the nodes of any level.
    pub fn square_count(&self, level: u32) -> u64 {
        self.root.square_count(level, self.extent.level, &mut Memo::new())
    }

    /// Whether each small node stands in several places, on average. It costs what the distinct nodes do.
    pub fn is_much_shared(&self) -> bool {
        let mut nodes = vec![&self.root];
        for _ in FIRST_REMEMBERED_LEVEL..self.extent.level {
            let mut seen = FxHashSet::default();
            let quarters = nodes.into_iter().flat_map(Node::quarters);
            nodes = quarters.filter(|node| !node.is_empty() && seen.insert(node.identity())).collect();
        }
        self.square_count(FIRST_REMEMBERED_LEVEL) > MOST_PLACES_PER_UNSHARED_NODE * nodes.len() as u64
    }

    /// How many cells are in a state that is not 0 and passes a test.
    pub fn count(&self, is_counted: &dyn Fn(u8) -> bool) -> u128 {
        self.root.count(is_counted, self.extent.level, &mut Memo::new())
    }

    /// Whether a cell is occupied.
    pub fn get(&self, at: Point) -> bool {
        self.state(at) != 0
    }

    pub fn state(&self, at: Point) -> u8 {
        let Some((x, y)) = self.extent.locate(at) else { return 0 };
        self.descend(Block::LEVEL, x, y).state(x as u32 % 16, y as u32 % 16)
    }

    /// The node of a lower level that holds the cell at (`x`, `y`) from the tree's top-left.
    fn descend(&self, level: u32, x: u128, y: u128) -> &Node {
        (level + 1..=self.extent.level).rev().fold(&self.root, |node, level| &node.quarters()[quarter_at(level, x, y)])
    }

    /// Gives a cell the state 1 or 0.
    pub fn set(&mut self, at: Point, alive: bool) {
        self.set_state(at, alive.into());
    }

    pub fn set_state(&mut self, at: Point, state: u8) {
        if self.state(at) == state {
            return;
        }
        if self.is_empty() {
            let block_start = |at: i64| at - at.rem_euclid(Block::SIDE);
            self.extent = Extent::at(Point::new(block_start(at.x), block_start(at.y)), Block::LEVEL);
        }
        let (x, y) = self.grow_to(at);
        self.root.set(self.extent.level, x, y, state);
    }

    /// Doubles the extent until it holds a cell, and gives that cell's position in it.
    fn grow_to(&mut self, at: Point) -> (u128, u128) {
        loop {
            if let Some(position) = self.extent.locate(at) {
                return position;
            }
            let Extent { left, top, level } = self.extent;
            // The old tree becomes the quarter that lies away from the cell.
            let quarter = usize::from(i128::from(at.x) < left) * EAST + usize::from(i128::from(at.y) < top) * SOUTH;
            let (dx, dy) = quarter_corner(level + 1, quarter);
            self.extent = Extent { left: left - dx, top: top - dy, level: level + 1 };
            self.root = std::mem::take(&mut self.root).alone_in(quarter);
        }
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds_of(&self.root, self.extent)
    }

    /// The same cells, or an error if one lies outside [`Rect::IN_RANGE`].
    pub fn in_range(self) -> Result<Self> {
        match self.bounds() {
            Some(bounds) if !Rect::IN_RANGE.encloses(bounds) => Err(Error::out_of_range()),
            _ => Ok(self),
        }
    }

    /// The cells inside any extent, with their states, as one node.
    pub fn window(&self, extent: Extent) -> Node {
        let x = extent.left - self.extent.left;
        let y = extent.top - self.extent.top;
        // The window lies in a square of four nodes of its own level, and starts at (dx, dy) within the first.
        let dx = x & (extent.side() - 1);
        let dy = y & (extent.side() - 1);
        let square: [Node; 4] = std::array::from_fn(|quarter| {
            let (east, south) = quarter_corner(extent.level + 1, quarter);
            self.node_at(extent.level, x - dx + east, y - dy + south)
        });
        Node::window(square.each_ref(), extent.level, dx as u128, dy as u128, &mut Memo::new())
    }

    /// The node of any level that starts at (`x`, `y`) from the tree's top-left, which are multiples of its side.
    fn node_at(&self, level: u32, x: i128, y: i128) -> Node {
        let Some((x, y)) = self.extent.position(x, y) else { return Node::Empty };
        let mut node = self.descend(level, x, y).clone();
        // A node that is larger than the whole tree has the tree in its top-left corner.
        for _ in self.extent.level..level {
            node = node.alone_in(0);
        }
        node
    }

    /// The same cells in a tree whose nodes below the root all line up with the given cell.
    #[cfg(test)]
    pub fn aligned_to(&self, at: Point) -> Self {
        let snap = |start: i128, to: i64| start - ((start - i128::from(to)) & (self.extent.side() - 1));
        let Extent { left, top, level } = self.extent;
        let extent = Extent { left: snap(left, at.x), top: snap(top, at.y), level: level + 1 };
        Self::from_tree(self.window(extent), extent)
    }

    /// These cells with others laid over them, whose states win. It costs what the nodes of `above` cost, so put the
    /// larger set first.
    pub fn overlaid(&self, above: &Self) -> Self {
        if self.is_empty() {
            return above.clone();
        }
        let Some(bounds) = above.bounds() else { return self.clone() };
        let mut base = self.clone();
        base.grow_to(bounds.top_left());
        base.grow_to(bounds.bottom_right());
        let Self { root, extent } = base;
        Self::from_tree(root.overlaid(&above.window(extent), extent.level, &mut Memo::new()), extent)
    }

    /// Only the cells that `mask` covers, or all but those, in the states that they had. Of the mask only the occupancy
    /// counts. It costs what the nodes of `mask` cost.
    pub fn masked(&self, how: Mask, mask: &Self) -> Self {
        let mask = mask.window(self.extent);
        Self::from_tree(self.root.masked(how, &mask, self.extent.level, &mut Memo::new()), self.extent)
    }

    /// The cells that are alive under a rule, each in state 1.
    pub fn living_under(&self, rule: &Rule) -> Self {
        self.with_states(&|state| rule.is_living(state).into())
    }

    /// The places whose state differs in another set, each as a cell of state 1. Under a rule of more than two
    /// `states`, it visits every cell that is live in both.
    pub fn differing_from(&self, other: &Self, states: u32) -> Self {
        let in_one_only = self.masked(Mask::Remove, other).overlaid(&other.masked(Mask::Remove, self));
        if states == 2 {
            return in_one_only;
        }
        let in_both = self.masked(Mask::Keep, other).points();
        let in_other_states: Self = in_both.into_iter().filter(|&at| self.state(at) != other.state(at)).collect();
        in_one_only.with_states(&|_| 1).overlaid(&in_other_states)
    }

    /// Whether every live cell of another set is one of these, in the same state.
    #[cfg(any(test, feature = "web"))]
    pub fn includes(&self, part: &Self) -> bool {
        self.masked(Mask::Keep, part) == *part
    }

    /// Equality that takes no time, and misses sets that are equal by chance.
    #[cfg(any(test, feature = "cli", feature = "web"))]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.root.identity() == other.root.identity() && self.extent == other.extent
    }

    /// The cells inside a rectangle.
    pub fn cropped(&self, rect: Rect) -> Self {
        self.masked(Mask::Keep, &Self::filled_within(rect, self.extent))
    }

    /// The cells outside a rectangle.
    pub fn without(&self, rect: Rect) -> Self {
        self.masked(Mask::Remove, &Self::filled_within(rect, self.extent))
    }

    /// The cells turned or mirrored about the cell (0, 0).
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let Extent { left, top, level } = self.extent;
        let (left, top) = if symmetry.transposes { (top, left) } else { (left, top) };
        let flipped = |start: i128, flips: bool| if flips { 1 - start - self.extent.side() } else { start };
        let extent = Extent { left: flipped(left, symmetry.flips_x), top: flipped(top, symmetry.flips_y), level };
        Self { root: self.root.transformed(symmetry, level, &mut Memo::new()), extent }
    }

    /// The cells with another state for each that is occupied. One that is given 0 goes.
    pub fn with_states(&self, new_state: &dyn Fn(u8) -> u8) -> Self {
        Self::from_tree(self.root.with_states(new_state, self.extent.level, &mut Memo::new()), self.extent)
    }

    /// The cells moved. Call [`Self::in_range`] on the result unless the move is known to stay in range.
    pub fn translated(&self, dx: i128, dy: i128) -> Self {
        let extent = Extent { left: self.extent.left + dx, top: self.extent.top + dy, ..self.extent };
        Self { root: self.root.clone(), extent }
    }

    /// Calls `visit` with each leaf that is not empty, and its top-left cell. See [`Self::block_count`].
    pub fn for_each_leaf(&self, visit: &mut dyn FnMut(Point, &Node)) {
        fn walk(node: &Node, extent: Extent, visit: &mut dyn FnMut(Point, &Node)) {
            match node {
                Node::Empty => {}
                Node::Leaf(_) | Node::States(_) => visit(extent.corner(), node),
                Node::Branch(branch) => (0..4).for_each(|i| walk(&branch.quarters[i], extent.quarter(i), visit)),
            }
        }
        walk(&self.root, self.extent, visit);
    }

    /// The same with the occupancy of each leaf, which is its whole content only under a rule of two states.
    pub fn for_each_block(&self, mut visit: impl FnMut(Point, &Block)) {
        self.for_each_leaf(&mut |corner, leaf| visit(corner, leaf.occupancy()));
    }

    /// Every live cell, in no set order. Only for sets that are known to be small.
    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        self.for_each_block(|corner, block| block.for_each_cell(|x, y| points.push(corner.offset(x.into(), y.into()))));
        points
    }

    /// Only the cells at some places, in the states that they have.
    pub fn picked(&self, places: impl IntoIterator<Item = Point>) -> Self {
        places.into_iter().map(|at| (at, self.state(at))).collect()
    }
}

impl<'a> Tree for &'a Cells {
    type Node = &'a Node;

    fn identity(node: &Node) -> usize {
        node.identity()
    }

    fn population(&mut self, node: &Node, _: u32) -> u128 {
        node.population()
    }

    fn quarters(&self, node: &'a Node, _: u32) -> [&'a Node; 4] {
        node.quarters().each_ref()
    }

    fn occupancy(&self, leaf: &Node) -> Block {
        *leaf.occupancy()
    }

    fn higher_states(&self, leaf: &Node) -> Option<StateBlock> {
        leaf.higher_states().copied()
    }
}

/// Two sets are equal if they have the same states in the same places, however their trees are cut.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population()
            && self.root.same_cells(&other.window(self.extent), self.extent.level, &mut Memo::new())
    }
}

impl Eq for Cells {}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut cells = Self::default();
        points.into_iter().for_each(|at| cells.set(at, true));
        cells
    }
}

impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(states: I) -> Self {
        let mut cells = Self::default();
        states.into_iter().for_each(|(at, state)| cells.set_state(at, state));
        cells
    }
}

/// Draws a small set as a picture, so that a failing test shows one.
impl fmt::Debug for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return write!(out, "no cells") };
        writeln!(out, "{} cells in {bounds:?}", self.population())?;
        if bounds.width().max(bounds.height()) <= LONGEST_SIDE_DRAWN {
            for y in bounds.top..=bounds.bottom {
                let cell = |x| match self.state(Point::new(x, y)) {
                    0 => '.',
                    1 => 'O',
                    state => char::from_digit(state.into(), 36).unwrap_or('+'),
                };
                writeln!(out, "{}", (bounds.left..=bounds.right).map(cell).collect::<String>())?;
            }
        }
        Ok(())
    }
}
