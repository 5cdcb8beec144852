//! `life search`, `life soup --id` and `life census` of many files, run as a user runs them.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::io::Read;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const STORED_REPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1-report.json");

fn life(folder: &TempDir, arguments: &str) -> Assert {
    Command::new(LIFE).args(arguments.split(' ')).current_dir(folder).assert()
}

fn printed(folder: &TempDir, arguments: &str) -> String {
    String::from_utf8(life(folder, arguments).success().get_output().stdout.clone()).unwrap()
}

fn said(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn text_of(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Checks that a file is the report of a whole range from soup 0, and gives the number of its soups.
fn soups_of_true_report(folder: &TempDir, name: &str) -> u64 {
    let report = text_of(folder, name);
    let soups: u64 = parsed(&report)["soups"].as_str().unwrap().parse().unwrap();
    assert_eq!(report, printed(folder, &format!("search --root r_ --soups {soups} --json")));
    soups
}

#[test]
fn the_report_has_the_promised_fields_whatever_the_threads() {
    let folder = tempdir().unwrap();
    let on = |threads| {
        printed(&folder, &format!("search --root gliderport_ --soups 2e3 --threads {threads} --json -o r.json"))
    };
    let one = on(1);
    assert_eq!((&on(5), &text_of(&folder, "r.json")), (&one, &one));
    let report = parsed(&one);
    let head = ["version", "rule", "symmetry", "root", "soups", "ranges"].map(|field| &report[field]);
    assert_eq!(json!(head), json!([1, "B3/S23", "C1", "gliderport_", "2000", [{"from": "0", "soups": "2000"}]]));
    let block = &report["objects"][0];
    let fields = json!([block["apgcode"], block["name"], block["count"], block["samples"][0]]);
    assert_eq!(fields, json!(["xs4_33", "Block", 13309, "gliderport_0"]));
}

#[test]
fn an_id_opens_the_soup_that_the_report_speaks_of() {
    let folder = tempdir().unwrap();
    let report =
        parsed(&printed(&folder, "search --rule HighLife --symmetry D2_+2 --root r_ --from 7 --soups 1 --json"));
    printed(&folder, "soup --id r_7 --symmetry D2_+2 --rule HighLife -o soup.rle");
    let census = parsed(&printed(&folder, "census soup.rle --json"));
    let counts = |of: &Value| -> Vec<Value> {
        of["objects"].as_array().unwrap().iter().map(|object| json!([object["apgcode"], object["count"]])).collect()
    };
    assert!(!counts(&census).is_empty());
    assert_eq!((counts(&report), &report["longest"][0]["lifespan"]), (counts(&census), &census["settled"]));
    assert!(said(life(&folder, "soup 64x64 --id r_7").code(1)).contains("leave the size out"));
    assert!(said(life(&folder, "soup --symmetry D3").code(2)).contains("D8_1"));
}

#[test]
fn parts_are_merged_and_a_misfit_is_named() {
    let folder = tempdir().unwrap();
    for (name, options) in [("a", "--soups 30"), ("b", "--from 30 --soups 20"), ("c", "--from 45 --soups 9")] {
        printed(&folder, &format!("search --root r_ {options} -o {name}.json"));
    }
    printed(&folder, "search --root r_ --symmetry C2_1 --from 60 --soups 1 -o d.json");
    assert!(printed(&folder, "search --merge a.json c.json").contains("in 39 soups: 0 to 29 and 45 to 53"));
    printed(&folder, "search --merge b.json a.json -o a.json");
    assert_eq!(soups_of_true_report(&folder, "a.json"), 50);
    let refusal = |names: &str| said(life(&folder, &format!("search --merge {names} -o sum.json")).code(1));
    assert!(
        refusal("a.json c.json").contains("c.json to the reports before it: the ranges overlap, so soups 45 to 49")
    );
    assert!(refusal("a.json d.json").contains("its symmetry is \"C2_1\", not \"C1\""));
    assert!(refusal("a.json e.json").contains("cannot read e.json"));
    assert!(!folder.path().join("sum.json").exists());
    life(&folder, "search --merge a.json --soups 5").code(2);
}

#[test]
fn a_timeout_leaves_a_true_report_that_can_be_resumed() {
    let folder = tempdir().unwrap();
    assert!(said(life(&folder, "search --root r_ --timeout 0.3 -o r.json").success()).contains("--resume"));
    let wanted = soups_of_true_report(&folder, "r.json") + 40;
    assert!(
        said(life(&folder, &format!("search --resume -o r.json --soups {wanted}")).success()).contains("40 soups in")
    );
    assert_eq!(soups_of_true_report(&folder, "r.json"), wanted);
    assert!(said(life(&folder, "search --resume -o r.json --root s_").code(1)).contains("its root is \"r_\""));
    assert_eq!(soups_of_true_report(&folder, "r.json"), wanted);
}

#[test]
fn the_advice_on_going_on_can_be_followed() {
    let folder = tempdir().unwrap();
    let advice = |command: &str| {
        let said = said(life(&folder, command).success());
        said.split_once("run the same command ").unwrap().1.trim().to_string()
    };
    assert_eq!(advice("search --resume -o r.json --timeout 0.1"), "again");
    let command = "search --soups 1e12 --timeout 0.1";
    let options = advice(command).replace("with ", "");
    assert!(advice(&format!("{command} {options}")).starts_with("with --from"));
}

#[test]
fn a_report_that_would_be_lost_is_set_aside() {
    let folder = tempdir().unwrap();
    for soups in [5, 9] {
        printed(&folder, &format!("search --root r_ --soups {soups} -o r.json"));
    }
    assert!(!folder.path().join("r.json.old").exists());
    assert!(said(life(&folder, "search --soups 1 -o r.json").success()).contains("now in r.json.old"));
    assert_eq!(soups_of_true_report(&folder, "r.json.old"), 9);
    printed(&folder, "search --root r_ --soups 3 -o r.json");
    assert_eq!(soups_of_true_report(&folder, "r.json.old"), 9);
    assert_eq!(parsed(&text_of(&folder, "r.json.old2"))["soups"], "1");

    // A search may stop short of what it meant to repeat, and a merge may leave some soups out.
    printed(&folder, "search --root r_ --from 1e9 --soups 2 -o far.json");
    printed(&folder, "search --root r_ --soups 1e12 --timeout 0.1 -o far.json");
    assert_eq!(parsed(&text_of(&folder, "far.json.old"))["ranges"][0]["from"], "1000000000");
    printed(&folder, "search --root r_ --soups 9 -o sum.json");
    printed(&folder, "search --merge r.json -o sum.json");
    assert_eq!(soups_of_true_report(&folder, "sum.json.old"), 9);
    fs::write(folder.path().join("later.json"), r#"{"version": 2}"#).unwrap();
    printed(&folder, "search --soups 1 -o later.json");
    assert_eq!(text_of(&folder, "later.json.old"), r#"{"version": 2}"#);

    assert!(said(life(&folder, "search --soups 1 --resume -o -").code(1)).contains("--resume needs a file"));
}

#[test]
fn a_signal_leaves_a_true_report_after_the_rate_was_shown() {
    for signal in ["INT", "TERM"] {
        let folder = tempdir().unwrap();
        let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(LIFE);
        command.args("search --root r_ --soups 1e12 -o r.json".split(' '));
        command.env("TERM", "xterm");
        command.cwd(folder.path());
        let mut child = terminal.slave.spawn_command(command).unwrap();
        drop(terminal.slave);
        let mut screen = terminal.master.try_clone_reader().unwrap();
        let mut shown = String::new();
        let mut chunk = [0; 4096];
        let mut is_sent = false;
        while let Ok(length @ 1..) = screen.read(&mut chunk) {
            shown += &String::from_utf8_lossy(&chunk[..length]);
            if !is_sent && shown.contains(" a second") {
                let kill = format!("kill -s {signal} {}", child.process_id().unwrap());
                Command::new("sh").args(["-c", &kill]).assert().success();
                is_sent = true;
            }
        }
        assert!(child.wait().unwrap().signal().is_some(), "{shown}");
        assert!(shown.contains("stopped: before soup"), "{shown}");
        soups_of_true_report(&folder, "r.json");
    }
}

#[test]
fn an_explosive_rule_is_reported_and_others_are_refused() {
    let folder = tempdir().unwrap();
    let run = life(&folder, "search --rule B2/S --soups 3 -o r.json").success();
    assert!(said(run).contains("B2/S is explosive: 3 of 3 soups"));
    assert_eq!(parsed(&text_of(&folder, "r.json"))["explosive"], true);
    assert!(said(life(&folder, "search --rule /2/3").code(1)).contains("needs a rule of two"));
    assert!(said(life(&folder, "search -o missing/r.json").code(1)).contains("cannot write missing/r.json"));
}

#[test]
fn the_stored_report_opens_whole_and_its_text_cannot_command_the_terminal() {
    let folder = tempdir().unwrap();
    let stored = fs::read_to_string(Path::new(STORED_REPORT)).unwrap();
    fs::write(folder.path().join("old.json"), &stored).unwrap();
    assert_eq!(parsed(&printed(&folder, "search --merge old.json --json")), parsed(&stored));
    fs::write(folder.path().join("odd.json"), stored.replace("Block", "\\u001b[2J").replace("gliderport_", "\\u0007"))
        .unwrap();
    assert!(!printed(&folder, "search --merge odd.json").contains(['\u{1b}', '\u{7}']));
    let with_high_control = stored.replace("Block", "\\u009b2J");
    fs::write(folder.path().join("odd.json"), &with_high_control).unwrap();
    let json = printed(&folder, "search --merge odd.json --json");
    assert_eq!((json.contains('\u{9b}'), parsed(&json)), (false, parsed(&with_high_control)));
    let census = life(&folder, "census block a\u{9b}2J --json").code(1);
    assert!(!String::from_utf8_lossy(&census.get_output().stdout).contains('\u{9b}'));
}

#[test]
fn a_census_of_many_files_has_one_result_for_each() {
    let folder = tempdir().unwrap();
    let run = life(&folder, "census r-pentomino missing.rle gosper block --json").code(1);
    let lines: Vec<Value> = String::from_utf8_lossy(&run.get_output().stdout).lines().map(parsed).collect();
    let summaries: Vec<Value> =
        lines.iter().map(|line| json!([line["file"], line["settled"], line["error"].is_string()])).collect();
    let expected = json!([
        ["r-pentomino", "1103", false],
        ["missing.rle", null, true],
        ["gosper", null, false],
        ["block", "0", false]
    ]);
    assert_eq!(json!(summaries), expected);
    assert!(said(run).contains("1 of 4 files have no result"));
    let alone = |name: &str| printed(&folder, &format!("census {name}"));
    assert_eq!(
        printed(&folder, "census block glider"),
        format!("block\n{}\nglider\n{}", alone("block"), alone("glider"))
    );
}
