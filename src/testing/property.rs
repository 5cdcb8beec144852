//! Runs a property on seeded random cases.
//!
//! The cases are the same on every run, unless `GLIDERPORT_TEST_SEED` is set to a whole number other than 0. Natively
//! it is read when the tests run. A browser has no environment, so for wasm it is read when they are compiled.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

#[cfg(target_arch = "x86_64")]
use crate::base::simd::STOPS_AT_AVX2;

/// A failing case is made simpler in at most this many tries, since each may be slow.
const MOST_SHRINKS: u32 = 200;

fn seed() -> u64 {
    #[cfg(not(target_arch = "wasm32"))]
    let text = std::env::var("GLIDERPORT_TEST_SEED").unwrap_or_default();
    #[cfg(target_arch = "wasm32")]
    let text = option_env!("GLIDERPORT_TEST_SEED").unwrap_or_default();
    if text.is_empty() {
        return 0;
    }
    text.parse().unwrap_or_else(|_| panic!("GLIDERPORT_TEST_SEED is {text:?}, but must be a whole number"))
}

/// Runs a property on so many cases. A failure names the seed that repeats it.
pub fn check<T: Debug>(cases: u32, strategy: impl Strategy<Value = T>, property: impl Fn(T)) {
    check_with_seed(seed(), cases, strategy, property);
}

fn check_with_seed<T: Debug>(seed: u64, cases: u32, strategy: impl Strategy<Value = T>, property: impl Fn(T)) {
    // A panic in wasm cannot be caught, but the log of a test that fails is shown.
    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_test::console_log!("GLIDERPORT_TEST_SEED={seed}");
    // The test runner leaves out the module's start, and without that no rule would be compiled.
    #[cfg(target_arch = "wasm32")]
    crate::web::linker::install_linker();
    let random = if seed == 0 {
        TestRng::deterministic_rng(RngAlgorithm::XorShift)
    } else {
        // ChaCha gives unrelated cases for seeds that differ in one bit.
        TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
    };
    let config = Config { cases, max_shrink_iters: MOST_SHRINKS, failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new_with_rng(config, random).run(&strategy, |value| {
        #[cfg(target_arch = "x86_64")]
        STOPS_AT_AVX2.set(!STOPS_AT_AVX2.get());
        property(value);
        Ok(())
    });
    #[cfg(target_arch = "x86_64")]
    STOPS_AT_AVX2.set(false);
    if let Err(failure) = outcome {
        panic!("with GLIDERPORT_TEST_SEED={seed}: {failure}");
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_seed_decides_the_cases() {
        let cases = |seed| {
            let seen = RefCell::new(Vec::new());
            check_with_seed(seed, 4, any::<u64>(), |value| seen.borrow_mut().push(value));
            seen.into_inner()
        };
        assert_eq!(cases(0), cases(0));
        assert_eq!(cases(1), cases(1));
        assert_ne!(cases(0), cases(1));
        assert_ne!(cases(1), cases(2));
    }

    #[test]
    #[should_panic(expected = "GLIDERPORT_TEST_SEED=7")]
    fn a_failure_names_its_seed() {
        check_with_seed(7, 1, 1..9u8, |value| assert_eq!(value, 0));
    }
}
