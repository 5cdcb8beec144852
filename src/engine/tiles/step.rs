//! Recomputes the stale tiles of one phase.
//!
//! Which tiles are awake cannot be predicted, so the work is done in three passes with almost no branches: list the
//! stale tiles, step them, and mark the tiles that read what changed.

use fearless_simd::{prelude::*, u8x64, u16x16, u32x4, u32x8, u64x2};

use super::store::{Id, Links, MARKS_PER_WORD, Store, Tile};
use crate::engine::kernel::{BATCH, Kernel, Row};

/// Tiles are listed until there are this many, then stepped, so that the lists stay in the first-level cache.
const LIST_LENGTH: usize = 256;
/// A list has room for this many tiles, because the last word of marks may overshoot, and the list is padded to whole
/// batches.
const LIST_CAPACITY: usize = LIST_LENGTH + MARKS_PER_WORD + BATCH;

/// Working memory, kept between calls.
pub struct Lists {
    stale: [Id; LIST_CAPACITY],
    /// For each stale tile, its links to the tiles that must be marked, and 0 for the others.
    woken: [[Id; 4]; LIST_CAPACITY],
}

impl Lists {
    pub fn new() -> Box<Self> {
        Box::new(Self { stale: [0; LIST_CAPACITY], woken: [[0; 4]; LIST_CAPACITY] })
    }

    /// Steps from phase `FROM` the next stale tiles at or after `*cursor`, moves the cursor past them, and returns how
    /// many there were: 0 once the generation is complete.
    #[inline(always)]
    pub fn step<S: Simd, K: Kernel<u16x16<S>>, const FROM: usize>(
        &mut self,
        simd: S,
        kernel: &mut K,
        store: &mut Store,
        cursor: &mut usize,
        generation: u64,
    ) -> usize {
        let count = self.list(simd, &mut store.stale[1 - FROM], cursor);
        let [even, odd] = &mut store.cells;
        let (source, target) = if FROM == 0 { (&even[..], odd) } else { (&odd[..], even) };
        // With every length derived from one, a single check of each id serves for all its loads.
        let Some((_, tiles)) = source.split_last() else { return 0 };
        let links = &store.links[FROM][..tiles.len()];
        let target = &mut target[..tiles.len()];
        let batches = self.stale[..count.next_multiple_of(BATCH)].as_chunks::<BATCH>().0;
        for (ids, woken) in batches.iter().zip(self.woken.as_chunks_mut::<BATCH>().0) {
            kernel.step(
                generation,
                #[inline(always)]
                |slot| gather::<S, K, FROM>(simd, source, ids[slot] as usize, &links[ids[slot] as usize]),
                #[inline(always)]
                |slot, next| {
                    let id = ids[slot] as usize;
                    let changes = next ^ u16x16::load_array_ref(simd, &target[id].0.0);
                    next.store_array(&mut target[id].0.0);
                    readers::<S, FROM>(simd, changes, &links[id]).store_array(&mut woken[slot]);
                },
            );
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

    /// Moves marks into the list, which is then padded with tile 0.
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
            // Writing four ids whether or not there are so many mispredicts far less than one at a time.
            loop {
                for id in &mut self.stale[end..end + 4] {
                    *id = first + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                end += 4;
                if bits == 0 {
                    break;
                }
            }
        }
        self.stale[count..count + BATCH].fill(0);
        count
    }
}

/// The rows above, at and below each row of a tile's next phase.
#[inline(always)]
fn gather<S: Simd, K: Kernel<u16x16<S>>, const FROM: usize>(
    simd: S,
    tiles: &[Tile],
    id: usize,
    Links([_, horizontal, vertical, diagonal]): &Links,
) -> [Row<u16x16<S>>; 3] {
    let own = row::<S, K, FROM>(load(simd, tiles, id as Id), load(simd, tiles, *horizontal));
    let other = row::<S, K, FROM>(load(simd, tiles, *vertical), load(simd, tiles, *diagonal));
    if FROM == 0 {
        [own, slide::<S, 1>(own, other), slide::<S, 2>(own, other)]
    } else {
        [slide::<S, 14>(other, own), slide::<S, 15>(other, own), own]
    }
}

/// A link to a missing tile is a huge number, and reads the empty tile at the end. That is the bounds check too.
#[inline(always)]
fn load<S: Simd>(simd: S, tiles: &[Tile], link: Id) -> u16x16<S> {
    u16x16::load_array_ref(simd, &tiles[(link as usize).min(tiles.len() - 1)].0.0)
}

#[inline(always)]
fn row<S: Simd, K: Kernel<u16x16<S>>, const FROM: usize>(own: u16x16<S>, beside: u16x16<S>) -> Row<u16x16<S>> {
    if FROM == 0 {
        K::row(own, own >> 1 | beside << 15, own >> 2 | beside << 14)
    } else {
        K::row(own << 2 | beside >> 14, own << 1 | beside >> 15, own)
    }
}

/// The 16 rows from row `BY` of two tiles, one above the other.
#[inline(always)]
fn slide<S: Simd, const BY: usize>(upper: Row<u16x16<S>>, lower: Row<u16x16<S>>) -> Row<u16x16<S>> {
    [upper[0].slide::<BY>(lower[0]), upper[1].slide::<BY>(lower[1]), upper[2].slide::<BY>(lower[2])]
}

/// A tile's links, with 0 for each tile that reads none of the changed cells. A neighbour reads only the two nearest
/// columns, the two nearest rows, or the corner where they meet.
#[inline(always)]
fn readers<S: Simd, const FROM: usize>(simd: S, changes: u16x16<S>, links: &Links) -> u32x4<S> {
    // Each lane holds two rows. The turns below gather the changes of all rows in one lane.
    let (upper, lower) = simd.split_u32x8(changes.bitcast::<u32x8<S>>());
    let any = upper | lower;
    let any = any | any.rotate_elements_left::<2>();
    // This turn is a shift, because V8 makes a slow shuffle of a turn by one lane.
    let halves = any.bitcast::<u64x2<S>>();
    let any = any | if FROM == 0 { halves << 32 } else { halves >> 32 }.bitcast::<u32x4<S>>();
    // The four lanes match the four links: all rows twice, and then the two nearest rows twice.
    let parts = if FROM == 0 {
        let pair = any.zip_high(lower);
        pair.zip_high(pair)
    } else {
        let pair = any.zip_low(upper);
        pair.zip_low(pair)
    };
    // This masks the two nearest columns in both rows of a lane.
    let columns = if FROM == 0 { 0xc000_c000 } else { 0x0003_0003 };
    let unread = (parts & u32x4::load_array(simd, [!0, columns, !0, columns])).simd_eq(0);
    u32x4::load_array_ref(simd, &links.0) & !unread.to_vector().bitcast::<u32x4<S>>()
}
