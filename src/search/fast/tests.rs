use proptest::prelude::*;

use super::FastCensus;
use super::track::{REACH, Track};
use crate::analysis::settling::motion::Motion;
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::search::general::{self, Analyses};
use crate::search::{Recipe, Report, SoupSymmetry};
use crate::testing::{GLIDER, LWSS, check, picture, test};

/// Whether the fast path has finished some cells. If so, it must agree with the general census.
fn finishes_exactly(fast: &mut FastCensus, cells: &Cells) -> bool {
    let pattern = Pattern::new(cells.clone(), Rule::default());
    let mut analyses = Analyses::default();
    let Some(ash) = fast.run(&cells.points(), &mut analyses) else { return false };
    let mut found = Report::new(Recipe::new(&pattern.rule, SoupSymmetry::default(), "").unwrap());
    let mut expected = found.clone();
    ash.count_into(&mut found, 0);
    let fate = general::fate(&mut analyses, &pattern, 0);
    fate.objects.iter().for_each(|objects| expected.add_objects(0, objects));
    assert_eq!((found, ash.ending(pattern, &mut analyses)), (expected, fate.ending), "{cells:?}");
    true
}

fn life_census() -> FastCensus {
    FastCensus::new(&Rule::default()).unwrap()
}

#[test]
fn ships_that_meet_far_from_everything_else_are_seen_to() {
    // Each ship is aimed at the origin, give or take a few cells and generations.
    let ship = (any::<bool>(), prop::sample::select(Symmetry::all().collect::<Vec<_>>()), -6..6i64, -6..6i64);
    let target = prop::sample::select(vec![".", "OO OO", ".OO OO. .O.", "OOO"]);
    check(40, (prop::collection::vec(ship, 1..4), target, 100..700i64), |(ships, target, time)| {
        let mut cells = picture(target);
        for (is_glider, turn, dx, dy) in ships {
            let alone = Pattern::new(picture(if is_glider { GLIDER } else { LWSS }), Rule::default());
            let later = crate::testing::plain_advance(&alone, 4).cells.bounds().unwrap();
            let first = alone.cells.bounds().unwrap();
            let back = Point::new((first.left - later.left) * time / 4 + dx, (first.top - later.top) * time / 4 + dy);
            cells = cells.overlaid(&alone.cells.translated(back.x.into(), back.y.into()).transformed(turn));
        }
        assert!(finishes_exactly(&mut life_census(), &cells), "{cells:?}");
    });
}

#[test]
fn ships_in_company_leave_the_field_while_a_long_run_goes_on() {
    let acorn = picture(".O..... ...O... OO..OOO");
    let glider = |x, y| picture(GLIDER).translated(x, y);
    let company = glider(200, 200).overlaid(&glider(210, 200)).overlaid(&picture(LWSS).translated(0, -300));
    assert!(finishes_exactly(&mut life_census(), &acorn.overlaid(&company)));
}

#[test]
fn a_pulsar_is_counted_and_what_is_unusual_is_left_to_the_general_census() {
    let named = |name: &str| crate::library::open(name).unwrap().pattern.cells;
    let mut fast = life_census();
    assert!(!finishes_exactly(&mut fast, &named("Gosper glider gun")));
    assert!(!finishes_exactly(&mut fast, &named("Block-laying switch engine")));
    let long_row_of_blocks =
        (0..30).fold(Cells::default(), |row, i| row.overlaid(&picture("OO OO").translated(3 * i, 0)));
    assert!(!finishes_exactly(&mut fast, &long_row_of_blocks));
    // Nothing of those is left on the field.
    assert!(finishes_exactly(&mut fast, &named("Pulsar")));
}

#[test]
fn tracks_that_come_within_reach_may_meet() {
    let track = || {
        (-30..30i64, -30..30i64, 1..6u64, 1..6u64, 1..6u64, -2..=2i64, -2..=2i64).prop_map(
            |(x, y, width, height, period, dx, dy)| Track {
                bounds: Rect::sized(Point::new(x, y), width, height),
                motion: Motion { period, dx, dy },
            },
        )
    };
    check(500, (track(), track()), |(a, b)| {
        let are_within = |reach: i64, generations: u64| {
            a.after(generations).bounds.grown(reach).intersection(b.after(generations).bounds).is_some()
        };
        // Rounding outwards adds under a cell to each box, and between two generations each moves at most two.
        let surely_meet = (0..2000).any(|generations| are_within(REACH - 2, generations));
        let surely_miss = !(0..2000).any(|generations| are_within(REACH + 4, generations));
        assert!(if a.may_meet(&b) { !surely_miss } else { !surely_meet });
        assert!(a.may_meet(&b) || !are_within(REACH, 0));
    });
}
