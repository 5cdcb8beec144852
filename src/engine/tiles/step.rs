//! Recomputes the stale tiles of one phase.
//!
//! Which tiles are awake cannot be predicted, so the work is done in three passes with almost no branches: list the
//! stale tiles, step them, and mark the tiles that read what changed.

use fearless_simd::{prelude::*, u8x64, u16x16, u32x4};

use super::circuit::{self, CircuitStepper, TILES_PER_CALL};
use super::neighbours;
use super::store::{Id, Links, MARKS_PER_WORD, Store, Tile};
use crate::engine::kernel::{Logic, life};

/// Tiles are listed until there are this many, then stepped, so that the lists stay in the first-level cache.
const LIST_LENGTH: usize = 256;
/// Ids are written to the list this many at a time.
const IDS_PER_WRITE: usize = 4;
/// A list has room for this many tiles, because the last word of marks and its last write may overshoot.
const LIST_CAPACITY: usize = LIST_LENGTH + MARKS_PER_WORD + IDS_PER_WRITE;

/// The rule, and working memory that is kept between calls.
pub struct Stepper {
    /// There is none under Life.
    circuit: Option<Box<CircuitStepper>>,
    stale: [Id; LIST_CAPACITY],
    /// For each stale tile, its links to the tiles that must be marked, and 0 for the others.
    woken: [[Id; 4]; LIST_CAPACITY],
}

/// The parts of the store that a step from one phase uses.
struct Phases<'a> {
    source: &'a [Tile],
    links: &'a [Links],
    target: &'a mut [Tile],
}

impl<'a> Phases<'a> {
    #[inline(always)]
    fn new<const FROM: usize>(store: &'a mut Store) -> Self {
        let [even, odd] = &mut store.cells;
        let (source, target) = if FROM == 0 { (&even[..], odd) } else { (&odd[..], even) };
        // With every length derived from one, a single check of each id serves for all its loads.
        let (_, tiles) = source.split_last().expect("the store ends with an empty tile");
        Self { source, links: &store.links[FROM][..tiles.len()], target: &mut target[..tiles.len()] }
    }

    /// Writes a tile's next state, and notes which tiles read what that changed.
    #[inline(always)]
    fn write<S: Simd, const FROM: usize>(&mut self, simd: S, id: Id, next: u16x16<S>, woken: &mut [Id; 4]) {
        let cells = &mut self.target[id as usize].0.0;
        let changes = next ^ u16x16::load_array_ref(simd, cells);
        next.store_array(cells);
        readers::<S, FROM>(simd, changes, &self.links[id as usize]).store_array(woken);
    }
}

/// Steps some tiles by a circuit, and fills in an entry of `woken` for each.
#[inline(always)]
fn step_by_circuit<S: Simd, const FROM: usize>(
    simd: S,
    circuit: &mut CircuitStepper,
    store: &mut Store,
    stale: &[Id],
    woken: &mut [[Id; 4]],
    generation: u64,
) {
    let mut phases = Phases::new::<FROM>(store);
    for call in 0..stale.len().div_ceil(TILES_PER_CALL) {
        let ids = &stale[call * TILES_PER_CALL..];
        let count = ids.len().min(TILES_PER_CALL);
        let woken = &mut woken[call * TILES_PER_CALL..][..count];
        for i in 0..count {
            let square = neighbours::read(simd, phases.source, ids[i], &phases.links[ids[i] as usize]);
            circuit.fill::<S, FROM>(simd, i, square);
        }
        circuit.run::<FROM>(generation, count);
        for i in 0..count {
            phases.write::<S, FROM>(simd, ids[i], circuit.result(simd, i), &mut woken[i]);
        }
    }
}

impl Stepper {
    pub fn new(logic: &Logic) -> Box<Self> {
        let circuit = CircuitStepper::new(logic);
        Box::new(Self { circuit, stale: [0; LIST_CAPACITY], woken: [[0; 4]; LIST_CAPACITY] })
    }

    /// The units of work that stepping one tile costs.
    #[inline(always)]
    pub fn work_per_tile(&self) -> i64 {
        circuit::work_per_tile(self.circuit.as_deref())
    }

    /// Steps from phase `FROM` the next stale tiles at or after `*cursor`, moves the cursor past them, and returns how
    /// many there were: 0 once the generation is complete.
    #[inline(always)]
    pub fn step<S: Simd, const FROM: usize>(
        &mut self,
        simd: S,
        store: &mut Store,
        cursor: &mut usize,
        generation: u64,
    ) -> usize {
        let count = self.list(simd, &mut store.stale[1 - FROM], cursor);
        let stale = &self.stale[..count];
        let woken = &mut self.woken[..count];
        if let Some(circuit) = &mut self.circuit {
            step_by_circuit::<S, FROM>(simd, circuit, store, stale, woken, generation);
        } else {
            let mut phases = Phases::new::<FROM>(store);
            for i in 0..count {
                let id = stale[i];
                let square = neighbours::read(simd, phases.source, id, &phases.links[id as usize]);
                let next = life::step(neighbours::life_rows::<S, FROM>(square));
                phases.write::<S, FROM>(simd, id, next, &mut woken[i]);
            }
        }
        let mut marks = &mut store.stale[FROM][..];
        for links in &self.woken[..count] {
            for &link in links {
                // A link to a missing tile is a huge number, so the bounds check finds it for free.
                if let Some(mark) = marks.get_mut(link as usize) {
                    *mark = 1;
                } else {
                    store.wake(FROM, link);
                    marks = &mut store.stale[FROM];
                }
            }
        }
        count
    }

    /// Moves marks into the list.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, marks: &mut [u8], cursor: &mut usize) -> usize {
        let mut count = 0;
        marks[0] = 0;
        for word in marks[*cursor..].as_chunks_mut::<MARKS_PER_WORD>().0 {
            if count >= LIST_LENGTH {
                break;
            }
            let mut bits = u8x64::load_array_ref(simd, word).simd_eq(1).to_bitmask();
            let first = *cursor as Id;
            *cursor += MARKS_PER_WORD;
            if bits == 0 {
                continue;
            }
            *word = [0; MARKS_PER_WORD];
            let mut end = count;
            count += bits.count_ones() as usize;
            // Writing several ids whether or not there are so many mispredicts far less than one at a time.
            loop {
                for id in &mut self.stale[end..end + IDS_PER_WRITE] {
                    *id = first + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                end += IDS_PER_WRITE;
                if bits == 0 {
                    break;
                }
            }
        }
        count
    }
}

/// A tile's links, with 0 for each tile that reads none of the changed cells.
#[inline(always)]
fn readers<S: Simd, const FROM: usize>(simd: S, changes: u16x16<S>, links: &Links) -> u32x4<S> {
    let unread = neighbours::unaffected::<S, FROM>(simd, changes);
    u32x4::load_array_ref(simd, &links.0) & !unread.to_vector().bitcast::<u32x4<S>>()
}
