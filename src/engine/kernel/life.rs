//! B3/S23 in straight-line code. Each row is summed once, and the three rows that read that sum share it.
//!
//! Everything here is `inline(always)`: vector code gets the processor's features only from the function it ends up in.

use fearless_simd::prelude::*;

/// A row is the ones digit and the twos digit of each sum of three adjacent cells, and then the cells themselves.
/// Steppers may move its bits about, all three vectors alike.
pub type Row<V> = [V; 3];

/// The row of some cells, given their left and right neighbours.
#[inline(always)]
pub fn row<S: Simd, V: SimdInt<S>>(left: V, cells: V, right: V) -> Row<V> {
    let odd = left ^ right;
    [odd ^ cells, left & right | odd & cells, cells]
}

/// The next state of the middle one of three rows.
#[inline(always)]
pub fn step<S: Simd, V: SimdInt<S>>([above, middle, below]: [Row<V>; 3]) -> V {
    life(middle, below, above, middle[2])
}

/// The next states of the middle two of four rows, for fewer gates than two single steps.
#[inline(always)]
pub fn step_two<S: Simd, V: SimdInt<S>>([above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
    [life(upper, lower, above, upper[2]), life(upper, lower, below, lower[2])]
}

/// The next state of `cells`, from the sums of the three rows round them, in any order.
///
/// Count all nine cells, the middle one included. It lives next if the total is 3, or if the total is 4 and it lives
/// now. So it lives if the total is 3 or 4, and *the total is odd or it lives now*. That is the first condition.
///
/// Each row's sum has a ones digit and a twos digit. Let `ones` be how many of the three ones digits are set, and
/// `twos` how many of the twos digits, so that the total is `ones + 2 × twos`. It is 3 or 4 in just these cases:
///
/// | `ones` | The ones digits are | `twos` must be |
/// |---|---|---|
/// | 1 or 2 | mixed | 1 |
/// | 0 | all clear | 2 |
/// | 3 | all set | 0 |
///
/// So *`twos` is odd exactly if the ones digits are mixed*. That is the second condition. It leaves two values of
/// `twos` in each case, and the twos digits of the first two rows, the *pair*, are enough to tell those apart:
///
/// - If the ones digits are mixed, `twos` is 1 or 3. It is 1 unless the pair has both twos.
/// - Otherwise `twos` is 0 or 2. It is 2 if the pair has one two or both, which is `one_two ^ both_twos`, since only
///   one of those can hold. It must be 2 exactly if the ones digits are clear, and the first of them stands for all
///   three. So `first_one ^ one_two ^ both_twos` must be set.
///
/// The third condition covers both cases: `((first_one ^ one_two) | mixed) ^ both_twos`.
///
/// The first four gates involve only the pair, so the compiler shares them between two rows that are stepped together.
/// That makes 17 gates a vector, row sums included.
#[inline(always)]
fn life<S: Simd, V: SimdInt<S>>(first: Row<V>, second: Row<V>, third: Row<V>, cells: V) -> V {
    let [first_one, first_two, _] = first;
    let [second_one, second_two, _] = second;
    let [third_one, third_two, _] = third;

    let pair_ones_differ = first_one ^ second_one;
    let pair_has_one_two = first_two ^ second_two;
    let first_one_xor_one_two = first_one ^ pair_has_one_two;
    let pair_has_both_twos = second_two & !pair_has_one_two;

    let third_one_differs = first_one ^ third_one;
    let ones_are_mixed = third_one_differs | pair_ones_differ;
    let total_is_odd = second_one ^ third_one_differs;

    let is_odd_or_alive = total_is_odd | cells;
    let twos_have_right_parity = !(pair_has_one_two ^ ones_are_mixed ^ third_two);
    let twos_have_right_size = (first_one_xor_one_two | ones_are_mixed) ^ pair_has_both_twos;
    is_odd_or_alive & twos_have_right_parity & twos_have_right_size
}
