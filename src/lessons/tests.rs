//! Holds the verdicts to the plain stepper, on the lessons' own exercises.

use proptest::prelude::*;

use super::*;
use crate::base::geometry::{Point, Symmetry};
use crate::library;
use crate::pattern::{Cells, Pattern};
use crate::protocol::Hand;
use crate::testing::lessons::{exercise, exercises};
use crate::testing::{check, picture, plain_advance};

fn puzzle(name: &str) -> Puzzle {
    Puzzle::new(exercise(name)).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Cells {
    plain_advance(pattern, generations).cells
}

/// Judges an attempt, and checks that any culprit has the neighbours that it is said to have.
fn judged(puzzle: &Puzzle, attempt: &Pattern, marks: &Cells) -> Verdict {
    let verdict = judge(puzzle, attempt, marks).unwrap();
    if let Some(culprit) = &verdict.culprit {
        let cells = after(attempt, verdict.generation - attempt.generation);
        let around = attempt.rule.grid().square_round(culprit.cell, 1).zip((0..9).rev());
        let bits = around.map(|(at, place)| u16::from(at.is_some_and(|at| cells.get(at))) << place);
        assert_eq!(culprit.around, bits.sum::<u16>(), "{verdict:?}");
    }
    verdict
}

fn drawn(puzzle: &Puzzle, cells: Cells) -> Verdict {
    judged(puzzle, &puzzle.given.with_cells(cells), &Cells::default())
}

fn entry(name: &str) -> Cells {
    library::find(name).unwrap().pattern().cells
}

#[test]
fn every_mistake_in_a_prediction_is_blamed_on_its_own_cell() {
    for (name, exercise) in exercises().into_iter().filter(|(_, exercise)| exercise.hand == Hand::Mark) {
        let puzzle = Puzzle::new(exercise).unwrap();
        let next = after(&puzzle.given, 1);
        assert!(judged(&puzzle, &puzzle.given, &next).is_right, "{name}");
        assert!(puzzle.area.encloses(next.bounds().unwrap()), "{name}");
        for cell in Cells::filled(puzzle.area).points() {
            let mut marks = next.clone();
            marks.set(cell, !next.get(cell));
            let verdict = judged(&puzzle, &puzzle.given, &marks);
            let culprit = verdict.culprit.map(|culprit| culprit.cell);
            assert_eq!((verdict.is_right, culprit), (false, Some(cell).filter(|_| !marks.is_empty())), "{name}");
        }
    }
}

#[test]
fn any_right_drawing_passes_in_any_place_and_orientation() {
    let answers = [
        ("still-life 1", vec!["block", "pond", "big s"]),
        ("still-life 2", vec!["boat", "loaf", "eater"]),
        ("oscillator 1", vec!["toad", "pulsar", "queen bee"]),
        ("oscillator 2", vec!["pentadecathlon", "figure eight"]),
        ("glider 1", vec!["glider", "lwss", "loafer"]),
        ("long-life 1", vec!["b-heptomino", "diehard", "acorn"]),
        ("long-life 2", vec!["r-pentomino"]),
    ];
    check(3, (any::<[i32; 2]>(), 0..8usize), |([x, y], turn)| {
        for (name, entries) in &answers {
            for cells in entries.iter().map(|name| entry(name)) {
                let moved = cells.transformed(Symmetry::all().nth(turn).unwrap()).translated(x.into(), y.into());
                let verdict = drawn(&puzzle(name), moved);
                assert!(verdict.is_right, "{name}: {verdict:?}");
            }
        }
    });
}

#[test]
fn a_near_miss_is_told_what_it_is() {
    for (name, cells, words, has_culprit) in [
        ("still-life 1", picture("OO O."), "does not hold still", true),
        ("still-life 2", entry("block"), "has 4 cells", false),
        ("oscillator 1", entry("block"), "It holds still.", true),
        ("oscillator 1", picture("OOO...O"), "never comes back", true),
        ("oscillator 1", entry("glider"), "flies away", true),
        ("oscillator 2", picture("OOOOOOOOO"), "every 2 generations", true),
        ("glider 1", picture("OO"), "all gone by generation 1", true),
        ("glider 1", picture(".O.....O ..O..... OOO....."), "never comes back", true),
        ("long-life 1", entry("glider"), "too soon", true),
        ("long-life 1", entry("rabbits"), "That is 9 cells", false),
        ("long-life 2", picture("OOOOO"), "too soon", true),
        ("collision 1", Cells::default(), "no live cells", false),
        ("collision 1", picture("OOO OO."), "whole glider", false),
        ("gun 1", entry("queen bee"), "has been changed", false),
        ("neighbours 1", picture("O"), "has been changed", false),
        ("not 2", entry("block"), "has been changed", false),
        ("still-life 1", Cells::filled(crate::Rect::centred(30, 30)), "far fewer", false),
    ] {
        let verdict = drawn(&puzzle(name), cells);
        assert!(!verdict.is_right && verdict.text.contains(words), "{name}: {verdict:?}");
        assert_eq!(verdict.culprit.is_some(), has_culprit, "{name}: {verdict:?}");
    }
    let under_highlife = Pattern::new(entry("block"), "B36/S23".parse().unwrap());
    assert!(judged(&puzzle("still-life 1"), &under_highlife, &Cells::default()).text.contains("rule"));
}

#[test]
fn a_random_drawing_passes_just_when_the_plain_stepper_says_so() {
    let cell = (0..4i64, 0..3i64).prop_map(|(x, y)| Point::new(x, y));
    check(150, prop::collection::vec(cell, 1..8), |points| {
        let cells: Cells = points.into_iter().collect();
        let attempt = Pattern { cells: cells.clone(), ..Pattern::default() };
        let is_still = after(&attempt, 1) == cells;
        let oscillates = !is_still && after(&attempt, 6) == cells;
        let flies =
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().any(|&(x, y)| after(&attempt, 4) == cells.translated(x, y));
        for (name, is_right) in [("still-life 1", is_still), ("oscillator 1", oscillates), ("glider 1", flies)] {
            let verdict = drawn(&puzzle(name), cells.clone());
            assert_eq!((verdict.is_right, verdict.culprit.is_none()), (is_right, is_right), "{name}: {verdict:?}");
        }
    });
}

#[test]
fn a_piece_passes_on_every_lane_that_works_and_on_no_other() {
    let stays_small =
        |attempt: &Pattern| after(attempt, 210) == after(attempt, 240) && after(attempt, 210) != after(attempt, 211);
    type Oracle<'a> = &'a dyn Fn(&Pattern) -> bool;
    let lanes: [(&str, usize, Oracle); 4] = [
        ("collision 1", 6, &|attempt| after(attempt, 99).is_empty()),
        ("collision 2", 4, &|attempt| after(attempt, 250).population() >= 20),
        ("gun 1", 1, &|attempt| stays_small(attempt) && after(attempt, 210).population() > 40),
        ("glider 2", 9, &|attempt| {
            (0..60).any(|age| !after(attempt, age).cropped(puzzle("glider 2").target().unwrap()).is_empty())
        }),
    ];
    for (name, expected, works) in lanes {
        let puzzle = puzzle(name);
        let mut passes = 0;
        for shift in -11..=11 {
            let attempt = puzzle.given.with_cells(puzzle.given.cells.overlaid(&puzzle.solution.translated(shift, 0)));
            let verdict = judged(&puzzle, &attempt, &Cells::default());
            assert_eq!(verdict.is_right, works(&attempt), "{name}, {shift}: {verdict:?}");
            assert_eq!(verdict.is_right, verdict.culprit.is_none(), "{name}, {shift}: {verdict:?}");
            passes += usize::from(verdict.is_right);
        }
        assert!(passes >= expected, "{name}: {passes}");
    }
}

#[test]
fn an_eater_works_on_every_dot_and_when_it_is_drawn_in_later() {
    let puzzle = puzzle("gun 1");
    for dot in puzzle.guide.points() {
        let eater = entry("eater").translated(dot.x.into(), dot.y.into());
        assert!(drawn(&puzzle, puzzle.given.cells.overlaid(&eater)).is_right, "{dot:?}");
    }
    let later = plain_advance(&puzzle.given, 37);
    assert!(judged(&puzzle, &later.with_cells(later.cells.overlaid(&puzzle.solution)), &Cells::default()).is_right);
}

#[test]
fn switches_pass_as_their_truth_table_says() {
    for (name, table) in [
        ("not 1", "10"),
        ("not 2", "01"),
        ("and-or 1", "0001"),
        ("and-or 2", "0111"),
        ("and-or 3", "1000"),
        ("edges 1", "01"),
        ("rule 1", "00110011"),
        ("rule 2", "00001000"),
    ] {
        let puzzle = puzzle(name);
        for (setting, digit) in table.chars().enumerate() {
            let are_on: Vec<bool> = (0..table.len().ilog2()).map(|switch| setting >> switch & 1 == 1).collect();
            let attempt = puzzle.with_switches(&are_on).unwrap();
            assert_eq!(puzzle.switches_in(&attempt), are_on);
            let verdict = judged(&puzzle, &attempt, &Cells::default());
            let is_right = digit == '1';
            assert_eq!(
                (verdict.is_right, verdict.culprit.is_none()),
                (is_right, is_right),
                "{name} {are_on:?}: {verdict:?}"
            );
        }
    }
}

#[test]
fn a_stream_is_said_to_end_where_it_is_eaten_or_shot_down() {
    let puzzle = puzzle("and-or 1");
    for (are_on, rows, words) in [([false, false], 16..=22, "eaten"), ([true, false], 55..=66, "crash")] {
        let verdict = judged(&puzzle, &puzzle.with_switches(&are_on).unwrap(), &Cells::default());
        assert!(verdict.text.contains(words) && rows.contains(&verdict.culprit.unwrap().cell.y), "{are_on:?}");
    }
}
