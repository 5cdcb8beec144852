mod files;

use std::cell::RefCell;

use proptest::prelude::*;

use super::two_state::Totalistic;
use super::*;
use crate::base::geometry::Point;
use crate::pattern::{Cells, Pattern};
use crate::testing::{any_range_rule, any_rule_of_states, check, open_soup_under, picture, plain_advance, rule_of};

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_spelling_prints_in_canonical_form() {
    let spellings: &[(&str, &[&str])] = &[
        (
            "B36/S23",
            &["b36s23", "S23/B36", "s23b36", "23/36", "B36/23", "36/S23", "23/B36", "S23/36", "23B36", "36S23"],
        ),
        ("B3/S23", &["s32b33", " B3 / S23 ", "Conway’s Life", "LifeHistory", "b3/s23SUPER", "Life:", "Life:T0,0"]),
        ("B2/S", &["B2", "/2", "seeds", "B2-/S", "B2aceikn"]),
        ("B34/S34", &["3-4 life"]),
        ("B3/S23H", &["23/3h"]),
        ("B3/S2-i34q", &["B3_S2-i34q", "TLife"]),
        ("B2-a/S", &["B2ceikn/S"]),
        ("B2ikn/S", &["B2-ace/S", "B2n2ki/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("MAPAAD//w", &["mapAAD///", "MAPAAD//w=="]),
        ("B3/S23:T20,20", &["B3/S23:t20", ":T20+20,20", "LifeHistory:T20, 20"]),
        ("B3/S23:T10-3,20", &["Life:T10-13,20"]),
        ("B3/S23:T10,20+1", &["Life:T10,20+21"]),
        ("B3/S23:K10,20*", &["Life:K10,20"]),
        ("B3/S23:K10*+1,20", &["Life:K10*-2,20"]),
        ("B3/S23:K11*,20", &["Life:K11*+1,20"]),
        ("B3/S23:P0,7", &["Life:p0,7"]),
        ("B3/S23:C5,5", &["Life:C5"]),
        ("B3/S23:S5", &["Life:s5"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "b2s345g4", "Star Wars", "543/2/4"]),
        ("/2/3", &["B2/S/3", "B2/S/G3", "brians brain"]),
        ("34/2/5H:T9,9", &["B2/S34/5h:T9"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5b34t45s34t58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"]),
        ("R2,C3,S6-9,12,B7-8", &["R2,C3,S12,6-7,8-9,B8,7,NM"]),
        ("R5,C0,S,B3:T10,30", &["R5,C0,S,B3:T0,30", "R5,C1,S,B3:T3,30"]),
        ("W110", &["w110", "Rule 110"]),
        ("Nobili32", &["JvN-32", "nobili32"]),
        ("WireWorld", &["Wireworld"]),
        ("LifeInvestigator", &["B3/S23Investigator"]),
    ];
    for (canonical, others) in spellings {
        for other in *others {
            assert_eq!(rule(other).to_string(), *canonical, "{other}");
            assert_eq!(rule(other), rule(canonical), "{other}");
        }
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let refusals: &[(&str, &[&str])] = &[
        ("B0", &["/02/3"]),
        ("2 to 256 states", &["/2/257", "/2/1"]),
        ("two-state", &["/2/3History"]),
        ("from 1 to 500", &["R0,C0,S,B1", "R501,C0,S,B1"]),
        ("from 0 to 24", &["R2,C0,S,B25"]),
        ("reversed", &["R2,C0,S9-6,B1"]),
        ("hexadecimal", &["R1,C0,S,B1,N@F", "R1,C0,S,B1,NW11111111G"]),
        ("negative weights", &["R1,C0,S,B0,NW000009000"]),
        ("empty space", &["R1,C0,S,B9,NW111111111,10"]),
        ("torus with no shift", &["Bosco:K30*,30"]),
        ("even", &["W31", "W256"]),
        ("Margolus", &["M0,8,4,3", "MS,D0;8;4"]),
        ("isotropic hexagonal", &["B2o/S2m34H"]),
        ("triangular", &["B4/S345L"]),
        (".rule\" was not found", &["Banks-I", "Sand", "BBM-Margolus-emulated"]),
        ("from 0 to 8", &["B3/S239", "B3/S23/", "B3/S2é"]),
        ("from 0 to 4", &["B5/SV"]),
        ("letters", &["B1a/S", "B2z/S", "B0c/S"]),
        ("only digits", &["B2a/SV"]),
        ("minus", &["B-2/S", "B2a-c/S", "B2a2-c/S"]),
        ("same letter", &["B3/B2", "S3S2"]),
        ("as in B3/S23", &["", "23"]),
        ("86, 22 or 6", &["MAPAAD", "MAP", "MAPAAD//", "MAPAAD//wA", "MAPAAD//wAA"]),
        ("after MAP, expected letters", &["MAPAAD?/w", "MAPAAD//w=", "MAPAAD//w===", "MAPA=D//w", "MAPé"]),
        ("flashes", &["B03/S23History"]),
        ("shift", &[":T9+1,9+1", ":P9+1,9", ":T0,9+1", ":K9*,9+1"]),
        ("star", &[":T9*,9", ":K9*,9*"]),
        ("at least 1", &[":K0,9", ":S0", ":C"]),
        ("one number", &[":S9,9"]),
        ("limit", &[":T2000000001", ":T99999999999999999999"]),
        ("expected a", &[":X9", ":T9,", ":T9x9", ":é"]),
    ];
    for (cause, texts) in refusals {
        for text in *texts {
            let message = text.parse::<Rule>().expect_err(text).to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn map_and_counts_give_the_same_table() {
    let life = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(*rule(life).transition(), Transition::TwoState(Table::LIFE));
    assert_eq!(rule(life).to_string(), life);
    assert_eq!(rule("Life"), Rule::default());
    assert_eq!(rule("MAPb56eaA").transition(), rule("B13/S012V").transition());
}

#[test]
fn named_rules_know_their_names() {
    for (name, notation) in NAMED {
        assert_eq!((rule_of(name).base(), rule_of(notation).name()), (*notation, Some(*name)));
    }
    assert_eq!(rule("B3/S2").name(), None);
    assert_eq!(rule("leaplife").base(), "B2n3/S23-q");
    assert_eq!(rule("Conway's Game of Life"), Rule::default());
    assert!("Conway++".parse::<Rule>().is_err());
}

#[test]
fn a_pattern_runs_the_same_in_each_orientation_of_its_rule() {
    // Under the MAP rule, a cell becomes what its northern neighbour is.
    for (text, count) in
        [("Life", 8), ("tlife", 8), ("B13/S012V", 8), ("B2/S34H", 12), ("B0/S2H", 12), ("MAPAAD//w", 2)]
    {
        let start = Pattern::new(picture("OO.O. .OOO. O..OO ..O.O"), rule(text));
        let orientations = start.rule.orientations();
        assert_eq!(orientations.len(), count, "{text}");
        for orientation in orientations {
            let turned = |cells: &Cells| cells.points().into_iter().map(|at| orientation.apply(at)).collect::<Cells>();
            let later = plain_advance(&start.with_cells(turned(&start.cells)), 3);
            assert_eq!(later.cells, turned(&plain_advance(&start, 3).cells), "{text} {orientation:?}");
        }
    }
}

#[test]
fn only_totalistic_rules_have_counts() {
    let counts = Totalistic { birth: 0b100, survival: 0b11000, neighbourhood: Neighbourhood::Hexagonal };
    assert_eq!(rule("B2/S34H").counts(), Some(counts));
    assert_eq!(rule("tlife").counts(), None);
}

#[test]
fn markings_are_states_only_where_they_are_asked_for() {
    for (text, states) in [("Life", 2), ("LifeHistory", 7), ("B36/S23Super", 26)] {
        assert_eq!((rule(text).states(), rule_of(text).states()), (2, states));
    }
}

#[test]
fn only_a_name_that_stays_in_its_folder_is_looked_up_as_a_file() {
    let asked = RefCell::new(Vec::new());
    let find = |name: &str| {
        asked.borrow_mut().push(name.to_string());
        Ok(None)
    };
    for text in
        ["Life", "B36/S23", "/2/3", "JvN29", "../Sand", "/etc", "a\\b", "", "Banks-I:T9,9", "WireWorld", "A/../b"]
    {
        assert_eq!(Rule::resolve(text, &find), text.parse());
    }
    assert_eq!(*asked.borrow(), ["Banks-I", "WireWorld", "A_.._b"]);
}

#[test]
fn a_soup_of_states_runs_the_same_in_each_orientation_of_its_rule() {
    let rules = prop_oneof![3 => any_rule_of_states(), 1 => any_range_rule()];
    check(60, open_soup_under(rules, 7), |start| {
        let later = plain_advance(&start, 2).cells;
        for orientation in start.rule.orientations() {
            let turned =
                |cells: &Cells| cells.points().into_iter().map(|at| (orientation.apply(at), cells.state(at))).collect();
            let turned_later = plain_advance(&start.with_cells(turned(&start.cells)), 2).cells;
            assert_eq!(turned_later, turned(&later), "{} {orientation:?}", start.rule);
        }
    });
}

#[test]
fn every_state_has_a_colour_and_a_name() {
    check(60, prop_oneof![any_rule_of_states(), any_range_rule()], |rule| {
        let states = rule.states() as usize;
        assert_eq!(rule.state_names().len(), states);
        assert_eq!(rule.scheme().map(|scheme| scheme.states.len() + 1), (states > 2).then_some(states));
    });
}

#[test]
fn each_kind_of_edge_leads_to_its_own_cell() {
    // The grids span -2 to 1 both ways, and this cell is above the first one.
    let above = Point::new(-2, -3);
    for (grid, source) in [
        (":P4,4", None),
        (":T4,4", Some((-2, 1))),
        (":T4+1,4", Some((1, 1))),
        (":K4*,4", Some((1, 1))),
        (":K4*+1,4", Some((0, 1))),
        (":K4,4*", Some((-2, 1))),
        (":C4,4", Some((1, 1))),
        (":S4", Some((-2, -2))),
    ] {
        assert_eq!(rule(grid).grid().source(above), source.map(|(x, y)| Point::new(x, y)), "{grid}");
    }
}
