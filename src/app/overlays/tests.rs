use proptest::prelude::*;

use super::{Neighbourhoods, Overlays};
use crate::app::causes::{examples, explained_table};
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::pattern::Pattern;
use crate::protocol::{BoardRef, Explanation, OverlayChoice};
use crate::rule::Rule;
use crate::testing::{test, *};
use crate::view::{Overlay, Tint, Tone, View, Window};

fn revision(revision: u32) -> BoardRef {
    BoardRef { id: "board".into(), revision }
}

/// The first four cells of the top row.
const ROW: Window = Window { left: 0, top: 0, width: 4, height: 1, shrink: 0 };

/// The entries and the tints of a window on revision 1 of a board.
fn drawn(overlays: &mut Overlays, window: Window, pattern: &Pattern, ghost: Option<&Ghost>) -> (Vec<u8>, Vec<u8>) {
    let mut view = View::new(window, Tone::Density);
    view.draw_cells(&pattern.cells);
    let mut overlay = Overlay::new(window);
    overlays.draw(&mut overlay, &mut view, &revision(1), pattern.generation, ghost);
    (view.entries().to_vec(), overlay.codes().to_vec())
}

fn codes(tints: [Tint; 4]) -> Vec<u8> {
    tints.map(Tint::code).to_vec()
}

#[test]
fn a_ghost_is_a_tint_and_takes_its_cells_out_of_the_view() {
    let board = life("OO.O");
    let mut ghost = Ghost::lifted(&board.cells, Rect::centred(1, 1));
    ghost.move_to(Point::new(2, 0));
    let (entries, tints) = drawn(&mut Overlays::default(), ROW, &board, Some(&ghost));
    assert_eq!(entries, [0, 1, 0, 1]);
    assert_eq!(tints, codes([Tint::None, Tint::None, Tint::Marked, Tint::None]));
}

#[test]
fn a_highlight_shows_only_on_its_own_revision_and_generation() {
    let tints = |board: BoardRef, generation: u64| {
        let mut overlays = Overlays::default();
        overlays.highlight(board, Pattern { generation, ..life(".O") });
        drawn(&mut overlays, ROW, &life("OO"), None).1
    };
    assert_eq!(tints(revision(1), 0), codes([Tint::None, Tint::Marked, Tint::None, Tint::None]));
    assert!(tints(revision(2), 0).is_empty());
    assert!(tints(revision(1), 1).is_empty());
}

#[test]
fn far_out_a_highlight_is_solid_and_the_rest_fades() {
    let mut overlays = Overlays::default();
    overlays.highlight(revision(1), life("O"));
    let (entries, tints) = drawn(&mut overlays, Window { shrink: 1, ..ROW }, &life("O...OO"), None);
    assert_eq!(entries, [64, 0, 128, 0]);
    assert_eq!(tints, codes([Tint::Solid, Tint::None, Tint::Faded, Tint::None]));
}

#[test]
fn the_young_grow_old_and_trails_fade() {
    let mut overlays = Overlays::default();
    overlays.choose(OverlayChoice { ages: true, ..OverlayChoice::default() });
    let mut tints = |generation: u64, rows| drawn(&mut overlays, ROW, &Pattern { generation, ..life(rows) }, None).1;
    assert_eq!(tints(0, "OO"), codes([Tint::None; 4]));
    assert_eq!(tints(1, ".OO"), codes([Tint::Trail(0), Tint::None, Tint::Young(0), Tint::None]));
    assert_eq!(tints(16, ".OO"), codes([Tint::Trail(15), Tint::None, Tint::Young(15), Tint::None]));
    assert_eq!(tints(32, ".OO"), codes([Tint::None, Tint::None, Tint::Young(31), Tint::None]));
    // Erasing leaves no trail.
    assert_eq!(tints(32, "..O"), codes([Tint::None, Tint::None, Tint::Young(31), Tint::None]));
    assert_eq!(tints(33, "..O"), codes([Tint::None; 4]));
}

fn explained(pattern: &Pattern, shown: Rect, pointed: Point) -> Explanation {
    let mut view = View::new(Neighbourhoods::window_for(shown), Tone::State);
    view.draw_cells(&pattern.cells);
    let neighbourhoods = Neighbourhoods::new(shown, &view, &pattern.rule, |at| pattern.cells.state(at));
    neighbourhoods.explain(&pattern.rule, explained_table(&pattern.rule).unwrap(), 0, Some(pointed))
}

#[test]
fn under_history_the_marks_are_the_changes_of_the_living_cells() {
    check(30, open_soup_under(Just(rule_of("LifeHistory")), 12), |pattern| {
        let shown = Rect::centred(160, 160);
        let next = plain_advance(&pattern, 1);
        let changed = |from: &Pattern, to: &Pattern| {
            let is_living = |pattern: &Pattern, at: Point| pattern.cells.state(at) % 2 == 1;
            let places = to.cells.points().into_iter().filter(|&at| is_living(to, at) && !is_living(from, at));
            let mut indices: Vec<u32> =
                places.map(|at| ((at.y - shown.top) * 160 + at.x - shown.left) as u32).collect();
            indices.sort_unstable();
            indices
        };
        let Explanation { born, dying, .. } = explained(&pattern, shown, Point::default());
        assert_eq!([born, dying], [changed(&pattern, &next), changed(&next, &pattern)]);
    });
}

#[test]
fn the_cell_pointed_at_has_its_neighbours_and_its_reason() {
    let explanation = explained(&life("... OOO"), Rect::sized(Point::new(0, 0), 3, 3), Point::new(1, 0));
    let expected = Explanation {
        born: vec![1, 7],
        dying: vec![3, 5],
        pointed: Some(1),
        neighbours: vec![0, 2, 3, 4, 5],
        reason: Some("Reproduction: a dead cell with 3 live neighbours is born.".into()),
    };
    assert_eq!(explanation, expected);
}

#[test]
fn life_has_four_examples() {
    let texts: Vec<_> = examples(&Rule::default()).into_iter().map(|example| example.text).collect();
    let expected = [
        "A live cell with 0 or 1 live neighbours dies.",
        "A live cell with 2 or 3 live neighbours lives on.",
        "A live cell with 4 to 8 live neighbours dies.",
        "A dead cell with 3 live neighbours is born.",
    ];
    assert_eq!(texts, expected);
}
