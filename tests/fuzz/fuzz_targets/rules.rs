//! Any text is refused or is a rule, whose canonical form prints the same and runs the same.

#![no_main]

use gliderport::{Format, Universe};

/// An 8 × 8 soup, a bit for each cell.
const SOUP: u64 = 0x9e37_79b9_7f4a_7c15;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(mut given) = Universe::new(text) {
        let file = rle(&mut given);
        let printed = file.lines().find_map(|line| line.split_once("rule = ")).expect("the header names the rule").1;
        let mut canonical = Universe::new(printed).unwrap_or_else(|error| panic!("{text:?} prints wrongly: {error}"));
        assert_eq!(soup_after_two_generations(&mut given), soup_after_two_generations(&mut canonical), "{text:?}");
    }
});

fn soup_after_two_generations(universe: &mut Universe) -> String {
    for bit in (0..64).filter(|bit| SOUP >> bit & 1 == 1) {
        // A small grid refuses the cells beyond its edge.
        universe.set(bit % 8 - 4, bit / 8 - 4, true).ok();
    }
    universe.advance(2).unwrap();
    rle(universe)
}

fn rle(universe: &mut Universe) -> String {
    String::from_utf8(universe.write(Format::Rle).unwrap()).unwrap()
}
