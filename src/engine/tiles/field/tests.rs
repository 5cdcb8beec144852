use proptest::prelude::*;

use super::{Field, LEAP};
use crate::base::geometry::{Point, Rect};
use crate::pattern::{Cells, Pattern};
use crate::rule::{Table, Transition};
use crate::testing::{test, *};

/// The field's generation, and the next.
fn cells_of(field: &Field) -> [Cells; 2] {
    let mut places = Vec::new();
    field.list_reached(&mut places);
    let mut points = [Vec::new(), Vec::new()];
    for place in places {
        for (offset, block) in [(0, field.block(place)), (1, field.next_block(place))] {
            let corner = place.corner().offset(offset, offset);
            block.for_each_cell(|x, y| points[offset as usize].push(corner.offset(x.into(), y.into())));
        }
    }
    points.map(Cells::from_iter)
}

#[test]
fn the_field_follows_the_plain_stepper_through_flips_and_clearing() {
    check(16, (any_rule(), prop::collection::vec(any_cells(12), 4)), |(rule, edits)| {
        let Transition::TwoState(table) = rule.transition() else { unreachable!() };
        let mut field = Field::new(table);
        for run in edits.chunks(2) {
            field.clear();
            let mut plain = Pattern::new(Cells::default(), rule.clone());
            for edit in run {
                field.flip(&edit.points());
                plain.cells = plain.cells.differing_from(edit, 2);
                assert!(field.leap());
                plain = plain_advance(&plain, LEAP);
                assert_eq!(cells_of(&field), [plain.cells.clone(), plain_advance(&plain, 1).cells]);
                let rect = edit.bounds().unwrap_or(Rect::centred(1, 1));
                assert!(!field.is_empty_at(rect) || plain.cells.cropped(rect).is_empty());
            }
        }
    });
}

#[test]
fn the_field_stops_before_a_cell_leaves_it() {
    // Under this rule a cell flies at the speed of light, away from the one neighbour that it copies.
    for (neighbour, dx, dy) in [(256, 1, 1), (1, -1, -1), (64, -1, 1), (32, 1, 0)] {
        let mut field = Field::new(&Table::from_fn(|around| around & neighbour != 0));
        field.flip(&[Point::new(5, 9)]);
        while field.leap() {}
        let flown = field.generation() as i64;
        assert!(flown > 400);
        assert_eq!(cells_of(&field)[0].points(), [Point::new(5 + dx * flown, 9 + dy * flown)]);
        assert!(field.is_empty_at(Rect::centred(600, 600)) && !field.is_empty_at(Rect::centred(5000, 5000)));
        field.clear();
        assert!(field.phases.iter().all(|phase| phase.tiles.iter().all(|tile| tile.0.is_empty())));
    }
}
