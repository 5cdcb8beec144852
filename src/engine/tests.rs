use proptest::prelude::*;

use super::dense::Dense;
use super::tiles::Tiles;
use super::*;
use crate::geometry::{Point, Rect};
use crate::pattern::soup;
use crate::rule::{Edges, Grid, Rule};
use crate::testing::{test, *};
use crate::view::{Tone, Window};

const PLENTY: u64 = 1 << 30;

/// Runs each leg on a budget so small that it is often cut short, and compares everything the engine can tell.
fn agrees(mut engine: impl Engine, pattern: &Pattern, legs: &[u64]) {
    let mut expected = pattern.clone();
    for &leg in legs {
        let target = engine.generation() + leg;
        while engine.generation() < target {
            engine.advance_to(target, &mut Budget::new(3000)).unwrap();
        }
        expected = plain_advance(&expected, leg);
        assert_eq!(engine.cells(), expected.cells, "at generation {target} of {}", pattern.rule);
        assert_eq!(engine.population(), expected.cells.population());
        for shrink in [0, 2, 4] {
            let window = Window { left: -27, top: -21, width: 50, height: 40, shrink };
            let (mut drawn, mut wanted) = (View::new(window, Tone::Presence), View::new(window, Tone::Presence));
            engine.draw(&mut drawn);
            wanted.draw_cells(&expected.cells);
            assert_eq!(drawn.entries(), wanted.entries());
        }
    }
}

fn legs() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0..9u64, 1..4)
}

#[test]
fn tiles_agree_with_the_plain_stepper_on_the_plane() {
    check(80, (any_open_pattern(40), legs()), |(pattern, legs)| {
        agrees(Tiles::new(&pattern, PLENTY).unwrap(), &pattern, &legs);
    });
}

#[test]
fn tiles_agree_while_they_fall_asleep_and_are_swept() {
    check(4, any::<u64>(), |seed| {
        let scattered = (0..60).flat_map(|i| {
            soup(Rect::sized(Point::new(i % 8 * 37, i / 8 * 41), 6, 6), 0.4, seed ^ i as u64).unwrap().points()
        });
        let pattern = Pattern::new(scattered.collect(), Rule::default());
        agrees(Tiles::new(&pattern, PLENTY).unwrap(), &pattern, &[61, 90]);
    });
}

#[test]
fn both_steppers_agree_on_every_finite_grid() {
    check(150, (any_bounded_pattern(40), legs()), |(pattern, legs)| {
        agrees(Dense::new(&pattern, pattern.rule.grid().rect().unwrap()), &pattern, &legs);
        agrees(Tiles::new(&pattern, PLENTY).unwrap(), &pattern, &legs);
    });
}

#[test]
fn dense_boards_agree_at_widths_round_whole_vectors() {
    for width in [63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1030] {
        for edges in [Edges::Dead, Edges::TORUS, Edges::CrossSurface] {
            let grid = Grid { width, height: 5, edges };
            let rect = grid.rect().unwrap();
            let pattern = Pattern::new(soup(rect, 0.4, width.into()).unwrap(), Rule::default().with_grid(grid));
            agrees(Dense::new(&pattern, rect), &pattern, &[1, 4]);
        }
    }
}

#[test]
fn a_dense_board_of_many_bands_agrees() {
    let grid = Grid { width: 9, height: 1001, edges: Edges::TORUS };
    let pattern = Pattern::new(soup(grid.rect().unwrap(), 0.4, 1).unwrap(), Rule::default().with_grid(grid));
    agrees(Dense::new(&pattern, grid.rect().unwrap()), &pattern, &[1, 4]);
}

#[test]
fn tiles_agree_on_grids_with_an_infinite_side() {
    check(40, (any_rule(), 1..40u32, any::<[bool; 2]>(), any::<u64>()), |(rule, side, [tall, joined], seed)| {
        let (width, height) = if tall { (side, 0) } else { (0, side) };
        let grid = Grid { width, height, edges: if joined { Edges::TORUS } else { Edges::Dead } };
        let pattern = Pattern::new(soup(Rect::centred(40, 40), 0.3, seed).unwrap(), rule.with_grid(grid));
        agrees(Stepping::new(&pattern, PLENTY).unwrap(), &pattern, &[1, 8]);
    });
}

#[test]
fn a_glider_crosses_the_corner_of_the_largest_torus() {
    let grid = Grid { width: Grid::MAX_SIDE, height: Grid::MAX_SIDE, edges: Edges::TORUS };
    let corner = i128::from(grid.rect().unwrap().right) - 40;
    let pattern = Pattern::new(picture(GLIDER).translated(corner, corner), Rule::default().with_grid(grid));
    agrees(Stepping::new(&pattern, PLENTY).unwrap(), &pattern, &[158, 200]);
}

#[test]
fn a_board_that_fills_up_moves_from_tiles_to_dense_unchanged() {
    let grid = Grid { width: 800, height: 800, edges: Edges::TORUS };
    let pattern = Pattern::new(picture("OO. ..O .O."), "B2/S".parse::<Rule>().unwrap().with_grid(grid));
    let mut dense = Dense::new(&pattern, grid.rect().unwrap());
    let mut either = Stepping::new(&pattern, PLENTY).unwrap();
    for engine in [&mut dense as &mut dyn Engine, &mut either] {
        engine.advance_to(900, &mut { Budget::UNLIMITED }).unwrap();
    }
    assert!(dense.population() > 50_000);
    assert_eq!(either.cells(), dense.cells());
}

#[test]
fn tiles_stop_at_a_true_generation_when_memory_runs_out() {
    let pattern = Pattern::new(picture("OO. ..O .O."), "B2/S".parse().unwrap());
    let mut tiles = Tiles::new(&pattern, 20_000).unwrap();
    let error = tiles.advance_to(1000, &mut { Budget::UNLIMITED }).unwrap_err();
    assert!(error.to_string().contains("memory limit"), "{error}");
    assert!(tiles.generation() > 0);
    assert_eq!(tiles.cells(), plain_advance(&pattern, tiles.generation()).cells);
}
