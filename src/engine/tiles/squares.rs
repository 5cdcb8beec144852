//! Shows a [`Scout`] the squares of four tiles that are about to be stepped.

use fearless_simd::{prelude::*, u8x64, u64x4};

use super::neighbours::{self, Square};
use super::store::{Id, MARKS_PER_WORD, Store};
use crate::engine::scout::Scout;

/// Returns how many squares there were.
#[inline(always)]
pub fn show<S: Simd>(simd: S, store: &Store, phase: usize, scout: &mut Scout) -> usize {
    let words = store.stale[1 - phase].as_chunks::<MARKS_PER_WORD>().0;
    let mut count = 0;
    for word in 0..words.len() {
        let mut bits = u8x64::load_array_ref(simd, &words[word]).simd_eq(1).to_bitmask();
        // Tile 0 is no tile, and may be marked.
        bits &= !u64::from(word == 0);
        while bits != 0 {
            let id = word * MARKS_PER_WORD + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let square = neighbours::read(simd, &store.cells[phase], id as Id, &store.links[phase][id]);
            scout.meet(hash(square), store.places[id]);
            count += 1;
        }
    }
    scout.end_look();
    count
}

#[inline(always)]
fn hash<S: Simd>(square: Square<S>) -> u64 {
    let mut words: u64x4<S> = square[0].bitcast();
    for i in 1..square.len() {
        // Spreading the bits keeps the same cells in two tiles from cancelling.
        words = (words + (words << 19) + (words >> 29)) ^ square[i].bitcast::<u64x4<S>>();
    }
    let [a, b, c, d] = (words ^ words >> 32).to_array();
    let north = a.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(b.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    let south = c.wrapping_mul(0xbf58_476d_1ce4_e5b9).wrapping_add(d.wrapping_mul(0x94d0_49bb_1331_11eb));
    let sum = north.wrapping_add(south);
    // The 1 keeps the empty square, which is common, out of every sample.
    (sum ^ sum >> 32 ^ 1).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
