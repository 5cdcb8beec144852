//! The classroom: what has been done in the exercise on the board, and what has been said of it.

use super::causes;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::edit::Ghost;
use crate::lessons::{self, Puzzle, Verdict};
use crate::pattern::{Cells, Pattern};
use crate::play::Camera;
use crate::protocol::{LessonMarks, LessonStatus, OriginRef, VerdictStatus};
use crate::rule::Grid;

/// A verdict, with the attempt that it is on.
struct Judged {
    origin: OriginRef,
    verdict: Verdict,
    words: VerdictStatus,
    /// Whether the board has run as far as shows why.
    is_told: bool,
}

pub struct Classroom {
    id: String,
    pub puzzle: Puzzle,
    marks: Cells,
    /// The cell of a press that takes effect when the pointer lets go, unless the press turns out to start a pinch.
    pub pressed: Option<Point>,
    /// Where the piece was last left.
    pub piece: Option<Ghost>,
    /// Whether dots show where the solution's cells go.
    pub traces_solution: bool,
    judged: Option<Judged>,
}

impl Classroom {
    pub fn new(id: String, puzzle: Puzzle) -> Self {
        Self { id, puzzle, marks: Cells::default(), pressed: None, piece: None, traces_solution: false, judged: None }
    }

    pub fn set_marks(&mut self, marks: Cells) {
        self.marks = marks;
        self.judged = None;
    }

    pub fn toggle_mark(&mut self, cell: Point) {
        self.marks.set(cell, !self.marks.get(cell));
        self.judged = None;
    }

    pub fn is_marked(&self, cell: Point) -> bool {
        self.marks.get(cell)
    }

    /// Judges an attempt, unless that has been done.
    pub fn judge(&mut self, origin: OriginRef, attempt: &Pattern) -> Result<&Verdict> {
        let judged = match self.judged.take().filter(|judged| judged.origin == origin) {
            Some(judged) => judged,
            None => {
                let verdict = lessons::judge(&self.puzzle, attempt, &self.marks)?;
                let case = verdict.culprit.as_ref().and_then(|culprit| causes::case_of(&attempt.rule, culprit.around));
                let cell = verdict.culprit.as_ref().map(|culprit| format!("{}, {}", culprit.cell.x, culprit.cell.y));
                let words = VerdictStatus { is_right: verdict.is_right, text: verdict.text.clone(), cell, case };
                Judged { origin, verdict, words, is_told: false }
            }
        };
        Ok(&self.judged.insert(judged).verdict)
    }

    pub fn keep_only_verdict_on(&mut self, origin: &OriginRef) {
        self.judged.take_if(|judged| judged.origin != *origin);
    }

    pub fn forget_verdict(&mut self) {
        self.judged = None;
    }

    /// The verdict that is still to be told.
    pub fn untold_verdict(&self) -> Option<&Verdict> {
        self.judged.as_ref().filter(|judged| !judged.is_told).map(|judged| &judged.verdict)
    }

    /// Tells the verdict from now on, if the board has just come far enough for it.
    pub fn tell_at(&mut self, generation: u64) -> Option<&Verdict> {
        let judged =
            self.judged.as_mut().filter(|judged| !judged.is_told && generation >= judged.verdict.generation)?;
        judged.is_told = true;
        Some(&judged.verdict)
    }

    fn told(&self) -> Option<&Judged> {
        self.judged.as_ref().filter(|judged| judged.is_told)
    }

    /// `attempt` is what the generation on show follows from.
    pub fn status(&self, attempt: &Pattern, generation: u64, is_playing: bool) -> LessonStatus {
        let is_current =
            |judged: &&Judged| judged.verdict.culprit.is_none() || is_within(&judged.verdict, generation, 1);
        LessonStatus {
            id: self.id.clone(),
            is_checking: is_playing && self.untold_verdict().is_some(),
            is_judged: self.told().is_some(),
            verdict: self.told().filter(is_current).map(|judged| judged.words.clone()),
            switches: self.puzzle.switches_in(attempt),
            has_run: generation > attempt.generation,
        }
    }

    pub fn marks(&self, camera: &Camera, grid: Grid, generation: u64) -> LessonMarks {
        let outline = |cell: Point| camera.outline(Rect::of_cell(cell));
        let guide =
            if self.traces_solution { &self.puzzle.guide.overlaid(&self.puzzle.solution) } else { &self.puzzle.guide };
        let verdict = self.told().map(|judged| &judged.verdict);
        // A step on, the cell is still worth seeing, but its neighbours are no longer those that counted.
        let culprit_within =
            |steps: u64| Some(verdict.filter(|verdict| is_within(verdict, generation, steps))?.culprit.as_ref()?.cell);
        let neighbours = culprit_within(0).into_iter().flat_map(|cell| grid.square_round(cell, 1)).flatten();
        LessonMarks {
            marked: self.marks.points().into_iter().filter(|_| generation <= 1).map(outline).collect(),
            guide: guide.points().into_iter().map(outline).collect(),
            paths: self.puzzle.paths.iter().map(|ends| ends.map(|end| camera.pixel_of(end.middle()))).collect(),
            target: self.puzzle.target().map(|target| camera.outline(target)),
            culprit: culprit_within(1).map(outline),
            neighbours: neighbours.map(outline).collect(),
        }
    }
}

/// Whether a generation is that of a verdict, or at most some steps after it.
fn is_within(verdict: &Verdict, generation: u64, steps: u64) -> bool {
    generation.checked_sub(verdict.generation).is_some_and(|age| age <= steps)
}
