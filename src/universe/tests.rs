use proptest::prelude::*;

use super::*;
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

#[test]
fn the_view_is_exact_at_every_shrink_and_offset() {
    check(100, (any_cells(200), any::<[i8; 2]>(), 0..10u32, 0..3u64), |(cells, [left, top], shrink, generations)| {
        let mut universe = Universe::from_pattern(Pattern::new(cells, Rule::default()));
        universe.advance(generations).unwrap();
        universe.set_view(left.into(), top.into(), 30, 20, shrink).unwrap();
        let seen = universe.cells().to_vec();
        let mut expected = vec![0; 600];
        for at in universe.pattern().cells.points() {
            let (x, y) = ((at.x - i64::from(left)) >> shrink, (at.y - i64::from(top)) >> shrink);
            if (0..30).contains(&x) && (0..20).contains(&y) {
                expected[(y * 30 + x) as usize] = 1;
            }
        }
        assert_eq!(seen, expected);
    });
}

#[test]
fn a_glider_stops_at_the_coordinate_limit() {
    let edge = i128::from(REACH) - 4;
    let mut universe = Universe::from_pattern(Pattern::new(picture(GLIDER).translated(edge, edge), Rule::default()));
    universe.advance(8).unwrap();
    assert_eq!(universe.advance(8), Err(Error::out_of_range()));
    assert_eq!(universe.generation(), 8);
    assert_eq!(universe.pattern().cells, picture(GLIDER).translated(edge + 2, edge + 2));
}

#[test]
fn a_glider_flies_to_the_limit_and_can_be_edited_there() {
    let mut universe = Universe::from_pattern(life(GLIDER));
    let far = REACH - 2;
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
