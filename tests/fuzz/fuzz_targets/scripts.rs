//! Any script leaves its pattern's cells alone, through a file too, and can be drawn.

#![no_main]

use gliderport::{Format, PictureOptions, Rect, Universe};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let comments: String = script.split(['\n', '\r']).map(|line| format!("#C {line}\n")).collect();
    let file = format!("{comments}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    // The comments may hold what looks like another kind of file.
    let Ok(mut universe) = Universe::parse(file.as_bytes()) else { return };
    if universe.population() != 5 || universe.advance(4).is_err() {
        return;
    }
    let written = universe.write(Format::Rle).unwrap();
    let mut copy = Universe::parse(&written).unwrap();
    assert!(copy.equals(&universe).unwrap());

    let mut options = PictureOptions::default();
    options.area = Some(Rect::new(-8, -8, 16, 16).unwrap());
    options.cell = Some(4);
    options.frames = Some(2);
    gliderport::gif(&copy, &options).unwrap();
});
