use proptest::prelude::*;

use super::{Editor, Moved};
use crate::app::draft::{Board, Draft, Edit};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Action, Tool};
use crate::rule::Rule;
use crate::testing::{any_cells, check, life, picture};

impl Board for Pattern {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn pattern(&mut self) -> Result<Pattern> {
        Ok(self.clone())
    }

    fn present_generation(&mut self) -> Result<u64> {
        Ok(self.pattern()?.generation)
    }

    fn present_bounds(&mut self) -> Result<Option<Rect>> {
        Ok(self.pattern()?.cells.bounds())
    }
}

/// A board whose cells cannot be had, as when it is too large to copy.
struct Unreadable(Rule);

impl Board for Unreadable {
    fn rule(&self) -> &Rule {
        &self.0
    }

    fn pattern(&mut self) -> Result<Pattern> {
        Err(Error::Limit("too large".into()))
    }

    fn present_generation(&mut self) -> Result<u64> {
        Ok(self.pattern()?.generation)
    }

    fn present_bounds(&mut self) -> Result<Option<Rect>> {
        Ok(self.pattern()?.cells.bounds())
    }
}

/// The edits that a new editor makes to a board.
fn edits(mut board: impl Board, work: impl FnOnce(&mut Editor, &mut Draft) -> Result<()>) -> Result<Vec<Edit>> {
    let mut draft = Draft::new(&mut board);
    work(&mut Editor::default(), &mut draft)?;
    Ok(draft.into_edits())
}

fn at(x: i64, y: i64) -> Point {
    Point::new(x, y)
}

#[test]
fn a_stroke_is_previewed_as_it_grows_and_committed_once() {
    let edits = edits(life(""), |editor, draft| {
        editor.press(draft, at(0, 0))?;
        editor.drag(draft, at(2, 0));
        editor.release(draft)
    });
    let expected = [Edit::Preview(picture("O")), Edit::Preview(picture("OOO")), Edit::Commit(picture("OOO"))];
    assert_eq!(edits.unwrap(), expected);
}

#[test]
fn a_line_keeps_only_its_last_position_and_stays_on_the_grid() {
    let board = life("").with_rule("B3/S23:P6,6".parse().unwrap());
    let edits = edits(board, |editor, draft| {
        editor.set_tool(draft, Some(Tool::Line));
        editor.press(draft, at(0, 0))?;
        editor.drag(draft, at(2, 0));
        editor.drag(draft, at(9, 9));
        editor.release(draft)
    });
    assert_eq!(edits.unwrap().last(), Some(&Edit::Commit(picture("O.. .O. ..O"))));
}

#[test]
fn escape_withdraws_a_stroke() {
    let edits = edits(life("O"), |editor, draft| {
        editor.press(draft, at(0, 0))?;
        assert!(editor.escape(draft));
        assert!(!editor.escape(draft));
        Ok(())
    });
    assert_eq!(edits.unwrap(), [Edit::Preview(picture("")), Edit::Withdraw]);
}

#[test]
fn lifted_cells_change_the_board_only_when_they_land() {
    let edits = edits(life("OO"), |editor, draft| {
        editor.act(draft, Action::SelectAll)?;
        assert_eq!(editor.arrow(draft, [0, 1], false)?, Moved::Ghost);
        assert_eq!(draft.pattern()?.cells, picture("OO"));
        editor.enter(draft)
    });
    assert_eq!(edits.unwrap(), [Edit::Pause, Edit::Place(picture(".. OO"))]);
}

#[test]
fn a_second_edit_builds_on_the_first() {
    let edits = edits(life("O"), |editor, draft| {
        editor.float(life("O.O"), &Rule::default(), at(3, 0));
        editor.act(draft, Action::Invert)
    });
    assert_eq!(edits.unwrap(), [Edit::Place(picture("O.O.O")), Edit::Commit(picture("O..O"))]);
}

#[test]
fn shift_and_the_arrows_select_from_the_cursor() {
    let edits = edits(life(".. .O"), |editor, draft| {
        editor.toggle_cursor(draft, at(0, 0));
        editor.arrow(draft, [1, 0], true)?;
        assert_eq!(editor.arrow(draft, [0, 1], true)?, Moved::Cursor(at(1, 1)));
        assert_eq!(editor.marked_rect(), Some(Rect::spanning(at(0, 0), at(1, 1))));
        assert_eq!(editor.status(2, None, |_| "Live").announcement.unwrap(), "Live cell at 1, 1; 2 by 2 selected");
        Ok(())
    });
    assert_eq!(edits.unwrap(), []);
}

#[test]
fn only_the_tools_that_change_cells_read_the_board() {
    for (tool, reads) in [(Tool::Pan, false), (Tool::Select, false), (Tool::Draw, true), (Tool::Erase, true)] {
        let outcome = edits(Unreadable(Rule::default()), |editor, draft| {
            editor.set_tool(draft, Some(tool));
            editor.press(draft, at(0, 0))?;
            editor.drag(draft, at(5, 5));
            editor.release(draft)
        });
        assert_eq!(outcome.is_err(), reads, "{tool:?}");
    }
}

const TURNS_AND_FLIPS: [(Action, Symmetry); 4] = [
    (Action::RotateLeft, Symmetry::ANTICLOCKWISE),
    (Action::RotateRight, Symmetry::CLOCKWISE),
    (Action::FlipX, Symmetry::FLIP_X),
    (Action::FlipY, Symmetry::FLIP_Y),
];

/// Some cells, moved so that their box starts at the origin.
fn shape(cells: &Cells) -> Cells {
    let bounds = cells.bounds().unwrap();
    cells.translated(-i128::from(bounds.left), -i128::from(bounds.top))
}

#[test]
fn turns_and_flips_that_cancel_out_change_nothing_whenever_the_cells_are_placed() {
    let moves = prop::collection::vec((prop::sample::select(TURNS_AND_FLIPS.to_vec()), any::<bool>()), 24);
    check(200, (any_cells(12), prop::array::uniform4(0..3i64), moves), |(cells, margins, moves)| {
        let Some(bounds) = cells.bounds() else { return };
        let top_left = bounds.top_left().offset(-margins[0], -margins[1]);
        let selection = Rect::spanning(top_left, bounds.bottom_right().offset(margins[2], margins[3]));
        let mut board = life("").with_cells(cells.clone());
        let mut draft = Draft::new(&mut board);
        let mut editor = Editor { selection: Some(selection), ..Editor::default() };

        // Each symmetry takes this point to another place, so it tells which way the cells face.
        let mut facing = at(1, 2);
        let mut turned = cells.clone();
        let mut seen = vec![(facing, cells)];
        for ((action, symmetry), places) in moves {
            editor.act(&mut draft, action).unwrap();
            facing = symmetry.apply(facing);
            turned = turned.transformed(symmetry);
            if !places {
                continue;
            }
            editor.enter(&mut draft).unwrap();
            let now = draft.pattern().unwrap().cells;
            assert_eq!(shape(&now), shape(&turned));
            for (_, earlier) in seen.iter().filter(|(earlier_facing, _)| *earlier_facing == facing) {
                assert_eq!(now, *earlier);
            }
            seen.push((facing, now));
        }
    });
}

#[test]
fn a_selection_that_turns_partly_off_the_grid_turns_back_and_is_edited_only_on_it() {
    let board = life("O").with_rule("B3/S23:P9,3".parse().unwrap());
    let edits = edits(board, |editor, draft| {
        editor.selection = Some(Rect::spanning(at(-4, 0), at(3, 0)));
        for action in [Action::RotateRight, Action::Place, Action::RotateLeft, Action::Place] {
            editor.act(draft, action)?;
        }
        assert_eq!(draft.pattern()?.cells, picture("O"));
        editor.act(draft, Action::RotateRight)?;
        editor.act(draft, Action::Invert)
    });
    assert_eq!(edits.unwrap().last(), Some(&Edit::Commit(picture("O . O").translated(0, -1))));
}
