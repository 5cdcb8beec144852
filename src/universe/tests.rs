mod bulk;

use proptest::prelude::*;

use super::Universe;
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::geometry::{MAX_COORDINATE, Point};
use crate::engine::EngineChoice;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::testing::{test, *};

#[test]
fn a_glider_is_whole_at_generation_40000() {
    let mut universe = Universe::from_pattern(life(GLIDER));
    universe.advance(40_000).unwrap();
    assert_eq!(universe.pattern().cells, picture(GLIDER).translated(10_000, 10_000));
}

#[test]
fn edits_between_steps_agree_with_the_plain_stepper() {
    let edits = prop::collection::vec((-20..20i64, -20..20i64, 0..5u64), 1..8);
    check(60, (prop_oneof![any_open_pattern(24), any_bounded_pattern(24)], edits), |(mut expected, edits)| {
        let mut universe = Universe::from_pattern(expected.clone());
        let mut engines = [EngineChoice::HashLife, EngineChoice::Tiles, EngineChoice::Auto].into_iter().cycle();
        for (x, y, generations) in edits {
            universe.set_engine(engines.next().unwrap());
            let at = Point::new(x, y);
            let on_grid = expected.rule.grid().rect().is_none_or(|grid| grid.contains(at));
            assert_eq!(universe.toggle(x, y).is_ok(), on_grid);
            expected.cells.set(at, on_grid && !expected.cells.get(at));
            universe.advance(generations).unwrap();
            expected = plain_advance(&expected, generations);
            assert_eq!(universe.population(), expected.cells.population());
        }
        assert_eq!(universe.pattern(), expected);
    });
}

const ENGINES: [EngineChoice; 3] = [EngineChoice::HashLife, EngineChoice::Tiles, EngineChoice::Auto];

/// A universe whose engine has run, so that the next edit is made in place.
fn running(pattern: Pattern, engine: EngineChoice) -> Universe {
    let mut universe = Universe::from_pattern(pattern);
    universe.set_engine(engine);
    universe.advance(4).unwrap();
    universe
}

#[test]
fn a_loaded_edit_of_the_pattern_runs_on_as_the_plain_stepper_does() {
    let far = || prop_oneof![4 => -20..20i64, 1 => -300..300i64];
    let strokes = prop::collection::vec((prop::collection::vec((far(), far(), 0..2u8), 0..30), 0..4u64), 1..4);
    let patterns = prop_oneof![any_open_pattern(16), any_bounded_pattern(24)];
    check(60, (patterns, prop::sample::select(&ENGINES[..]), strokes), |(pattern, engine, strokes)| {
        let mut universe = running(pattern, engine);
        for (stroke, generations) in strokes {
            let mut edited = universe.pattern();
            for (x, y, state) in stroke {
                let at = Point::new(x, y);
                edited.cells.set_state(edited.rule.grid().rect().map_or(at, |rect| rect.nearest(at)), state);
            }
            universe.load(edited.clone());
            assert_eq!(universe.pattern(), edited);
            universe.advance(generations).unwrap();
            assert_eq!(universe.pattern(), plain_advance(&edited, generations));
        }
    });
}

#[test]
fn a_loaded_edit_wakes_only_the_tiles_near_it() {
    let blocks = (0..900).flat_map(|i| picture("OO OO").translated(i % 30 * 20, i / 30 * 20).points());
    let mut universe = running(Pattern::new(blocks.collect(), Rule::default()), EngineChoice::Tiles);
    let mut edited = universe.pattern();
    edited.cells.set(Point::new(310, 310), true);
    universe.load(edited);
    let cost_of_tick = |universe: &mut Universe| {
        Budget::unlimited().measure(|budget| universe.advance_within(1, budget).unwrap()).spent
    };
    let kept = cost_of_tick(&mut universe);

    // A long series of edits, even of one cell, leaves the engine behind.
    for count in 0..2000 {
        let mut edited = universe.pattern();
        edited.cells.set(Point::new(310, 310), count % 2 == 0);
        universe.load(edited);
    }
    let fresh = cost_of_tick(&mut universe);
    assert!(10 * kept < fresh, "{kept} against {fresh}");
}

#[test]
fn short_and_long_series_of_edits_are_seen_by_every_reader() {
    let series = (prop_oneof![0..4usize, 250..300usize], 0..3u64, any::<bool>());
    let patterns = prop_oneof![any_open_pattern(16), any_bounded_pattern(24)];
    let inputs = (patterns, prop::sample::select(&ENGINES[..]), prop::collection::vec(series, 1..4));
    check(40, inputs, |(pattern, engine, all_series)| {
        let mut expected = plain_advance(&pattern, 4);
        let mut universe = running(pattern, engine);
        let mut places = (0..).map(|count| Point::new(count * 7 % 23 - 11, count * 5 % 19 - 9));
        for (edits, generations, copies_out) in all_series {
            for at in places.by_ref().take(edits) {
                let at = expected.rule.grid().rect().map_or(at, |grid| grid.nearest(at));
                universe.toggle(at.x, at.y).unwrap();
                expected.cells.set(at, !expected.cells.get(at));
                assert_eq!(universe.get(at.x, at.y), expected.cells.get(at));
            }
            assert_eq!(universe.population(), expected.cells.population());
            assert_eq!(universe.bounds(), expected.cells.bounds());
            if copies_out {
                assert_eq!(universe.pattern(), expected);
            }
            universe.advance(generations).unwrap();
            expected = plain_advance(&expected, generations);
        }
        assert_eq!(universe.pattern(), expected);
    });
}

#[test]
fn a_glider_drawn_near_the_coordinate_limit_stops_there() {
    let edge = i128::from(MAX_COORDINATE) - 4;
    for engine in ENGINES {
        let mut universe = running(life("OO OO"), engine);
        for at in picture(GLIDER).translated(edge, edge).points() {
            universe.set(at.x, at.y, true).unwrap();
        }
        universe.advance(8).unwrap();
        assert_eq!(universe.advance(8), Err(Error::out_of_range()));
        assert_eq!(universe.population(), 9);
        assert!(!universe.get(i64::MAX, i64::MIN));
    }
}

#[test]
fn an_edit_that_the_engine_has_no_room_for_is_refused_only_by_the_next_step() {
    let mut universe = Universe::from_pattern(life(""));
    universe.set_engine(EngineChoice::Tiles);
    universe.set_memory_limit(1);
    for x in 0..5000 {
        universe.set(100 * x, 0, true).unwrap();
        if x % 100 == 0 && x < 3500 {
            // This starts the engine, and ends a series of edits, without killing the lone cells.
            universe.advance(0).unwrap();
        }
    }
    assert!(matches!(universe.tick(), Err(Error::Limit(_))));
    assert_eq!(universe.population(), 5000);
}

#[test]
fn calls_with_no_time_reach_a_far_goal_on_every_engine() {
    let goal = 1_000_000_000_000_000_000;
    for rule in ["B3/S23", "B3/S23:K512*,512", "B3/S23:T2000+1,2000", "B3/S23:T64,64"] {
        for engine in ENGINES {
            let pattern = life(GLIDER).with_rule(rule.parse().unwrap());
            let mut whole = running(pattern.clone(), engine);
            whole.advance(goal).unwrap();
            let mut pieces = running(pattern, engine);
            let mut done = 0;
            for _ in 0..100 {
                done += pieces.advance_while(goal - done, &|| false).unwrap();
                assert_eq!(pieces.generation(), 4 + done);
            }
            assert_eq!(pieces.pattern(), whole.pattern());
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn a_bounded_advance_stops_at_a_true_generation() {
    use std::time::Duration;

    let explosion = life("OO. ..O .O.").with_rule("B2/S".parse().unwrap());
    let mut universe = Universe::from_pattern(explosion.clone());
    let done = universe.advance_for(1 << 40, Duration::ZERO).unwrap();
    assert!(done > 0);
    assert_eq!(universe.advance_for(3, Duration::MAX), Ok(3));
    let mut unbounded = Universe::from_pattern(explosion);
    unbounded.advance(done + 3).unwrap();
    assert_eq!(universe.pattern(), unbounded.pattern());
    assert!(matches!(universe.advance_for(u64::MAX, Duration::ZERO), Err(Error::Limit(_))));
}

#[test]
fn the_view_is_exact_at_every_shrink_and_offset() {
    check(100, (any_cells(200), any::<[i8; 2]>(), 0..10u32, 0..3u64), |(cells, [left, top], shrink, generations)| {
        let mut universe = Universe::from_pattern(Pattern::new(cells, Rule::default()));
        universe.advance(generations).unwrap();
        universe.set_view(left.into(), top.into(), 30, 20, shrink).unwrap();
        let seen = universe.cells().to_vec();
        let mut expected = vec![0; 600];
        for at in universe.pattern().cells.points() {
            let x = (at.x - i64::from(left)) >> shrink;
            let y = (at.y - i64::from(top)) >> shrink;
            if (0..30).contains(&x) && (0..20).contains(&y) {
                expected[(y * 30 + x) as usize] = 1;
            }
        }
        assert_eq!(seen, expected);
    });
}

#[test]
fn a_glider_stops_at_the_coordinate_limit() {
    let edge = i128::from(MAX_COORDINATE) - 4;
    let mut universe = Universe::from_pattern(Pattern::new(picture(GLIDER).translated(edge, edge), Rule::default()));
    universe.advance(8).unwrap();
    assert_eq!(universe.advance(8), Err(Error::out_of_range()));
    assert_eq!(universe.generation(), 8);
    assert_eq!(universe.pattern().cells, picture(GLIDER).translated(edge + 2, edge + 2));
}

#[test]
fn a_glider_flies_to_the_limit_and_can_be_edited_there() {
    let mut universe = Universe::from_pattern(life(GLIDER));
    let far = MAX_COORDINATE - 2;
    universe.advance(4 * far as u64).unwrap();
    assert_eq!(universe.pattern().cells, picture(GLIDER).translated(far.into(), far.into()));
    universe.set(far + 1, far, false).unwrap();
    assert_eq!(universe.population(), 4);
}

#[test]
fn a_blinker_runs_to_the_last_generation_and_no_further() {
    let mut universe = Universe::from_pattern(life("... OOO"));
    universe.advance(u64::MAX).unwrap();
    assert_eq!(universe.pattern().cells, picture(".O .O .O"));
    assert!(matches!(universe.tick(), Err(Error::Limit(_))));
}
