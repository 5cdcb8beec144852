use std::sync::Arc;

use fearless_simd::{dispatch, prelude::*, u16x16};
use proptest::prelude::*;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::circuit::Circuit;
use super::compiled::Code;
use super::{Circuits, Logic, Shape, Strides, interpreter, life};
use crate::base::simd::level;
use crate::rule::{Rule, Table, Transition};
use crate::testing::{any_rule, check, test};

fn table_of(rule: &Rule) -> Table {
    let Transition::TwoState(table) = rule.transition() else { panic!("{rule}") };
    *table
}

fn named(rule: &str) -> Table {
    table_of(&rule.parse().unwrap())
}

#[test]
fn the_life_formula_is_right_on_all_512_neighbourhoods() {
    assert!(matches!(Logic::new(&Table::LIFE), Logic::Life));
    dispatch!(level(), simd => {
        for around in 0..512u16 {
            let cell = |bit: u16| u16x16::splat(simd, around >> bit & 1);
            let [above, middle, below] = [6, 3, 0].map(|right| life::row(cell(right + 2), cell(right + 1), cell(right)));
            let [as_upper, _] = life::step_two([above, middle, below, above]);
            let [_, as_lower] = life::step_two([below, above, middle, below]);
            let states = [life::step([above, middle, below]), as_upper, as_lower].map(|next| next.to_array()[0] & 1 == 1);
            let neighbours = (around & Table::NEIGHBOURS).count_ones();
            let is_alive = around & Table::CENTRE != 0;
            assert_eq!(states, [neighbours == 3 || neighbours == 2 && is_alive; 3], "{around:09b}");
        }
    });
}

/// Whether this machine must be able to generate code.
fn generates_code() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    return cfg!(any(target_arch = "aarch64", target_arch = "wasm32"));
}

/// Holds the interpreter, and the code in each set of instructions, to a look-up of the table for each cell. What lies
/// between the rows of the target must be left alone.
fn assert_all_give(table: &Table, shape: Shape, source: &[u8], rounds: usize) {
    let blank = vec![0x5a; (rounds - 1) * shape.target.round + shape.target_reach()];
    let mut expected = blank.clone();
    for round in 0..rounds {
        for row in 0..shape.rows {
            for byte in 0..shape.width {
                let cells = shape.cells(row).map(|cell| source[round * shape.source.round + cell + byte]);
                let around = |bit: u8| cells.iter().fold(0, |around, cell| around << 1 | u16::from(cell >> bit & 1));
                let next = (0..8).map(|bit| u8::from(table.next(around(bit))) << bit).sum();
                expected[round * shape.target.round + row * shape.target.row + byte] = next;
            }
        }
    }

    let circuit = Circuit::of(table);
    let mut target = blank.clone();
    interpreter::run(&circuit, &shape, source, &mut target, rounds);
    assert_eq!(target, expected, "interpreted");
    let codes: Vec<Code> = Code::in_each_set(&circuit, shape).collect();
    assert_eq!(!codes.is_empty(), generates_code());
    for (set, code) in codes.iter().enumerate() {
        let mut target = blank.clone();
        code.run(source, &mut target, rounds);
        assert_eq!(target, expected, "instruction set {set}");
    }
}

/// One row of 512 cells, whose nine neighbours lie apart.
const APART: Shape = Shape {
    width: 64,
    rows: 1,
    across: 64,
    source: Strides { row: 192, round: 0 },
    target: Strides { row: 0, round: 0 },
};

fn assert_right_on_all_neighbourhoods(table: &Table) {
    let byte = |cell: usize, byte: usize| (0..8).map(|bit| (((8 * byte + bit) >> (8 - cell) & 1) as u8) << bit).sum();
    let source: Vec<u8> = (0..9 * 64).map(|i| byte(i / 64, i % 64)).collect();
    assert_all_give(table, APART, &source, 1);
}

#[test]
fn any_rule_is_right_on_all_512_neighbourhoods() {
    check(30, (any_rule(), 0..2usize), |(rule, parity)| {
        assert_right_on_all_neighbourhoods(&table_of(&rule).steps()[parity]);
    });
}

#[test]
fn a_rule_that_needs_no_gate_is_right() {
    check(3, 0..9u16, |bit| {
        assert_right_on_all_neighbourhoods(&Table::from_fn(|_| false));
        assert_right_on_all_neighbourhoods(&Table::from_fn(|around| around >> bit & 1 == 1));
    });
}

/// A table of random entries has the longest circuit, whose values do not fit in registers.
fn any_step_table() -> impl Strategy<Value = Table> {
    let random = any::<u64>().prop_map(|seed| {
        let mut random = SplitMix64::seed_from_u64(seed);
        Table::from_fn(|around| around != 0 && random.next_u32() % 2 == 1)
    });
    prop_oneof![random, any_rule().prop_map(|rule| table_of(&rule).steps()[0])]
}

#[test]
fn any_table_is_right_in_any_shape() {
    let far = || prop_oneof![4 => 0..100usize, 1 => 66_000..66_100usize];
    let shape =
        (1..3usize, 1..6usize, far(), far(), far(), 0..40usize).prop_map(|(vectors, rows, across, row, round, gap)| {
            let width = 32 * vectors;
            let target = Strides { row: width + gap, round: rows * (width + gap) + round };
            Shape { width, rows, across, source: Strides { row, round }, target }
        });
    check(24, (any_step_table(), shape, 1..5usize, any::<u64>()), |(table, shape, rounds, seed)| {
        let mut source = vec![0; (rounds - 1) * shape.source.round + shape.source_reach()];
        SplitMix64::seed_from_u64(seed).fill_bytes(&mut source);
        assert_all_give(&table, shape, &source, rounds);
    });
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn a_routine_refuses_a_source_or_a_target_that_is_one_byte_short() {
    let shape = Shape { source: Strides { row: 192, round: 7 }, target: Strides { row: 0, round: 64 }, ..APART };
    let routine = Circuits::of(&named("B36/S23")).routine(shape);
    let runs = |source: usize, target: usize, rounds: usize| {
        std::panic::catch_unwind(|| routine.run(0, &vec![0; source], &mut vec![0; target], rounds)).is_ok()
    };
    assert!(runs(9 * 64 + 14, 3 * 64, 3));
    assert!(runs(0, 0, 0));
    assert!(!runs(9 * 64 + 13, 3 * 64, 3));
    assert!(!runs(9 * 64 + 14, 3 * 64 - 1, 3));
    assert!(!runs(9 * 64 + 14, 3 * 64, usize::MAX));
}

#[test]
fn circuits_are_short() {
    let most_gates = [("B36/S23", 28), ("B3678/S34678", 32), ("B2/S34H", 26), ("B2/S013V", 14), ("B3/S2-i34q", 38)];
    for (rule, most) in most_gates {
        let gates = Circuit::of(&named(rule)).gates.len();
        assert!(gates <= most, "{rule} takes {gates} gates");
    }
}

#[test]
fn rules_that_take_turns_are_compiled_once_and_old_ones_are_let_go() {
    let first = Arc::downgrade(&Circuits::of(&named("B36/S23")).routine(APART));
    Circuits::of(&named("B2/S"));
    assert!(Arc::ptr_eq(&Circuits::of(&named("B36/S23")).routine(APART), &first.upgrade().unwrap()));
    for count in 1..=8 {
        Circuits::of(&named(&format!("B{count}/S1")));
    }
    assert!(first.upgrade().is_none());
}
