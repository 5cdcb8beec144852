//! A set of live cells, as a quadtree placed on the plane.

use std::fmt;

use super::block::Block;
use super::extent::Extent;
use super::memo::Memo;
use super::node::Node;
use super::quarter::{EAST, SOUTH, quarter_at, quarter_corner};
use super::rebuild::Mask;
use super::tree::Tree;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};

/// A tree is much shared if it has more blocks than this for each node that a [`Memo`] remembers. The smallest such
/// nodes hold up to sixteen blocks, so each must then stand in two places or more, on average.
const MOST_BLOCKS_PER_UNSHARED_NODE: u64 = 32;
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
        let side = rect.width().max(rect.height()).max(Block::SIDE as u64);
        // This is the logarithm of the side, rounded up.
        let level = (side - 1).ilog2() + 1;
        Self::filled_within(rect, Extent::at(rect.top_left(), level))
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
        self.root.block_count(self.extent.level, &mut Memo::new())
    }

    /// Whether each node stands in several places, on average.
    pub fn is_much_shared(&self) -> bool {
        let mut memo = Memo::new();
        let blocks = self.root.block_count(self.extent.level, &mut memo);
        blocks / MOST_BLOCKS_PER_UNSHARED_NODE > memo.count() as u64
    }

    /// Whether a cell is occupied.
    pub fn get(&self, at: Point) -> bool {
        let Some((x, y)) = self.extent.locate(at) else { return false };
        self.descend(Block::LEVEL, x, y).occupancy().get(x as u32 % 16, y as u32 % 16)
    }

    /// The node of a lower level that holds the cell at (`x`, `y`) from the tree's top-left.
    fn descend(&self, level: u32, x: u128, y: u128) -> &Node {
        (level + 1..=self.extent.level).rev().fold(&self.root, |node, level| &node.quarters()[quarter_at(level, x, y)])
    }

    pub fn set(&mut self, at: Point, alive: bool) {
        if self.get(at) == alive {
            return;
        }
        if self.is_empty() {
            let block_start = |at: i64| at - at.rem_euclid(Block::SIDE);
            self.extent = Extent::at(Point::new(block_start(at.x), block_start(at.y)), Block::LEVEL);
        }
        let (x, y) = self.grow_to(at);
        self.root.flip(self.extent.level, x, y, alive);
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

    /// The cells moved. Call [`Self::in_range`] on the result unless the move is known to stay in range.
    pub fn translated(&self, dx: i128, dy: i128) -> Self {
        let extent = Extent { left: self.extent.left + dx, top: self.extent.top + dy, ..self.extent };
        Self { root: self.root.clone(), extent }
    }

    /// Calls `visit` with each block that holds a live cell, and its top-left cell. See [`Self::block_count`].
    ///
    /// A block is the whole content of its leaf, so the cells can be built again from the blocks.
    pub fn for_each_block(&self, mut visit: impl FnMut(Point, &Block)) {
        fn walk(node: &Node, extent: Extent, visit: &mut dyn FnMut(Point, &Block)) {
            match node {
                Node::Empty => {}
                Node::Leaf(block) => visit(extent.corner(), block),
                Node::Branch(branch) => (0..4).for_each(|i| walk(&branch.quarters[i], extent.quarter(i), visit)),
            }
        }
        walk(&self.root, self.extent, &mut visit);
    }

    /// Every live cell, in no set order. Only for sets that are known to be small.
    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        self.for_each_block(|corner, block| block.for_each_cell(|x, y| points.push(corner.offset(x.into(), y.into()))));
        points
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

/// Draws a small set as a picture, so that a failing test shows one.
impl fmt::Debug for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return write!(out, "no cells") };
        writeln!(out, "{} cells in {bounds:?}", self.population())?;
        if bounds.width().max(bounds.height()) <= LONGEST_SIDE_DRAWN {
            for y in bounds.top..=bounds.bottom {
                let cell = |x| if self.get(Point::new(x, y)) { 'O' } else { '.' };
                writeln!(out, "{}", (bounds.left..=bounds.right).map(cell).collect::<String>())?;
            }
        }
        Ok(())
    }
}
