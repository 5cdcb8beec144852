//! The view: one byte for each cell, or square of cells, that is on screen.

use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Block, Cells, Extent, Memo, Node, Tree};

/// The most entries in a view: 8192 a side.
const MAX_ENTRIES: u64 = 1 << 26;
/// At this shrink one entry covers half of the range of `i64`.
pub const MAX_SHRINK: u32 = 63;

/// The least shrink at which a rectangle is at most so many entries a side.
pub fn shrink_to_fit(rect: Rect, entries: u64) -> u32 {
    u64::BITS - ((rect.width().max(rect.height()) - 1) / entries).leading_zeros()
}

/// What an entry that covers several cells tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// 1 if any of them is live.
    Presence,
    /// From 1 to 255 by the share that is live.
    Density,
}

/// Which cells a view shows: `width` × `height` entries of 2^`shrink` cells a side, from a top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: i128,
    pub top: i128,
    pub width: u32,
    pub height: u32,
    pub shrink: u32,
}

impl Window {
    /// One entry for each cell of a small rectangle.
    pub fn over(rect: Rect) -> Self {
        let (width, height) = (rect.width() as u32, rect.height() as u32);
        Self { left: rect.left.into(), top: rect.top.into(), width, height, shrink: 0 }
    }

    /// The same window, or an error if a view cannot hold it.
    pub fn checked(self) -> Result<Self> {
        let Self { width, height, shrink, .. } = self;
        if u64::from(width) * u64::from(height) > MAX_ENTRIES {
            return Err(Error::Limit(format!("a view of {width} × {height} is over the limit of 2^26 entries")));
        }
        if shrink > MAX_SHRINK {
            return Err(Error::Limit(format!("a shrink of {shrink} is over the limit of {MAX_SHRINK}")));
        }
        Ok(self)
    }

    /// The cells covered, as far as `i64` reaches. There are none if a side is 0.
    pub fn rect(self) -> Option<Rect> {
        let clamp = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let last = |first: i128, entries: u32| clamp(first + (i128::from(entries) << self.shrink) - 1);
        let (right, bottom) = (last(self.left, self.width), last(self.top, self.height));
        (self.width > 0 && self.height > 0).then(|| Rect {
            left: clamp(self.left),
            top: clamp(self.top),
            right,
            bottom,
        })
    }
}

/// Entries row by row; 0 means that no cell there is live. Drawing adds to them.
#[derive(Clone, Debug)]
pub struct View {
    window: Window,
    tone: Tone,
    entries: Vec<u8>,
}

impl View {
    /// An empty view of a window that has passed [`Window::checked`].
    pub fn new(window: Window, tone: Tone) -> Self {
        let mut view = Self { window, tone, entries: Vec::new() };
        view.reset(window);
        view
    }

    /// All of some cells, in as much detail as fits `longest` entries a side.
    pub fn of(cells: &Cells, longest: u64) -> Self {
        let rect = cells.bounds().unwrap_or(Rect::centred(1, 1));
        let shrink = shrink_to_fit(rect, longest);
        let [width, height] = [rect.width(), rect.height()].map(|side| ((side - 1) >> shrink) as u32 + 1);
        let mut view = Self::new(Window { width, height, shrink, ..Window::over(rect) }, Tone::Presence);
        view.draw_cells(cells);
        view
    }

    /// Empties the view and moves it, keeping its memory.
    pub fn reset(&mut self, window: Window) {
        self.window = window;
        self.entries.clear();
        self.entries.resize(window.width as usize * window.height as usize, 0);
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [u8] {
        &mut self.entries
    }

    /// Empties the entries that hold some cells.
    pub fn erase(&mut self, rect: Rect) {
        let Some(rect) = self.window.rect().and_then(|shown| shown.intersection(rect)) else { return };
        let Window { left, top, width, shrink, .. } = self.window;
        let entry = |cell: i64, first: i128| ((i128::from(cell) - first) >> shrink) as usize;
        for row in entry(rect.top, top)..=entry(rect.bottom, top) {
            self.entries[row * width as usize..][entry(rect.left, left)..=entry(rect.right, left)].fill(0);
        }
    }

    /// Gives a value to each entry that is not empty in another view of the same window.
    pub fn lay_over(&mut self, other: &Self, value: u8) {
        for (entry, &above) in self.entries.iter_mut().zip(&other.entries) {
            *entry = if above == 0 { *entry } else { value };
        }
    }

    /// See [`Self::draw_tree`].
    pub fn draw_cells(&mut self, mut cells: &Cells) {
        let (root, extent) = (cells.root(), cells.extent());
        self.draw_tree(&mut cells, root, extent);
    }

    /// Marks exactly the entries that hold a live cell, where entries are larger than blocks.
    pub fn mark_cells(&mut self, cells: &Cells) {
        self.mark_node(cells.root(), cells.extent(), &mut Memo::new());
    }

    fn mark_node(&mut self, node: &Node, extent: Extent, memo: &mut Memo<usize, u64>) {
        let Window { left, top, shrink, .. } = self.window;
        if node.is_empty() || self.misses(extent) {
            return;
        }
        if extent.level > shrink {
            return (0..4).for_each(|i| self.mark_node(&node.quarters()[i], extent.quarter(i), memo));
        }
        let (x, y) = (extent.left - left, extent.top - top);
        let live = node.live_parts(extent.level, [x, y].map(|at| (1 << shrink) - (at & ((1 << shrink) - 1))), memo);
        for part in (0..4).filter(|part| live >> part & 1 == 1) {
            self.add((x >> shrink) + part % 2, (y >> shrink) + part / 2, 1);
        }
    }

    #[inline(always)]
    fn misses(&self, extent: Extent) -> bool {
        let Window { left, top, width, height, shrink } = self.window;
        let off_view = |start: i128, entries: u32| start + extent.side() <= 0 || start >> shrink >= entries.into();
        off_view(extent.left - left, width) || off_view(extent.top - top, height)
    }

    /// Costs what the view costs, whatever the tree's size. To that end, when entries are larger than blocks and the
    /// tree does not line up with them, the picture moves by up to half an entry so that it does.
    pub fn draw_tree<T: Tree>(&mut self, tree: &mut T, root: T::Node, extent: Extent) {
        if extent.level == Block::LEVEL {
            return self.draw_node(tree, root, extent);
        }
        // The root of a tree that lines up with the entries may still straddle four of them.
        self.draw_quarters(tree, root, extent);
    }

    fn draw_quarters<T: Tree>(&mut self, tree: &mut T, node: T::Node, extent: Extent) {
        for (i, quarter) in tree.quarters(node, extent.level).into_iter().enumerate() {
            if T::identity(quarter) != 0 {
                self.draw_node(tree, quarter, extent.quarter(i));
            }
        }
    }

    fn draw_node<T: Tree>(&mut self, tree: &mut T, node: T::Node, extent: Extent) {
        let Window { left, top, shrink, .. } = self.window;
        let (x, y, side) = (extent.left - left, extent.top - top, extent.side());
        if self.misses(extent) {
            return;
        }
        if extent.level == Block::LEVEL {
            self.draw_block(extent.corner(), &tree.occupancy(node));
        } else if extent.level <= shrink {
            let population = tree.population(node, extent.level);
            self.add((x + side / 2) >> shrink, (y + side / 2) >> shrink, self.shade(population));
        } else {
            self.draw_quarters(tree, node, extent);
        }
    }

    /// Draws a block whose top-left cell is `corner`, exactly.
    pub fn draw_block(&mut self, corner: Point, block: &Block) {
        let Window { left, top, width, height, shrink } = self.window;
        let (x, y) = (i128::from(corner.x) - left, i128::from(corner.y) - top);
        if shrink >= Block::LEVEL {
            return self.draw_small_block(x, y, block);
        }
        let (columns, rows) = (i128::from(width) << shrink, i128::from(height) << shrink);
        if !(-15..columns).contains(&x) || !(-15..rows).contains(&y) {
            return;
        }
        let shown = Block::product(Block::span(-x, columns - 1 - x), Block::span(-y, rows - 1 - y));
        let (x, y, width, shade) = (x as isize, y as isize, width as isize, self.shade(1));
        let most = self.brightest();
        block.zip(&shown, |cells, shown| cells & shown).for_each_cell(|dx, dy| {
            let entry =
                &mut self.entries[(((y + dy as isize) >> shrink) * width + ((x + dx as isize) >> shrink)) as usize];
            *entry = entry.saturating_add(shade).min(most);
        });
    }

    /// Shares a block, at (`x`, `y`) from the view's top-left, among the at most four entries that it touches.
    fn draw_small_block(&mut self, x: i128, y: i128, block: &Block) {
        let shrink = self.window.shrink;
        let (column, row) = (x >> shrink, y >> shrink);
        if ((x + 15) >> shrink, (y + 15) >> shrink) == (column, row) {
            return self.add(column, row, self.shade(block.population().into()));
        }
        let west = Block::span(0, ((column + 1) << shrink) - 1 - x);
        let north = Block::span(0, ((row + 1) << shrink) - 1 - y);
        for (column, columns) in [(column, west), (column + 1, !west)] {
            for (row, rows) in [(row, north), (row + 1, !north)] {
                let part = block.zip(&Block::product(columns, rows), |cells, part| cells & part);
                self.add(column, row, self.shade(part.population().into()));
            }
        }
    }

    fn brightest(&self) -> u8 {
        if self.tone == Tone::Presence || self.window.shrink == 0 { 1 } else { u8::MAX }
    }

    /// What some live cells add to their entry: their share of 256, rounded up so that none goes unseen.
    fn shade(&self, population: u128) -> u8 {
        let digits = 2 * self.window.shrink;
        let shade =
            if digits <= 8 { population << (8 - digits) } else { (population >> (digits - 8)).max(population.min(1)) };
        shade.min(255) as u8
    }

    fn add(&mut self, column: i128, row: i128, shade: u8) {
        let (width, most) = (i128::from(self.window.width), self.brightest());
        if (0..width).contains(&column) && (0..self.window.height.into()).contains(&row) {
            let entry = &mut self.entries[row as usize * width as usize + column as usize];
            *entry = entry.saturating_add(shade).min(most);
        }
    }
}
