mod dialects;
mod prose;
mod states;
mod warnings;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::error::{Error, Result};
use crate::base::geometry::{MAX_COORDINATE, Point, Rect};
use crate::pattern::{Cells, Notes, Pattern};
use crate::rule::Orientation;

fn read(bytes: &[u8]) -> Result<Opened> {
    super::read(bytes, ReadOptions { markings: OnMarkings::Flatten, ..ReadOptions::EXACT })
}

fn open(text: &str) -> Opened {
    read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn cells(points: &[(i64, i64)]) -> Cells {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn glider() -> Cells {
    cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

#[test]
fn a_glider_is_read_however_it_was_typed_or_pasted() {
    for text in [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "\u{feff}\r\n  X=0,\u{a0}Y=0, Rule = B3 / S23,\r  bo$2\rb\u{200b}o$3 o\u{1a}",
        "A glider!\n#C x = 2, y = 2 [code]\nx = 3, y = 3\nbo$\n#C 5o!\n2bo$03o! Nice, $5",
        "x = 3, y = 3, rule = Life bo$2bo$3o!",
        "x = 3, y = 3 BO$2BO$3O!",
        "#P 5 5\nx = 3, y = 3\n.A$2.x$oyo!",
        "x = 3, y = 3, rule = LifeHistory\nBA$2DC$AEA!",
        "!A glider\nbo$2bo$3o\n!\nEnjoy",
        "See [CODE]x = 3, y = 3\nbo$2bo$3o[/code] and [code]o![/code]",
        "Try:\n```text\n.O\n..O\nOOO\n```\nOK?",
        "```x = 3, y = 3\nbo$2bo$3o```",
        "You wrote:\n> > x = 3, y = 3\n>> bo$2bo$3o\nThanks",
        "Title\n\n!Name: Glider\n.*\n!aside\n\t..x\nXo#\n",
        "   #\n    #\n  ###",
        ">  O\n>   O\n> OOO",
        ". O .\n. . O\nO O O",
        "Hi,\n> ```\n> .O\n> ..O\n> OOO\n> ```\n> Bye",
        "> See [code]x = 3, y = 3\n> bo$2bo$3o[/code]\n> Bye",
        "#Life 1.05\n#N\n#P\n.*\n\n..*\n#P 0 1\n...\n***",
        "#D No header\n#P 0 2\n***\n#P 1 0\n*\n.*",
        "A title\n#Life 1.06\n2 2\n+1\t0\n\n2 1\n0, 2\n1 2\n2 2",
        "[M2]\n$$$$$$$.*$\n..*$***$\n4 1 0 2 0\n5 3 0 0 0\n#FRAME 0 4\n$$$.....*$......*$....***$",
        "#C Not canonical\nxq4_456",
        "010\r\r\n001\r\r\n111",
        "sep=;\n\"0,00\";\"1,00\";\n;;1\n1;1;1\n;;",
        "A,B,C\nFALSE,TRUE,FALSE\nfalse,false,true\n1.0, 1., 1,",
        "\t1\t\n\t\t1\n1\t1\t1",
        "0.0e+00 1.000e+00\n0 0 1\n1 1 1",
        "[\n [\n  0,\n  1\n ],[0,0,true],\n[1,1,1],]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "Sheet 1,,\n,,\n0e0,1E+00,0\n0,0,1\n1,1,1",
        "// Glider\n[[0,1],[0,0,1],[1,1,1]]",
        "[0 1 0; 0 0 1\n1 1 1];",
    ] {
        assert_eq!(open(text).pattern.cells, glider(), "{text:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "#N Café\nbo$2bo$3o!";
    let utf16 = |unit: fn(u16) -> [u8; 2]| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(unit).collect();
    let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [latin1, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read(&bytes), Ok(open(text)));
    }
    assert_eq!(open(text).pattern.notes.name.as_deref(), Some("Café"));
}

#[test]
fn a_refusal_gives_the_place_and_the_cause() {
    for (text, message) in [
        ("\r\nHi\r\n> x = 1, y = 1\r\n> \u{200b}o\u{a0}?!", "line 4, column 6: found \"?\", expected a count"),
        ("x = 1, y = 1, rule = Sand\n?", "line 1, column 22: the rule \"Sand\" is not a known rule"),
        ("x = 1, y = 1\noB!", "line 2, column 2: found a cell in state 2"),
        ("x = 1, y = 1, rule = /2/3\nABC!", "column 3: found a cell in state 3, but the rule's states end at 2"),
        ("x = 1, y = 1, rule = LifeSuper\npB!", "state 26"),
        ("x = 1, y = 13o!", "line 1, column 14"),
        ("o12", "column 2: the cells end in a count"),
        ("x = 1, y = 1\n0o!", "count of 0"),
        ("99999999999999999999o!", "limit"),
        ("9999999999999999999bo!", "limit"),
        ("#CXRLE Gen=18446744073709551616\no!", "column 12"),
        (".O\n.\u{1b}", "line 2, column 2: found \"\\u{1b}\""),
        ("milk\neggs", "not a pattern"),
        ("", "not a pattern"),
        ("PK\u{3}\u{4}", "zip"),
        ("#MCell 4.20\n#L 2A?", "line 2, column 6: found \"?\""),
        ("#MCell 4.20\n#BOARD wide\n#L A", "line 2, column 8"),
        ("#Life 1.05\n.*?", "line 2, column 3"),
        ("#Life 1.06\n1 2 3", "column 5: found \"3\", expected the end"),
        ("#Life 1.06\n1 4611686018427387905", "limit"),
        ("[M2]\n*\n4 1 2 0 0", "line 3, column 5: found \"2\", expected 0 or the number of an earlier node"),
        ("[M2]\n*\n5 1 0 0 0", "node 1 of level 3, expected level 4"),
        ("[M2]\n........*", "column 9: found a cell outside"),
        ("[M2]\n1 0 2 0 0", "column 5: found a cell in state 2"),
        ("xs4_33y", "column 8: found nothing more"),
        ("0,1\n1,10", "line 2, column 3: found \"10\", expected 0 or 1"),
        ("[[[[[[0]]]]]]", "column 3: found \"[\""),
        ("[[0,1],[1", "cut short"),
        ("[[0,1],1]", "column 8"),
        ("NaN,1,0\n0,0,1\n1,1,1", "line 1, column 1"),
        ("0,1\n#DIV/0!,1", "line 2, column 1: found \"#DIV/0!\""),
    ] {
        let error = read(text.as_bytes()).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn the_body_is_placed_as_golly_places_it() {
    for (head, corner) in [
        ("x = 8, y = 7, rule = Life:T13,10", (-4, -3)),
        ("x = 14, y = 7, rule = Life:T13,10", (-6, -5)),
        ("x = 0, y = 0, rule = Life:T0,10", (0, -5)),
        ("x = 99, y = 2, rule = Life:T0,10", (-49, -1)),
        ("#r Life:T13,10", (0, 0)),
        ("#CXRLE Gen=3\n#CXRLE Pos=2,-4\nx = 8, y = 7, rule = Life:T13,10", (2, -4)),
        ("#C first\n#CXRLE Pos=2,-4\nx = 8, y = 7", (0, 0)),
    ] {
        assert_eq!(open(&format!("{head}\no!")).pattern.cells, cells(&[corner]), "{head}");
    }
}

#[test]
fn what_is_dropped_is_reported() {
    let cut = open("x = 0, y = 0, rule = Life:P2,1\n5o$o!");
    assert_eq!(cut.pattern.cells, cells(&[(-1, 0), (0, 0)]));
    assert_eq!(cut.warnings.len(), 1);
    assert!(open("x = 1, y = 1, rule = LifeHistory\nC!").warnings[0].contains("markings"));
    assert!(open("Tee\n.O.\nOOO").warnings[0].contains("line 1"));
}

#[test]
fn the_header_rule_wins_over_a_rule_line() {
    assert_eq!(open("x = 1, y = 1\n#r 23/36\no!").pattern.rule.name(), Some("HighLife"));
    assert_eq!(open("x = 1, y = 1, rule = Seeds\n#r 23/36\no!").pattern.rule.name(), Some("Seeds"));
}

#[test]
fn clean_files_are_written_back_unchanged() {
    for (format, text) in [
        (Format::Rle, "#CXRLE Pos=-1,7 Gen=40\n#N Two\n#O Me\n#C Far\nx = 12, y = 4, rule = B3/S23\nbo3$12o!\n"),
        (Format::Rle, "x = 0, y = 0, rule = B2/S\n!\n"),
        (Format::Plaintext, "!Name: Two\n!Far\n.O\n..\nO.\n"),
        (Format::Plaintext, ".\n"),
    ] {
        assert_eq!(String::from_utf8(write(&open(text).pattern, format).unwrap()).unwrap(), text);
    }
}

#[test]
fn huge_output_is_refused() {
    let full = Pattern { cells: Cells::filled(Rect::centred(1 << 40, 1 << 40)), ..Pattern::default() };
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Macrocell) {
        assert!(matches!(write(&full, format), Err(Error::Limit(why)) if why.contains("macrocell")));
    }
    let corners = Pattern {
        cells: cells(&[(-MAX_COORDINATE, MAX_COORDINATE), (MAX_COORDINATE, -MAX_COORDINATE)]),
        ..Pattern::default()
    };
    assert!(matches!(write(&corners, Format::Plaintext), Err(Error::Limit(_))));
    assert_eq!(read(&write(&corners, Format::Rle).unwrap()).unwrap().pattern, corners);
}

#[test]
fn a_macrocell_root_may_be_of_any_level() {
    // One cell in the top-left of each node, so at (0, 1) if they are the root's south-east quarter.
    let tower: String = (4..50_000).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    assert_eq!(open(&format!("[M2]\n*\n{tower}50000 0 0 0 49997")).pattern.cells, cells(&[(0, 1)]));
    assert_eq!(read(format!("[M2]\n*\n{tower}").as_bytes()), Err(Error::out_of_range()));
    assert!(open("[M2]\n4000000000000 0 0 0 0").pattern.cells.is_empty());
}

#[test]
fn macrocell_costs_what_its_nodes_cost() {
    let all = Pattern { cells: Cells::filled(Rect::IN_RANGE), ..Pattern::default() };
    let file = write(&all, Format::Macrocell).unwrap();
    assert!(file.len() < 20_000);
    assert_eq!(read(&file).unwrap().pattern, all);
    let cut = open(&String::from_utf8(file).unwrap().replace("B3/S23", "B3/S23:T5,3"));
    assert_eq!((cut.pattern.cells.population(), cut.warnings.len()), (15, 1));

    let line = open("1000000000000000o!").pattern;
    assert!(write(&line, Format::Rle).unwrap_err().to_string().contains("macrocell"));
    assert_eq!(read(&write(&line, Format::Macrocell).unwrap()).unwrap().pattern, line);
}

#[test]
fn gzip_is_read_whole_or_refused() {
    let first = gzip(b"bo$2b");
    let second = gzip(b"o$3o!");
    let both = [&first[..], &second, b"\0\0"].concat();
    assert_eq!(read(&both).unwrap().pattern.cells, glider());
    assert_eq!(read(&gzip(&both)).unwrap().pattern.cells, glider());
    for length in (2..both.len() - 2).filter(|&length| length != first.len()) {
        assert!(read(&both[..length]).unwrap_err().to_string().contains("cut short"), "{length}");
    }
    assert!(matches!(read(&gzip(&[b' '; 1 << 18]).repeat(1025)), Err(Error::Limit(_))));
}

#[test]
fn only_zeros_and_blanks_may_follow_a_gzip_stream() {
    let stream = gzip(b"bo$2bo$3o!");
    for padding in [&b"\r\n"[..], b" \t\0", &[0; 512]] {
        assert_eq!(read(&[&stream, padding].concat()).unwrap().pattern.cells, glider());
    }
    assert!(read(&[&stream[..], b"\0o!"].concat()).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_gzip_stream_with_a_wrong_checksum_or_length_is_damaged() {
    let stream = gzip(b"bo$2bo$3o!");
    // The last eight bytes are the checksum and the length.
    for place in stream.len() - 8..stream.len() {
        let mut damaged = stream.clone();
        damaged[place] ^= 1;
        assert!(read(&damaged).unwrap_err().to_string().contains("damaged"), "{place}");
    }
}

#[test]
fn a_gzip_header_tells_no_time_name_or_system() {
    assert_eq!(gzip(b"o!")[..10], [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255]);
}

#[test]
fn notes_past_the_limit_are_dropped_and_the_rest_are_written_as_read() {
    let wordy = open(&("#C\n".repeat(1_000_002) + "o!"));
    assert_eq!((wordy.pattern.notes.comments.len(), wordy.warnings.len()), (1_000_000, 1));
    let odd = open("#N \u{7}a\u{1b}b\n#C\tc\u{7}\no!").pattern;
    assert_eq!(read(&write(&odd, Format::Macrocell).unwrap()).unwrap().pattern, odd);
}

#[test]
fn apgcodes_are_spelt_as_catagolue_spells_them() {
    for digits in ["153", "31a08zy0123cko", "w33z8kqrqk8zzzx33", "1yz1yz01"] {
        assert_eq!(
            apgcode::encode(&open(&format!("xp2_{digits}")).pattern.cells, Orientation::UPRIGHT).as_deref(),
            Some(digits)
        );
    }
    assert_eq!(apgcode::encode(&cells(&[(0, 0), (0, 4096)]), Orientation::UPRIGHT), None);
    assert!(open("xs4_3").warnings[0].contains("2 cells"));
}

/// Beginnings that lead a random text into each reader.
const STARTS: &[&str] = &[
    "",
    "x=1,y=1\n",
    "x=1,y=1,rule=",
    ".O\n",
    "[M2]\n*\n",
    "#Life 1.05\n",
    "xp2_",
    "[[0,",
    "0,1\n",
    "1\n",
    "a = [",
    "-X-\n",
    "2.O\n",
    "See ",
];

/// The pieces of which random texts are made.
const FRAGMENTS: &[&str] = &[
    "x = 3, y = 3",
    ", rule = ",
    "B3/S23",
    "Life",
    "History",
    "MAP",
    ":T",
    ":K",
    "4",
    "0",
    ",",
    "*",
    "+",
    "-",
    "/",
    "\n",
    "\r",
    " ",
    "\t",
    "\u{a0}",
    "\u{2003}",
    "\u{200b}",
    "é",
    "o",
    "b",
    "O",
    "p",
    ".",
    "$",
    "!",
    "#",
    "#r ",
    "#CXRLE Pos=",
    "4611686018427387904",
    ">",
    "```",
    "[code]",
    "[/code]",
    "[",
    "]",
    ";",
    "\"",
    "1",
    "#P ",
    "#G ",
    "z",
    "(",
    "'",
    "|",
    "X",
    "@!",
    "■",
    "h = ",
    "2o$",
    "y",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn patterns_survive_a_round_trip(
        points in vec((-40..40i64, -9..9i64), 1..400),
        rule in select(&["Life", "B03/S2-a", "B2/S3H:K70*+1,15", "Life:T0,12"]),
        generation: u64,
        comments in vec(select(&["", "  x = 2, y = 2", "Name: é!", "XRLE Pos=1,1", "[code]", "```"]), 0..4),
    ) {
        let comments = comments.into_iter().map(String::from).collect();
        let notes = Notes { name: (generation % 2 == 0).then(|| "Name: #R".into()), author: Some("A $ B".into()), comments, ..Notes::default() }.into();
        let pattern = Pattern { generation, notes, ..Pattern::new(cells(&points), rule.parse().unwrap()) };
        let rle = write(&pattern, Format::Rle).unwrap();
        prop_assert!(rle.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        prop_assert_eq!(&read(&rle).unwrap().pattern, &pattern);

        let picture = read(&write(&pattern, Format::Plaintext).unwrap()).unwrap().pattern;
        let corner = pattern.cells.bounds().map(Rect::top_left).unwrap_or_default();
        let is_same_shape = |cells: &Cells| cells.translated(corner.x.into(), corner.y.into()) == pattern.cells;
        prop_assert!(is_same_shape(&picture.cells));
        prop_assert_eq!(&picture.notes, &pattern.notes);

        let again = |format| read(&gzip(&write(&pattern, format).unwrap())).unwrap().pattern;
        prop_assert_eq!(&again(Format::Macrocell), &pattern);
        prop_assert_eq!(&Pattern { generation, ..again(Format::Life106) }, &pattern);
        prop_assert!(is_same_shape(&again(Format::Json).cells));
        let code = apgcode::encode(&pattern.cells, Orientation::UPRIGHT).unwrap();
        prop_assert!(is_same_shape(&open(&["xp2_", &code].concat()).pattern.cells));

        let recut = Pattern { cells: pattern.cells.aligned_to(corner), ..pattern.clone() };
        prop_assert_eq!(write(&recut, Format::Macrocell), write(&pattern, Format::Macrocell));
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_inside_it(texts in vec(vec(select(FRAGMENTS), 0..9), 100)) {
        for (fragments, start) in texts.iter().zip(STARTS.iter().cycle()) {
            let text = start.to_string() + &fragments.concat();
            if let Err(Error::Syntax { line, column, .. }) = read(text.as_bytes()) {
                let lines = text.replace("\r\n", "\n");
                let length = lines.split(['\r', '\n']).nth(line - 1).map(|line| line.chars().count());
                prop_assert!(length >= Some(column - 1), "{text:?}");
            }
        }
    }
}
