//! What runs cost, in units of work, which are the same on every machine.

use super::{test, *};
use crate::pattern::{Extent, Node};

const GUN: &str = "Gosper glider gun";

fn cost(pattern: &Pattern, engine: EngineChoice, stride: u64, strides: u64) -> i64 {
    let mut engine = start(pattern, Settings { engine, memory: PLENTY }).unwrap();
    let run = Budget::unlimited().measure(|budget| {
        (1..=strides).for_each(|done| engine.advance_to(done * stride, budget).unwrap());
    });
    run.spent
}

/// Copies of a pattern in a row, each some generations ahead of the last, so that no two are alike.
fn staggered(pattern: &Pattern, copies: u64, gap: i128) -> Pattern {
    let copy = |i: u64| plain_advance(pattern, i).cells.translated(gap * i128::from(i), 0).points();
    pattern.with_cells((0..copies).flat_map(copy).collect())
}

fn named(name: &str) -> Pattern {
    crate::open_named(name).unwrap().pattern()
}

#[test]
fn auto_costs_at_most_half_as_much_again_as_the_better_engine() {
    let chaos =
        |side, rule: &str| Pattern::new(soup(Rect::centred(side, side), 0.4, 1).unwrap(), rule.parse().unwrap());
    let runs = [
        (chaos(256, "B3/S23"), 1 << 11),
        (chaos(128, "B3/S23"), 1 << 17),
        (chaos(64, "B36/S23"), 1 << 18),
        (chaos(16, "B2/S"), 1 << 9),
        (staggered(&named(GUN), 20, 100), 1 << 13),
        (named("acorn"), 1 << 17),
    ];
    for (pattern, generations) in runs {
        let [auto, tiles, hashlife] = [EngineChoice::Auto, EngineChoice::Tiles, EngineChoice::HashLife]
            .map(|engine| cost(&pattern, engine, generations, 1));
        assert!(2 * auto <= 3 * tiles.min(hashlife), "{generations}: {auto} against {tiles} and {hashlife}");
    }
}

#[test]
fn auto_starts_on_hashlife_where_a_sparse_tree_repeats_itself() {
    let mut node = picture(GLIDER).window(Extent::at(Point::default(), 9));
    for _ in 0..7 {
        node = Node::branch(std::array::from_fn(|_| node.clone()));
    }
    let fleet = Pattern::new(Cells::from_tree(node, Extent::at(Point::default(), 16)), Rule::default());
    assert_eq!(cost(&fleet, EngineChoice::Auto, 100, 1), cost(&fleet, EngineChoice::HashLife, 100, 1));
    assert!(!soup(Rect::centred(300, 300), 0.4, 1).unwrap().is_much_shared());
}

#[test]
fn hashlife_gets_on_in_slices_though_each_has_a_new_target() {
    let acorn = named("acorn");
    let mut engine = start(&acorn, Settings { engine: EngineChoice::HashLife, memory: PLENTY }).unwrap();
    let slices = 2 * cost(&acorn, EngineChoice::HashLife, 1 << 13, 1) / 20_000;
    for _ in 0..slices {
        engine.advance_to(engine.generation() + (1 << 40) + 1, &mut Budget::new(20_000)).unwrap();
    }
    assert!(engine.generation() >= 1 << 13, "{}", engine.generation());
}

#[test]
fn a_stride_that_is_no_power_of_two_costs_hashlife_about_as_much_as_one_that_is() {
    let guns = staggered(&named(GUN), 10, 100);
    let [odd, round] = [1000, 1024].map(|stride| cost(&guns, EngineChoice::HashLife, stride, 100));
    assert!(2 * odd < 5 * round, "{odd} against {round}");
}
