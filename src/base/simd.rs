//! The choice of vector instructions.

use fearless_simd::Level;

/// The best that the processor has.
#[cfg(not(all(test, target_arch = "x86_64")))]
#[inline(always)]
pub fn level() -> Level {
    Level::new()
}

#[cfg(all(test, target_arch = "x86_64"))]
thread_local! {
    /// Property tests set this for every second case, so that a processor with AVX-512 checks the code for AVX2 too.
    pub static STOPS_AT_AVX2: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(all(test, target_arch = "x86_64"))]
pub fn level() -> Level {
    let best = Level::new();
    best.as_avx2().filter(|_| STOPS_AT_AVX2.get()).map_or(best, Level::Avx2)
}
