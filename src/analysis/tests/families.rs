//! Identify and census under the families with more states or a wider range.

use super::{test, *};
use crate::analysis::subject::subject;

fn under(rule: &str, rows: &str) -> Pattern {
    Pattern::new(picture(rows), rule_of(rule))
}

#[test]
fn each_family_has_its_ships_and_oscillators() {
    for (pattern, description) in [
        (under("/2/3", "2O 2O"), "Spaceship at c orthogonal, moving (1, 0) in a period of 1"),
        (entry("Bosco's bug"), "Spaceship at 5c/6 orthogonal, moving (5, 0) in a period of 6"),
        (entry("WireWorld diodes"), "Oscillator of period 10"),
        (under("WireWorld", "O333"), "Still life"),
        (under("Langtons-Ant:T3,3", "2"), "Oscillator of period 66"),
    ] {
        assert_eq!(identity_of(pattern).to_string(), description);
    }
}

#[test]
fn an_object_of_many_states_says_why_it_has_no_apgcode() {
    let brain = identity_of(under("/2/3", "2O 2O")).naming;
    assert!(brain.apgcode.is_none() && brain.why_no_apgcode.unwrap().contains("two states"));
    let bug = identity_of(entry("Bosco's bug")).naming;
    assert_eq!((bug.name, &bug.apgcode.unwrap()[..4]), (Some("Bosco's bug"), "xq6_"));
}

#[test]
fn markings_do_not_hide_what_the_living_cells_are() {
    assert_eq!(identity_of(under("LifeHistory", "232 .2O O5O")), identity_of(life(GLIDER)));
    assert_eq!(census_of(entry("R-pentomino with its trail")), census_of(entry("R-pentomino")));
    assert_eq!(identity_of(under("LifeHistory", "OO6 OO6")).kind, Kind::StillLife);
}

#[test]
fn a_glider_that_misses_a_wall_flies_on_without_its_trail() {
    let census = census_of(under("LifeHistory", ".O........6 ..O OOO"));
    assert_eq!(census.tallies.iter().map(|tally| tally.description()).filter(|kind| kind.contains("c/4")).count(), 1);
}

#[test]
fn the_subject_has_the_same_living_cells_for_ever() {
    let rules = prop::sample::select(vec![("LifeHistory", 7), ("B36/S23Super", 8), ("B2/S34HSuper", 26)]);
    check(60, (rules, prop::collection::vec(0..26u8, 36)), |((rule, states), cells)| {
        let mut builder = crate::pattern::Builder::default();
        for (state, place) in cells.into_iter().zip(0..).filter(|(state, _)| state % states != 0) {
            builder.run_in_state(Point::new(place % 6, place / 6), 1, state % states).unwrap();
        }
        let start = Pattern::new(builder.finish(), rule_of(rule));
        let living = |pattern: &Pattern| plain_advance(pattern, 8).cells.with_states(&|state| state % 2);
        assert_eq!(living(&subject(&start)), living(&start), "{rule}");
    });
}

#[test]
fn a_census_tells_objects_apart_by_their_states() {
    // The two ships fly apart, and are one kind. The fixed cells have one shape, and are two kinds.
    let ships = under("/2/3", "O2....2O O2....2O");
    assert_eq!(counts(&census_of(ships)), [("Unnamed object", 2)]);
    let walls = under("LifeInvestigator", "45....54....55");
    assert_eq!(counts(&census_of(walls)), [("Unnamed object", 2), ("Unnamed object", 1)]);
}

#[test]
fn what_identify_says_of_a_small_grid_is_what_a_plain_replay_finds() {
    check(40, bounded_soup_under(prop_oneof![any_rule_of_states(), any_range_rule()], 4), |pattern| {
        let start = pattern.flattened().unwrap_or(pattern);
        let copy = start.clone();
        let Some(identity) = run_within(3_000_000, async move |meter| identify(meter, &copy).await) else { return };
        let Motion { period, dx, dy } = identity.motion;
        if matches!(identity.kind, Kind::Gun | Kind::Puffer | Kind::Rake | Kind::Ash) || identity.since + period > 300 {
            return;
        }
        let settled = plain_advance(&start, identity.since - start.generation);
        assert_eq!(
            plain_advance(&settled, period).cells,
            settled.cells.translated(dx.into(), dy.into()),
            "{}",
            start.rule
        );
    });
}
