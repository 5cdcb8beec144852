use std::cell::Cell;

use proptest::prelude::*;

use super::cover::Cover;
use super::lattice::{Repeats, Span, Vector};
use super::survey::{CLOSE_CLUSTERS, Survey};
use crate::base::budget::Budget;
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::engine::bit_runner::BitRunner;
use crate::engine::contract::{Engine, LiveCells};
use crate::engine::kernel::Logic;
use crate::engine::tests::logic_of;
use crate::engine::tiles::Tiles;
use crate::pattern::{Cells, Pattern, soup};
use crate::rule::{Edges, Grid, Rule};
use crate::testing::{test, *};

const PLENTY: u64 = 1 << 30;
const FAR: u64 = 1_000_000_000_000_000_000;
/// This many units of work take about a second.
const QUICK: i64 = 1_000_000_000;
const BLOCK: &str = "OO OO";

fn on_grid(cells: Cells, grid: &str) -> Pattern {
    Pattern::new(cells, format!("B3/S23:{grid}").parse().unwrap())
}

fn placed(rows: &str, x: i128, y: i128) -> Cells {
    picture(rows).translated(x, y)
}

fn tiles(pattern: &Pattern) -> Tiles {
    Tiles::new(pattern, &logic_of(&pattern.rule), PLENTY).unwrap()
}

/// The cells after some generations with no short cut. Other tests hold tiles to the plain stepper.
fn stepped(pattern: &Pattern, generations: u64) -> Cells {
    let mut tiles = tiles(pattern);
    tiles.advance_to(pattern.generation + generations, &mut Budget::unlimited()).unwrap();
    tiles.cells()
}

/// The cells at a far generation, which must be reached within [`QUICK`], a slice at a time.
fn skipped(pattern: &Pattern, target: u64) -> Cells {
    let mut engine = BitRunner::new(pattern, &logic_of(&pattern.rule), PLENTY).unwrap();
    let mut spent = 0;
    while engine.generation() < target {
        spent += Budget::slice().measure(|slice| engine.advance_to(target, slice).unwrap()).spent;
        assert!(spent < QUICK, "{} got only to generation {}", pattern.rule, engine.generation());
    }
    engine.live_cells().cells()
}

/// Where cells are after a move across a torus or a Klein bottle whose top and bottom are reversed, worked out one cell
/// at a time from how often it crosses the top or the bottom.
fn carried(cells: &Cells, grid: Grid, dx: i128, dy: i128) -> Cells {
    let rect = grid.rect().unwrap();
    let width = i128::from(grid.width);
    let height = i128::from(grid.height);
    let carry = |at: Point| {
        let x = i128::from(at.x - rect.left) + dx;
        let y = i128::from(at.y - rect.top) + dy;
        let crossings = y.div_euclid(height);
        let x = match grid.edges {
            Edges::Torus { shift_x, shift_y: 0 } => x + crossings * i128::from(shift_x),
            Edges::Klein { reverses_x: true, shifted } if crossings % 2 != 0 => width - 1 - x - i128::from(shifted),
            Edges::Klein { reverses_x: true, .. } => x,
            edges => panic!("no formula for {edges:?}"),
        };
        rect.top_left().offset(x.rem_euclid(width) as i64, y.rem_euclid(height) as i64)
    };
    cells.points().into_iter().map(carry).collect()
}

#[test]
fn the_first_visit_to_an_area_is_never_late_and_always_near() {
    let sides = prop_oneof![1 => Just(0), 3 => 1..40i128, 2 => 40..200i128];
    let lattices = (sides.clone(), sides, -40..40i128, 0..3).prop_map(|(width, height, shift, shifted_side)| {
        let shift_along = |side| if side == shifted_side && width * height != 0 { shift } else { 0 };
        Repeats { width, height, shift_x: shift_along(0), shift_y: shift_along(1) }
    });
    let steps = (-5..6i128, -5..6i128).prop_map(|(x, y)| Vector::new(x, y));
    let spans = || (-60..60i128, 0..4i128).prop_map(|(first, more)| Span { first, last: first + more });
    check(400, (lattices, steps, spans(), spans()), |(lattice, step, columns, rows)| {
        let area = |margin: i128| {
            let row =
                |y| (columns.first - margin..=columns.last + margin).map(move |x| lattice.reduce(Vector::new(x, y)));
            (rows.first - margin..=rows.last + margin).flat_map(row).collect::<Vec<_>>()
        };
        let inside = area(0);
        let walked = (0..2000).find(|&count| inside.contains(&lattice.reduce(step * count)));
        let visit = lattice.first_visit(step, columns, rows);
        assert!(visit.unwrap_or(i128::MAX) <= walked.unwrap_or(i128::MAX), "{visit:?} is after {walked:?}");
        let is_tall = rows.last - rows.first >= lattice.height && lattice.height != 0;
        let is_wide = columns.last - columns.first >= lattice.width && lattice.width != 0;
        if let Some(visit) = visit.filter(|_| !is_tall && !is_wide) {
            // While it crosses the area's band, the line of the steps runs at most 4 × 5 cells along it.
            assert!(area(20).contains(&lattice.reduce(step * visit)), "{visit} is far from the area");
        }
    });
}

#[test]
fn the_cover_joins_edges_as_the_grid_does() {
    check(200, any_finite_grid(12), |grid| {
        let cover = Cover::new(&Rule::default().with_grid(grid));
        for at in Cells::filled(grid.rect().unwrap().grown(1)).points() {
            assert_eq!(cover.fold(at), grid.source(at), "{at:?}");
        }
    });
}

#[test]
fn a_flight_ends_where_stepping_does() {
    let grids = prop::sample::select(vec![
        "T700,610",
        "T700+9,610",
        "T610,700-31",
        "K700*,610",
        "K700*+1,611",
        "K610,700*+1",
        "C700,610",
        "S650",
        "P3000,2500",
        "T0,610",
        "P2500,0",
    ]);
    let rules = prop::sample::select(vec!["B3/S23".to_string(), "B36/S23".to_string(), lopsided_life()]);
    let shapes = prop::sample::select(vec![GLIDER, GLIDER, LWSS, BLOCK, "OOO"]);
    let objects = prop::collection::vec((shapes, 0..8usize, -300..300i128, -300..300i128), 1..5);
    let flights = Cell::new(0);
    check(120, (rules, grids, objects, 0..700u64), |(rule, grid, objects, start)| {
        let mut cells = Cells::default();
        for (shape, turn, x, y) in objects {
            cells = cells.overlaid(&picture(shape).transformed(Symmetry::all().nth(turn).unwrap()).translated(x, y));
        }
        let rule: Rule = format!("{rule}:{grid}").parse().unwrap();
        let mut engine = tiles(&Pattern::new(cells, rule.clone()));
        engine.advance_to(start, &mut Budget::unlimited()).unwrap();
        let cover = Cover::new(&rule);
        let logic = logic_of(&rule);
        let survey = Survey { rule: &rule, logic: &logic, cover: &cover, memory: PLENTY, spacing: CLOSE_CLUSTERS };
        if let Some(landing) = survey.fly(&mut engine, 12_000, &mut Budget::new(QUICK)) {
            flights.set(flights.get() + 1);
            engine.advance_to(landing.generation, &mut Budget::unlimited()).unwrap();
            assert_eq!(landing.cells, engine.cells(), "at generation {}", landing.generation);
        }
    });
    assert!(flights.get() >= 30, "only {} flights", flights.get());
}

/// Life, except that a dead cell whose only neighbours are its whole top row and its west is born.
fn lopsided_life() -> String {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let next = |around: u16| around < 512 && (around == 0b111_100_000 || crate::rule::Table::LIFE.next(around));
    let digit = |first: u16| (first..first + 6).fold(0, |bits, around| 2 * bits + usize::from(next(around)));
    let digits: String = (0..512).step_by(6).map(|first| char::from(BASE64[digit(first)])).collect();
    format!("MAP{digits}")
}

#[test]
fn a_rule_with_no_mirror_symmetry_is_not_unrolled_across_a_reversed_edge() {
    let has_walls = |grid| Cover::new(&format!("{}:{grid}", lopsided_life()).parse().unwrap()).inside_walls.is_some();
    assert_eq!(["T50+1,50", "K50*,50", "K50,50*", "C50,50", "S50"].map(has_walls), [false, true, true, true, true]);
}

#[test]
fn a_ship_flies_round_a_torus_or_a_klein_bottle_of_any_size() {
    let grids = [
        "T301,299",
        "K301*,299",
        "K512*,512",
        "T2000+1,2000",
        "K1000000*+1,1000001",
        "T2000000000-7,1999999999",
        "K2000000000*,1999999999",
    ];
    let laps = i128::from(FAR / 4);
    for grid in grids {
        for (ship, dx, dy) in [(GLIDER, laps, laps), (LWSS, -2 * laps, 0)] {
            let pattern = on_grid(placed(ship, 11, -70), grid);
            let arrived = on_grid(carried(&pattern.cells, pattern.rule.grid(), dx, dy), grid);
            assert_eq!(skipped(&pattern, FAR + 3), plain_advance(&arrived, 3).cells, "{grid}");
        }
    }
}

#[test]
fn a_ship_flies_along_a_joined_edge() {
    let grid = "K2000000000*,1999999998";
    let rule = on_grid(Cells::default(), grid).rule;
    let astride = carried(&picture(LWSS), rule.grid(), 0, 999_999_997);
    let arrived = carried(&picture(LWSS), rule.grid(), -i128::from(FAR / 2) - 2000, 999_999_997);
    assert_eq!(skipped(&on_grid(astride, grid), FAR + 4000), arrived);
}

#[test]
fn a_ship_comes_home_on_a_cross_surface_and_on_a_sphere() {
    // A ship is home when it has flown twice the side along each axis. It stays far from the corners.
    for side in [300u64, 1300, 2_000_000_000] {
        for grid in [format!("C{side},{side}"), format!("S{side}")] {
            for ship in [GLIDER, LWSS] {
                let pattern = on_grid(placed(ship, 40, -50), &grid);
                let target = FAR - FAR % (8 * side) + 501;
                assert_eq!(skipped(&pattern, target), plain_advance(&pattern, 501).cells, "{grid}");
            }
        }
    }
}

#[test]
fn ships_that_never_meet_fly_past_still_lifes() {
    let laps = i128::from(FAR / 4);
    // The sides share a factor of 1,000, so each glider keeps to diagonals that are 1,000 cells apart.
    for grid in ["T3000,2000", "T1999999000+1000,2000000000", "K1999999000*,2000000000"] {
        let shape = on_grid(Cells::default(), grid).rule.grid();
        let outward = placed(GLIDER, 100, 0);
        let homeward = picture(GLIDER).transformed(Symmetry::FLIP_X).transformed(Symmetry::FLIP_Y).translated(200, 0);
        // This block lies astride the left and right edges.
        let block = carried(&picture(BLOCK), shape, i128::from(shape.width / 2) - 1, 30);
        let background = block.overlaid(&placed("OOO", 40, 0));
        let start = background.overlaid(&outward).overlaid(&homeward);
        let ships = carried(&outward, shape, laps, laps).overlaid(&carried(&homeward, shape, -laps, -laps));
        assert_eq!(skipped(&on_grid(start, grid), FAR), background.overlaid(&ships), "{grid}");
    }
}

#[test]
fn ships_fly_apart_along_a_tube() {
    let laps = i128::from(FAR / 4);
    let background = placed(BLOCK, 0, 20);
    let start = background.overlaid(&placed(GLIDER, 30, 0)).overlaid(&placed(LWSS, -30, 0));
    let glider = placed(GLIDER, 30 + laps, laps % 500);
    let expected = background.overlaid(&glider).overlaid(&placed(LWSS, -30 - 2 * laps, 0));
    assert_eq!(skipped(&on_grid(start, "T0,500"), FAR), expected);
}

#[test]
fn a_ship_that_brushes_past_a_block_on_every_lap_still_skips_them() {
    let start = picture(GLIDER).overlaid(&placed(BLOCK, 106, 100));
    assert_eq!(stepped(&on_grid(start.clone(), "P900,900"), 800).population(), 9);
    for grid in ["T2000000000,2000000000", "K2000000000*,2000000000"] {
        let pattern = on_grid(start.clone(), grid);
        assert_eq!(skipped(&pattern, FAR + 800), plain_advance(&pattern, 800).cells, "{grid}");
    }
}

#[test]
fn ships_whose_lanes_drift_together_on_a_shifted_torus_collide() {
    let grid = "T1000000+1,1000000";
    let turned = |symmetry| picture(LWSS).transformed(symmetry);
    let north = turned(Symmetry::CLOCKWISE);
    let south = turned(Symmetry::ANTICLOCKWISE).translated(500, 0);
    // Each lap moves their lanes two cells closer or further apart, so they collide, long before the goal.
    let pattern = on_grid(north.overlaid(&south), grid);
    let ash = skipped(&pattern, FAR);
    assert_eq!(ash, skipped(&on_grid(skipped(&pattern, FAR / 2), grid), FAR / 2));
    assert_ne!(ash.population(), pattern.cells.population());
}

#[test]
fn a_collision_after_many_laps_is_not_flown_through() {
    // On a torus whose sides differ by one, a glider moves to the next diagonal with each lap, and meets the block
    // after about a million of them. What is left of the two is the same as on a small torus, where it starts 20
    // diagonals away.
    let block = picture(BLOCK);
    let near = on_grid(block.overlaid(&placed(GLIDER, -50, -30)), "T200,201");
    let far = on_grid(block.overlaid(&placed(GLIDER, -1_000_050, -50)), "T1999999999,2000000000");
    assert_eq!(skipped(&far, FAR), stepped(&near, 30_000));
}

#[test]
fn gliders_reach_dead_edges_one_after_the_other() {
    let in_a_box = |side: i128| {
        let first = placed(GLIDER, side / 2 - 100, 0);
        let second = placed(GLIDER, 0, 200);
        on_grid(first.overlaid(&second), &format!("P{side},{side}"))
    };
    let wrecks = stepped(&in_a_box(1000), 2000);
    let further = 1_000_000_000 - 500;
    let at_the_right = wrecks.cropped(Rect::sized(Point::new(400, 0), 100, 200)).translated(further, 0);
    let at_the_bottom = wrecks.cropped(Rect::sized(Point::new(0, 400), 400, 100)).translated(further, further);
    assert_eq!(skipped(&in_a_box(2_000_000_000), FAR), at_the_right.overlaid(&at_the_bottom));
}

#[test]
fn a_soup_that_settles_skips_its_cycles_on_every_grid() {
    for grid in ["T128,128", "T128+5,128", "K128*,128", "C128,128", "S128", "P128,128"] {
        let pattern = on_grid(soup(Rect::centred(128, 128), 0.4, 1).unwrap(), grid);
        let ash = on_grid(skipped(&pattern, FAR), grid);
        // The soup has settled by generation 15,360, which is a multiple of every period in its ash.
        let mut engine = BitRunner::new(&pattern, &Logic::Life, PLENTY).unwrap();
        engine.advance_to(15_360 + FAR % 15_360, &mut Budget::unlimited()).unwrap();
        assert_eq!(ash.cells, engine.live_cells().cells(), "{grid}");
    }
}

#[test]
fn an_edit_ends_what_was_known_of_a_cycle() {
    for grid in ["T64,64", "T5000,5000"] {
        let mut engine = BitRunner::new(&on_grid(picture("OOO"), grid), &Logic::Life, PLENTY).unwrap();
        engine.advance_to(1 << 30, &mut Budget::unlimited()).unwrap();
        let glider = placed(GLIDER, 0, 20);
        for at in glider.points() {
            engine.set(at, 1).unwrap();
        }
        engine.advance_to((1 << 30) + 5000 * 64 * 4 + 300, &mut Budget::new(QUICK)).unwrap();
        let expected = plain_advance(&on_grid(glider.overlaid(&picture("OOO")), grid), 300);
        assert_eq!(engine.live_cells().cells(), expected.cells, "{grid}");
    }
}
