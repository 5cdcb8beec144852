//! The view: one byte for each cell, or square of cells, that is on screen.

use super::window::Window;
#[cfg(any(test, feature = "web", feature = "lab"))]
use super::window::shrink_to_fit;
use crate::base::geometry::Point;
#[cfg(any(test, feature = "web", feature = "lab"))]
use crate::base::geometry::Rect;
use crate::pattern::{Block, Cells, Extent, Memo, Node, StateBlock, Tree};

/// A density is a share of 2 to this power.
const DENSITY_DIGITS: u32 = 8;
/// A block's last column and row, counted from its first.
const BLOCK_END: i128 = Block::SIDE as i128 - 1;

/// What an entry tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// 1 if any of its cells is occupied.
    Presence,
    /// The state of its cell, or as [`Self::Presence`] if it covers several.
    State,
    /// The state of its cell, or from 1 to 255 by the share that is occupied if it covers several.
    #[cfg(any(test, feature = "pictures", feature = "web"))]
    Density,
}

/// Entries row by row; 0 means that no cell there is live. Drawing adds to them.
#[derive(Clone, Debug)]
pub struct View {
    window: Window,
    tone: Tone,
    entries: Vec<u8>,
}

/// Draws single cells in one row of a view.
pub struct Pen<'a> {
    entries: &'a mut [u8],
    /// Where the first cell that may be drawn lies from the view's left.
    start: usize,
    shrink: u32,
    shade: u8,
    brightest: u8,
}

impl Pen<'_> {
    /// Draws the cell so far right of the first, if it is in view.
    #[inline(always)]
    pub fn draw(&mut self, x: usize) {
        if let Some(entry) = self.entries.get_mut((self.start + x) >> self.shrink) {
            *entry = entry.saturating_add(self.shade).min(self.brightest);
        }
    }
}

impl View {
    /// An empty view of a window that has passed [`Window::checked`].
    pub fn new(window: Window, tone: Tone) -> Self {
        let mut view = Self { window, tone, entries: Vec::new() };
        view.reset(window);
        view
    }

    /// All of some cells, in as much detail as fits `longest` entries a side.
    #[cfg(any(test, feature = "web", feature = "lab"))]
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
        self.entries.resize(window.entry_count(), 0);
    }

    /// Changes what is drawn from now on.
    pub fn set_tone(&mut self, tone: Tone) {
        self.tone = tone;
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    /// Empties the entries that hold some cells.
    #[cfg(any(test, feature = "web"))]
    pub fn erase(&mut self, cells: Rect) {
        for row in self.window.entries_holding(cells) {
            self.entries[row].fill(0);
        }
    }

    /// See [`Self::draw_tree`].
    pub fn draw_cells(&mut self, mut cells: &Cells) {
        let root = cells.root();
        let extent = cells.extent();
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
            for (i, quarter) in node.quarters().iter().enumerate() {
                self.mark_node(quarter, extent.quarter(i), memo);
            }
            return;
        }
        // The node is no larger than an entry, so it touches at most four, which meet at these cuts.
        let x = extent.left - left;
        let y = extent.top - top;
        let entry_side = 1 << shrink;
        let cuts = [x, y].map(|at| entry_side - (at & (entry_side - 1)));
        let live = node.live_parts(extent.level, cuts, memo);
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
        if self.misses(extent) {
            return;
        }
        if extent.level == Block::LEVEL {
            match self.shows_states().then(|| tree.higher_states(node)).flatten() {
                Some(states) => self.draw_states(extent.corner(), &states),
                None => self.draw_block(extent.corner(), &tree.occupancy(node)),
            }
        } else if extent.level <= shrink {
            let population = tree.population(node, extent.level);
            let middle_x = extent.left - left + extent.side() / 2;
            let middle_y = extent.top - top + extent.side() / 2;
            self.add(middle_x >> shrink, middle_y >> shrink, self.shade(population));
        } else {
            self.draw_quarters(tree, node, extent);
        }
    }

    /// Whether each entry is the state of one cell.
    pub fn shows_states(&self) -> bool {
        self.tone != Tone::Presence && self.window.shrink == 0
    }

    /// Draws a block of states whose top-left cell is `corner`, exactly.
    pub fn draw_states(&mut self, corner: Point, states: &StateBlock) {
        if !self.shows_states() {
            return self.draw_block(corner, &states.occupancy());
        }
        let Window { left, top, width, height, .. } = self.window;
        let x = i128::from(corner.x) - left;
        let y = i128::from(corner.y) - top;
        let columns = Block::span(-x, i128::from(width) - 1 - x);
        let rows = Block::span(-y, i128::from(height) - 1 - y);
        states.occupancy().zip(&Block::product(columns, rows), |cells, shown| cells & shown).for_each_cell(|dx, dy| {
            let column = x as isize + dx as isize;
            let row = y as isize + dy as isize;
            self.entries[(row * width as isize + column) as usize] = states.0[dy as usize][dx as usize];
        });
    }

    /// Draws a block whose top-left cell is `corner`, exactly.
    pub fn draw_block(&mut self, corner: Point, block: &Block) {
        let Window { left, top, width, height, shrink } = self.window;
        let x = i128::from(corner.x) - left;
        let y = i128::from(corner.y) - top;
        if shrink >= Block::LEVEL {
            return self.draw_small_block(x, y, block);
        }
        let columns = i128::from(width) << shrink;
        let rows = i128::from(height) << shrink;
        if !(-BLOCK_END..columns).contains(&x) || !(-BLOCK_END..rows).contains(&y) {
            return;
        }
        let shown = Block::product(Block::span(-x, columns - 1 - x), Block::span(-y, rows - 1 - y));
        let shade = self.shade(1);
        let brightest = self.brightest();
        block.zip(&shown, |cells, shown| cells & shown).for_each_cell(|dx, dy| {
            let column = (x as isize + dx as isize) >> shrink;
            let row = (y as isize + dy as isize) >> shrink;
            let entry = &mut self.entries[(row * width as isize + column) as usize];
            *entry = entry.saturating_add(shade).min(brightest);
        });
    }

    /// Whether entries are smaller than blocks, so that a [`Pen`] draws what [`Self::draw_block`] would.
    pub fn takes_single_cells(&self) -> bool {
        self.window.shrink < Block::LEVEL
    }

    /// A pen for the row of cells that starts at `first`. That cell must be in view.
    pub fn pen(&mut self, first: Point) -> Pen<'_> {
        let Window { left, top, width, shrink, .. } = self.window;
        let row = (i128::from(first.y) - top) as usize >> shrink;
        let start = (i128::from(first.x) - left) as usize;
        let shade = self.shade(1);
        let brightest = self.brightest();
        Pen { entries: &mut self.entries[row * width as usize..][..width as usize], start, shrink, shade, brightest }
    }

    /// Shares a block, at (`x`, `y`) from the view's top-left, among the at most four entries that it touches.
    fn draw_small_block(&mut self, x: i128, y: i128, block: &Block) {
        let shrink = self.window.shrink;
        let column = x >> shrink;
        let row = y >> shrink;
        let is_in_one_entry = (x + BLOCK_END) >> shrink == column && (y + BLOCK_END) >> shrink == row;
        if is_in_one_entry {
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
        if matches!(self.tone, Tone::Presence | Tone::State) || self.window.shrink == 0 { 1 } else { u8::MAX }
    }

    /// What some live cells add to their entry: their share of 256, rounded up so that none goes unseen.
    fn shade(&self, population: u128) -> u8 {
        // An entry covers 2 to this power of cells.
        let area_digits = 2 * self.window.shrink;
        let shade = if area_digits <= DENSITY_DIGITS {
            population << (DENSITY_DIGITS - area_digits)
        } else {
            population >> (area_digits - DENSITY_DIGITS)
        };
        let faintest = u128::from(population > 0);
        shade.clamp(faintest, u8::MAX.into()) as u8
    }

    fn add(&mut self, column: i128, row: i128, shade: u8) {
        let Window { width, height, .. } = self.window;
        if (0..width.into()).contains(&column) && (0..height.into()).contains(&row) {
            let brightest = self.brightest();
            let entry = &mut self.entries[row as usize * width as usize + column as usize];
            *entry = entry.saturating_add(shade).min(brightest);
        }
    }
}
