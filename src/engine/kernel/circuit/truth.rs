//! Truth tables, with one bit for each of the 512 neighbourhoods.

use std::ops::{BitAnd, BitOr, BitXor, Not};

const WORDS: usize = 8;

/// The set of neighbourhoods in which a signal is 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Truth([u64; WORDS]);

impl Truth {
    pub const NEVER: Self = Self([0; WORDS]);

    pub fn from_fn(is_set: &dyn Fn(u16) -> bool) -> Self {
        let mut words = [0; WORDS];
        for around in 0..64 * WORDS {
            words[around / 64] |= u64::from(is_set(around as u16)) << (around % 64);
        }
        Self(words)
    }

    /// The opposite if `is_negated`, and otherwise the same.
    #[inline(always)]
    pub fn negated_if(self, is_negated: bool) -> Self {
        self ^ Self([u64::from(is_negated).wrapping_neg(); WORDS])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        for i in 0..WORDS {
            any |= self.0[i];
        }
        any == 0
    }

    pub fn holds_in_empty_space(self) -> bool {
        self.0[0] & 1 == 1
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for i in 0..WORDS {
            count += self.0[i].count_ones();
        }
        count
    }

    /// A hash that respects XOR: that of `a ^ b` is the XOR of those of `a` and `b`.
    #[inline(always)]
    pub fn fingerprint(self) -> u64 {
        let mut hash = 0u64;
        for i in 0..WORDS {
            hash = hash.rotate_left(11) ^ self.0[i];
        }
        hash
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl $operator for Truth {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..WORDS {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    };
}
word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl Not for Truth {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}
