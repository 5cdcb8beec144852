#[cfg(not(target_arch = "wasm32"))]
mod costs;
mod states;

use proptest::prelude::*;

use super::dense::Dense;
use super::kernel::Logic;
use super::shortcuts::SHORTEST_RUN;
use super::tiles::Tiles;
use super::*;
use crate::base::budget::Budget;
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, soup};
use crate::rule::{Edges, Grid, Rule, Transition};
use crate::testing::{test, *};
use crate::view::{Tone, View, Window};

const PLENTY: u64 = 1 << 30;

pub(super) fn logic_of(rule: &Rule) -> Logic {
    let Layout::Bits(logic) = Layout::of(rule) else { panic!("{rule} is not a rule of two states") };
    logic
}

fn on_dense(pattern: &Pattern) -> Dense {
    Dense::new(pattern, &logic_of(&pattern.rule), pattern.rule.grid().rect().unwrap())
}

fn on_tiles(pattern: &Pattern) -> Tiles {
    Tiles::new(pattern, &logic_of(&pattern.rule), PLENTY).unwrap()
}

fn on_either(pattern: &Pattern) -> BitRunner {
    BitRunner::new(pattern, &logic_of(&pattern.rule), PLENTY).unwrap()
}

/// Runs each leg on a budget so small that it is often cut short, and compares everything the engine can tell.
fn agrees(mut engine: impl Engine, pattern: &Pattern, legs: &[u64]) {
    agrees_on(&mut engine, pattern, legs);
}

fn agrees_on(engine: &mut dyn Engine, pattern: &Pattern, legs: &[u64]) {
    let mut expected = pattern.clone();
    for &leg in legs {
        let target = engine.generation() + leg;
        while engine.generation() < target {
            engine.advance_to(target, &mut Budget::new(3000)).unwrap();
        }
        expected = plain_advance(&expected, leg);
        assert_eq!(engine.live_cells().cells(), expected.cells, "at generation {target} of {}", pattern.rule);
        assert_eq!(engine.live_cells_mut().population(), expected.cells.population());
        assert_eq!(engine.live_cells_mut().odd_population(), expected.cells.count(&|state| state % 2 == 1));
        assert_eq!(engine.live_cells_mut().bounds(), expected.cells.bounds());
        for shrink in [0, 2, 4] {
            let window = Window { left: -27, top: -21, width: 50, height: 40, shrink };
            let mut drawn = View::new(window, Tone::State);
            let mut wanted = View::new(window, Tone::State);
            engine.live_cells_mut().draw(&mut drawn);
            wanted.draw_cells(&expected.cells);
            assert_eq!(drawn.entries(), wanted.entries());
        }
    }
}

fn legs() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0..9u64, 1..4)
}

/// Some edits, and then a run that its budget may cut short, even within a generation.
#[derive(Clone, Debug)]
struct Round {
    edits: Vec<Edit>,
    generations: u64,
    work: i64,
}

#[derive(Clone, Copy, Debug)]
struct Edit {
    at: Point,
    /// The cell is emptied if this is 0, and otherwise given one of the rule's other states by it.
    choice: u8,
}

/// Each edit is a short row, which is likelier than one cell to live on. It lies within `reach` cells of the origin.
fn any_rounds(reach: i64) -> impl Strategy<Value = Vec<Round>> {
    let row = (-reach..reach, -reach..reach, 1..4i64, prop_oneof![Just(0), Just(1), 1..=u8::MAX]).prop_map(
        |(x, y, length, choice)| (x..x + length).map(|x| Edit { at: Point::new(x, y), choice }).collect::<Vec<_>>(),
    );
    let round = (prop::collection::vec(row, 0..5), 0..6u64, prop_oneof![1..2000i64, Just(i64::MAX)]);
    let round = round.prop_map(|(rows, generations, work)| Round { edits: rows.concat(), generations, work });
    prop::collection::vec(round, 1..6)
}

/// Plays the rounds on an engine and on the plain stepper. An edit that is off the grid moves to its nearest edge.
fn edits_agree(engine: &mut dyn Engine, pattern: &Pattern, rounds: &[Round]) {
    let mut expected = pattern.clone();
    for round in rounds {
        for &Edit { at, choice } in &round.edits {
            let state =
                choice.checked_sub(1).map_or(0, |choice| 1 + (u32::from(choice) % (pattern.rule.states() - 1)) as u8);
            assert_eq!(engine.live_cells().state(at), expected.cells.state(at), "{at:?}");
            let at = pattern.rule.grid().rect().map_or(at, |rect| rect.nearest(at));
            engine.set(at, state).unwrap();
            expected.cells.set_state(at, state);
            assert_eq!(engine.live_cells().state(at), state, "{at:?}");
        }
        assert_eq!(engine.live_cells_mut().population(), expected.cells.population());
        assert_eq!(engine.live_cells_mut().bounds(), expected.cells.bounds());
        engine.advance_to(expected.generation + round.generations, &mut Budget::new(round.work)).unwrap();
        expected = plain_advance(&expected, engine.generation() - expected.generation);
        assert_eq!(engine.live_cells().cells(), expected.cells, "{}", pattern.rule);
    }
}

#[test]
fn edits_in_place_agree_on_the_plane() {
    check(50, (any_open_pattern(24), prop_oneof![any_rounds(40), any_rounds(1 << 61)]), |(pattern, rounds)| {
        for engine in [EngineChoice::Tiles, EngineChoice::HashLife, EngineChoice::Auto] {
            edits_agree(&mut *start(&pattern, Settings { engine, memory: PLENTY }).unwrap(), &pattern, &rounds);
        }
    });
}

#[test]
fn edits_in_place_agree_on_every_finite_grid() {
    check(120, (any_bounded_pattern(30), any_rounds(16)), |(pattern, rounds)| {
        edits_agree(&mut on_dense(&pattern), &pattern, &rounds);
        edits_agree(&mut on_tiles(&pattern), &pattern, &rounds);
    });
}

#[test]
fn edits_in_place_agree_on_grids_with_an_infinite_side() {
    let grids = prop::sample::select(vec!["T0,20", "T17,0", "P0,9", "P30,0"]);
    check(20, (grids, any_cells(30), any_rounds(16)), |(grid, cells, rounds)| {
        let pattern = Pattern::new(cells, format!("B3/S23:{grid}").parse().unwrap());
        edits_agree(&mut on_either(&pattern), &pattern, &rounds);
    });
}

#[test]
fn tiles_agree_with_the_plain_stepper_on_the_plane() {
    check(80, (any_open_pattern(40), legs()), |(pattern, legs)| {
        agrees(on_tiles(&pattern), &pattern, &legs);
    });
}

#[test]
fn tiles_agree_while_they_fall_asleep_and_are_swept() {
    check(4, any::<u64>(), |seed| {
        let scattered = (0..60).flat_map(|i| {
            soup(Rect::sized(Point::new(i % 8 * 37, i / 8 * 41), 6, 6), 0.4, seed ^ i as u64).unwrap().points()
        });
        let pattern = Pattern::new(scattered.collect(), Rule::default());
        agrees(on_tiles(&pattern), &pattern, &[61, 90]);
    });
}

#[test]
fn both_steppers_agree_on_every_finite_grid() {
    check(150, (any_bounded_pattern(40), legs()), |(pattern, legs)| {
        agrees(on_dense(&pattern), &pattern, &legs);
        agrees(on_tiles(&pattern), &pattern, &legs);
    });
}

#[test]
fn dense_boards_agree_at_widths_round_whole_vectors() {
    for width in [63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1030] {
        for edges in [Edges::Dead, Edges::TORUS, Edges::CrossSurface] {
            let grid = Grid { width, height: 5, edges };
            let rect = grid.rect().unwrap();
            let pattern = Pattern::new(soup(rect, 0.4, width.into()).unwrap(), Rule::default().with_grid(grid));
            agrees(on_dense(&pattern), &pattern, &[1, 4]);
        }
    }
}

#[test]
fn a_dense_board_skips_whole_cycles_and_nothing_else() {
    check(12, (any_bounded_pattern(5), 900..1200u64), |(pattern, leg)| {
        agrees(on_dense(&pattern), &pattern, &[leg, 1, 300]);
    });
    let glider = life(GLIDER).with_rule("B3/S23:T25,25".parse().unwrap());
    let dense = on_dense(&glider);
    assert_eq!(finished(dense, 1_000_000_000_000_003), plain_advance(&glider, 3).cells);
}

#[test]
fn a_dense_board_of_many_bands_agrees() {
    let edges = prop::sample::select(vec![Edges::Dead, Edges::TORUS, Edges::CrossSurface]);
    check(12, (any_rule(), edges, 300..1000u32, any::<u64>()), |(rule, edges, height, seed)| {
        let grid = Grid { width: 9, height, edges };
        let pattern = Pattern::new(soup(grid.rect().unwrap(), 0.4, seed).unwrap(), rule.with_grid(grid));
        agrees(on_dense(&pattern), &pattern, &[1, 4]);
    });
}

#[test]
fn tiles_agree_on_grids_with_an_infinite_side() {
    check(40, (any_rule(), 1..40u32, any::<[bool; 2]>(), any::<u64>()), |(rule, side, [tall, joined], seed)| {
        let (width, height) = if tall { (side, 0) } else { (0, side) };
        let grid = Grid { width, height, edges: if joined { Edges::TORUS } else { Edges::Dead } };
        let pattern = Pattern::new(soup(Rect::centred(40, 40), 0.3, seed).unwrap(), rule.with_grid(grid));
        agrees(on_either(&pattern), &pattern, &[1, 8]);
    });
}

#[test]
fn a_glider_crosses_the_corner_of_the_largest_torus() {
    let grid = Grid { width: Grid::MAX_SIDE, height: Grid::MAX_SIDE, edges: Edges::TORUS };
    let corner = i128::from(grid.rect().unwrap().right) - 40;
    let pattern = Pattern::new(picture(GLIDER).translated(corner, corner), Rule::default().with_grid(grid));
    agrees(on_either(&pattern), &pattern, &[158, 200]);
}

#[test]
fn tiles_skip_the_laps_of_a_ship_round_a_torus() {
    let ships = prop::sample::select(vec![GLIDER, LWSS]);
    check(8, (ships, -500..490i128, 1 << 10..1u64 << 40, 0..200u64), |(ship, start, laps, rest)| {
        let pattern = Pattern::new(picture(ship).translated(start, start), "B3/S23:T1000,1000".parse().unwrap());
        let stepping = on_either(&pattern);
        assert_eq!(finished(stepping, 4000 * laps + rest), plain_advance(&pattern, rest).cells);
    });
}

#[test]
fn tiles_skip_only_as_far_as_an_edge_that_matters() {
    let grids =
        prop::sample::select(vec!["P3000,2000", "K3000*,2000", "T3000+7,2000", "C2500,2100", "S2200", "P0,900"]);
    check(8, (grids, -400..400i128, -400..400i128), |(grid, x, y)| {
        let pattern = Pattern::new(picture(GLIDER).translated(x, y), format!("B3/S23:{grid}").parse().unwrap());
        let mut stepping = on_either(&pattern);
        // Only a far goal makes it look for a short cut.
        let target = SHORTEST_RUN + 14_000;
        stepping.advance_to(target, &mut Budget::unlimited()).unwrap();
        assert_eq!(stepping.live_cells().cells(), finished(on_tiles(&pattern), target), "{grid}");
    });
}

#[test]
fn a_sleeping_pattern_leaps_on_a_vast_grid() {
    let blinker = life("OOO").with_rule("B3/S23:P1000000,1000000".parse().unwrap());
    assert_eq!(finished(on_either(&blinker), (1 << 60) + 1), plain_advance(&blinker, 1).cells);
}

#[test]
fn a_board_that_fills_up_moves_from_tiles_to_dense_unchanged() {
    let grid = Grid { width: 800, height: 800, edges: Edges::TORUS };
    let pattern = Pattern::new(picture("OO. ..O .O."), "B2/S".parse::<Rule>().unwrap().with_grid(grid));
    let mut dense = on_dense(&pattern);
    let mut either = on_either(&pattern);
    for engine in [&mut dense as &mut dyn Engine, &mut either] {
        engine.advance_to(900, &mut Budget::unlimited()).unwrap();
    }
    assert!(dense.population() > 50_000);
    assert_eq!(either.live_cells().cells(), dense.cells());
}

#[test]
fn tiles_stop_at_a_true_generation_when_memory_runs_out() {
    let pattern = Pattern::new(picture("OO. ..O .O."), "B2/S".parse().unwrap());
    let mut tiles = Tiles::new(&pattern, &logic_of(&pattern.rule), 20_000).unwrap();
    let error = tiles.advance_to(1000, &mut Budget::unlimited()).unwrap_err();
    assert!(error.to_string().contains("memory limit"), "{error}");
    assert!(tiles.generation() > 0);
    assert_eq!(tiles.cells(), plain_advance(&pattern, tiles.generation()).cells);
}

#[test]
fn hashlife_agrees_with_the_plain_stepper() {
    check(80, (any_open_pattern(40), prop::collection::vec(0..20u64, 1..3)), |(pattern, legs)| {
        agrees(HashLife::new(&pattern, &Layout::of(&pattern.rule), PLENTY).unwrap(), &pattern, &legs);
    });
}

fn finished(mut engine: impl Engine, target: u64) -> Cells {
    engine.advance_to(target, &mut Budget::unlimited()).unwrap();
    engine.live_cells().cells()
}

/// Too long for the plain stepper, so tiles stand in for it. Each leg may be cancelled on the way.
#[test]
fn every_engine_agrees_over_long_legs_that_are_cut_short() {
    let legs = prop::collection::vec((0..200u64, 1000..3_000_000i64), 1..4);
    check(30, (any_open_pattern(30), legs), |(pattern, legs)| {
        for engine in [EngineChoice::HashLife, EngineChoice::Auto] {
            let mut engine = start(&pattern, Settings { engine, memory: PLENTY }).unwrap();
            let mut tiles = on_tiles(&pattern);
            for &(leg, units) in &legs {
                engine.advance_to(engine.generation() + leg, &mut Budget::new(units)).unwrap();
                tiles.advance_to(engine.generation(), &mut Budget::unlimited()).unwrap();
                assert_eq!(engine.live_cells().cells(), tiles.cells(), "{}", pattern.rule);
            }
        }
    });
}

/// There are more lengths than a level has tags for, and each comes again after the tags have been given out afresh.
#[test]
fn hashlife_agrees_over_steps_of_many_lengths() {
    let rules = prop::sample::select(&["B3/S23", "B36/S23", "B3/S2-i34q"][..]);
    check(4, (rules, any::<u64>()), |(rule, seed)| {
        let pattern = Pattern::new(soup(Rect::centred(24, 24), 0.4, seed).unwrap(), rule.parse().unwrap());
        let mut hashlife = HashLife::new(&pattern, &Layout::of(&pattern.rule), PLENTY).unwrap();
        let mut tiles = on_tiles(&pattern);
        for leg in (0..300).map(|i| 1 + i * 37 % 150) {
            let target = tiles.generation() + leg;
            hashlife.advance_to(target, &mut Budget::unlimited()).unwrap();
            tiles.advance_to(target, &mut Budget::unlimited()).unwrap();
            assert_eq!(hashlife.cells(), tiles.cells(), "{rule} at {target}");
        }
    });
}

#[test]
fn collections_forced_by_a_tiny_limit_change_nothing() {
    let rules = prop::sample::select(&["B3/S23", "B36/S23", "B3/S2-i34q", "B0123478/S34678"][..]);
    let collections = std::cell::Cell::new(0);
    check(8, (rules, any::<u64>(), 300..900u64), |(rule, seed, target)| {
        let pattern = Pattern::new(soup(Rect::centred(200, 200), 0.4, seed).unwrap(), rule.parse().unwrap());
        let mut hashlife = HashLife::new(&pattern, &Layout::of(&pattern.rule), 800_000).unwrap();
        while hashlife.generation() < target {
            let before = hashlife.bytes();
            hashlife.advance_to(target, &mut Budget::new(50_000)).unwrap();
            collections.set(collections.get() + u32::from(hashlife.bytes() < before));
            assert!(hashlife.bytes() < 950_000);
        }
        assert_eq!(hashlife.cells(), finished(on_tiles(&pattern), target));
    });
    assert!(collections.get() >= 8, "{} collections", collections.get());
}

#[test]
fn with_too_little_memory_each_engine_keeps_its_last_true_generation() {
    let pattern = Pattern::new(picture("OO. ..O .O."), "B2/S".parse().unwrap());
    for engine in [EngineChoice::HashLife, EngineChoice::Auto] {
        let mut engine = start(&pattern, Settings { engine, memory: 500_000 }).unwrap();
        let error = engine.advance_to(1 << 40, &mut Budget::unlimited()).unwrap_err();
        assert!(error.to_string().contains("memory limit"), "{error}");
        assert!(engine.generation() > 100);
        assert_eq!(engine.live_cells().cells(), finished(on_tiles(&pattern), engine.generation()));
    }
}

#[test]
fn auto_leaps_with_a_methuselah_and_steps_through_chaos() {
    let r_pentomino = life(".OO OO. .O.");
    let mut auto = Auto::new(&r_pentomino, &Layout::of(&r_pentomino.rule), PLENTY).unwrap();
    auto.advance_to(1_000_000_000_000_001, &mut Budget::new(1_000_000_000)).unwrap();
    assert_eq!(auto.generation(), 1_000_000_000_000_001);
    assert_eq!(auto.live_cells_mut().population(), 116);

    let seeds = Pattern::new(picture("OO. ..O .O."), "B2/S".parse().unwrap());
    let mut auto = Auto::new(&seeds, &Layout::of(&seeds.rule), PLENTY).unwrap();
    let mut tiles = on_tiles(&seeds);
    let spent =
        |engine: &mut dyn Engine| Budget::unlimited().measure(|all| engine.advance_to(1000, all).unwrap()).spent;
    assert!(spent(&mut auto) < spent(&mut tiles) * 3 / 2);
    assert_eq!(auto.live_cells().cells(), tiles.cells());

    // With the goal out of reach, an explosion still gets nearly as far as on tiles.
    auto.advance_to(1 << 40, &mut Budget::new(300_000_000)).unwrap();
    tiles.advance_to(1 << 40, &mut Budget::new(100_000_000)).unwrap();
    assert!(auto.generation() > tiles.generation());
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn threads_change_nothing_on_a_dense_board() {
    let grid = Grid { width: 3001, height: 4501, edges: Edges::TORUS };
    let rect = grid.rect().unwrap();
    let pattern = Pattern::new(soup(rect, 0.25, 1).unwrap(), Rule::default().with_grid(grid));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| finished(on_dense(&pattern), 9))
    });
    assert_eq!(one, three);
}
