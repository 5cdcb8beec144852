//! The limits of rule tables, of Larger than Life, of states and of labels.

use gliderport::ParseOptions;

use super::*;

const TABLE_OF_256_STATES: &str = "@RULE Big\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n";

fn population(file: &str, generations: u64) -> Value {
    report(&format!("run - -g {generations}"), file)["population"].clone()
}

#[test]
fn a_line_that_stands_for_10_to_the_15_transitions_is_followed() {
    let states: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{}}}\n", states.join(","))).concat();
    // A live cell dies if its neighbours fall into pairs of one state.
    let table = format!("{TABLE_OF_256_STATES}{variables}var z={{{}}}\nz,a,a,b,b,c,c,d,d,0\n", states[1..].join(","));
    let mut options = ParseOptions::default();
    options.rule_file = Some(table);
    let mut soup = Universe::parse_with(b"x = 0, y = 0, rule = Big\n!", &options).unwrap();
    let cells: Vec<(i64, i64)> = (0..1600).map(|place| (place % 40, place / 40)).collect();
    let mut seed = 1;
    for &(x, y) in &cells {
        soup.set_state(x, y, [0, 1, 130, 255][random(&mut seed, 4) as usize]).unwrap();
    }
    let file = String::from_utf8(soup.write(Format::Rle).unwrap()).unwrap();

    let mut survivors = 0;
    for &(x, y) in &cells {
        let ring = [0, 1, 2, 3, 5, 6, 7, 8].map(|place| soup.state(x + place % 3 - 1, y + place / 3 - 1));
        let is_paired = ring.iter().all(|state| ring.iter().filter(|&other| other == state).count() % 2 == 0);
        survivors += u128::from(soup.get(x, y) && !is_paired);
    }
    assert!(survivors < soup.population());
    assert_eq!(population(&file, 1), survivors.to_string());
}

#[test]
fn a_table_has_a_largest_number_of_lines() {
    let with_lines = |count: usize| {
        let others = "2,1,1,1,1,1,1,1,1,3\n".repeat(count - 1);
        format!("x = 1, y = 1, rule = Big\nA!\n{TABLE_OF_256_STATES}{others}1,0,0,0,0,0,0,0,0,0\n")
    };
    assert_eq!(population(&with_lines(1 << 18), 1), "0");
    assert_refused(life("run -", with_lines((1 << 18) + 1)), "over the limit of 262144 transitions");
}

#[test]
fn one_cell_fills_its_neighbourhood_of_range_500() {
    let lone_cell = |range: u32, shape: &str| format!("x = 1, y = 1, rule = R{range},C0,S0,B1,N{shape}\no!");
    for (shape, cells) in [("M", 1001 * 1001), ("N", 2 * 500 * 501 + 1), ("X", 4 * 500 + 1)] {
        assert_eq!(population(&lone_cell(500, shape), 1), cells.to_string(), "{shape}");
    }
    assert_refused(life("run -", lone_cell(501, "M")), "expected a range, from 1 to 500");
    let explosion = "x = 1, y = 1, rule = R500,C0,S0-1002000,B1-1002000\no!";
    assert_refused(life("run - -g 1000 --memory 32", explosion), "memory limit of 32 MiB");
}

#[test]
fn a_cell_ages_through_256_states() {
    let lone_cell = |states: u32| format!("x = 1, y = 1, rule = 23/3/{states}\nA!");
    let oldest = life("run - -g 254 -o -", lone_cell(256)).assert().success().get_output().stdout.clone();
    assert_eq!(Universe::parse(&oldest).unwrap().state(0, 0), 255);
    assert_eq!(population(&lone_cell(256), 255), "0");
    assert_refused(life("run -", lone_cell(257)), "2 to 256 states");
}

#[test]
fn twenty_thousand_labels_are_kept_and_the_first_are_drawn() {
    let label = |number: u32| format!("#C [[ LABEL {} {} 8 \"label {number}\" ]]\n", number % 100, number / 100);
    let file = (0..20_000).map(label).collect::<String>() + GLIDER;
    let written = life("run - -g 4 -o -", file.clone()).assert().success().get_output().stdout.clone();
    let written = String::from_utf8(written).unwrap();
    assert_eq!(written.matches("LABEL").count(), 20_000);
    // The glider has moved by one cell each way, and labels count from its corner.
    assert!(written.contains("LABEL 98 198 8 \"label 19999\""));
    let folder = tempfile::tempdir().unwrap();
    life("render - -o labels.png", file).current_dir(&folder).assert().success();
}
