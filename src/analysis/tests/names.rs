//! The names of objects: that each is what its code says, and where a name holds.

use std::collections::BTreeMap;

use super::{test, *};

/// The cells of an object of Life, under a rule.
fn object_under(name: &str, rule: &str) -> Pattern {
    Pattern::new(library::open(name).unwrap().pattern.cells, rule_of(rule))
}

fn name_under(name: &str, rule: &str) -> Option<&'static str> {
    identity_of(object_under(name, rule)).naming.name
}

/// The analysis works out a code afresh from the population, the least period, the motion and every phase.
#[test]
fn each_named_object_has_exactly_its_code_and_its_name() {
    for object in library::named_objects() {
        let Identity { kind, since, naming, .. } = identity_of(object.opened().pattern);
        assert_eq!(naming.apgcode.as_deref(), Some(object.apgcode));
        assert_eq!((kind.word(), since), (object.kind().to_lowercase().as_str(), 0), "{object:?}");
        assert_eq!(naming.name, Some(object.name));
    }
}

#[test]
fn each_named_object_keeps_its_name_under_another_rule_exactly_if_it_keeps_its_phases() {
    for rule in ["B36/S23", "B38/S238", "B3/S2-i34q"] {
        let mut outcomes = Vec::new();
        for object in library::named_objects().filter(|object| object.apgcode.len() < 20) {
            let mut in_life = object.opened().pattern;
            let mut elsewhere = Pattern::new(in_life.cells.clone(), rule_of(rule));
            let period = if object.kind() == "Still life" { 1 } else { number_in(object.apgcode) };
            let start = elsewhere.clone();
            let mut is_same = true;
            for _ in 0..period {
                in_life = plain_advance(&in_life, 1);
                elsewhere = plain_advance(&elsewhere, 1);
                is_same &= in_life.cells == elsewhere.cells;
            }
            // What it becomes may grow for ever, or be the object again by another way.
            let identity = run_within(2_000_000, async move |meter| identify(meter, &start).await);
            let name = identity.filter(|identity| identity.since == 0).and_then(|identity| identity.naming.name);
            assert_eq!(name, is_same.then_some(object.name), "{object:?} under {rule}");
            outcomes.push(is_same);
        }
        assert!(outcomes.contains(&true) && outcomes.contains(&false), "{rule}");
    }
}

/// The number in an apgcode's prefix.
fn number_in(apgcode: &str) -> u64 {
    apgcode[2..].split('_').next().unwrap().parse().unwrap()
}

#[test]
fn the_same_code_with_other_phases_has_no_name() {
    let mut namesakes = 0;
    for births in ["3", "34", "35", "36"] {
        for survivals in ["2", "3", "12", "13", "23", "023", "123", "234", "235"] {
            for name in ["Blinker", "Toad", "Beacon", "Clock", "Bipole"] {
                let in_life = object_under(name, "B3/S23");
                let elsewhere = object_under(name, &format!("B{births}/S{survivals}"));
                let repeats = plain_advance(&elsewhere, 2).cells == elsewhere.cells;
                if !repeats || plain_advance(&elsewhere, 1).cells == plain_advance(&in_life, 1).cells {
                    continue;
                }
                let naming = identity_of(elsewhere).naming;
                assert_eq!(naming.name, None, "{name} under B{births}/S{survivals}");
                namesakes += usize::from(naming.apgcode == identity_of(in_life).naming.apgcode);
            }
        }
    }
    assert!(namesakes > 0);
}

#[test]
fn a_name_holds_in_other_families() {
    for (name, rule, expected) in [
        ("Block", "23/3/3", Some("Block")),
        ("Block", "R2,C0,M0,S3..3,B9..9,NM", Some("Block")),
        ("Block", "B/S2V", Some("Block")),
        ("Glider", "LifeHistory", Some("Glider")),
        // Here the background is steady, and the holes in it run as Life.
        ("Glider", "B0123478/S01234678", Some("Glider")),
        // Where nothing changes, a blinker's cells are a still life.
        ("Blinker", "B/S012345678", None),
        // Four triangles are no block.
        ("Block", "R1,C2,S0-12,B,NL", None),
    ] {
        assert_eq!(name_under(name, rule), expected, "{name} under {rule}");
    }
}

#[test]
fn no_name_holds_where_the_background_flashes() {
    // Every cell changes in every generation, so the cells that differ from the background stay the same.
    let identity = identity_of(object_under("Block", "B012345678/S"));
    assert!(identity.naming.apgcode.is_some_and(|apgcode| apgcode.ends_with("_33")));
    assert_eq!(identity.naming.name, None);
}

#[test]
fn a_hexagonal_object_has_one_name_however_it_lies() {
    let rule = rule_of("B/S0123456H");
    let beehive = entry("Beehive").cells;
    for orientation in rule.orientations() {
        let cells = beehive.points().into_iter().map(|at| (orientation.apply(at), 1)).collect();
        let naming = identity_of(Pattern::new(cells, rule.clone())).naming;
        assert_eq!(naming.name, Some("Beehive"), "{orientation:?}");
    }
}

#[test]
fn a_name_holds_in_each_direction_under_a_rule_without_symmetry() {
    // This is Life with one more birth, from six neighbours in one arrangement, which no glider meets.
    let rule = rule_of("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAgAAA");
    assert!(rule.orientations().len() < 8);
    for symmetry in Symmetry::all() {
        let glider = Pattern::new(picture(GLIDER).transformed(symmetry), rule.clone());
        assert_eq!(identity_of(glider).naming.name, Some("Glider"));
    }
}

#[test]
fn a_name_holds_on_a_grid_unless_its_edges_disturb_the_object() {
    for (name, rule, expected) in [
        ("Glider", "B36/S23:T20,20", Some("Glider")),
        ("Glider", "B3/S23:K20*,20", Some("Glider")),
        ("Table on table", "B3/S23:P20,20", Some("Table on table")),
        ("Sidecar", "B3/S23:T40,40", Some("Sidecar")),
    ] {
        assert_eq!(name_under(name, rule), expected, "{name} under {rule}");
    }
    // Three cells round a torus of that width are a stripe that never changes.
    let stripe = Pattern::new(picture("OOO").translated(-1, 0), rule_of("B/S2:T3,9"));
    assert_eq!(identity_of(stripe).naming.name, None);
}

#[test]
fn nearly_all_that_soups_leave_has_a_name() {
    let mut names = BTreeMap::new();
    for seed in 0..300 {
        let start = Pattern::new(soup(Rect::centred(16, 16), 0.5, seed).unwrap(), Default::default());
        for tally in census_of(start).tallies {
            names.insert(tally.naming.apgcode, tally.naming.name);
        }
    }
    let named = names.values().flatten().count();
    assert!(names.len() >= 15 && named * 100 >= names.len() * 95, "{names:?}");
}
