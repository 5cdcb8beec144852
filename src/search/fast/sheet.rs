//! Splits the field's cells into clusters.
//!
//! Two cells are in one cluster if they lie within [`REACH`] of each other, in this generation or the next. So clusters
//! take their next step apart, and those that have a period of 1 or 2 when alone stay apart for ever. Under most
//! rules two cells that only lie at opposite corners of a third do not affect it, and so do not count as within reach.
//! That leaves a tenth as many shapes of cluster in Life.
//!
//! The tiles are copied to plain bitmaps, where one load gives 64 cells of a row, and each cluster is flooded there.

use super::track::REACH;
use crate::base::geometry::{Point, Rect};
use crate::engine::field::{Field, Place, cells_within, spread};
use crate::pattern::Block;
use crate::rule::Table;

const AREA: Rect = cells_within(0);
const ROWS: usize = (AREA.bottom - AREA.top + 1) as usize;
/// A row has room for a load from its last cell.
const BYTES_PER_ROW: usize = ROWS / 8 + 8;

/// A cluster is flooded in a window of this many cells a side, with its first cell near the middle.
const WINDOW: usize = 64;
const MARGIN: usize = REACH as usize;
/// The columns of a window that a whole cluster may use.
const INNER_COLUMNS: u64 = u64::MAX << (2 * MARGIN) >> MARGIN;
/// The neighbourhoods in which only one corner is live, or two opposite ones. Any third live cell is within reach of both.
const CORNERS: [u16; 6] = [256, 64, 4, 1, 256 | 1, 64 | 4];

/// The live cells of one cluster.
pub struct Cluster<'a> {
    /// The top-left cell of their box.
    pub corner: Point,
    /// The lowest bit of a row is leftmost.
    pub rows: &'a [u64],
}

/// A bit for each cell of the field, counted from its top-left one.
struct Bitmap(Box<[u8; ROWS * BYTES_PER_ROW]>);

impl Bitmap {
    /// The 64 cells of a row from the start of a byte.
    #[inline(always)]
    fn word(&mut self, byte: usize, y: usize) -> &mut [u8; 8] {
        self.0[y * BYTES_PER_ROW + byte..].first_chunk_mut().expect("the word lies within the bitmap")
    }

    #[inline(always)]
    fn read(&mut self, byte: usize, y: usize) -> u64 {
        u64::from_le_bytes(*self.word(byte, y))
    }

    #[inline(always)]
    fn write(&mut self, byte: usize, y: usize, cells: u64) {
        *self.word(byte, y) = cells.to_le_bytes();
    }

    /// Adds a block's cells, moved right and down by a little.
    #[inline(always)]
    fn draw(&mut self, [byte, top]: [usize; 2], block: &Block, offset: usize) {
        for y in 0..block.0.len() {
            let cells = self.read(byte, top + y + offset) | (block.0[y] as u64) << offset;
            self.write(byte, top + y + offset, cells);
        }
    }

    /// Empties at least what [`Self::draw`] can have drawn there.
    #[inline(always)]
    fn erase(&mut self, [byte, top]: [usize; 2]) {
        for y in top..top + Block::SIDE as usize + 1 {
            self.write(byte, y, 0);
        }
    }
}

/// Its bitmaps are empty between calls.
pub struct Sheet {
    live: Bitmap,
    /// The cells that are live now or next, and in no cluster yet.
    unclaimed: Bitmap,
    drawn: Vec<Place>,
    window: [u64; WINDOW],
    /// All its bits are set if cells at opposite corners of a third are within reach, and none otherwise.
    corner_mask: u64,
}

/// The byte and the row of a bitmap at which a tile starts.
#[inline(always)]
fn start_of(place: Place) -> [usize; 2] {
    let corner = place.corner();
    [(corner.x - AREA.left) as usize / 8, (corner.y - AREA.top) as usize]
}

impl Sheet {
    pub fn new(table: &Table) -> Self {
        let gives_birth = |step: &Table| CORNERS.into_iter().any(|around| step.next(around));
        let corner_mask = if table.steps().iter().any(gives_birth) { u64::MAX } else { 0 };
        let [live, unclaimed] = [(); 2].map(|()| Bitmap(bytemuck::zeroed_box()));
        Self { live, unclaimed, drawn: Vec::new(), window: [0; WINDOW], corner_mask }
    }

    /// Shows `visit` each cluster of some tiles, or `None` for each large piece of a cluster that no window holds. It stops
    /// when `visit` returns false. Returns whether it went through them all.
    pub fn survey(
        &mut self,
        field: &Field,
        places: &[Place],
        visit: &mut dyn FnMut(Point, Option<Cluster>) -> bool,
    ) -> bool {
        self.draw(field, places);
        let is_complete = self.visit_clusters(visit);
        for i in 0..self.drawn.len() {
            self.live.erase(start_of(self.drawn[i]));
            self.unclaimed.erase(start_of(self.drawn[i]));
        }
        is_complete
    }

    #[inline(always)]
    fn draw(&mut self, field: &Field, places: &[Place]) {
        self.drawn.clear();
        for i in 0..places.len() {
            let place = places[i];
            if field.block(place).is_empty() && field.next_block(place).is_empty() {
                continue;
            }
            self.live.draw(start_of(place), field.block(place), 0);
            self.unclaimed.draw(start_of(place), field.block(place), 0);
            self.unclaimed.draw(start_of(place), field.next_block(place), 1);
            self.drawn.push(place);
        }
    }

    #[inline(always)]
    fn visit_clusters(&mut self, visit: &mut dyn FnMut(Point, Option<Cluster>) -> bool) -> bool {
        for i in 0..self.drawn.len() {
            let [byte, top] = start_of(self.drawn[i]);
            let mut y = top;
            while y < top + Block::SIDE as usize {
                let starts = (self.live.read(byte, y) & self.unclaimed.read(byte, y)) as u16;
                if starts == 0 {
                    y += 1;
                    continue;
                }
                let x = 8 * byte + starts.trailing_zeros() as usize;
                let first_cell = Point { x: AREA.left + x as i64, y: AREA.top + y as i64 };
                if !visit(first_cell, self.take_cluster(x, y)) {
                    return false;
                }
            }
        }
        true
    }

    /// Claims the cells of the cluster that holds a live cell, as far as they lie in the window round it.
    #[inline(always)]
    fn take_cluster(&mut self, x: usize, y: usize) -> Option<Cluster<'_>> {
        let byte = (x + 4 - WINDOW / 2) / 8;
        let top = y - WINDOW / 2;
        self.window = [0; WINDOW];
        self.window[WINDOW / 2] = 1 << (x - 8 * byte);
        let [mut first, mut last] = self.flood(byte, top);

        let mut columns = 0;
        let mut live_columns = 0;
        for row in first..last + 1 {
            let cells = self.window[row];
            let unclaimed = self.unclaimed.read(byte, top + row) & !cells;
            self.unclaimed.write(byte, top + row, unclaimed);
            self.window[row] = cells & self.live.read(byte, top + row);
            columns |= cells;
            live_columns |= self.window[row];
        }
        if columns & !INNER_COLUMNS != 0 || first < 2 * MARGIN || last >= WINDOW - 2 * MARGIN {
            return None;
        }
        while self.window[first] == 0 {
            first += 1;
        }
        while self.window[last] == 0 {
            last -= 1;
        }
        let shift = live_columns.trailing_zeros();
        for row in first..last + 1 {
            self.window[row] >>= shift;
        }
        let corner = Point { x: AREA.left + 8 * byte as i64 + shift as i64, y: AREA.top + (top + first) as i64 };
        Some(Cluster { corner, rows: &self.window[first..last + 1] })
    }

    /// Adds to the window every unclaimed cell within reach, over and over. Returns its first and last row with a cell.
    #[inline(always)]
    fn flood(&mut self, byte: usize, top: usize) -> [usize; 2] {
        let window = &mut self.window;
        let mut first = WINDOW / 2;
        let mut last = WINDOW / 2;
        loop {
            let mut all_added = 0;
            let mut row = (first - MARGIN).max(MARGIN);
            while row <= last + MARGIN && row < WINDOW - MARGIN {
                let inner_rows = window[row - 1] | window[row] | window[row + 1];
                let outer_rows = window[row - 2] | window[row + 2];
                let near = spread(spread(inner_rows | outer_rows & self.corner_mask) | outer_rows);
                let added = near & self.unclaimed.read(byte, top + row) & !window[row];
                window[row] |= added;
                all_added |= added;
                first = if added != 0 && row < first { row } else { first };
                last = if added != 0 && row > last { row } else { last };
                row += 1;
            }
            if all_added == 0 {
                return [first, last];
            }
        }
    }
}
