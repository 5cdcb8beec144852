//! `life render`: its pictures are decoded, and compared with the cells that they should show.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;

use assert_cmd::Command;
use gliderport::Universe;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const DEAD: [u8; 3] = [0xf8, 0xf7, 0xf3];
const LIVE: [u8; 3] = [0x17, 0x50, 0x4b];
const LINE: [u8; 3] = [0xe3, 0xe1, 0xd9];

type Points = BTreeSet<(i64, i64)>;

#[derive(PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn points(&self, colour: [u8; 3]) -> Points {
        let found = self.pixels.iter().enumerate().filter(|(_, pixel)| **pixel == colour);
        found.map(|(i, _)| ((i % self.width) as i64, (i / self.width) as i64)).collect()
    }

    /// The live cells, each `side` pixels wide, counted from the corner of their bounds.
    fn cells(&self, side: i64) -> Points {
        moved_to_origin(&self.points(LIVE)).iter().map(|(x, y)| (x / side, y / side)).collect()
    }
}

fn corner(points: &Points) -> (i64, i64) {
    let left = points.iter().map(|&(x, _)| x).min().unwrap();
    let top = points.iter().map(|&(_, y)| y).min().unwrap();
    (left, top)
}

fn moved_to_origin(points: &Points) -> Points {
    let (left, top) = corner(points);
    points.iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn cells_at(pattern: &str, generation: usize) -> Points {
    let mut universe = Universe::parse(pattern.as_bytes()).unwrap();
    universe.advance(generation as u64).unwrap();
    let bounds = universe.bounds().unwrap();
    let all = (bounds.left..=bounds.right).flat_map(|x| (bounds.top..=bounds.bottom).map(move |y| (x, y)));
    moved_to_origin(&all.filter(|&(x, y)| universe.get(x, y)).collect())
}

/// Runs `life render`, and gives the file or else the refusal.
fn render(pattern: &str, name: &str, options: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut life = Command::new(env!("CARGO_BIN_EXE_life"));
    life.current_dir(&folder).args(["render", "-", "-o", name]).args(options.split_whitespace());
    let output = life.write_stdin(pattern).output().unwrap();
    if output.status.success() {
        return Ok(fs::read(folder.path().join(name)).unwrap());
    }
    assert_eq!((output.status.code(), fs::read_dir(&folder).unwrap().count()), (Some(1), 0));
    Err(String::from_utf8(output.stderr).unwrap())
}

fn png(pattern: &str, options: &str) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(render(pattern, "out.png", options).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    Image { width: frame.width as usize, pixels: bytes.as_chunks().0.to_vec() }
}

fn gif(pattern: &str, options: &str) -> Vec<Image> {
    let decoder = gif::Decoder::new(Cursor::new(render(pattern, "out.gif", options).unwrap())).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let palette: Vec<[u8; 3]> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let image = |frame: gif::Frame| Image {
        width: frame.width.into(),
        pixels: frame.buffer.iter().map(|&place| palette[usize::from(place)]).collect(),
    };
    decoder.into_iter().map(|frame| image(frame.unwrap())).collect()
}

#[test]
fn each_state_has_the_colour_that_its_rule_gives_it() {
    let table = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,1\n";
    let file =
        format!("x = 5, y = 1, rule = Swap\nA.B.B!\n@RULE Swap\n{table}@COLORS\n0 1 2 3\n1 9 9 200\n2 200 9 9\n");
    let counts = |image: &Image| [[9, 9, 200], [200, 9, 9]].map(|colour| image.points(colour).len());
    let still = png(&file, "--cell 1");
    assert_eq!((counts(&still), still.pixels[0]), ([1, 2], [1, 2, 3]));
    assert_eq!(gif(&file, "--cell 1").iter().map(counts).collect::<Vec<_>>(), [[1, 2], [2, 1]]);
}

#[test]
fn a_label_is_drawn_on_its_cell_in_the_generations_that_it_shows() {
    let labelled = |script: &str| format!("#C [[ {script} ]]\n2o$2o!");
    let is_shade = |pixel: &[u8; 3]| ![DEAD, LIVE, LINE].contains(pixel);
    let lettered = |image: &Image| -> Points {
        let shaded = image.pixels.iter().enumerate().filter(|(_, pixel)| is_shade(pixel));
        shaded.map(|(i, _)| ((i % image.width) as i64, (i / image.width) as i64)).collect()
    };
    assert_eq!(lettered(&png(&labelled("THEME 2"), "")), Points::new());

    // The picture widens to the label, whose middle is ten cells to the right of the block's first cell.
    let image = png(&labelled("LABEL 10 0 16 \"HH\""), "");
    let columns: Vec<i64> = lettered(&image).iter().map(|&(x, _)| x).collect();
    let middle = (columns[0] + columns[columns.len() - 1]) / 2 - corner(&image.points(LIVE)).0;
    assert!((165..=169).contains(&middle), "{middle}");
    assert!(!lettered(&png(&labelled("LABEL 10 0 1 \"meant for afar\""), "")).is_empty());

    let frames = gif(&labelled("LABELT 1 2 0 LABEL 1 1 16 \"#G\""), "--frames 4");
    let [before, first, second, after] = &frames.iter().map(lettered).collect::<Vec<_>>()[..] else { panic!() };
    assert!(before.is_empty() && after.is_empty() && !first.is_empty() && first != second);
    let late = gif(&labelled("LABELT 2 9 0 LABEL 12 0 16 \"late\""), "--frames 3");
    assert_eq!(late.iter().map(|frame| lettered(frame).is_empty()).collect::<Vec<_>>(), [true, true, false]);

    let flight = gif(&format!("#C [[ LABEL 1 -3 16 \"ship\" ]]\n{GLIDER}"), "--frames 12");
    assert!(flight.iter().all(|frame| lettered(frame) == lettered(&flight[0])));

    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let firing = gif(&format!("#C [[ LABEL 18 -40 8 \"gun\" ]]\n{gun}"), "");
    assert_eq!((firing.len(), lettered(&firing[0]).is_empty()), (30, false));
}

#[test]
fn a_png_shows_the_cells_of_a_generation() {
    for side in [1, 3, 8, 21] {
        let image = png(R_PENTOMINO, &format!("-g 60 --cell {side}"));
        assert_eq!(image.cells(side), cells_at(R_PENTOMINO, 60));
        assert_eq!(image.pixels.contains(&LINE), side >= 8);
    }
    assert_eq!(png(GLIDER, "--cell 1 --live #ff0080").points([255, 0, 128]).len(), 5);
    assert_eq!(png(GLIDER, "--cell 2 --rule B3/S23:T30,20").pixels.len(), 60 * 40);
}

#[test]
fn a_large_pattern_is_shaded_by_density() {
    let image = png("o2000b16o$2001b16o$2001b16o$2001b16o3000bo!", "");
    assert!(image.width <= 2048);
    assert!(image.pixels.contains(&LIVE));
    assert!(![DEAD, LIVE].contains(&image.pixels[0]), "a lone cell is faint");
}

#[test]
fn what_repeats_loops_over_exactly_its_period() {
    for (pattern, period) in [(PULSAR, 3), (GLIDER, 4), ("3o$o$bo!", 4), ("bo2bo$o$o3bo$4o!", 4)] {
        for side in [1, 5, 10] {
            let frames = gif(pattern, &format!("--cell {side}"));
            assert_eq!(frames.len(), period);
            for (generation, frame) in frames.iter().enumerate() {
                assert_eq!(frame.cells(side), cells_at(pattern, generation));
            }
            let longer = gif(pattern, &format!("--cell {side} --frames {}", period + 1));
            assert!(longer[..period] == frames && longer[period] == frames[0], "{pattern} at {side}");
        }
    }
    assert_eq!([2, 3].map(|step| gif(GLIDER, &format!("--step {step}")).len()), [2, 4]);
}

#[test]
fn a_gun_loops_over_its_period_with_its_stream_in_flow() {
    for (name, period) in [("gosper", 30), ("simkin", 120), ("new-gun", 46)] {
        let mut life = Command::new(env!("CARGO_BIN_EXE_life"));
        let gun = String::from_utf8(life.args(["run", name, "-g", "0", "-o", "-"]).output().unwrap().stdout).unwrap();
        let frames = gif(&gun, "--cell 1");
        assert_eq!(frames.len(), period, "{name}");

        // Every frame is what the same window shows of the gun at any much later period.
        let mut universe = Universe::parse(gun.as_bytes()).unwrap();
        let bounds = universe.bounds().unwrap();
        let margin = (frames[0].width as i64 - bounds.width() as i64) / 2;
        universe.advance(1000 * period as u64).unwrap();
        for frame in &frames {
            let mut is_live = |&(x, y): &(i64, i64)| universe.get(bounds.left - margin + x, bounds.top - margin + y);
            assert!(frame.points(LIVE).iter().all(&mut is_live) && !frame.points(DEAD).iter().any(is_live), "{name}");
            universe.advance(1).unwrap();
        }
        assert_eq!(gif(&gun, "--cell 1 --frames 2")[0].cells(1), cells_at(&gun, 0));
    }
}

#[test]
fn the_grid_slides_evenly_under_a_spaceship() {
    let first_line = |frame: &Image| frame.pixels[frame.width..].iter().position(|&pixel| pixel == LINE).unwrap();
    assert_eq!(gif(GLIDER, "--cell 16").iter().map(first_line).collect::<Vec<_>>(), [0, 12, 8, 4]);
}

#[test]
fn anything_else_gets_100_frames_that_hold_it_all() {
    let frames = gif(R_PENTOMINO, "--cell 1 --step 2");
    assert_eq!(frames.len(), 100);
    for (i, frame) in frames.iter().enumerate() {
        assert_eq!(frame.cells(1), cells_at(R_PENTOMINO, 2 * i));
    }
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    for (name, options, cause) in [
        ("a.png", "--cell 2000", "limit of 8,192 pixels a side"),
        ("a.png", "--cell 4294967295", "limit of 8,192 pixels a side"),
        ("a.gif", "--cell 500 --frames 1000", "limit of 1,073,741,824 pixels"),
        ("a.gif", "--frames 10001", "limit of 10,000 frames"),
        ("a.gif", "--delay 5", "from 20"),
        ("a.png", "--frames 2", "for a GIF"),
        ("a.jpg", "", ".png or .gif"),
    ] {
        let refusal = render(GLIDER, name, options).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
