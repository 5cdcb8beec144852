use proptest::prelude::*;

use super::*;
use crate::base::geometry::{HALF_CELL, Point, SUBCELL_BITS};
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Notes, Pattern};
use crate::testing::{check, picture};

fn notes(comments: &str) -> Notes {
    Notes { comments: comments.lines().map(String::from).collect(), ..Notes::default() }
}

fn playback(comments: &str) -> Playback {
    Playback::of(&notes(comments))
}

fn read(file: &[u8]) -> Pattern {
    format::read(file, ReadOptions::EXACT).unwrap().pattern
}

/// Each label's cell and text, at generation 7 with 1,200 cells.
fn placed(notes: &Notes) -> Vec<(i64, i64, String)> {
    let place = |label: &Label| {
        let [x, y] = label.middle(0).map(|along| (along >> SUBCELL_BITS) as i64);
        (x, y, label.text.shown(7, &mut || 1200))
    };
    labels(notes).iter().map(place).collect()
}

#[test]
fn commands_stand_in_any_number_of_sections_and_the_last_value_holds() {
    let script =
        playback("A \"quote. [[ AUTOSTART GPS 5\nSTEP 99 STOP 10 ]] STOP 1 [[ STOP 40 Z -4 GRID OFF X -1/2 ]]");
    assert_eq!(script.cues, Cues { autostarts: true, stop_at: Some(40), loop_at: None });
    assert_eq!((script.pace(), script.zoom, script.shows_grid), (Some((5.0, 64)), Some(0.25), Some(false)));
    assert_eq!(script.offsets, [Some(-HALF_CELL), None]);
    assert_eq!(script.warnings(), [""; 0]);
    assert_eq!(playback("[[ AUTOSTART LOOP 9 AUTOSTART OFF LOOP OFF ]]").cues, Cues::default());
    assert_eq!(playback("See [[STOP 4]] and [[Glider]]."), Playback::default());

    let track = playback("[[ TRACKLOOP 12 -1/12 0.25 ]]");
    assert_eq!((track.cues.loop_at, track.tracked(12)), (Some(12), Point::new(-1, 3).in_subcells()));
}

#[test]
fn what_is_unknown_or_incomplete_is_passed_over_with_one_note() {
    let comments = "[[ THEME Blues TITLE \"STOP 3 ]] ZOOM 2\" COLOR LABEL Orange COLOUR GRID 1 2 3 GPS x LOOP 8 ]]";
    let script = playback(comments);
    assert_eq!(script.cues, Cues { loop_at: Some(8), ..Cues::default() });
    assert_eq!((script.zoom, script.shows_grid, script.pace()), (None, None, None));
    assert_eq!(script.warnings(), ["part of its script is passed over: THEME, TITLE, COLOR and more"]);
    assert_eq!(placed(&notes(comments)), []);
    for nonsense in ["ZOOM 0", "ZOOM 1/0", "X nan", "STOP -1", "TRACK 1", "TRACKLOOP 4 1", "LABEL 1 2 \"no zoom\""] {
        let script = playback(&format!("[[ {nonsense} ]]"));
        assert!(!script.sets_view() && !script.is_timed() && script.track.is_none(), "{nonsense}");
        assert_eq!(script.warnings().len(), 1, "{nonsense}");
    }
}

#[test]
fn the_camera_and_speed_of_a_waypoint_are_not_the_openings() {
    for waypoint in ["T 50", "PAUSE 2", "POI"] {
        let script = playback(&format!("[[ ZOOM 8 {waypoint} ZOOM 2 X 9 GPS 3 AUTOFIT STOP 90 ]]"));
        assert_eq!((script.zoom, script.offsets, script.pace()), (Some(8.0), [None; 2], None));
        assert_eq!((script.keeps_in_view, script.cues.stop_at), (false, Some(90)));
    }
}

#[test]
fn a_script_that_changes_cells_is_warned_of() {
    let caveat = playback("[[ RLE X bo$2bo$3o! PASTE X 10 10 ]]").caveat().unwrap();
    assert!(caveat.contains("will run differently") && caveat.ends_with("RLE, PASTE"), "{caveat}");
    assert_eq!(playback("[[ THEME 2 ]]").caveat(), None);
}

#[test]
fn a_labels_text_has_line_breaks_and_figures() {
    let script =
        "[[ LABEL 1 2 8 FIXED \"#G\\n#P ##G \\\"a\nb\\\"\" ]]\n[[ LABEL 0 0 8 \"open ]]\n[[ LABEL 3 3 8 \"\" ]]";
    let expected = [(1, 2, "7\n1,200 #G \"a b\"".into()), (0, 0, "open".into()), (3, 3, String::new())];
    assert_eq!(placed(&notes(script)), expected);
}

#[test]
fn a_label_scales_fades_and_moves() {
    let script = "[[ LABELSIZE 20 LABELALPHA 1/2 LABEL 0 0 8 \"a\" LABELALPHA 1 LABELT 10 30 4 LABELTRACK 1/4 0 \
        LABEL 0 0 8 \"b\" LABELT ALL LABELTRACK FIXED LABELSIZE 999 FIXED LABELZOOMRANGE -2 4 LABEL 0 0 8 \"c\" ]]";
    let [plain, timed, fixed] = &labels(&notes(script))[..] else { panic!("not three labels") };
    let look =
        |label: &Label, generation, zoom| label.appearance(generation, zoom).map(|seen| (seen.size, seen.opacity));
    let by_zoom = [2.0, 4.0, 8.0, 16.0, 32.0].map(|zoom| look(plain, 0, zoom));
    assert_eq!(by_zoom, [None, Some((10.0, 0.5)), Some((20.0, 0.5)), Some((40.0, 0.5)), None]);
    assert!(look(plain, 0, 3.0).is_some_and(|(_, opacity)| opacity < 0.5));

    let by_generation = [9, 10, 20, 30, 31].map(|generation| look(timed, generation, 8.0).map(|(_, opacity)| opacity));
    assert_eq!(by_generation, [None, Some(0.25), Some(1.0), Some(0.25), None]);
    assert_eq!(timed.middle(18), [5 * HALF_CELL, HALF_CELL]);

    assert_eq!([0.25, 0.5, 4.0, 5.0].map(|zoom| look(fixed, 99, zoom).is_some()), [false, true, true, false]);
    assert_eq!((look(fixed, 99, 1.0), fixed.middle(99)), (Some((128.0, 1.0)), [HALF_CELL; 2]));
}

#[test]
fn a_label_keeps_up_with_a_moving_view_unless_it_is_fixed() {
    let script = notes("[[ LABEL 0 0 8 \"ship\" LABEL 0 0 8 FIXED \"home\" TRACK 1/4 -1/2 ]]");
    let cells: Vec<_> = labels(&script).iter().map(|label| Point::holding(label.middle(8))).collect();
    assert_eq!(cells, [Point::new(2, -4), Point::new(0, 0)]);
}

#[test]
fn a_label_counts_from_the_files_corner_or_from_the_middle_of_a_grid() {
    let label = "[[ LABEL 2 1 8 \"a\" ]]";
    for (file, x, y) in [
        (format!("x = 9, y = 9\n3$3bo!\n{label}"), 2, 1),
        (format!("#CXRLE Pos=-20,30\n#C {label}\nx = 9, y = 9\n3$3bo!"), -18, 31),
        (format!("#C {label}\nx = 9, y = 9, rule = B3/S23:T40,40\n3$3bo!"), 2, 1),
        (format!("!{label}\n...\n.OO"), 2, 1),
    ] {
        assert_eq!(placed(&read(file.as_bytes()).notes), [(x, y, "a".into())], "{file}");
    }
}

#[test]
fn labels_stay_on_their_cells_in_every_format_and_other_commands_stay_as_they_are() {
    check(60, (any::<[i64; 2]>(), 2..60u32, any::<bool>()), |(far, smaller, is_bounded)| {
        let [x, y] = far.map(|along| if is_bounded { along % 20 } else { along >> smaller });
        let rule = if is_bounded { "B3/S23:T50,50" } else { "B3/S23" };
        let cells = picture("OO .O").translated(x.into(), y.into());
        let script = notes("[[ THEME  Blues LABEL -3.5 1/4 8 \"a\" X 4 ]]");
        let pattern = Pattern { notes: script.into(), ..Pattern::new(cells, rule.parse().unwrap()) };
        let from_corner = |pattern: &Pattern| {
            let corner = pattern.cells.bounds().unwrap().top_left().in_subcells();
            [0, 1].map(|axis| labels(&pattern.notes)[0].middle(0)[axis] - corner[axis])
        };
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106] {
            let back = read(&format::write(&pattern, format).unwrap());
            assert_eq!(from_corner(&back), from_corner(&pattern), "{format:?}");
            let comment = &back.notes.comments[0];
            assert!(comment.starts_with("[[ THEME  Blues LABEL ") && comment.ends_with(" 8 \"a\" X 4 ]]"), "{comment}");
        }
    });
}

#[test]
fn a_word_that_is_not_retyped_keeps_its_meaning() {
    let before = notes("[[ LABEL 0 0 8 \"the #Gth step, ##P\" ]]");
    let after = editing::reword_label(&before, 0, "at the #Gth turn, #P").unwrap();
    assert_eq!(placed(&after)[0].2, "at the 7th turn, #P");
}

#[test]
fn whatever_is_typed_comes_back_from_a_file_as_it_was() {
    let pieces = ["#", "#G", "#P", "G", "\"", "\\", "n", "\n", " ", "]]", "[[", "STOP 3", "é→", "<b>", "!", "#C"];
    check(300, prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8), |typed| {
        let typed = format!("a {} z", typed.concat());
        let before = notes("[[ LABELT 5 6 0 LABELTRACK 1 1 LABELALPHA 0");
        let labelled = editing::add_label(&before, &typed, Point::new(4, -2), 16.0).unwrap();
        let pattern = Pattern { cells: picture("OO"), notes: labelled.into(), ..Pattern::default() };
        let back = read(&format::write(&pattern, Format::Rle).unwrap());
        let [label] = &labels(&back.notes)[..] else { panic!("not one label in {:?}", back.notes) };
        assert_eq!(label.text.typed(), typed);
        assert_eq!(Playback::of(&back.notes), Playback::default());
        let middle = Point::new(4, -2).middle();
        for zoom in [0.1, 64.0] {
            assert_eq!(label.appearance(50, zoom), Some(Appearance { middle, size: 16.0, opacity: 1.0 }));
        }
    });
    let hashtag = editing::add_label(&Notes::default(), "#Glider at #G", Point::default(), 1.0).unwrap();
    assert_eq!(placed(&hashtag)[0].2, "#Glider at 7");
}

#[test]
fn an_edit_changes_only_its_own_words() {
    let before = notes("Notes\n[[ THEME 2 LABEL 1 1 4 \"a\" TRACKLOOP 4 1 1 ]]\n[[ LABEL 5 5 4 \"b\" ]]\n[[ STOP 9 ]]");
    let reworded = editing::reword_label(&before, 0, "c").unwrap();
    let moved = editing::move_label(&reworded, 0, Point::new(2, -3).in_subcells()).unwrap();
    let removed = editing::remove_label(&moved, 1).unwrap();
    let cues = Cues { autostarts: true, stop_at: Some(30), loop_at: None };
    let after = editing::set_cues(&removed, cues);
    let expected = "Notes\n[[ THEME 2 LABEL 3 -2 4 \"c\" TRACKLOOP 4 1 1 ]]\n[[ AUTOSTART STOP 30 LOOP OFF ]]";
    assert_eq!(after, notes(expected));
    assert_eq!(Playback::of(&after).cues, cues);
    assert!(editing::remove_label(&after, 1).is_err());
    assert!(editing::reword_label(&after, 0, " ").is_err());
    assert!(editing::reword_label(&after, 0, &"x".repeat(501)).is_err());
}

#[test]
fn an_edit_leaves_the_messages_of_waypoints() {
    let before = notes("[[ T 10 STOP 40 \"Watch\" LABEL 1 1 8 \"a\" \"this\" ]]");
    let after = editing::remove_label(&editing::set_cues(&before, Cues::default()), 0).unwrap();
    assert_eq!(after.comments, ["[[ T 10  \"Watch\"  \"this\" ]]"]);
}

#[test]
fn a_script_is_found_as_posts_have_it_and_its_rle_is_no_other_pattern() {
    for file in [
        "#C[[ STOP 40 ]]\n3o!",
        "#C [[ STOP 40]]\n#C A PASTE of STOP 3\n3o!",
        "x = 3, y = 1\r\n3o! [[ STOP 40 ]]\r\n",
        "[code]x = 3, y = 1\n3o!\n[[\nRLE g\nbo$2bo$3o!\nSTOP 40 ]]\n[[ RLE h 2o$2o! ]][/code]",
    ] {
        let opened = format::read(file.as_bytes(), ReadOptions::EXACT).unwrap();
        assert_eq!(
            (Playback::of(&opened.pattern.notes).cues.stop_at, opened.warnings),
            (Some(40), Vec::new()),
            "{file}"
        );
    }
}

#[test]
fn a_label_stays_on_its_cell_when_a_format_drops_the_markings() {
    let pattern = read(b"#C [[ LABEL 5 0 8 \"a\" ]]\nx = 6, y = 1, rule = LifeHistory\nD3.2A!");
    assert_eq!(placed(&read(&format::write(&pattern, Format::Plaintext).unwrap()).notes), [(1, 0, "a".into())]);
}
