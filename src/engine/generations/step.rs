//! Steps one tile: the kernel of two states says which cells would live, and a bit-sliced counter ages the rest.

use fearless_simd::{prelude::*, u64x4};

use super::store::{Id, OWN, Plane, Store};
use crate::base::geometry::Rect;
use crate::engine::kernel::{Routine, Shape, Strides};
use crate::engine::tiling::{SIDE, for_each_piece, span};

/// A vector holds this many rows.
const ROWS: usize = 4;
const VECTOR_BYTES: usize = size_of::<[u64; ROWS]>();
const LAST: usize = SIDE - 1;

/// The live cells that one tile reads, and what else it takes to step it.
pub struct Scratch {
    /// The left neighbours, the cells and the right neighbours of each row, from the one above the tile to the one below.
    rows: [[u64; SIDE + 2]; 3],
    /// The cells that would live next if none were dying.
    would_live: Plane,
    /// The cells of the tile that are on the grid.
    on_grid: Plane,
    is_all_on_grid: bool,
    changed: Plane,
    /// The counter of a cell in the last state.
    last_count: u64,
}

#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &rows[first..first + ROWS])
}

impl Scratch {
    /// A round is one vector of rows. The rows above and below those are the same vector, a row earlier and later.
    pub const SHAPE: Shape = Shape {
        width: VECTOR_BYTES,
        rows: 1,
        across: size_of::<[u64; SIDE + 2]>(),
        source: Strides { row: size_of::<u64>(), round: VECTOR_BYTES },
        target: Strides { row: 0, round: VECTOR_BYTES },
    };

    pub fn new(states: u32) -> Self {
        let last_count = (states - 2).into();
        Self {
            rows: [[0; SIDE + 2]; 3],
            would_live: [0; SIDE],
            on_grid: [0; SIDE],
            is_all_on_grid: false,
            changed: [0; SIDE],
            last_count,
        }
    }

    /// Steps a stale tile from a generation, and makes stale the tiles that read what this changed.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, routine: &Routine, store: &mut Store, id: Id, generation: u64) {
        let phase = generation as usize & 1;
        let is_at_edge = store.tiles[id as usize].is_at_edge;
        if is_at_edge {
            self.gather_across_edges(store, id, phase);
        } else {
            self.gather(simd, store, id, phase);
        }
        let source = bytemuck::cast_slice(self.rows.as_flattened());
        routine.run(generation, source, bytemuck::cast_slice_mut(&mut self.would_live), SIDE / ROWS);
        let tile = &mut store.tiles[id as usize];
        tile.is_stale[1 - phase] = false;
        let (even, odd) = tile.planes.split_at_mut(store.depth);
        let (now, next) = if phase == 0 { (even, odd) } else { (odd, even) };
        let columns = self.apply(simd, now, next);
        if columns == 0 {
            return;
        }
        if is_at_edge {
            return mark_across_edges(store, id, phase, columns);
        }
        for (band, changed) in [self.changed[0], columns, self.changed[LAST]].into_iter().enumerate() {
            if changed & 1 != 0 {
                store.mark_near(phase, id, 3 * band);
            }
            if changed != 0 {
                store.mark_near(phase, id, 3 * band + 1);
            }
            if changed >> LAST != 0 {
                store.mark_near(phase, id, 3 * band + 2);
            }
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, store: &Store, id: Id, phase: usize) {
        let near = store.tiles[id as usize].near;
        let live = |side: usize| &store.tiles[near[side] as usize].planes[phase * store.depth];
        let [left, middle, right] = &mut self.rows;
        let west = live(OWN - 1);
        let own = live(OWN);
        let east = live(OWN + 1);
        for y in (0..SIDE / ROWS).map(|vector| ROWS * vector) {
            let cells = load(simd, own, y);
            (cells << 1 | load(simd, west, y) >> LAST as u32).store_slice(&mut left[y + 1..y + 1 + ROWS]);
            cells.store_slice(&mut middle[y + 1..y + 1 + ROWS]);
            (cells >> 1 | load(simd, east, y) << LAST as u32).store_slice(&mut right[y + 1..y + 1 + ROWS]);
        }
        for (row, side, y) in [(0, OWN - 3, LAST), (SIDE + 1, OWN + 3, 0)] {
            let cells = live(side)[y];
            left[row] = cells << 1 | live(side - 1)[y] >> LAST;
            middle[row] = cells;
            right[row] = cells >> 1 | live(side + 1)[y] << LAST;
        }
        if !self.is_all_on_grid {
            self.on_grid = [u64::MAX; SIDE];
            self.is_all_on_grid = true;
        }
    }

    /// The same where the cells just off the grid are those that its edges join.
    #[inline(never)]
    fn gather_across_edges(&mut self, store: &Store, id: Id, phase: usize) {
        let rect = store.lattice.rect(store.tiles[id as usize].place);
        let area = rect.grown(1);
        let mut wide_rows = [0u128; SIDE + 2];
        for_each_piece(store.grid, area, 1, &mut |piece, source| {
            for (place, part) in store.lattice.parts(Rect::sized(source, piece.width(), piece.height())) {
                let Some([live, ..]) = store.planes(place, phase) else { continue };
                let corner = store.lattice.rect(place).top_left();
                let x = (corner.x + part.left - source.x) + (piece.left - area.left);
                let y = (corner.y + part.top - source.y) + (piece.top - area.top);
                let columns = span(part.left, part.right);
                let rows = &live[part.top as usize..part.bottom as usize + 1];
                for (wide_row, row) in wide_rows[y as usize..].iter_mut().zip(rows) {
                    *wide_row |= u128::from((row & columns) >> part.left) << x;
                }
            }
        });
        for (y, wide_row) in wide_rows.into_iter().enumerate() {
            for shift in 0..3 {
                self.rows[shift][y] = (wide_row >> shift) as u64;
            }
        }
        self.on_grid = [0; SIDE];
        self.is_all_on_grid = false;
        if let Some(part) = store.grid.rect().and_then(|grid| grid.intersection(rect)) {
            let rows = (part.top - rect.top) as usize..(part.bottom - rect.top) as usize + 1;
            self.on_grid[rows].fill(span(part.left - rect.left, part.right - rect.left));
        }
    }

    /// Writes the next generation over that of two before it, and returns a bit for each column that this changed.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, now: &[Plane], next: &mut [Plane]) -> u64 {
        let next = &mut next[..now.len()];
        let mut columns = u64x4::splat(simd, 0);
        for vector in 0..SIDE / ROWS {
            let y = ROWS * vector;
            let would_live = load(simd, &self.would_live, y) & load(simd, &self.on_grid, y);
            let changes = age(simd, would_live, self.last_count, now, next, y);
            changes.store_slice(&mut self.changed[y..y + ROWS]);
            columns |= changes;
        }
        columns[0] | columns[1] | columns[2] | columns[3]
    }
}

/// Writes the next states of some rows from `y` on, and returns the cells that this changed.
#[inline(always)]
fn age<S: Simd>(
    simd: S,
    would_live: u64x4<S>,
    last_count: u64,
    now: &[Plane],
    next: &mut [Plane],
    y: usize,
) -> u64x4<S> {
    let mut is_dying = u64x4::splat(simd, 0);
    let mut is_not_last = is_dying;
    for (place, plane) in now[1..].iter().enumerate() {
        let digit = load(simd, plane, y);
        is_dying |= digit;
        is_not_last |= digit ^ (last_count >> place & 1).wrapping_neg();
    }
    let mut changes = replace(simd, &mut next[0], y, would_live & !is_dying);
    let mut carry = is_dying | load(simd, &now[0], y) & !would_live;
    for plane in 1..now.len() {
        let digit = load(simd, &now[plane], y);
        changes |= replace(simd, &mut next[plane], y, (digit ^ carry) & is_not_last);
        carry &= digit;
    }
    changes
}

/// Writes some rows from `y` on, and returns the bits that this changed.
#[inline(always)]
fn replace<S: Simd>(simd: S, plane: &mut Plane, y: usize, rows: u64x4<S>) -> u64x4<S> {
    let changes = rows ^ load(simd, plane, y);
    rows.store_slice(&mut plane[y..y + ROWS]);
    changes
}

/// Makes stale the tiles that read some columns of one that is at an edge.
#[inline(never)]
fn mark_across_edges(store: &mut Store, id: Id, phase: usize, columns: u64) {
    let rect = store.lattice.rect(store.tiles[id as usize].place);
    let left = rect.left + i64::from(columns.trailing_zeros());
    let right = rect.left + i64::from(columns.ilog2());
    if let Some(area) = store.grid.rect().and_then(|grid| grid.intersection(Rect { left, right, ..rect })) {
        store.mark_readers(phase, area);
    }
}
