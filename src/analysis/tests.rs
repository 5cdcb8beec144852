use proptest::prelude::*;

use super::identify::Kind;
use super::*;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::base::task::{Meter, Task};
use crate::library;
use crate::pattern::{Cells, Pattern, soup};
use crate::testing::{test, *};
use crate::universe::Universe;

/// `None` if the work given is not enough.
fn within<T: 'static>(work: i64, task: impl AsyncFnOnce(&Meter) -> Result<T> + 'static) -> Option<T> {
    Task::new(task).resume(&mut Budget::new(work)).map(Result::unwrap)
}

fn identified(pattern: Pattern) -> Identity {
    within(PATIENCE, async move |meter| identify(meter, &pattern).await).unwrap()
}

fn counted(pattern: Pattern) -> Census {
    within(PATIENCE, async move |meter| census(meter, &pattern, 0).await).unwrap().unwrap()
}

fn entry(name: &str) -> Pattern {
    library::find(name).unwrap().pattern()
}

fn tally(census: &Census) -> Vec<(&str, usize)> {
    census.tallies.iter().map(|tally| (tally.label.title(), tally.objects.len())).collect()
}

#[test]
fn the_published_figures_hold() {
    let r_pentomino = counted(entry("R-pentomino"));
    let expected = [("Block", 8), ("Glider", 6), ("Blinker", 4), ("Beehive", 4), ("Boat", 1), ("Ship", 1), ("Loaf", 1)];
    assert_eq!((r_pentomino.settled, tally(&r_pentomino)), (1103, expected.to_vec()));

    let acorn = counted(entry("Acorn"));
    assert_eq!((acorn.settled, acorn.tallies.iter().flat_map(|tally| &tally.objects).flatten().count()), (5206, 633));
    assert!(tally(&acorn).contains(&("Glider", 13)));

    let diehard = identified(entry("Diehard"));
    assert_eq!((diehard.kind, diehard.since, diehard.label.name), (Kind::Extinct, 130, Some("Diehard")));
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
        assert_eq!(identified(entry(name)).label.apgcode.as_deref(), Some(code));
    }
}

#[test]
fn each_library_entry_is_identified_as_it_claims() {
    for line in include_str!("../library/claims.txt").lines() {
        let (name, claim) = line.split_once(": ").unwrap();
        let (word, numbers) = claim.split_once(' ').unwrap_or((claim, "1"));
        let numbers: Vec<u64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let pattern = entry(name);
        let pattern = Pattern { cells: pattern.cells.transformed(Symmetry::CLOCKWISE), ..pattern };
        if matches!(word, "puffer" | "replicator") {
            assert!(within(60_000_000, async move |meter| identify(meter, &pattern).await).is_none(), "{name}");
            continue;
        }
        let Identity { kind, motion, since, label, .. } = identified(pattern);
        let [long, short] =
            [motion.dx.abs().max(motion.dy.abs()), motion.dx.abs().min(motion.dy.abs())].map(|n| n as u64);
        let holds = match word {
            "still" | "eater" => (kind, since) == (Kind::StillLife, 0),
            "oscillator" => (kind, motion.period, since) == (Kind::Oscillator, numbers[0], 0),
            "spaceship" => kind == Kind::Spaceship && [motion.period, long, short] == numbers[..],
            "gun" => (kind, motion.period) == (Kind::Gun, numbers[0]),
            "methuselah" => since == numbers[0],
            // With its inputs off, only the NOT gate fires.
            gate => (kind, motion.period) == (if gate == "not" { Kind::Gun } else { Kind::Oscillator }, 30),
        };
        assert!(holds && label.name == Some(name), "{line}: {kind:?} {motion:?} since {since}, {label:?}");
    }
}

#[test]
fn a_gun_is_known_in_mid_fire_and_beside_a_stray_glider() {
    let gun = plain_advance(&entry("Gosper glider gun"), 77);
    let stray = picture(GLIDER).transformed(Symmetry::FLIP_Y).translated(80, -50);
    let identity = identified(Pattern { cells: gun.cells.overlaid(&stray), ..gun });
    assert_eq!(identity.to_string(), "Gun of period 30, emitting 1 × Glider");
    assert_eq!((identity.since, identity.label.name), (77, Some("Gosper glider gun")));
}

#[test]
fn ships_on_a_collision_course_are_not_ash() {
    let far = picture(GLIDER).transformed(Symmetry::FLIP_X).translated(2001, 0);
    let identity = identified(Pattern { cells: picture(GLIDER).overlaid(&far), ..Pattern::default() });
    assert!(identity.since > 3900, "{identity:?}");
}

#[test]
fn guns_whose_streams_meet_far_away_are_no_gun() {
    let gun = entry("Gosper glider gun").cells;
    let cells = gun.overlaid(&gun.transformed(Symmetry::FLIP_X).translated(2002, 1000));
    let found =
        within(1_000_000_000, async move |meter| identify(meter, &Pattern { cells, ..Pattern::default() }).await);
    assert!(found.is_none_or(|identity| identity.kind != Kind::Gun || identity.since > 4000));
}

#[test]
fn gliders_that_share_a_lane_of_a_torus_are_counted_apart() {
    let cells = picture(GLIDER).overlaid(&picture(GLIDER).translated(20, 20));
    assert_eq!(tally(&counted(Pattern::new(cells, "B3/S23:T64,64".parse().unwrap()))), [("Glider", 2)]);
}

#[test]
fn speeds_read_as_players_say_them() {
    let speed = |period, dx, dy| motion::Motion { period, dx, dy }.speed();
    let speeds = [speed(4, -1, 1), speed(4, 0, 2), speed(7, 2, 0), speed(6, 1, -2), speed(1, 1, 0)];
    assert_eq!(speeds, ["c/4 diagonal", "c/2 orthogonal", "2c/7 orthogonal", "(2,1)c/6 oblique", "c orthogonal"]);
}

#[test]
fn objects_are_parted_by_whether_they_interact() {
    for name in ["Pulsar", "Beacon", "Lightweight spaceship", "Pentadecathlon", "Queen bee shuttle", "Aircraft carrier"]
    {
        for phase in 0..4 {
            assert_eq!(tally(&counted(plain_advance(&entry(name), phase))), [(name, 1)]);
        }
    }
    assert_eq!(tally(&counted(entry("Traffic light"))), [("Blinker", 4)]);
    assert_eq!(tally(&counted(life("OO.OO OO.OO"))), [("Block", 2)]);
}

#[test]
fn a_torus_has_a_census_across_its_edges() {
    let corners = [(-8, -8), (7, -8), (-8, 7), (7, 7)].map(|(x, y)| Point::new(x, y));
    let cells = picture(GLIDER).translated(-7, 0).overlaid(&corners.into_iter().collect());
    let pattern = Pattern::new(cells, "B3/S23:T16,16".parse().unwrap());
    assert_eq!(tally(&counted(pattern.clone())), [("Glider", 1), ("Block", 1)]);
    assert_eq!(identified(pattern).to_string(), "Oscillator of period 64");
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
    check(45, (prop::sample::select(rules.to_vec()), any::<u64>()), |(rule, seed)| {
        let start = Pattern::new(soup(Rect::centred(20, 20), 0.4, seed).unwrap(), rule.parse().unwrap());
        let census = counted(start.clone());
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
            assert_eq!((apart.len() as u128, apart.into_iter().collect::<Cells>()), (together.population(), together));
        }
    });
}

#[test]
fn the_object_pointed_at_is_named_in_a_busy_board() {
    let busy = soup(Rect::sized(Point::new(-60, -30), 52, 60), 0.4, 1).unwrap();
    for name in ["Pulsar", "Beacon", "Glider", "Pentadecathlon", "Lightweight spaceship", "Gosper glider gun"] {
        for phase in 0..3 {
            let object = plain_advance(&entry(name), phase).cells.translated(8, 0);
            let points = object.points();
            let (board, at) =
                (Pattern { cells: busy.overlaid(&object), ..Pattern::default() }, points[points.len() / 2]);
            let found = within(PATIENCE, async move |meter| object_at(meter, &board, at).await).unwrap();
            assert_eq!(found.and_then(|(identity, _)| identity.label.name), Some(name), "phase {phase}");
        }
    }
    let board = Pattern { cells: busy, ..Pattern::default() };
    assert!(within(PATIENCE, async move |meter| object_at(meter, &board, Point::new(-30, 0)).await).unwrap().is_none());
}

#[test]
fn an_object_with_too_many_cells_in_its_phases_is_not_split() {
    let flock = motion::Flock { pattern: life(GLIDER), motion: Motion { period: 1_000_000, dx: 250_000, dy: 250_000 } };
    let outcome = Task::new(async move |meter| census::split(meter, &flock).await).resume(&mut { Budget::SLICE });
    assert!(matches!(outcome, Some(Err(crate::base::error::Error::Limit(_)))));
}
