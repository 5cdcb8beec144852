//! Files with more than two states, and the rule files that come with them.

use super::*;
use crate::rule::RuleText;
use crate::testing::{
    any_range_rule, any_rule_of_states, bounded_soup_under, check, open_soup_under, picture, rule_of,
};

const RULE: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2\n2,0,0,0\n";
const PATTERN: &str = "x = 3, y = 1, rule = Drift\nB.A!\n";

fn exactly(text: &str) -> Result<Pattern> {
    crate::format::read(text.as_bytes(), ReadOptions::EXACT).map(|opened| opened.pattern)
}

#[test]
fn rle_and_macrocell_keep_every_state_and_the_rule() {
    let rules = || prop_oneof![4 => any_rule_of_states(), 1 => any_range_rule()];
    check(80, prop_oneof![open_soup_under(rules(), 40), bounded_soup_under(rules(), 30)], |pattern| {
        for format in [Format::Rle, Format::Macrocell] {
            let file = String::from_utf8(write_with_rule_file(&pattern, format).unwrap()).unwrap();
            assert_eq!(exactly(&file).as_ref(), Ok(&pattern), "{file}");
        }
    });
}

#[test]
fn markings_are_kept_when_asked_for_or_when_there_is_a_wall() {
    for text in ["x = 3, y = 1, rule = LifeHistory\nABC!", "x = 3, y = 1, rule = LifeSuper\nABC!"] {
        assert_eq!(exactly(text).unwrap().cells, picture("O23"));
        assert_eq!((open(text).pattern.cells, open(text).pattern.rule.states()), (picture("O.O"), 2));
        assert!(open(text).warnings[0].contains("markings were dropped"));
        assert_eq!(open(&text.replace("ABC", "ABF")).pattern.cells, picture("O26"));
    }
    assert!(open("x = 3, y = 1, rule = LifeHistory\nA.A!").warnings.is_empty());
}

#[test]
fn a_format_of_two_states_says_what_it_cannot_hold() {
    for format in [Format::Plaintext, Format::Life106, Format::Json] {
        let refusal = write(&Pattern::new(picture("O2"), rule_of("/2/3")), format).unwrap_err().to_string();
        assert!(refusal.contains("only live and dead cells") && refusal.contains("RLE"), "{refusal}");
        let marked = Pattern::new(picture("O23"), rule_of("LifeHistory"));
        assert_eq!(read(&write(&marked, format).unwrap()).unwrap().pattern.cells, picture("O.O"));
        assert!(losses(&marked, format)[0].contains("the markings"));
    }
}

#[test]
fn a_rule_is_found_however_it_comes_with_its_pattern() {
    let expected = exactly(&format!("{PATTERN}{RULE}")).unwrap();
    assert_eq!((&expected.cells, expected.rule.states()), (&picture("2.O"), 3));
    let indented: String = format!("{PATTERN}{RULE}").lines().map(|line| format!("    {line}\n")).collect();
    let other = RULE.replace("Drift", "Other").replace("n_states:3", "n_states:9");
    for text in [
        format!("{PATTERN}\n{RULE}").replace('\n', "\r\n"),
        format!("{RULE}\n{PATTERN}"),
        format!("{PATTERN}{other}{RULE}"),
        format!("Look:\n[code]{PATTERN}[/code]\nIt needs\n[code]{RULE}[/code]\nBye"),
        format!("```\n{RULE}```\nThen run\n```\n{PATTERN}```"),
        indented,
    ] {
        let found = exactly(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(found.cells, expected.cells, "{text}");
        assert_eq!(found.rule.transition().next(&[0, 0, 0, 2, 0, 0, 0, 0, 0]), 2, "{text}");
    }
}

#[test]
fn an_appended_rule_comes_before_a_file_and_a_file_before_a_built_in_rule() {
    let find = |name: &str| Ok(RuleText::among(&[read_rule_file(RULE.replace("Drift", name).as_bytes(), name)?], name));
    let states = |text: &str| {
        let options = ReadOptions { find_rule_file: &find, ..ReadOptions::EXACT };
        crate::format::read(text.as_bytes(), options).unwrap().pattern.rule.states()
    };
    assert_eq!(states(PATTERN), 3);
    assert_eq!(states(&format!("{PATTERN}{}", RULE.replace("n_states:3", "n_states:5"))), 5);
    assert_eq!(states(&PATTERN.replace("Drift", "WireWorld")), 3);
}

#[test]
fn a_rule_that_is_missing_faulty_or_alone_is_named() {
    for (text, message) in [
        (PATTERN.to_string(), "its rule file \"Drift.rule\" was not found"),
        (format!("{PATTERN}{RULE}0,7,0,1"), "line 10, column 1: found \"7\""),
        (RULE.to_string(), "this is the rule file of \"Drift\""),
    ] {
        let error = exactly(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn of_two_mcell_files_the_first_is_opened() {
    let opened = open("#MCell 4.20\n#L 3A\n#MCell 4.20\n#L 2A$2A\n");
    assert_eq!(opened.pattern.cells, picture("OOO"));
    assert_eq!(opened.warnings, ["only one pattern was opened; there is another on line 3"]);
}

#[test]
fn high_states_are_found_after_words_and_on_joined_lines() {
    for (pasted, file) in [
        ("Try this: x = 2, y = 1, rule = JvN29\npApB!", "x = 2, y = 1, rule = JvN29\npApB!"),
        ("x = 4, y = 2, rule = JvN29 2pA IJ$I!", "x = 4, y = 2, rule = JvN29\n2pAIJ$I!"),
    ] {
        let [pasted, file] = [pasted, file].map(|text| open(text).pattern);
        assert_eq!((pasted.cells, pasted.rule), (file.cells, file.rule));
    }
}

#[test]
fn macrocell_under_generations_of_two_states_has_no_pictures() {
    let has_picture = |rule: &str| {
        let pattern = Pattern::new(picture("OOO"), rule_of(rule));
        crate::format::write(&pattern, Format::Macrocell).unwrap().contains(&b'*')
    };
    assert_eq!(["B3/S23", "23/3/2"].map(has_picture), [true, false]);
}

#[test]
fn mcell_has_its_own_letters_and_its_board() {
    let pattern =
        open("#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/40\r\n#D Hi\r\n#L A2.aB$\r\n#L 2\r\n#L BjA").pattern;
    let expected: Cells = [((0, 0), 1), ((3, 0), 26), ((0, 1), 2), ((1, 1), 2), ((2, 1), 1)]
        .into_iter()
        .map(|((x, y), state)| (Point::new(x, y), state))
        .collect();
    assert_eq!((pattern.cells, &pattern.notes.comments[..]), (expected, &["Hi".to_string()][..]));
    assert_eq!(open("#MCell\n#BOARD 60x40\n#WRAP 1\n#L A").pattern.rule.to_string(), "B3/S23:T60,40");
}
