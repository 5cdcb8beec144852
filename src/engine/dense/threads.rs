//! Shares the rows of a large board among the processor's cores, where there are threads.

/// A slab of fewer words takes less time to step than to hand to another core.
#[cfg(not(target_arch = "wasm32"))]
const SMALLEST_SLAB: usize = 1 << 16;

/// Whether so many words would be shared among threads.
#[cfg(not(target_arch = "wasm32"))]
pub fn are_worthwhile(words: usize) -> bool {
    words >= 2 * SMALLEST_SLAB && rayon::current_num_threads() > 1
}

#[cfg(target_arch = "wasm32")]
pub fn are_worthwhile(_: usize) -> bool {
    false
}

/// Cuts `target` into slabs of a multiple of `unit` words, and calls `work` with the start and the words of each.
pub fn for_each_slab(target: &mut [u64], unit: usize, work: impl Fn(usize, &mut [u64]) + Sync) {
    #[cfg(not(target_arch = "wasm32"))]
    if are_worthwhile(target.len()) {
        use rayon::prelude::*;
        let words = (target.len() / rayon::current_num_threads()).max(SMALLEST_SLAB).next_multiple_of(unit);
        return target.par_chunks_mut(words).enumerate().for_each(|(i, slab)| work(i * words, slab));
    }
    debug_assert!(target.len().is_multiple_of(unit));
    work(0, target);
}
