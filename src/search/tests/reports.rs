use proptest::prelude::*;
use serde_json::{Value, json};

use super::{life_search, recipe, search};
use crate::search::ranges::Ranges;
use crate::search::{Recipe, Report, Schedule, Searcher, range_from};
use crate::testing::check;

fn refusal_of_merge(mut report: Report, other: &Report) -> String {
    let before = report.clone();
    let refusal = report.merge(other).unwrap_err().to_string();
    assert_eq!(report, before);
    refusal
}

#[test]
fn parts_add_up_to_the_whole_in_any_order() {
    let whole = life_search(0..120);
    check(4, (1..60u64, 60..120u64, Just([0, 1, 2]).prop_shuffle()), |(first_cut, second_cut, order)| {
        let parts = [0..first_cut, first_cut..second_cut, second_cut..120];
        let mut sum = life_search(0..0);
        for index in order {
            sum.merge(&life_search(parts[index].clone())).unwrap();
        }
        assert_eq!(sum.to_json(), whole.to_json());
    });
}

#[test]
fn overlaps_and_other_recipes_are_refused() {
    let own = || life_search(0..10);
    assert!(refusal_of_merge(own(), &life_search(7..20)).contains("soups 7 to 9 would be counted twice"));
    assert!(refusal_of_merge(own(), &search("B36/S23", "C1", "gliderport_", 10..10)).contains("rule is \"B36/S23\""));
    assert!(refusal_of_merge(own(), &search("Life", "D8_1", "gliderport_", 10..11)).contains("symmetry is \"D8_1\""));
    assert!(refusal_of_merge(own(), &search("Life", "C1", "other_", 10..11)).contains("root is \"other_\""));
}

#[test]
fn ranges_and_their_gaps_hold_each_number_once() {
    check(200, prop::collection::vec((0..40u64, 0..6u64), 0..6), |pairs| {
        let listed: Vec<_> = pairs.iter().map(|&(first, count)| first..first + count).collect();
        let times_listed = |number: u64| listed.iter().filter(|range| range.contains(&number)).count();
        let Ok(ranges) = Ranges::new(listed.clone()) else { return assert!((0..50).any(|n| times_listed(n) > 1)) };
        let gaps = Ranges::new(ranges.gaps_in(10..30)).unwrap();
        for number in 0..50 {
            assert_eq!(usize::from(ranges.contains(number)), times_listed(number));
            assert_eq!(gaps.contains(number), (10..30).contains(&number) && !ranges.contains(number));
        }
    });
    assert!(range_from(u64::MAX, 1).is_err());
}

#[test]
fn a_batch_counts_only_once_those_before_it_do() {
    let (rule, recipe) = recipe("Life", "C1", "gliderport_");
    let mut searcher = Searcher::new(&rule, &recipe);
    let mut schedule = Schedule::new(life_search(4..6), 0..9);
    let batches: Vec<_> = std::iter::from_fn(|| schedule.claim(3)).collect();
    assert_eq!(batches.iter().map(|batch| batch.soups.clone()).collect::<Vec<_>>(), [0..3, 3..4, 6..9]);
    for batch in &batches[1..] {
        schedule.hand_in(searcher.search(batch)).unwrap();
    }
    assert_eq!((schedule.report(), schedule.soups_left()), (&life_search(4..6), 7));
    assert!(schedule.hand_in(life_search(20..21)).is_err());
    schedule.hand_in(searcher.search(&batches[0])).unwrap();
    assert_eq!((schedule.report(), schedule.soups_left()), (&life_search(0..9), 0));
}

#[test]
fn a_batch_that_is_stopped_ends_the_report() {
    let (rule, recipe) = recipe("Life", "C1", "gliderport_");
    let mut searcher = Searcher::new(&rule, &recipe);
    let mut schedule = Schedule::new(Report::new(recipe), 0..9);
    let [first, second] = [(); 2].map(|()| schedule.claim(3).unwrap());
    schedule.hand_in(searcher.search(&second)).unwrap();
    schedule.hand_in(searcher.search_until(&first, &|| true)).unwrap();
    assert_eq!((schedule.report(), schedule.soups_left()), (&life_search(0..1), 8));
}

#[test]
fn a_search_gives_up_when_its_first_soups_all_explode_and_can_be_resumed() {
    let exploded = |recipe: &Recipe, soups: std::ops::Range<u64>| {
        let mut report = Report::new(recipe.clone());
        report.ranges = Ranges::single(soups.clone());
        soups.for_each(|soup| report.add_objects(soup, &crate::search::object::Objects::one("zz_EXPLOSIVE", "")));
        report
    };
    let complete = |mut schedule: Schedule| {
        let recipe = schedule.report().recipe().clone();
        while let Some(batch) = schedule.claim(77) {
            schedule.hand_in(exploded(&recipe, batch.soups)).unwrap();
        }
        schedule
    };
    let stopped = complete(Schedule::new(Report::new(recipe("B2/S", "C1", "").1), 0..1000));
    assert!(stopped.has_given_up() && stopped.report().soups() == 200);
    let resumed = complete(Schedule::new(stopped.into_report(), 0..1000));
    assert!(!resumed.has_given_up() && resumed.report().soups() == 1000);
}

#[test]
fn a_report_reads_back_whole_however_it_was_saved() {
    let mut report = search("Life", "C2_4", "<b>\u{1b}7", 0..20);
    report.merge(&search("Life", "C2_4", "<b>\u{1b}7", u64::MAX - 3..u64::MAX)).unwrap();
    let line = report.to_json();
    let indented = format!("{:#}\r\n", serde_json::from_str::<Value>(&line).unwrap());
    let utf_16: Vec<u8> = format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [line.clone().into_bytes(), indented.into_bytes(), format!("\u{feff}{line}").into_bytes(), utf_16] {
        assert_eq!(Report::from_json(&bytes).unwrap(), report);
    }
}

#[test]
fn a_report_that_contradicts_itself_is_refused() {
    let whole: Value = serde_json::from_str(&life_search(0..5).to_json()).unwrap();
    let refusal = |pointer: &str, value: Value| {
        let mut changed = whole.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        Report::from_json(changed.to_string().as_bytes()).unwrap_err().to_string()
    };
    assert!(refusal("/version", json!(2)).contains("has version 2"));
    assert!(refusal("/soups", json!("6")).contains("its ranges hold 5"));
    assert!(refusal("/ranges/0/from", json!("-1")).contains("\"from\" is \"-1\""));
    assert!(refusal("/ranges", json!([{"from": "0", "soups": "3"}, {"from": "2", "soups": "2"}])).contains("soup 2"));
    assert!(refusal("/objects/1", whole["objects"][0].clone()).contains("twice"));
    assert!(refusal("/objects/0/apgcode", json!("=cmd()")).contains("is no apgcode"));
    assert!(refusal("/objects/0/count", json!(-4)).contains("line 1 column"));
    assert!(refusal("/objects/0/samples", json!([])).contains("no sample"));
    assert!(refusal("/objects/0/samples/0", json!("gliderport_5")).contains("not in its ranges"));
    assert!(refusal("/longest/0/id", json!("other_1")).contains("not in its ranges"));
    assert!(refusal("/longest/1", whole["longest"][0].clone()).contains("twice"));
    let cut_short = &whole.to_string().into_bytes()[..100];
    assert!(Report::from_json(cut_short).unwrap_err().to_string().contains("EOF"));
}

#[test]
fn rules_that_cannot_be_searched_are_refused_with_the_cause() {
    let refusal = |rule: &str| Recipe::new(&rule.parse().unwrap(), Default::default(), "").unwrap_err().to_string();
    assert!(refusal("/2/3").contains("3 states"));
    assert!(refusal("B3/S23:T64,64").contains("open plane"));
    assert!(Recipe::new(&Default::default(), Default::default(), &"k".repeat(101)).is_err());
}
