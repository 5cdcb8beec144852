//! A set of live cells, as a quadtree placed on the plane.

use std::fmt;

use super::node::{Memo, quarter_at, quarter_corner};
use super::{Block, Mask, Node, Tree};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};

/// Where a tree lies: its top-left cell and its level. The square may jut out of the range of `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub left: i128,
    pub top: i128,
    pub level: u32,
}

impl Extent {
    pub fn at(corner: Point, level: u32) -> Self {
        Self { left: corner.x.into(), top: corner.y.into(), level }
    }

    pub fn side(self) -> i128 {
        1 << self.level
    }

    pub fn quarter(self, quarter: usize) -> Self {
        let (dx, dy) = quarter_corner(self.level, quarter);
        Self { left: self.left + dx, top: self.top + dy, level: self.level - 1 }
    }

    /// The top-left cell of an extent that lies within the range of `i64`, as that of any live block does.
    pub fn corner(self) -> Point {
        Point::new(self.left as i64, self.top as i64)
    }

    /// The position of a cell from the top-left, if it is inside.
    fn locate(self, at: Point) -> Option<(u128, u128)> {
        let (x, y) = (i128::from(at.x) - self.left, i128::from(at.y) - self.top);
        ((0..self.side()).contains(&x) && (0..self.side()).contains(&y)).then_some((x as u128, y as u128))
    }
}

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
        while extent.level > Block::LEVEL {
            let mut live = (0..4).filter(|&quarter| !root.quarters()[quarter].is_empty());
            let (Some(only), None) = (live.next(), live.next()) else { break };
            (root, extent) = (root.quarters()[only].clone(), extent.quarter(only));
        }
        if root.is_empty() { Self::default() } else { Self { root, extent } }
    }

    /// Every cell of a rectangle.
    pub fn filled(rect: Rect) -> Self {
        let level = (rect.width().max(rect.height()) - 1).max(15).ilog2() + 1;
        Self::filled_within(rect, Extent::at(rect.top_left(), level))
    }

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

    /// Roughly the memory that the tree holds.
    pub fn bytes(&self) -> u64 {
        self.bytes_beyond(&Self::default())
    }

    /// Roughly the memory that the tree holds and does not share with one that it was edited from or into.
    pub fn bytes_beyond(&self, other: &Self) -> u64 {
        let (dx, dy) = (self.extent.left - other.extent.left, self.extent.top - other.extent.top);
        let lines_up = (dx | dy) & (self.extent.side().min(other.extent.side()) - 1) == 0
            && self.extent.level <= other.extent.level;
        let other = if lines_up { other.window(self.extent) } else { Node::Empty };
        self.root.bytes_beyond(&other, self.extent.level, &mut Memo::new())
    }

    /// Whether each node stands in several places, on average.
    pub fn is_much_shared(&self) -> bool {
        // The nodes that are remembered hold up to sixteen blocks each.
        let mut memo = Memo::new();
        self.root.block_count(self.extent.level, &mut memo) / 32 > memo.count() as u64
    }

    pub fn get(&self, at: Point) -> bool {
        self.extent
            .locate(at)
            .is_some_and(|(x, y)| self.descend(Block::LEVEL, x, y).occupancy().get(x as u32 & 15, y as u32 & 15))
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
            self.extent = Extent::at(Point::new(at.x & !15, at.y & !15), Block::LEVEL);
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
            let quarter = usize::from(i128::from(at.x) < left) + 2 * usize::from(i128::from(at.y) < top);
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

    /// The cells inside any extent, as one node.
    pub fn window(&self, extent: Extent) -> Node {
        let (x, y) = (extent.left - self.extent.left, extent.top - self.extent.top);
        let (dx, dy) = (x & (extent.side() - 1), y & (extent.side() - 1));
        let square: [Node; 4] = std::array::from_fn(|quarter| {
            let (east, south) = quarter_corner(extent.level + 1, quarter);
            let (x, y) = (x - dx + east, y - dy + south);
            if !(0..self.extent.side()).contains(&x) || !(0..self.extent.side()).contains(&y) {
                return Node::Empty;
            }
            let node = self.descend(extent.level, x as u128, y as u128).clone();
            (self.extent.level..extent.level).fold(node, |node, _| node.alone_in(0))
        });
        Node::window(square.each_ref(), extent.level, dx as u128, dy as u128, &mut Memo::new())
    }

    /// The same cells in a tree whose nodes below the root all line up with the given cell.
    #[cfg(test)]
    pub fn aligned_to(&self, at: Point) -> Self {
        let snap = |start: i128, to: i64| start - ((start - i128::from(to)) & (self.extent.side() - 1));
        let extent = Extent { left: snap(self.extent.left, at.x), top: snap(self.extent.top, at.y), ..self.extent };
        let extent = Extent { level: extent.level + 1, ..extent };
        Self::from_tree(self.window(extent), extent)
    }

    /// These cells with others laid over them. It costs what the nodes of `above` cost, so put the larger set first.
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

    /// Only the cells that `mask` covers, or all but those. It costs what the nodes of `mask` cost.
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

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let Extent { left, top, level } = self.extent;
        let (left, top) = if symmetry.transposes { (top, left) } else { (left, top) };
        let flipped = |start: i128, flips: bool| if flips { 1 - start - self.extent.side() } else { start };
        let extent = Extent { left: flipped(left, symmetry.flips_x), top: flipped(top, symmetry.flips_y), level };
        Self { root: self.root.transformed(symmetry, level, &mut Memo::new()), extent }
    }

    /// Call [`Self::in_range`] on the result unless the move is known to stay in range.
    pub fn translated(&self, dx: i128, dy: i128) -> Self {
        let extent = Extent { left: self.extent.left + dx, top: self.extent.top + dy, ..self.extent };
        Self { root: self.root.clone(), extent }
    }

    /// Calls `visit` with each block that holds a live cell, and its top-left cell. See [`Self::block_count`].
    pub fn for_each_block(&self, mut visit: impl FnMut(Point, &Block)) {
        fn walk(node: &Node, extent: Extent, visit: &mut dyn FnMut(Point, &Block)) {
            match node {
                Node::Empty => {}
                Node::Leaf(block) => visit(extent.corner(), block),
                Node::Branch(_) => (0..4).for_each(|i| walk(&node.quarters()[i], extent.quarter(i), visit)),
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
        if bounds.width().max(bounds.height()) <= 100 {
            for y in bounds.top..=bounds.bottom {
                let cell = |x| if self.get(Point::new(x, y)) { 'O' } else { '.' };
                writeln!(out, "{}", (bounds.left..=bounds.right).map(cell).collect::<String>())?;
            }
        }
        Ok(())
    }
}
