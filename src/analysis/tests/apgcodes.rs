//! An apgcode opens as the object that it was given to.

use std::cell::Cell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use proptest::prelude::*;

use super::{census_of, identity_of, run_within};
use crate::analysis::settling::motion::Motion;
use crate::analysis::{CensusOutcome, census, identify};
use crate::base::geometry::Rect;
use crate::format::{self, ReadOptions};
use crate::pattern::{Cells, Pattern, soup};
use crate::rule::{Rule, Table, Transition};
use crate::testing::{check, picture, plain_advance};

/// A soup that has not settled after this much work is passed over.
const WORK_PER_SOUP: i64 = 30_000_000;

/// A rule with a few of its neighbourhoods given the other state, which takes away its symmetries.
fn lopsided(rule: &str, changed: &[u16]) -> String {
    let rule: Rule = rule.parse().unwrap();
    let Transition::TwoState(table) = rule.transition() else { panic!("{rule}") };
    // A birth on fewer than three neighbours would make most soups grow for ever.
    let is_changed =
        |around: u16| changed.contains(&around) && (around & Table::CENTRE != 0 || around.count_ones() > 2);
    let byte = |first: u16| {
        (first..first + 8).fold(0, |bits, each| bits << 1 | u8::from(table.next(each) != is_changed(each)))
    };
    format!("MAP{}", STANDARD_NO_PAD.encode((0..512).step_by(8).map(byte).collect::<Vec<u8>>()))
}

fn reopened(code: &str, rule: &Rule) -> Pattern {
    let mut opened = format::read(code.as_bytes(), ReadOptions::EXACT).unwrap();
    opened.prepare_for(rule);
    assert_eq!(opened.warnings, [""; 0]);
    opened.pattern.with_rule(rule.clone())
}

fn at_origin(cells: &Cells) -> Cells {
    let bounds = cells.bounds().unwrap();
    cells.translated((-bounds.left).into(), (-bounds.top).into())
}

/// Holds a code to the plain stepper: it repeats as the object did, and one of its phases is the object, turned.
fn assert_is_object(code: &str, rule: &Rule, motion: Motion, object: &Cells) {
    let start = reopened(code, rule);
    let mut phases = vec![start.clone()];
    for _ in 0..motion.period {
        phases.push(plain_advance(phases.last().unwrap(), 1));
    }
    let end = &phases.last().unwrap().cells;
    assert_eq!(at_origin(end), at_origin(&start.cells), "{code} under {rule}");
    assert_eq!(*end != start.cells, motion.travels(), "{code} under {rule}");
    let mut turned = rule
        .orientations()
        .into_iter()
        .map(|orientation| at_origin(&object.points().into_iter().map(|at| orientation.apply(at)).collect()));
    assert!(turned.any(|cells| phases.iter().any(|phase| at_origin(&phase.cells) == cells)), "{code} under {rule}");
    assert_eq!(identity_of(start).naming.apgcode.as_deref(), Some(code), "under {rule}");
}

/// Tries the codes that identify and census give to soups under some rules.
fn assert_codes_reopen(rules: impl Strategy<Value = String>) {
    let identified = Cell::new(0);
    let counted = Cell::new(0);
    check(40, (rules, 4..14u64, 0..2u64, any::<u64>()), |(rule, side, generation, seed)| {
        let rule: Rule = rule.parse().unwrap();
        let cells = soup(Rect::centred(side, side), 0.45, seed).unwrap();
        let start = Pattern { generation, ..Pattern::new(cells, rule.clone()) };
        let copy = start.clone();
        let outcome = run_within(WORK_PER_SOUP, async move |meter| census(meter, &copy, 0).await);
        let Some(CensusOutcome::Settled(census)) = outcome else { return };
        for tally in &census.tallies {
            let code = tally.naming.apgcode.as_deref().unwrap();
            for object in &tally.objects {
                assert_is_object(code, &rule, tally.motion, &object.iter().copied().collect());
            }
            let again = census_of(reopened(code, &rule)).tallies;
            assert_eq!((again.len(), again[0].objects.len()), (1, 1), "{code} under {rule}");
            counted.set(counted.get() + 1);
        }
        let copy = start.clone();
        let identity = run_within(WORK_PER_SOUP, async move |meter| identify(meter, &copy).await);
        if let Some(identity) = identity
            && let Some(code) = &identity.naming.apgcode
        {
            assert_is_object(code, &rule, identity.motion, &plain_advance(&start, identity.since - generation).cells);
            identified.set(identified.get() + 1);
        }
    });
    assert!(identified.get() >= 5 && counted.get() >= 5, "only {identified:?} and {counted:?} codes were tried");
}

fn one_of(rules: &'static [&str]) -> impl Strategy<Value = String> {
    prop::sample::select(rules).prop_map(String::from)
}

#[test]
fn a_code_reopens_under_a_hexagonal_rule() {
    assert_codes_reopen(one_of(&["B2/S34H", "B25/S34H", "B3/S23H", "B34/S123H", "B245/S3H"]));
}

#[test]
fn a_code_reopens_under_a_von_neumann_rule() {
    assert_codes_reopen(one_of(&["B2/S013V", "B3/S123V", "B23/S1V", "B24/S02V", "B014/S01V"]));
}

#[test]
fn a_code_reopens_under_an_isotropic_rule() {
    assert_codes_reopen(one_of(&["Life", "tlife", "LeapLife", "Just Friends", "AntiLife"]));
}

#[test]
fn a_code_reopens_under_a_map_rule() {
    let changed = prop::collection::vec(0..512u16, 1..30);
    assert_codes_reopen(
        (one_of(&["Life", "B3/S23H", "Flock"]), changed).prop_map(|(rule, changed)| lopsided(&rule, &changed)),
    );
}

#[test]
fn cells_are_split_into_the_same_objects_wherever_and_however_they_lie() {
    let rule: Rule = "B2/S013V".parse().unwrap();
    let points = reopened("xp2_albkak2z10107", &rule).cells.points();
    let mut counts = Vec::new();
    for orientation in rule.orientations() {
        let cells = points.iter().map(|&at| orientation.apply(at)).collect();
        let tallies = census_of(Pattern::new(cells, rule.clone())).tallies;
        counts.push(tallies.into_iter().map(|tally| (tally.naming.apgcode, tally.objects.len())).collect::<Vec<_>>());
    }
    assert_eq!(counts, vec![counts[0].clone(); 8]);
}

#[test]
fn a_stripe_round_a_torus_keeps_its_direction() {
    for (grid, stripe) in [(":T7,12", "OOOOOOO"), (":T12,7", "O O O O O O O")] {
        let board = Pattern::new(picture(stripe).translated(-3, -3), format!("B4/S2{grid}").parse().unwrap());
        let code = identity_of(board.clone()).naming.apgcode.unwrap();
        let again = reopened(&code, &board.rule);
        assert_eq!(at_origin(&again.cells), picture(stripe));
        assert_eq!(plain_advance(&again, 1).cells, again.cells);
    }
}

#[test]
fn an_object_that_fits_its_grid_only_one_way_is_spelt_that_way() {
    let beehive = picture(".OO. O..O .OO.");
    let board = Pattern::new(beehive.translated(-2, -1), "B3/S23:P9,3".parse().unwrap());
    let code = identity_of(board.clone()).naming.apgcode.unwrap();
    assert_eq!(at_origin(&reopened(&code, &board.rule).cells), beehive);
}

#[test]
fn an_object_that_leans_on_an_edge_is_counted_but_has_no_code() {
    // On the open plane, a cell would be born above the row of three.
    let leaning = picture(".OOO. O...O OO.OO");
    let cells = leaning.translated(-9, -10).overlaid(&leaning.translated(3, -10));
    let board = Pattern::new(cells, "B3/S23:P20,20".parse().unwrap());
    assert_eq!(plain_advance(&board, 1).cells, board.cells);
    let tallies = census_of(board.clone()).tallies;
    assert_eq!((tallies.len(), tallies[0].objects.len(), &tallies[0].naming.apgcode), (1, 2, &None));
    assert_eq!(identity_of(board).naming.apgcode, None);
}
