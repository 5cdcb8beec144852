mod apgcodes;
mod families;
mod names;
mod sources;

use proptest::prelude::*;

use super::objects::split::split_into_objects;
use super::settling::islands::islands;
use super::settling::motion::Motion;
use super::settling::periodic::Periodic;
use super::settling::separation::{MovingBox, time_to_separate};
use super::walk::Walker;
use super::*;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::base::task::{Meter, Task};
use crate::library;
use crate::pattern::{Cells, Pattern, soup};
use crate::testing::{test, *};
use crate::universe::Universe;

/// The result of a task, or `None` if the work given is not enough.
fn run_within<T: 'static>(work: i64, task: impl AsyncFnOnce(&Meter) -> Result<T> + 'static) -> Option<T> {
    Task::new(task).resume(&mut Budget::new(work)).map(Result::unwrap)
}

fn identity_of(pattern: Pattern) -> Identity {
    run_within(WORK_LIMIT, async move |meter| identify(meter, &pattern).await).unwrap()
}

fn census_of(pattern: Pattern) -> Census {
    match run_within(WORK_LIMIT, async move |meter| census(meter, &pattern, 0).await).unwrap() {
        CensusOutcome::Settled(census) => census,
        CensusOutcome::Source(source) => panic!("{source}"),
    }
}

fn entry(name: &str) -> Pattern {
    library::find(name).unwrap().pattern()
}

/// The title and the number of each kind of object.
fn counts(census: &Census) -> Vec<(&str, usize)> {
    census.tallies.iter().map(|tally| (tally.naming.title(), tally.objects.len())).collect()
}

#[test]
fn the_published_figures_hold() {
    let r_pentomino = census_of(entry("R-pentomino"));
    let expected = [("Block", 8), ("Glider", 6), ("Blinker", 4), ("Beehive", 4), ("Boat", 1), ("Ship", 1), ("Loaf", 1)];
    assert_eq!(r_pentomino.settled, 1103);
    assert_eq!(counts(&r_pentomino), expected);

    let acorn = census_of(entry("Acorn"));
    let population = acorn.tallies.iter().flat_map(|tally| &tally.objects).flatten().count();
    assert_eq!(acorn.settled, 5206);
    assert_eq!(population, 633);
    assert!(counts(&acorn).contains(&("Glider", 13)));

    let diehard = identity_of(entry("Diehard"));
    assert_eq!((diehard.kind, diehard.since, diehard.naming.name), (Kind::Extinct, 130, Some("Diehard")));
}

#[test]
fn apgcodes_are_those_of_catagolue() {
    for (name, code) in [
        ("Block", "xs4_33"),
        ("Eater 1", "xs7_178c"),
        ("Beacon", "xp2_318c"),
        ("Pentadecathlon", "xp15_4r4z4r4"),
        ("Glider", "xq4_153"),
        ("Heavyweight spaceship", "xq4_27deee6"),
        ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ] {
        assert_eq!(identity_of(entry(name)).naming.apgcode.as_deref(), Some(code));
    }
}

#[test]
fn each_library_entry_is_identified_as_it_claims() {
    for line in include_str!("../library/claims.txt").lines() {
        let (name, claim) = line.split_once(": ").unwrap();
        let (word, numbers) = claim.split_once(' ').unwrap_or((claim, "1"));
        let numbers: Vec<u64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let pattern = entry(name);
        let can_turn = pattern.rule.has_symmetry(&|at| Symmetry::CLOCKWISE.apply(at));
        let pattern =
            if can_turn { pattern.with_cells(pattern.cells.transformed(Symmetry::CLOCKWISE)) } else { pattern };
        // Markings are left out, so the entry that has them is known by the name of the one that has none.
        let name = name.trim_end_matches(" with its trail");
        if matches!(word, "quadratic" | "sawtooth" | "replicator" | "grows") {
            assert!(run_within(60_000_000, async move |meter| identify(meter, &pattern).await).is_none(), "{name}");
            continue;
        }
        // A synthesis is known by the name of what it makes.
        let name = library::find(name.trim_end_matches(" synthesis")).unwrap().name;
        let Identity { kind, motion, since, naming, .. } = identity_of(pattern);
        let [x, y] = [motion.dx, motion.dy].map(i64::unsigned_abs);
        let holds = match word {
            "still" | "eater" => (kind, since) == (Kind::StillLife, 0),
            "oscillator" => (kind, motion.period, since) == (Kind::Oscillator, numbers[0], 0),
            "spaceship" => kind == Kind::Spaceship && [motion.period, x.max(y), x.min(y)] == numbers[..],
            "gun" => (kind, motion.period) == (Kind::Gun, numbers[0]),
            "puffer" => {
                let is_rake = name.ends_with("rake");
                let expected = if is_rake { Kind::Rake } else { Kind::Puffer };
                kind == expected && [motion.period, x.max(y), x.min(y)] == numbers[..]
            }
            "highway" => (kind, motion.period) == (Kind::Puffer, numbers[0]),
            "diodes" => (kind, motion.period) == (Kind::Oscillator, numbers[0]),
            "methuselah" | "fuse" => since == numbers[0],
            "reflector" => kind == Kind::Ash,
            "synthesis" => since <= numbers[1],
            // With its inputs off, only the NOT gate fires.
            "not" => (kind, motion.period) == (Kind::Gun, 30),
            "and" | "or" => (kind, motion.period) == (Kind::Oscillator, 30),
            _ => panic!("{name} has an unknown claim"),
        };
        assert!(holds && naming.name == Some(name), "{line}: {kind:?} {motion:?} since {since}, {naming:?}");
    }
}

#[test]
fn a_gun_is_known_in_mid_fire_and_beside_a_stray_glider() {
    let gun = plain_advance(&entry("Gosper glider gun"), 77);
    let stray = picture(GLIDER).transformed(Symmetry::FLIP_Y).translated(80, -50);
    let identity = identity_of(Pattern { cells: gun.cells.overlaid(&stray), ..gun });
    assert_eq!(identity.to_string(), "Gun of period 30, emitting 1 × Glider");
    assert_eq!((identity.since, identity.naming.name), (77, Some("Gosper glider gun")));
}

#[test]
fn ships_on_a_collision_course_are_not_ash() {
    let far = picture(GLIDER).transformed(Symmetry::FLIP_X).translated(2001, 0);
    let identity = identity_of(Pattern { cells: picture(GLIDER).overlaid(&far), ..Pattern::default() });
    assert!(identity.since > 3900, "{identity:?}");
}

#[test]
fn guns_whose_streams_meet_far_away_are_no_gun() {
    let gun = entry("Gosper glider gun").cells;
    let cells = gun.overlaid(&gun.transformed(Symmetry::FLIP_X).translated(2002, 1000));
    let found =
        run_within(1_000_000_000, async move |meter| identify(meter, &Pattern { cells, ..Pattern::default() }).await);
    assert!(found.is_none_or(|identity| identity.kind != Kind::Gun || identity.since > 4000));
}

#[test]
fn gliders_that_share_a_lane_of_a_torus_are_counted_apart() {
    let cells = picture(GLIDER).overlaid(&picture(GLIDER).translated(20, 20));
    assert_eq!(counts(&census_of(Pattern::new(cells, "B3/S23:T64,64".parse().unwrap()))), [("Glider", 2)]);
}

#[test]
fn speeds_read_as_players_say_them() {
    let speed = |period, dx, dy| Motion { period, dx, dy }.speed();
    let speeds = [speed(4, -1, 1), speed(4, 0, 2), speed(7, 2, 0), speed(6, 1, -2), speed(1, 1, 0)];
    assert_eq!(speeds, ["c/4 diagonal", "c/2 orthogonal", "2c/7 orthogonal", "(2,1)c/6 oblique", "c orthogonal"]);
}

#[test]
fn objects_are_parted_by_whether_they_interact() {
    for name in ["Pulsar", "Beacon", "Lightweight spaceship", "Pentadecathlon", "Queen bee shuttle", "Aircraft carrier"]
    {
        for phase in 0..4 {
            assert_eq!(counts(&census_of(plain_advance(&entry(name), phase))), [(name, 1)]);
        }
    }
    assert_eq!(counts(&census_of(entry("Traffic light"))), [("Blinker", 4)]);
    assert_eq!(counts(&census_of(life("OO.OO OO.OO"))), [("Block", 2)]);
}

#[test]
fn a_torus_has_a_census_across_its_edges() {
    let corners = [(-8, -8), (7, -8), (-8, 7), (7, 7)].map(|(x, y)| Point::new(x, y));
    let cells = picture(GLIDER).translated(-7, 0).overlaid(&corners.into_iter().collect());
    let pattern = Pattern::new(cells, "B3/S23:T16,16".parse().unwrap());
    assert_eq!(counts(&census_of(pattern.clone())), [("Glider", 1), ("Block", 1)]);
    assert_eq!(identity_of(pattern).to_string(), "Oscillator of period 64");
}

#[test]
fn an_object_across_any_join_is_known_as_it_is_on_the_plane() {
    let names = vec!["Block", "Eater 1", "Beacon", "Pulsar", "Pentadecathlon", "Glider", "Lightweight spaceship"];
    // On a smaller sphere, a pulsar across one edge could touch itself round the corner.
    let grids = ["T40,40", "T40+7,40", "T40,40-3", "K40*,40", "K40,40*+1", "C40,40", "S60", "T400,400", "K400*,400"];
    let edges = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let choices =
        (prop::sample::select(names), prop::sample::select(grids.to_vec()), prop::sample::select(edges.to_vec()));
    check(80, (choices, -3..3i64, any::<prop::sample::Index>()), |((name, grid, (right, down)), along, index)| {
        let rule: crate::rule::Rule = format!("B3/S23:{grid}").parse().unwrap();
        let points = entry(name).cells.points();
        let pointed = *index.get(&points);
        let at = rule.grid().rect().unwrap().nearest(Point::new(1000 * right + along, 1000 * down + along));
        let walker = Walker::new(rule.grid(), at);
        let cells: Cells =
            points.iter().map(|at| walker.walked(at.x - pointed.x, at.y - pointed.y).unwrap().at).collect();
        let board = Pattern::new(cells.clone(), rule);

        let nearby = surroundings(&board, at);
        let found = run_within(WORK_LIMIT, async move |meter| object_at(meter, &nearby, at).await).unwrap();
        let (identity, marked) = found.expect("an object");
        assert_eq!(identity.naming.name, Some(name));
        assert_eq!(marked, cells);
        // A ship may run into a corner of the grid before it comes back.
        if !identity.motion.travels() {
            assert_eq!(counts(&census_of(board.clone())), [(name, 1)]);
            assert_eq!(identity_of(board).naming, identity.naming);
        }
    });
}

#[test]
fn a_board_with_only_a_live_background_is_not_called_extinct() {
    let identity = identity_of(life("").with_rule("B0/S".parse().unwrap()));
    assert_eq!(identity.to_string(), "Only background (under B0 it flashes, but is not drawn)");
}

#[test]
fn the_objects_of_a_census_run_apart_as_they_run_together() {
    let rules = [
        "B3/S23",
        "B3/S23",
        "B36/S23",
        "B3/S2-i34q",
        "B36/S125",
        "B3/S23:T30,22",
        "B3/S23:K20,24*",
        "B2/S34H",
        "B3/S23:P25,25",
    ];
    let settled_count = std::cell::Cell::new(0);
    check(45, (prop::sample::select(rules.to_vec()), any::<u64>()), |(rule, seed)| {
        let start = Pattern::new(soup(Rect::centred(20, 20), 0.4, seed).unwrap(), rule.parse().unwrap());
        let copy = start.clone();
        let outcome = run_within(1_000_000_000, async move |meter| census(meter, &copy, 0).await);
        // A soup of HighLife may leave a replicator, which never settles.
        let Some(CensusOutcome::Settled(census)) = outcome else { return };
        settled_count.set(settled_count.get() + 1);
        let mut universe = Universe::working_copy(&start);
        universe.advance(census.settled).unwrap();
        let settled = universe.pattern();
        for generations in [0, 1, 31] {
            let objects = census.tallies.iter().flat_map(|tally| &tally.objects);
            let apart = objects.map(|cells| {
                plain_advance(&Pattern { cells: cells.iter().copied().collect(), ..settled.clone() }, generations)
            });
            let apart: Vec<Point> = apart.flat_map(|object| object.cells.points()).collect();
            let together = plain_advance(&settled, generations).cells;
            assert_eq!(apart.len() as u128, together.population(), "no two objects share a cell");
            assert_eq!(apart.into_iter().collect::<Cells>(), together);
        }
    });
    assert!(settled_count.get() >= 42, "only {settled_count:?} soups settled");
}

#[test]
fn the_object_pointed_at_is_named_in_a_busy_board() {
    let busy = soup(Rect::sized(Point::new(-60, -30), 52, 60), 0.4, 1).unwrap();
    for name in ["Pulsar", "Beacon", "Glider", "Pentadecathlon", "Lightweight spaceship", "Gosper glider gun"] {
        for phase in 0..3 {
            let object = plain_advance(&entry(name), phase).cells.translated(8, 0);
            let points = object.points();
            let at = points[points.len() / 2];
            let board = Pattern { cells: busy.overlaid(&object), ..Pattern::default() };
            let found = run_within(WORK_LIMIT, async move |meter| object_at(meter, &board, at).await).unwrap();
            assert_eq!(found.and_then(|(identity, _)| identity.naming.name), Some(name), "phase {phase}");
        }
    }
    let board = Pattern { cells: busy, ..Pattern::default() };
    assert!(
        run_within(WORK_LIMIT, async move |meter| object_at(meter, &board, Point::new(-30, 0)).await)
            .unwrap()
            .is_none()
    );
}

#[test]
fn an_object_with_too_many_cells_in_its_phases_is_not_split() {
    let slow_ship = Periodic { pattern: life(GLIDER), motion: Motion { period: 1_000_000, dx: 250_000, dy: 250_000 } };
    let mut task = Task::new(async move |meter| split_into_objects(meter, &slow_ship).await);
    let outcome = task.resume(&mut Budget::slice());
    assert!(matches!(outcome, Some(Err(Error::Limit(_)))));
}

#[test]
fn a_longer_range_keeps_more_distant_cells_on_one_island() {
    // One empty block lies between the two.
    let cells = picture("O").overlaid(&picture("O").translated(32, 0));
    assert_eq!(islands(&cells, 1).len(), 2);
    assert_eq!(islands(&cells, 8).len(), 2);
    assert_eq!(islands(&cells, 9), [cells]);
}

#[test]
fn a_longer_range_needs_longer_to_separate() {
    let bounds = Rect::centred(1, 1);
    let still = MovingBox { bounds, motion: Motion::stationary(1) };
    let ship = MovingBox { bounds, motion: Motion { period: 2, dx: 1, dy: 0 } };
    // At c/2 the ship needs two generations a cell, and must gain 9 cells at range 1 and 41 at range 5.
    assert_eq!(time_to_separate(&[still, ship], 1), 2 * 9 + 1);
    assert_eq!(time_to_separate(&[still, ship], 5), 2 * 41 + 1);
}
