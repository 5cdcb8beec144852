//! What the tests share: the plain stepper that every engine is held to, pictures, and random inputs.

use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Import this by name to have a test run both natively and in the browser.
#[cfg(not(target_arch = "wasm32"))]
pub use core::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern, soup};
use crate::rule::{Edges, Grid, Rule, Transition};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

/// Runs a property on the same seeded cases every time.
pub fn check<T: Debug>(cases: u32, strategy: impl Strategy<Value = T>, property: impl Fn(T)) {
    let config = Config { cases, max_shrink_iters: 200, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let outcome = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Rows of `.` and `O`, parted by blanks, with the top-left at the origin.
pub fn picture(rows: &str) -> Cells {
    let live = |(row, y): (&str, i64)| {
        row.chars().zip(0..).filter(|(cell, _)| *cell == 'O').map(|(_, x)| Point::new(x, y)).collect::<Vec<_>>()
    };
    rows.split_whitespace().zip(0..).flat_map(live).collect()
}

pub fn life(rows: &str) -> Pattern {
    Pattern::new(picture(rows), Rule::default())
}

/// Travels south-east.
pub const GLIDER: &str = ".O. ..O OOO";

/// The nine cells round one, in reading order.
fn around(at: Point) -> impl Iterator<Item = Point> {
    (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| at.offset(dx, dy)))
}

/// Steps cell by cell, looking each neighbourhood up in the rule's table.
pub fn plain_advance(pattern: &Pattern, generations: u64) -> Pattern {
    let grid = pattern.rule.grid();
    let Transition::TwoState(table) = pattern.rule.transition();
    let tables = table.steps();
    let mut live: rustc_hash::FxHashSet<Point> = pattern.cells.points().into_iter().collect();
    for generation in pattern.generation..pattern.generation + generations {
        let mut candidates: BTreeSet<Point> =
            live.iter().flat_map(|&at| around(at)).filter_map(|at| grid.source(at)).collect();
        candidates.retain(|&at| {
            let is_live = |at| grid.source(at).is_some_and(|source| live.contains(&source));
            tables[generation as usize % 2].next(around(at).fold(0, |bits, at| bits << 1 | u16::from(is_live(at))))
        });
        live = candidates.into_iter().collect();
    }
    Pattern { cells: live.into_iter().collect(), generation: pattern.generation + generations, ..pattern.clone() }
}

/// A rule of any family on the open plane, often Life.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let digits = |mask: u16| (0..9).filter(|n| mask >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let base64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let notation = prop_oneof![
        4 => Just("B3/S23".to_string()),
        3 => (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", digits(b), digits(s))),
        2 => prop::sample::select(&["B36/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B13/S012V", "B03/S23"][..]).prop_map(String::from),
        1 => prop::collection::vec(0..64usize, 86)
            .prop_map(|sextets| format!("MAP{}", sextets.iter().map(|&i| char::from(base64[i])).collect::<String>())),
    ];
    notation.prop_map(|notation| notation.parse().unwrap())
}

/// A finite grid of any kind, with sides up to `longest`.
pub fn any_finite_grid(longest: u32) -> impl Strategy<Value = Grid> {
    let side = move || prop_oneof![1..5u32, 1..=longest];
    (side(), side(), 0..10, any::<i32>()).prop_map(|(width, height, kind, shift)| {
        let edges = match kind {
            0 | 1 => Edges::Dead,
            2 | 3 => Edges::TORUS,
            4 => Edges::Torus { shift_x: i64::from(shift) % i64::from(width), shift_y: 0 },
            5 => Edges::Torus { shift_x: 0, shift_y: i64::from(shift) % i64::from(height) },
            6 => Edges::Klein { reverses_x: true, shifted: width % 2 == 0 && shift > 0 },
            7 => Edges::Klein { reverses_x: false, shifted: height % 2 == 0 && shift > 0 },
            8 => Edges::CrossSurface,
            _ => return Grid { width, height: width, edges: Edges::Sphere },
        };
        Grid { width, height, edges }
    })
}

/// A soup with sides up to `longest`, somewhere near the origin.
pub fn any_cells(longest: u64) -> impl Strategy<Value = Cells> {
    (-40..40i64, -40..40i64, 1..=longest, 1..=longest, 0.05..0.6f64, any::<u64>(), 0..16i64).prop_map(
        |(x, y, width, height, density, seed, skew)| {
            let cells = soup(Rect::sized(Point::new(x, y), width, height), density, seed).unwrap();
            cells.translated(skew.into(), (skew * 7 % 16).into())
        },
    )
}

/// A soup on the open plane under any rule, at an even or odd generation.
pub fn any_open_pattern(longest: u64) -> impl Strategy<Value = Pattern> {
    (any_cells(longest), any_rule(), 0..4u64)
        .prop_map(|(cells, rule, generation)| Pattern { generation, ..Pattern::new(cells, rule) })
}

/// A soup that fills a finite grid under any rule.
pub fn any_bounded_pattern(longest: u32) -> impl Strategy<Value = Pattern> {
    (any_finite_grid(longest), any_rule(), 0..4u64, any::<u64>()).prop_map(|(grid, rule, generation, seed)| {
        let cells = soup(grid.rect().unwrap(), 0.35, seed).unwrap();
        Pattern { generation, ..Pattern::new(cells, rule.with_grid(grid)) }
    })
}
