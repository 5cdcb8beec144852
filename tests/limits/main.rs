//! Each limit ends in a right result or a clear refusal. `docs/limits.md` states them.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

mod families;

use std::fs;

use assert_cmd::Command;
use gliderport::{EngineChoice, Error, Format, Rect, Universe};
use regex_lite::Regex;
use serde_json::{Value, json};

const LIFE: &str = env!("CARGO_BIN_EXE_life");
/// More generations, or cells in a run, than could be taken one by one.
const FAR: u64 = 1_000_000_000_000_000;
/// The coordinate limit.
const MAX_COORDINATE: i64 = 1 << 62;
const GLIDER: &str = "bo$2bo$3o!";
/// A pattern that grows for ever under Seeds.
const EXPLOSION: &str = "2o$2bo$bo!";
/// A glider as a line of macrocell.
const GLIDER_LEAF: &str = ".*$..*$***$";
const LARGEST_TORUS: &str = "B3/S23:T2000000000,2000000000";

/// Runs `life`, under a cap of 2 GiB where the system has such a cap.
fn life(arguments: &str, input: impl Into<Vec<u8>>) -> Command {
    let mut command = if cfg!(target_os = "linux") { limited("-v 2097152") } else { Command::new(LIFE) };
    command.args(arguments.split_whitespace()).write_stdin(input);
    command
}

/// Runs `life` under the limit that these arguments of `ulimit` set.
fn limited(ulimit: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {ulimit} && exec \"$0\" \"$@\""), LIFE]);
    shell
}

fn report(arguments: &str, input: &str) -> Value {
    serde_json::from_slice(&life(&format!("{arguments} --json"), input).assert().success().get_output().stdout).unwrap()
}

#[track_caller]
fn assert_refused(mut command: Command, cause: &str) {
    let said = String::from_utf8(command.assert().code(1).stdout("").get_output().stderr.clone()).unwrap();
    assert!(said.contains(cause), "{said}");
}

/// An RLE file whose cells start at (`x`, `y`).
fn placed(cells: &str, rule: &str, x: i128, y: i128) -> String {
    format!("#CXRLE Pos={x},{y}\nx = 0, y = 0, rule = {rule}\n{cells}")
}

fn advanced(file: &str, engine: EngineChoice, generations: u64) -> Universe {
    let mut universe = Universe::parse(file.as_bytes()).unwrap();
    universe.set_engine(engine);
    universe.advance(generations).unwrap();
    universe
}

/// Life 1.06 holds the cells and their places, and no generation.
fn cells(mut universe: Universe) -> String {
    String::from_utf8(universe.write(Format::Life106).unwrap()).unwrap()
}

/// The next number of a linear congruential generator, with Knuth's multiplier.
fn random(seed: &mut u64, below: u64) -> u64 {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*seed >> 33) % below
}

/// A macrocell file of a leaf and one node for each level up to `top`. An `n` in a layout is the node below.
fn nested_macrocell(leaf: &str, layout: &str, top: u32, top_layout: &str) -> String {
    let line = |level: u32| {
        let layout = if level == top { top_layout } else { layout };
        format!("{level} {}\n", layout.replace('n', &(level - 3).to_string()))
    };
    format!("[M2]\n{leaf}\n{}", (4..=top).map(line).collect::<String>())
}

#[test]
fn a_glider_flies_for_10_to_the_15_generations_on_every_engine() {
    let bounds = json!({"left": "250000000000000", "top": "250000000000000", "width": "3", "height": "3"});
    for engine in ["auto", "tiles", "hashlife"] {
        assert_eq!(report(&format!("run - -g 1e15 --engine {engine}"), GLIDER)["bounds"], bounds, "{engine}");
    }
}

#[test]
fn a_wide_field_of_ash_is_handed_to_hashlife() {
    // Blocks at random in their squares of 8 × 8, so that the field does not look regular, and a glider that leaves it.
    let mut field = Universe::parse(placed(GLIDER, "B3/S23", 4000, 4000).as_bytes()).unwrap();
    let mut seed = 1;
    for (x, y) in (0..400 * 400).map(|square| (square % 400 * 8, square / 400 * 8)) {
        let [x, y] = [x, y].map(|start| start + random(&mut seed, 5) as i64);
        (0..4).for_each(|cell| field.set(x + cell % 2, y + cell / 2, true).unwrap());
    }
    field.advance(FAR).unwrap();
    assert_eq!(field.population(), 4 * 400 * 400 + 5);
    assert_eq!(field.bounds().unwrap().right, 4002 + FAR as i64 / 4);
}

#[test]
fn a_glider_rounds_the_largest_torus() {
    // 10^15 generations are whole laps, and the rest leave it across a corner.
    let start = placed(GLIDER, LARGEST_TORUS, 0, 0);
    let corner = placed(GLIDER, LARGEST_TORUS, 999_999_990, 999_999_990);
    let far = advanced(&start, EngineChoice::Auto, FAR + 4 * 999_999_990 + 33);
    assert_eq!(cells(far), cells(advanced(&corner, EngineChoice::Auto, 33)));
}

#[test]
fn a_far_edge_and_a_large_dead_board_are_reached_at_once() {
    assert_eq!(
        report("run - -g 1e15", &placed("bo$2bo$3o!", "B3/S23:P2000000000,2000000000", 0, 0))["population"],
        "4"
    );
    let full = format!("x = 4096, y = 4096, rule = B3/S23:T4096,4096\n{}!", "4096o$".repeat(4096));
    assert_eq!(report("run - -g 1e15", &full)["population"], "0");
}

#[test]
fn skipping_periods_changes_nothing_on_any_grid() {
    let ship = "bo2bo$o$o3bo$4o!";
    let parting_gliders = "3o$o$bo8$11bo$12bo$10b3o!";
    let gliders = [":T900,800", ":T900+7,800", ":K900*,800", ":T0,50"].map(|grid| (GLIDER, grid));
    for (pattern, grid) in gliders.into_iter().chain([(ship, ":P0,50"), (ship, ":P9000,800"), (parting_gliders, "")]) {
        let file = placed(pattern, &format!("B3/S23{grid}"), 0, 0);
        // Each leg is too short for periods to be looked for.
        let mut stepped = advanced(&file, EngineChoice::Tiles, 600_001);
        stepped.advance(600_002).unwrap();
        assert_eq!(cells(advanced(&file, EngineChoice::Tiles, 1_200_003)), cells(stepped), "{pattern} on {grid}");
    }
}

/// Runs a command that must time out beside a file called `kept`, and gives the generation that it reached.
#[track_caller]
fn generation_at_timeout(arguments: &str, input: &str, kept: &str) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(kept), "precious").unwrap();
    let failed = life(arguments, input).current_dir(&folder).assert().code(1).stdout("");
    assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let said = String::from_utf8_lossy(&failed.get_output().stderr);
    let message = Regex::new(r"^error: stopped at generation (\d+): the timeout of [\d.]+ s ran out\n$").unwrap();
    message.captures(&said).unwrap_or_else(|| panic!("{arguments}: {said}"))[1].parse().unwrap()
}

#[test]
fn a_run_with_no_end_in_sight_times_out_and_writes_nothing() {
    for arguments in [
        "run gosper -g 1e15 --engine tiles -o out.rle",
        "run gosper -g 1e15 --engine tiles -o new.rle --json --keep-going",
        "run gosper -g 1e15 --engine tiles -o -",
        "run block -g 1e15 --step 1 --rule B/S",
    ] {
        let reached = generation_at_timeout(&format!("{arguments} --timeout 0.5"), "", "out.rle");
        assert!((1..FAR).contains(&reached), "{arguments}: {reached}");
    }
}

#[test]
fn an_analysis_times_out_at_the_furthest_generation_that_it_reached() {
    let file = format!("#CXRLE Gen=1000\n{EXPLOSION}");
    for command in ["identify", "census"] {
        let arguments = format!("{command} - --rule B2/S:T512,512 --json --timeout 0.5");
        assert!(generation_at_timeout(&arguments, &file, "out.rle") > 1000, "{command}");
    }
}

#[test]
fn a_picture_times_out_while_it_advances_or_while_it_is_drawn() {
    // A GIF first looks for a loop, which names no generation. On a small torus that takes a sliver of the time.
    let render = "render - --rule B2/S:T96,96 -o out.gif --timeout 0.5";
    let advancing = generation_at_timeout(&format!("{render} -g 1e15"), EXPLOSION, "out.gif");
    assert!((1..FAR).contains(&advancing), "{advancing}");
    let drawing = generation_at_timeout(&format!("{render} -g 7 --frames 100 --step 1e12"), EXPLOSION, "out.gif");
    assert!(drawing > 7, "{drawing}");
}

#[test]
fn a_timeout_that_ends_before_the_first_step_names_the_generation_of_the_file() {
    let file = format!("#CXRLE Gen=1000\n{GLIDER}");
    for command in ["run - -g 4", "render - -o out.png", "identify -", "census -"] {
        assert_eq!(generation_at_timeout(&format!("{command} --timeout 1e-9"), &file, "out.png"), 1000, "{command}");
    }
}

#[test]
fn work_that_ends_in_time_is_not_changed_by_a_timeout() {
    for command in ["run - -g 1e15", "identify -", "census -"] {
        for options in ["--timeout 600", "--timeout 1e300"] {
            assert_eq!(report(&format!("{command} {options}"), GLIDER), report(command, GLIDER), "{command}");
        }
    }
    assert_eq!(report("run - -g 4 --keep-going", GLIDER), report("run - -g 4", GLIDER));
}

#[test]
fn a_limit_is_refused_without_waiting_for_the_timeout() {
    assert_refused(life("run - -g 1e15 --rule Seeds --memory 1 --timeout 600", EXPLOSION), "memory limit of 1 MiB");
    let folder = tempfile::tempdir().unwrap();
    let mut render = life("render - --cell 2000 -o out.png --timeout 600", GLIDER);
    render.current_dir(&folder);
    assert_refused(render, "8,192 pixels");
}

#[test]
fn a_run_count_of_10_to_the_15_is_a_line_of_that_many_cells() {
    let line = format!("{FAR}o!");
    assert_eq!(report("run - -g 1", &line)["population"], (3 * (FAR - 2)).to_string());
    assert_refused(life("run - -o -", line.clone()), "save it as macrocell");
    assert_refused(life("run - -g 1 --engine tiles", line), "memory limit");
}

#[test]
fn cells_reach_the_coordinate_limit_and_no_further() {
    let at = |place: i128| placed(GLIDER, "B3/S23", place, place);
    let reach = i128::from(MAX_COORDINATE);
    for place in [-reach, reach - 2] {
        assert_eq!(report("run -", &at(place))["bounds"]["left"], place.to_string());
    }
    for place in [-reach - 1, reach - 1, i64::MIN.into(), i64::MAX.into(), 1 << 64] {
        assert_refused(life("run -", at(place)), "coordinate limit");
    }
    for engine in ["auto", "tiles", "hashlife"] {
        assert_refused(life(&format!("run - -g 1e15 --engine {engine}"), at(reach - 1000)), "coordinate limit");
    }
}

#[test]
fn generations_end_at_64_bits() {
    let late = format!("#CXRLE Gen={}\n{GLIDER}", u64::MAX - 4);
    assert_eq!(report("run - -g 4", &late)["generation"], u64::MAX.to_string());
    assert_refused(life("run - -g 5", late), "2^64 - 1");
}

#[test]
fn a_macrocell_may_be_thousands_of_levels_deep() {
    assert_eq!(report("run - -g 4", &nested_macrocell(GLIDER_LEAF, "n 0 0 0", 5000, "0 0 0 n"))["population"], "5");
    assert_eq!(report("run - -g 4", &nested_macrocell("$", "n n n n", 5000, "n n n n"))["population"], "0");
    assert_refused(life("run -", nested_macrocell(GLIDER_LEAF, "n 0 0 0", 5000, "n 0 0 0")), "coordinate limit");
}

#[test]
fn a_population_of_2_to_the_120_is_exact_and_fits_only_in_macrocell() {
    let mut full =
        Universe::parse(nested_macrocell(&"********$".repeat(8), "n n n n", 60, "n n n n").as_bytes()).unwrap();
    assert_eq!(Universe::parse(&full.write(Format::Macrocell).unwrap()).unwrap().population(), 1 << 120);
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Json] {
        assert!(matches!(full.write(format), Err(Error::Limit(_))), "{format:?}");
    }
}

#[test]
fn a_view_of_a_shared_tree_is_exact_and_cheap_at_any_offset() {
    let mut gliders = Universe::parse(nested_macrocell(GLIDER_LEAF, "n n n n", 60, "n n n n").as_bytes()).unwrap();
    let Rect { right, bottom, .. } = gliders.bounds().unwrap();
    gliders.set_view(right - (1 << 50), bottom - (1 << 50) + 1, 3, 2, 50).unwrap();
    assert_eq!(gliders.cells(), [1, 1, 0, 0, 0, 0]);

    // Squares that meet in every pairing, so that a tree cut anew at another offset would share nothing.
    let kinds = 2000;
    let mut file = "[M2]\n".to_string();
    let mut seed = 1;
    file.extend(
        (0..kinds).map(|kind| format!("*{:b}${:b}$\n", kind / 64, kind % 64).replace('0', ".").replace('1', "*")),
    );
    for level in 4..40 {
        for _ in 0..kinds {
            let [nw, ne, sw, se] = [(); 4].map(|()| (level - 4) * kinds + 1 + random(&mut seed, kinds));
            file += &format!("{level} {nw} {ne} {sw} {se}\n");
        }
    }
    let mut tangle = Universe::parse(file.as_bytes()).unwrap();
    tangle.set_view(12_345_677, 7_654_321, 4, 4, 30).unwrap();
    assert_eq!(tangle.cells(), [1; 16]);
}

#[test]
fn a_small_gzip_of_gigabytes_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mebibyte = format!("#C {}\n{GLIDER}", "x".repeat(1 << 20));
    life("run - -o part.rle.gz", mebibyte).current_dir(&folder).assert().success();
    // The members of a gzip file are read as one.
    let bomb = fs::read(folder.path().join("part.rle.gz")).unwrap().repeat(4096);
    assert_refused(life("run -", bomb), "once inflated, the gzip file is over the limit of 256 MiB");
}

#[test]
fn a_search_report_has_a_largest_size() {
    assert_refused(life("search --merge -", vec![b' '; (128 << 20) + 1]), "over the limit of 128 MiB");
    assert_refused(life("search --merge -", "{\"a\":".repeat(100_000)), "not a whole report");
    assert_refused(life("search --threads 1025", ""), "over the limit of 1024");
    assert_refused(life("search --from 18446744073709551615 --soups 1", ""), "limit of 2^64 - 1");
}

#[test]
fn deeply_nested_json_is_refused() {
    assert_refused(life("run -", format!("{}1{}", "[".repeat(1_000_000), "]".repeat(1_000_000))), "two arrays deep");
}

#[test]
fn grids_and_soups_have_a_largest_size() {
    assert_refused(life("run glider --rule B3/S23:T2000000001,5", ""), "2,000,000,000");
    assert_refused(life("soup 1e9x1e9", ""), "2^28 cells");
}

#[test]
fn a_full_torus_too_large_to_copy_out_is_refused() {
    let gliders = nested_macrocell(GLIDER_LEAF, "n n n n", 17, "n n n n");
    assert_refused(life("run - -g 1 --rule B3/S23:T60000,60000", gliders), "memory limit of 1024 MiB");
}

#[test]
fn an_explosion_with_little_memory_is_refused_on_every_engine() {
    for engine in ["auto", "tiles", "hashlife"] {
        let command = life(&format!("run - -g 1e15 --rule Seeds --memory 1 --engine {engine}"), EXPLOSION);
        assert_refused(command, "memory limit of 1 MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_comes_down_to_what_the_system_gives() {
    // Four million squares need a gibibyte on tiles.
    let mut command = limited("-v 400000");
    command.args("run - -g 1 --engine tiles --memory 8192".split(' '));
    command.write_stdin(nested_macrocell(GLIDER_LEAF, "n n n n", 15, "n n n n"));
    assert_refused(command, "memory limit");
}

#[test]
fn a_census_of_too_many_cells_says_so() {
    let blocks = |level| nested_macrocell("**$**$", "n n n n", level, "n n n n");
    assert_eq!(report("census -", &blocks(6))["objects"][0]["count"], 64);
    // Each of the two is a still life, so only the count of its cells stops the census.
    for level in [12, 60] {
        let output = life("census - --json", blocks(level)).assert().success().get_output().clone();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), json!({"settled": null, "objects": []}));
        assert!(String::from_utf8_lossy(&output.stderr).contains("too many cells"));
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.rle"), GLIDER).unwrap();
    let mut command = limited("-f 8");
    command.args("soup 512x512 -o out.rle".split(' ')).current_dir(&folder);
    assert_refused(command, "cannot write out.rle");
    assert_eq!(fs::read_to_string(folder.path().join("out.rle")).unwrap(), GLIDER);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("out.rle")).unwrap();
    // The run would be refused too, for another cause.
    let mut command = life("run - -g 1e15 --rule Seeds --memory 1 -o out.rle", EXPLOSION);
    command.current_dir(&folder);
    assert_refused(command, "cannot write out.rle");
}
