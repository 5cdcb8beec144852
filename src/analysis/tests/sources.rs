//! Guns, puffers and rakes, and patterns that only look like them for a while.

use std::collections::HashSet;

use super::{test, *};
use crate::base::period::common_period;
use crate::pattern::Mask;

/// The period of every ship and oscillator that these patterns leave divides this.
const PERIOD_OF_ENDS: u64 = 120;
/// A claim is checked at least this many generations after it begins to hold.
const FAR_FUTURE: u64 = 3000;
/// Enough work to recognise any of the small sources here many times over.
const AMPLE_WORK: i64 = 150_000_000;

fn advanced(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::working_copy(pattern);
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn on_plane(cells: Cells) -> Pattern {
    Pattern { cells, ..Pattern::default() }
}

fn identity_within(work: i64, pattern: &Pattern) -> Option<Identity> {
    let pattern = pattern.clone();
    run_within(work, async move |meter| identify(meter, &pattern).await)
}

/// How many cells a period takes and how many it leaves, as seen from something that has this motion.
fn taken_and_left(pattern: &Pattern, motion: Motion) -> [usize; 2] {
    let listed = |cells: &Cells| cells.points().into_iter().map(|at| (at, cells.state(at))).collect::<HashSet<_>>();
    let before = listed(&pattern.cells.translated(motion.dx.into(), motion.dy.into()));
    let after = listed(&advanced(pattern, motion.period).cells);
    [before.difference(&after).count(), after.difference(&before).count()]
}

/// Runs the pattern, to see that it grows, and that a period in the far future changes no more than the first one does.
fn assert_is_true(start: &Pattern, identity: &Identity) {
    let first = advanced(start, identity.since - start.generation);
    let cycle = common_period(identity.motion.period, PERIOD_OF_ENDS).unwrap();
    let future = advanced(&first, FAR_FUTURE.next_multiple_of(cycle));
    assert_eq!(taken_and_left(&first, identity.motion), taken_and_left(&future, identity.motion), "{identity}");
    assert!(future.cells.population() > first.cells.population(), "{identity}");
}

/// The identity of a source, which has been checked by running it.
fn checked_identity(pattern: &Pattern) -> Identity {
    let identity = identity_of(pattern.clone());
    assert_is_true(pattern, &identity);
    identity
}

/// The title and the number of each kind of object that a period adds.
fn emitted(identity: &Identity) -> Vec<(&str, usize)> {
    identity.emits.iter().map(|(naming, count)| (naming.title(), *count)).collect()
}

/// The separate ships at the far end of a gun's only stream, the furthest first.
fn ships_in_stream(gun: &Pattern, period: u64, count: u64) -> Vec<Cells> {
    let newest_after = |periods: u64| {
        let before = advanced(gun, periods * period);
        advanced(&before, period).cells.masked(Mask::Remove, &before.cells)
    };
    (0..count).rev().map(newest_after).collect()
}

#[test]
fn a_source_is_the_same_in_any_phase_and_orientation() {
    let sources = vec![
        ("MWSS gun", Kind::Gun, vec![("Middleweight spaceship", 1)]),
        ("B-52 bomber", Kind::Gun, vec![("Glider", 2)]),
        ("Simkin glider gun", Kind::Gun, vec![("Glider", 1)]),
        ("Space rake", Kind::Rake, vec![("Glider", 1)]),
        ("Backrake", Kind::Rake, vec![("Glider", 1)]),
        ("Blinker puffer", Kind::Puffer, vec![("Blinker", 1)]),
        ("Pufferfish", Kind::Puffer, vec![("Block", 2)]),
        ("Block-laying switch engine", Kind::Puffer, vec![("Block", 8)]),
        ("Tubstretcher", Kind::Puffer, vec![]),
    ];
    for (name, kind, emits) in sources {
        let upright = identity_of(entry(name));
        check(4, (0..400u64, prop::sample::select(Symmetry::all().collect::<Vec<_>>())), |(phase, symmetry)| {
            let pattern = on_plane(advanced(&entry(name), phase).cells.transformed(symmetry));
            let identity = checked_identity(&pattern);
            let moved = symmetry.apply(Point::new(upright.motion.dx, upright.motion.dy));
            assert_eq!(identity.motion, Motion { dx: moved.x, dy: moved.y, ..upright.motion }, "{name}");
            assert_eq!((identity.kind, identity.naming.name), (kind, Some(name)));
            assert_eq!(emitted(&identity), emits, "{name}");
            assert_eq!(identity.since, upright.since.saturating_sub(phase), "{name}");
        });
    }
}

#[test]
fn a_source_says_what_it_adds() {
    let described = |name| identity_of(entry(name)).to_string();
    assert_eq!(
        described("Space rake"),
        "Rake at c/2 orthogonal, moving (10, 0) in a period of 20, emitting 1 × Glider"
    );
    assert_eq!(
        described("Pufferfish"),
        "Puffer at c/2 orthogonal, moving (0, -6) in a period of 12, leaving 2 × Block"
    );
    assert_eq!(described("Tubstretcher"), "Puffer at c/4 diagonal, moving (-1, -1) in a period of 4");
}

#[test]
fn ships_may_fly_along_the_line_of_the_debris() {
    let ark = checked_identity(&entry("Noah's ark"));
    assert_eq!(emitted(&ark)[..5], [("Block", 42), ("Blinker", 40), ("Beehive", 22), ("Loaf", 8), ("Glider", 4)]);
    let engine = checked_identity(&entry("Glider-producing switch engine"));
    assert!(emitted(&engine).contains(&("Glider", 1)));
}

#[test]
fn a_messy_start_becomes_a_puffer() {
    let identity = checked_identity(&life("OOO.O O.... ...OO .OO.O O.O.O"));
    assert_eq!((identity.kind, identity.motion.period), (Kind::Puffer, 288));
    assert_eq!(emitted(&identity), [("Block", 8)]);
    assert!(identity.since > 0);
}

#[test]
fn a_wick_that_is_fed_from_behind_is_no_puffer() {
    assert_eq!(identity_within(AMPLE_WORK, &entry("Von Neumann's growing wire")), None);
}

#[test]
fn a_gun_is_known_whatever_has_become_of_its_stream() {
    let gun = entry("Gosper glider gun");
    let ships = ships_in_stream(&advanced(&gun, 120), 30, 6);
    let firing = advanced(&gun, 300);
    check(12, (0..64u32, 0..30u64, 0..3), |(missing, phase, oddity)| {
        let mut cells = firing.cells.clone();
        for (_, ship) in ships.iter().enumerate().filter(|(index, _)| missing & (1 << index) != 0) {
            cells = cells.masked(Mask::Remove, ship);
        }
        // One more glider flies ahead of the stream, out of step with it, and then a whole stream does.
        let ahead = advanced(&on_plane(ships[0].clone()), 47).cells;
        let stream_ahead = ships.iter().fold(Cells::default(), |all, ship| all.overlaid(ship)).translated(64, 64);
        let extra = [Cells::default(), ahead, stream_ahead];
        let identity = checked_identity(&advanced(&on_plane(cells.overlaid(&extra[oddity as usize])), phase));
        assert_eq!(identity.to_string(), "Gun of period 30, emitting 1 × Glider");
        assert_eq!((identity.since, identity.naming.name), (phase, Some("Gosper glider gun")));
    });
}

#[test]
fn sources_of_one_velocity_are_one_source() {
    let gun = entry("Gosper glider gun").cells;
    let guns = checked_identity(&on_plane(gun.overlaid(&gun.transformed(Symmetry::FLIP_X).translated(-300, 0))));
    assert_eq!(guns.to_string(), "Gun of period 30, emitting 2 × Glider");

    // Their periods are 8 and 12, and both go up.
    let blinker_puffer = entry("Blinker puffer").cells.transformed(Symmetry::CLOCKWISE).translated(-100, 0);
    let identity = checked_identity(&on_plane(blinker_puffer.overlaid(&entry("Pufferfish").cells)));
    assert_eq!(emitted(&identity), [("Block", 4), ("Blinker", 3)]);
    assert_eq!((identity.kind, identity.motion.period), (Kind::Puffer, 24));
}

#[test]
fn a_census_says_which_source_never_settles() {
    let pattern = entry("Space rake");
    let outcome = run_within(AMPLE_WORK, async move |meter| census(meter, &pattern, 0).await);
    let Some(CensusOutcome::Source(rake)) = outcome else { panic!("the rake was not recognised") };
    assert_eq!((rake.kind, rake.naming.name), (Kind::Rake, Some("Space rake")));
}

#[test]
fn other_families_have_their_sources() {
    for (rule, rows, kind, period) in [
        ("B368/S245", ".O.OO.O. ...OO... ..O..O.. O......O", Kind::Puffer, 170),
        ("B01568/S", "..OO.. ...... O.OO.O", Kind::Puffer, 2),
        ("345/2/4", ".OO.O O.... OOO.O OOOOO O...O", Kind::Gun, 4),
        ("345/2/4", ".O.OO OO... OOO.O .O... ..O.O", Kind::Rake, 8),
        ("3458/37/4", "OOOOOO .O..O. O....O", Kind::Puffer, 20),
    ] {
        let identity = checked_identity(&Pattern::new(picture(rows), rule_of(rule)));
        assert_eq!((identity.kind, identity.motion.period), (kind, period), "{rule}");
    }
}

#[test]
fn a_wider_range_has_faster_sources() {
    // Each cell's neighbours are two cells away, so this is Life on every other row and column.
    let rule = rule_of("R2,C0,S2-3,B3,N@A82415");
    for name in ["Gosper glider gun", "Space rake", "Blinker puffer"] {
        let spread = entry(name).cells.points().into_iter().map(|at| Point::new(2 * at.x, 2 * at.y)).collect();
        let identity = identity_of(Pattern::new(spread, rule.clone()));
        let Identity { kind, motion, since, .. } = identity_of(entry(name));
        let doubled = Motion { dx: 2 * motion.dx, dy: 2 * motion.dy, ..motion };
        assert_eq!((identity.kind, identity.motion, identity.since), (kind, doubled, since), "{name}");
    }
}

#[test]
fn a_tube_has_sources_only_along_its_length() {
    let in_tube = |name: &str, grid: &str| Pattern::new(entry(name).cells, rule_of(&format!("B3/S23:{grid}")));
    for grid in ["T0,80", "P0,80"] {
        assert_eq!(checked_identity(&in_tube("Blinker puffer", grid)).kind, Kind::Puffer);
    }
    // This one comes round to the start of its own trail.
    let across = identity_within(AMPLE_WORK, &in_tube("Blinker puffer", "T3000,0"));
    assert!(across.is_none_or(|identity| identity.kind != Kind::Puffer));
}

#[test]
fn what_will_be_hit_much_later_is_not_claimed_before() {
    const COLLISION: u64 = 4000;
    let block_at = |at: Point| picture("OO OO").translated(at.x.into(), at.y.into());
    for name in ["Gosper glider gun", "Space rake", "Blinker puffer", "Tubstretcher"] {
        let source = entry(name);
        // The outermost cells are the source itself, the front of a stream, or the start of the debris.
        let points = advanced(&source, COLLISION + 100).cells.points();
        let furthest = |measure: &dyn Fn(&Point) -> i64| points.iter().copied().max_by_key(measure).unwrap();
        let targets = [furthest(&|at| at.x.abs()), furthest(&|at| at.y.abs())];
        for target in targets.into_iter().filter(|at| at.x.abs().max(at.y.abs()) > 500) {
            let pattern = on_plane(source.cells.overlaid(&block_at(target)));
            let identity = identity_within(AMPLE_WORK, &pattern);
            assert!(identity.as_ref().is_none_or(|identity| identity.since > COLLISION), "{name}: {identity:?}");
        }
    }
}

#[test]
fn a_trail_that_a_ship_is_chasing_is_not_claimed_before_it_is_hit() {
    // Both sources go up and to the left, as this glider does. It needs 8000 generations to reach where they started.
    let glider = picture(GLIDER).transformed(Symmetry::FLIP_X).transformed(Symmetry::FLIP_Y).translated(2010, 2010);
    for name in ["Tubstretcher", "Block-laying switch engine"] {
        let pattern = on_plane(entry(name).cells.overlaid(&glider));
        let identity = identity_within(AMPLE_WORK, &pattern);
        assert!(identity.as_ref().is_none_or(|identity| identity.since > 7000), "{name}: {identity:?}");
    }
}

#[test]
fn sources_of_different_velocities_are_no_source() {
    let puffer = entry("Blinker puffer").cells.translated(-100, 0);
    for other in ["Gosper glider gun", "Space rake", "Pufferfish"] {
        let identity = identity_within(AMPLE_WORK, &on_plane(puffer.overlaid(&entry(other).cells)));
        assert_eq!(identity, None, "{other}");
    }
}

#[test]
fn whatever_is_claimed_of_a_source_among_strays_is_true() {
    let sources = prop::sample::select(vec!["Gosper glider gun", "Space rake", "Blinker puffer", "Tubstretcher"]);
    let kinds_of_stray = prop::sample::select(vec!["Glider", "Lightweight spaceship", "Block", "Pulsar"]);
    let symmetries = prop::sample::select(Symmetry::all().collect::<Vec<_>>());
    let strays = prop::collection::vec((kinds_of_stray, symmetries, -150..150i128, -150..150i128), 1..4);
    let claims = std::cell::Cell::new(0);
    check(30, (sources, strays), |(name, strays)| {
        let mut cells = entry(name).cells;
        for (stray, symmetry, x, y) in strays {
            cells = cells.overlaid(&entry(stray).cells.transformed(symmetry).translated(x, y));
        }
        let pattern = on_plane(cells);
        let identity = identity_within(AMPLE_WORK, &pattern);
        if let Some(source) = identity.filter(|found| matches!(found.kind, Kind::Gun | Kind::Puffer | Kind::Rake)) {
            assert_is_true(&pattern, &source);
            claims.set(claims.get() + 1);
        }
    });
    assert!(claims.get() >= 20, "only {claims:?} were recognised");
}
