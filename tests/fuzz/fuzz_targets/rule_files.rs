//! Any rule file is refused, or runs the same on tiles and on HashLife, and can be drawn in its colours.

#![no_main]

use gliderport::{EngineChoice, ParseOptions, PictureOptions, Universe};

libfuzzer_sys::fuzz_target!(|sections: &str| {
    let mut options = ParseOptions::default();
    options.rule_file = Some(format!("@RULE Fuzz\n{sections}"));
    let Ok(mut on_tiles) = Universe::parse_with(b"x = 0, y = 0, rule = Fuzz\n!", &options) else { return };
    for place in 0..25 {
        let state = (place * place / 3) as u32 % on_tiles.states();
        on_tiles.set_state(place % 5, place / 5, state as u8).unwrap();
    }
    let mut picture = PictureOptions::default();
    picture.cell = Some(8);
    gliderport::png(&on_tiles, &picture).unwrap();

    let mut on_hashlife = on_tiles.clone();
    on_tiles.set_engine(EngineChoice::Tiles);
    on_hashlife.set_engine(EngineChoice::HashLife);
    on_tiles.advance(3).unwrap();
    on_hashlife.advance(3).unwrap();
    assert!(on_tiles.equals(&on_hashlife).unwrap());
});
