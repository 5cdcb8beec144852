//! The terminal player, driven through a pseudo-terminal and read back by a terminal emulator.
#![cfg(all(feature = "cli", unix))]

mod terminal;

use std::io::Read;
use std::{fs, process};

use portable_pty::{CommandBuilder, native_pty_system};

use self::terminal::*;

const GLIDER: &str = "bo$2bo$3o!";
/// A pattern that grows for ever under Seeds (`B2/S`).
const EXPLOSION: &str = "2o$2bo$bo!";

/// A board that is empty but for some rows from (`x`, `y`).
fn board(x: usize, y: usize, rows: &[&str]) -> Vec<String> {
    let row = |line: usize| rows.get(line.wrapping_sub(y)).map_or(String::new(), |row| " ".repeat(x) + row);
    (0..BOARD_ROWS).map(row).collect()
}

#[test]
fn it_runs_at_once_pauses_and_steps() {
    let mut terminal = Terminal::start("", "", "");
    terminal.until("it run", |terminal| terminal.generation() > 1).sees("B3/S23:T80,44  128 ms").sees("▀");
    let paused = terminal.press(" ").sees("Paused").generation();
    terminal.press("ss").sees(&format!("Generation {} ", paused + 2));
    terminal.press("p").until("it run on", |terminal| terminal.generation() > paused + 3);
}

#[test]
fn every_kind_of_board_is_shown_and_steps_as_it_does_in_a_run() {
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards")).unwrap().map(|entry| entry.unwrap().path());
    let boards: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "rle")).collect();
    assert!(boards.len() >= 8);
    for path in boards {
        let file = fs::read_to_string(path).unwrap();
        let mut terminal = Terminal::paused("play a.rle --markings", &file);
        let generation = terminal.generation() + 1;
        let mut universe = gliderport::Universe::parse(file.as_bytes()).unwrap();
        universe.advance(generation).unwrap();
        terminal.press("sf").sees(&format!("Generation {generation}  Population {}  ", universe.population()));
        terminal.until("the cells", |terminal| terminal.board().iter().any(|row| !row.is_empty()));
    }
}

#[test]
fn the_tick_and_the_step_are_set_apart() {
    let mut terminal = Terminal::paused("play a.rle", GLIDER);
    terminal.press("-----").sees("1024 ms").press("+").sees("512 ms").press("***/").sees("512 ms ×4 ");
    let start = terminal.press("+=++++++").sees(" 16 ms ×4 ").generation();
    terminal.press(" ").until("it run", |terminal| terminal.generation() > start).press(" ").sees("Paused");
    assert_eq!((terminal.generation() - start) % 4, 0);
}

#[test]
fn the_view_pans_zooms_and_fits_and_clicks_toggle() {
    let mut terminal = Terminal::start("a.rle", "2o$2o!", "");
    let fitted = board(39, 10, &["▄▄", "▀▀"]);
    terminal.sees("Still since generation 0").sees("Paused").shows_board(&fitted);
    terminal.press("\x1b[C\x1b[C\x1b[D\x1b[B\x1b[A\x1b[A").shows_board(&board(31, 14, &["▄▄", "▀▀"]));
    terminal.press("f]").shows_board(&board(38, 10, &["████", "████"]));
    terminal.press("[[").shows_board(&board(39, 10, &["⢀⡀", "⠈⠁"]));
    terminal.press("f\x1b[<0;40;11M\x1b[<2;42;12M").shows_board(&board(39, 10, &["█▄", "▀▀▄"])).sees("Population 6");
}

#[test]
fn a_drag_draws_a_line_without_gaps_or_erases_one() {
    let mut terminal = Terminal::start("a.rle", "2o$2o!", "");
    terminal.sees("Still since generation 0").sees("Paused");
    let drag = |from: u16, to: u16| format!("\x1b[<0;{from};11M\x1b[<32;{to};11M\x1b[<0;{to};11m");
    terminal.press(&drag(44, 51)).shows_board(&board(39, 10, &["▄▄  ▀▀▀▀▀▀▀▀", "▀▀"])).sees("Population 12");
    terminal.press(&drag(46, 49)).shows_board(&board(39, 10, &["▄▄  ▀▀    ▀▀", "▀▀"])).sees("Population 8");
    terminal
        .press("\x1b[<0;60;11M\x1b[<32;60;14M\x1b[<0;60;14m\x1b[<32;70;14Ms")
        .sees("Generation 1 ")
        .sees("Population 19");
}

#[test]
fn states_have_their_colours_and_a_click_gives_the_next() {
    let mut terminal = Terminal::start("a.rle", "x = 2, y = 2, rule = WireWorld\n2C$2C!", "");
    terminal.sees("Still since generation 0").sees("Paused");
    let upper_colour = |terminal: &Terminal, column| {
        let cell = terminal.screen().cell(11, column).unwrap().clone();
        if cell.contents() == "▀" { cell.fgcolor() } else { cell.bgcolor() }
    };
    let mut colours = vec![upper_colour(&terminal, 39)];
    for population in [3, 4, 4] {
        terminal
            .press("\x1b[<0;40;12M")
            .until("a new colour", |terminal| !colours.contains(&upper_colour(terminal, 39)));
        colours.push(upper_colour(terminal.sees(&format!("Population {population}")), 39));
    }
    terminal.press("\x1b[<0;40;12M").until("wire again", |terminal| upper_colour(terminal, 39) == colours[0]);
    assert_eq!(upper_colour(&terminal, 40), colours[0]);
}

#[test]
fn a_resize_restarts_a_soup_from_its_seed_and_keeps_a_file() {
    let mut terminal = Terminal::paused("--seed 7", "");
    let stepped = format!("Generation {} ", terminal.generation() + 2);
    terminal
        .press("ss")
        .sees(&stepped)
        .resize(70, 20)
        .sees("Generation 0 ")
        .sees("T70,36")
        .resize(80, 24)
        .sees("T80,44");
    let seven = terminal.sees("Seed 7").board();
    assert_ne!(terminal.press("r").sees("Seed 8").board(), seven);
    Terminal::paused("--seed 6", "").press("r").shows_board(&seven);

    let mut terminal = Terminal::start("play a.rle", "4o!", "");
    let before = terminal.sees("Paused").board();
    let generation = terminal.generation();
    terminal
        .resize(1, 1)
        .press("?")
        .until("one character", |terminal| !terminal.screen().contents().contains("Paused"));
    terminal.press("?").resize(80, 24).shows_board(&before).sees(&format!("Generation {generation}  Population 6"));
}

#[test]
fn a_key_and_a_resize_that_arrive_together_both_count() {
    let mut terminal = Terminal::paused("--seed 0", "");
    for seed in 1..=8 {
        let columns = COLUMNS - seed;
        // The player is stopped meanwhile, so that it finds both waiting. They come in either order.
        terminal.signal("STOP");
        if seed % 2 == 0 {
            terminal.press("r").resize(columns, ROWS);
        } else {
            terminal.resize(columns, ROWS).press("r");
        }
        terminal.signal("CONT").sees(&format!("Seed {seed}")).sees(&format!("T{columns},44"));
    }
}

#[test]
fn a_random_board_survives_one_character() {
    let mut terminal = Terminal::paused("", "");
    terminal.resize(1, 1).until("one character", |terminal| !terminal.screen().contents().contains("Paused"));
    terminal.press("s]f[?\x1b[<0;1;1M?r").resize(80, 24).sees("T80,44").press("q").ends_restored();
}

#[test]
fn it_tells_of_death_and_repetition() {
    Terminal::start("a.rle", "2o!", "").sees("Died out at generation 1");
    Terminal::start("a.rle", "3o!", "").sees("Repeats with period 2 since generation 0");
}

#[test]
fn saving_overwrites_nothing() {
    let mut terminal = Terminal::paused("a.rle", GLIDER);
    fs::write(terminal.folder.path().join("life-1.rle"), "precious").unwrap();
    terminal.press("w").sees("Saved life-2.rle").press("w").sees("Saved life-3.rle");
    let read = |name| fs::read_to_string(terminal.folder.path().join(name)).unwrap();
    assert_eq!(read("life-1.rle"), "precious");
    assert_eq!(gliderport::Universe::parse(read("life-2.rle").as_bytes()).unwrap().population(), 5);
}

#[test]
fn the_keys_are_listed() {
    let mut terminal = Terminal::paused("", "");
    terminal.press("?").sees("Play or pause").press("\x1b");
    terminal.until("the list close", |terminal| !terminal.screen().contents().contains("Play or pause"));
}

#[test]
fn keys_answer_in_the_middle_of_an_endless_step() {
    let mut terminal = Terminal::paused("a.rle --rule B2/S", EXPLOSION);
    terminal.press(&"*".repeat(40)).press(" ").until("it run", |terminal| terminal.generation() > 200);
    terminal.press(" ").sees("Paused").press("q").ends_restored();
}

#[test]
fn every_way_out_restores_the_terminal() {
    for key in ["q", "\x03"] {
        Terminal::paused("", "").press(key).ends_restored();
    }
    Terminal::paused("", "").signal("TERM").ends_restored();
}

#[test]
fn a_piped_pattern_is_played_with_the_keys_of_the_terminal() {
    let mut shell = CommandBuilder::new("sh");
    shell.args(["-c", r#""$0" run a.rle -o - | "$0" play -"#, LIFE]);
    let mut terminal = Terminal::spawn(shell, GLIDER);
    terminal.sees("Population 5").press("p").sees("Paused").press("q").ends_restored();
}

/// Runs `life` from a shell that does something first.
fn after(prelude: &str, arguments: &str) -> CommandBuilder {
    let mut shell = CommandBuilder::new("sh");
    shell.args(["-c", &format!(r#"{prelude}; exec "$0" {arguments}"#), LIFE]);
    shell
}

#[test]
fn the_player_ends_cleanly_when_its_terminal_hangs_up() {
    // A still life pauses the player, which then draws nothing and so cannot learn of the hang-up from a failed write.
    for (pattern, state) in [("block", "Paused"), ("glider", "Generation")] {
        for prelude in [":", "trap '' HUP"] {
            let pty = native_pty_system().openpty(size(COLUMNS, ROWS)).unwrap();
            let mut child = pty.slave.spawn_command(after(prelude, pattern)).unwrap();
            drop(pty.slave);
            let mut screen = pty.master.try_clone_reader().unwrap();
            let mut emulator = vt100::Parser::default();
            let mut chunk = [0; 4096];
            while !emulator.screen().contents().contains(state) {
                let count = screen.read(&mut chunk).unwrap();
                assert_ne!(count, 0, "the player ended before it showed {state}");
                emulator.process(&chunk[..count]);
            }
            drop(screen);
            drop(pty.master);
            let has_ended = eventually(|| child.try_wait().unwrap().is_some());
            if !has_ended {
                // The hang-up that `kill` sends first is ignored, and then it kills outright.
                child.kill().unwrap();
            }
            let status = child.wait().unwrap();
            assert!(has_ended && status.success(), "{pattern} after {prelude}: {status}");
        }
    }
}

#[test]
fn keys_that_cannot_be_read_are_an_error() {
    let mut terminal = Terminal::spawn(after("exec 0>/dev/tty", "glider"), "");
    terminal.sees("Generation").press("p").sees("error: cannot read keys from the terminal");
    assert_eq!(terminal.child.wait().unwrap().exit_code(), 1);
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn the_player_goes_on_ignoring_the_signals_that_it_was_started_to_ignore() {
    let mut terminal = Terminal::spawn(after("trap '' HUP INT QUIT TERM", "--seed 0"), "");
    terminal.sees("Seed 0");
    for (seed, signal) in (1..).zip(["HUP", "INT", "QUIT", "TERM"]) {
        terminal.signal(signal).press("r").sees(&format!("Seed {seed}"));
    }
    terminal.press("q").ends_restored();
}

#[test]
fn a_progress_bar_leaves_ctrl_c_ignored() {
    let mut terminal = Terminal::spawn(after("trap '' INT", "run a.rle --rule B2/S -g 1e6 --timeout 3"), EXPLOSION);
    terminal.until("a bar or the end", |terminal| !terminal.screen().contents().is_empty());
    terminal.press("\x03").sees("error:");
    assert_eq!(terminal.child.wait().unwrap().exit_code(), 1);
}

#[test]
fn a_save_that_is_too_large_fails_and_the_player_goes_on() {
    let mut terminal = Terminal::spawn(after("ulimit -f 0", "a.rle"), GLIDER);
    terminal.sees("Generation").press("w").sees("cannot save here").press("q").ends_restored();
    assert_eq!(fs::read_dir(&terminal.folder).unwrap().count(), 1);
}

#[test]
fn colour_can_be_turned_off() {
    for (no_color, coloured) in [("", true), ("1", false)] {
        let screen = Terminal::start("a.rle", "2o$2o!", no_color).sees("▄▄").screen();
        assert_eq!(screen.cell(10, 39).unwrap().fgcolor() != vt100::Color::Default, coloured);
    }
}

#[test]
fn control_characters_in_a_name_stay_off_the_terminal() {
    let terminal = Terminal::paused("a.rle", &format!("#N bad\x1b]0;title\x07name\u{9b}\n{GLIDER}"));
    let log = String::from_utf8_lossy(&terminal.output.lock().unwrap().bytes).into_owned();
    assert!(log.contains("]0;title"));
    assert!(!log.contains("\x1b]") && !log.contains(['\x07', '\u{9b}']));
}

#[test]
fn control_characters_in_an_argument_stay_out_of_a_usage_error() {
    let mut terminal = Terminal::start("run a.rle b\u{1b}]0;title\u{7}.rle", "", "");
    terminal.sees("unexpected argument").sees("--help");
    assert!(!terminal.output.lock().unwrap().bytes.contains(&7));
}

#[test]
fn a_long_run_shows_progress_on_a_terminal() {
    Terminal::start("run a.rle --rule B2/S -g 1e6", EXPLOSION, "").sees("Generation").sees("%");
}

#[test]
fn ctrl_c_ends_long_work_with_a_clean_screen_and_no_file_touched() {
    for (arguments, label) in [
        ("run a.rle --rule B2/S -g 1e6 -o a.rle", "Generation"),
        ("render a.rle --rule B2/S -g 1e6 -o a.png", "Generation"),
        ("census a.rle --rule B2/S:T512,512 --timeout 600", "Analysing"),
    ] {
        let mut terminal = Terminal::start(arguments, EXPLOSION, "");
        terminal.sees(label).sees("%").press("\x03");
        assert!(terminal.child.wait().unwrap().signal().is_some(), "{arguments}");
        terminal.until("the bar go", |terminal| !terminal.screen().contents().contains('%'));
        assert!(!terminal.screen().hide_cursor());
        assert_eq!(fs::read_to_string(terminal.folder.path().join("a.rle")).unwrap(), EXPLOSION);
        assert_eq!(fs::read_dir(&terminal.folder).unwrap().count(), 1, "{arguments}");
    }
}

#[test]
fn without_a_terminal_it_points_to_run() {
    let output = process::Command::new(LIFE).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("life run"));
}
