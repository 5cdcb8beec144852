use proptest::prelude::*;

use super::{counts, life_search, recipe, search};
use crate::search::object::{Ending, Objects};
use crate::search::{Batch, Searcher, SoupSymmetry};
use crate::testing::{check, test};

/// Rules whose soups nearly all settle soon: totalistic, isotropic, hexagonal, and with a live or a flashing background.
const QUIET_RULES: [&str; 7] =
    ["B36/S125", "B3/S2-i34q", "B2-a/S12", "B3678/S34678", "B2/S34H", "B0123478/S01234678", "B01245/S0125"];

fn apgsearch_counts(table: &str) -> Vec<(&str, u64)> {
    let rows = table.lines().skip(1).map(|line| line.split_once('\t').unwrap());
    let mut counts: Vec<(&str, u64)> = rows.map(|(code, count)| (code, count.parse().unwrap())).collect();
    counts.sort_by_key(|&(code, count)| (std::cmp::Reverse(count), code));
    counts
}

/// Holds the fast path to the general census, soup by soup, in its objects and its lifespan.
fn compare(rule: &str, symmetry: &str, root: &str, soups: impl Iterator<Item = u64>) {
    let (rule, recipe) = recipe(rule, symmetry, root);
    let mut fast = Searcher::new(&rule, &recipe);
    let mut general = Searcher::new(&rule, &recipe).without_fast_path();
    for number in soups {
        let batch = Batch { soups: number..number + 1, least_kept_lifespan: 0 };
        assert_eq!(fast.search(&batch), general.search(&batch), "{root}{number} in {symmetry} under {rule}");
    }
}

#[test]
fn life_has_apgsearchs_totals_and_samples() {
    let report = life_search(0..2000);
    assert_eq!(
        counts(&report),
        apgsearch_counts(include_str!("../../../tests/soups/b3s23_C1_gliderport_2000.total.tsv"))
    );
    let haul = include_str!("../../../tests/soups/b3s23_C1_gliderport_2000.haul.txt");
    let samples: Vec<&str> = haul.split_once("@SAMPLE_SOUPIDS\n").unwrap().1.lines().collect();
    assert_eq!(samples.len(), report.totals.len());
    for line in samples {
        let (code, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<u64> = numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
        assert_eq!(report.totals[code].samples, numbers, "{code}");
    }
}

#[test]
fn symmetries_and_another_rule_have_apgsearchs_totals() {
    let cases = [
        ("B3/S23", "C2_4", include_str!("../../../tests/soups/b3s23_C2_4_gliderport_300.total.tsv")),
        ("B3/S23", "D8_1", include_str!("../../../tests/soups/b3s23_D8_1_gliderport_300.total.tsv")),
        ("B3/S2-i34q", "C1", include_str!("../../../tests/soups/b3s2-i34q_C1_gliderport_300.total.tsv")),
    ];
    for (rule, symmetry, table) in cases {
        assert_eq!(
            counts(&search(rule, symmetry, "gliderport_", 0..300)),
            apgsearch_counts(table),
            "{rule} {symmetry}"
        );
    }
}

#[test]
fn the_fast_path_gives_the_general_census_of_life() {
    check(6, any::<u32>(), |seed| compare("B3/S23", "C1", &format!("{seed}_"), 0..50));
    let symmetry = prop::sample::select(SoupSymmetry::ALL.to_vec());
    check(20, (symmetry, any::<u32>()), |(symmetry, seed)| {
        compare("B3/S23", symmetry.name(), &format!("{seed}_"), 0..3)
    });
}

#[test]
fn the_fast_path_gives_the_general_census_of_other_rules() {
    for rule in QUIET_RULES {
        check(2, any::<u32>(), |seed| compare(rule, "C1", &format!("{seed}_"), 0..6));
    }
}

/// `make test-soups` runs this.
#[cfg(not(target_arch = "wasm32"))]
#[test]
#[ignore = "it takes minutes"]
fn the_fast_path_gives_the_general_census_of_many_soups() {
    let soups: u64 = std::env::var("GLIDERPORT_SOUPS").unwrap().parse().unwrap();
    let root = format!("many{}_", std::env::var("GLIDERPORT_TEST_SEED").unwrap_or_default());
    let threads = std::thread::available_parallelism().unwrap().get();
    let mut runs = vec![("B3/S23", "C1", soups)];
    runs.extend(SoupSymmetry::ALL[1..].iter().map(|symmetry| ("B3/S23", symmetry.name(), soups / 500)));
    runs.extend(QUIET_RULES.map(|rule| (rule, "C1", soups / 200)));
    for (rule, symmetry, soups) in runs {
        let root = &root;
        std::thread::scope(|scope| {
            for first in 0..threads as u64 {
                scope.spawn(move || compare(rule, symmetry, root, (first..soups).step_by(threads)));
            }
        });
        println!("{rule} {symmetry}: {soups} soups agree");
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_longest_lived_soups_are_those_of_the_general_census() {
    let (rule, recipe) = recipe("B3/S23", "C1", "gliderport_");
    let batch = Batch { soups: 0..150, least_kept_lifespan: 0 };
    let general = Searcher::new(&rule, &recipe).without_fast_path().search(&batch);
    assert_eq!(general.long_lived().len(), 10);
    assert_eq!(life_search(0..150), general);
}

#[test]
fn a_soup_that_does_not_settle_is_counted_as_such_with_its_id() {
    let report = search("B2/S", "C1", "seeds_", 5..7);
    assert_eq!(counts(&report), [("zz_EXPLOSIVE", 2)]);
    assert_eq!(report.totals["zz_EXPLOSIVE"].samples, [5, 6]);
    assert!(report.is_explosive() && report.long_lived().is_empty());
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn switch_engines_and_a_large_ash_have_apgsearchs_codes() {
    let block_layer = life_search(30_460..30_461);
    assert!(counts(&block_layer).contains(&("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1)));
    // The engine lays only blocks, so these are of the ash that it has left behind.
    assert!(block_layer.totals.contains_key("xp2_7") && block_layer.long_lived().is_empty());
    assert!(counts(&life_search(209_888..209_889)).contains(&("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", 1)));
    assert!(counts(&search("Life", "C2_4", "a", 3201..3202)).contains(&("megasized_30h", 1)));
}

#[test]
fn a_rule_of_wider_range_is_searched_without_the_fast_path() {
    let as_range = search("R1,C0,M0,S2..3,B3..3,NM", "C1", "gliderport_", 0..3);
    assert_eq!(counts(&as_range).first(), counts(&life_search(0..3)).first());
}

#[test]
fn unusual_endings_count_as_objects_too() {
    let codes = |lifespan, population| -> Vec<String> {
        Ending { lifespan, population }.distinctions().into_iter().map(|Objects { code, .. }| code).collect()
    };
    assert!(codes(24_999, 2999).is_empty() && codes(499, 0).is_empty());
    assert_eq!(codes(25_999, 3099), ["methuselah_25k", "megasized_30h"]);
    assert_eq!(codes(599, 0), ["messless_5h"]);
}
