//! Addition, bit by bit across vectors.

use fearless_simd::prelude::*;

/// The two binary digits of a sum from 0 to 3.
pub struct Sum<V> {
    pub low: V,
    pub high: V,
}

/// A full adder: the sum of three bits.
#[inline(always)]
pub fn add<S: Simd, V: SimdInt<S>>(a: V, b: V, c: V) -> Sum<V> {
    let odd = a ^ b;
    Sum { low: odd ^ c, high: a & b | odd & c }
}
