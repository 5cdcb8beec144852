//! What reading a file gives.

use std::sync::Arc;

use super::mentions::first_mention;
use super::text::Text;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::pattern::{Cells, Notes, Pattern};
use crate::rule::{Grid, Rule};

/// The warning for a file whose cells do not all fit on its rule's grid. Under Larger than Life, where a side of 0 is not
/// infinite, the grid is likelier to be a mistake, so the file is refused as it is in Golly.
pub fn dropped_cells(rule: &Rule) -> Result<String> {
    if rule.is_larger_than_life() {
        let Grid { width, height, .. } = rule.grid();
        return Err(Error::Invalid(format!("some cells lie off the rule's grid of {width} × {height}")));
    }
    Ok("live cells that lie off the grid were dropped".into())
}

/// How the warning about a rule that is only mentioned ends.
const RUNS_AS_LIFE: &str = "but the pattern gives no rule, so it runs as Life";

/// A pattern fresh from a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opened {
    /// What the file holds.
    pub pattern: Pattern,
    /// A sentence for each thing in the file that was dropped, or that had to be guessed.
    pub warnings: Vec<String>,
    /// If the file gives no position, the width and height that it fills from (0, 0) with live and dead cells.
    pub(super) unplaced_size: Option<(u64, u64)>,
    /// The top-left cell of the box that the file spells out, dead cells and all, if it spells one out.
    pub(super) written_corner: Option<Point>,
    /// Whether the rule is the file's own, and not Life for want of one.
    pub(super) gives_rule: bool,
    /// The line on which another pattern starts, if the text has one.
    pub(super) other_pattern_line: Option<usize>,
}

impl Opened {
    /// A file with a position and a rule. The cells that lie off its grid are dropped, with a warning.
    pub(super) fn on_grid(whole: Pattern) -> Result<Self> {
        let population = whole.cells.population();
        let pattern = whole.cropped_to_grid();
        let is_cut = pattern.cells.population() < population;
        let warnings = if is_cut { vec![dropped_cells(&pattern.rule)?] } else { Vec::new() };
        Ok(Self { pattern, warnings, gives_rule: true, ..Self::default() })
    }

    /// A file with no position or rule. A size of 0 stands for that of the live cells.
    pub(super) fn unplaced(cells: Cells, size: (u64, u64), notes: Notes) -> Self {
        let pattern = Pattern { cells, notes: notes.into(), ..Pattern::default() };
        Self { pattern, unplaced_size: Some(size), written_corner: Some(Point::default()), ..Self::default() }
    }

    /// Notes where the labels of a script count from: the file's top-left corner, or on a grid the middle of that.
    pub(super) fn anchor_labels(&mut self) {
        let Pattern { cells, rule, notes, .. } = &mut self.pattern;
        if rule.grid().rect().is_none() && notes.may_have_script() {
            let corner = self.written_corner.or_else(|| Some(cells.bounds()?.top_left()));
            Arc::make_mut(notes).label_origin = corner.unwrap_or_default();
        }
    }

    /// Warns, once, that the text holds another pattern at this place.
    pub(super) fn warn_of_other_pattern(&mut self, text: &Text, at: &str) {
        if self.other_pattern_line.is_none() {
            let line = text.line_number(at);
            self.warnings.push(format!("only one pattern was opened; there is another on line {line}"));
            self.other_pattern_line = Some(line);
        }
    }

    /// Warns if the pattern gives no rule, and the first that the words round it mention is not Life.
    pub(super) fn warn_of_mentioned_rule(&mut self, text: &Text) {
        if self.gives_rule {
            return;
        }
        let Some((line, rule)) = first_mention(text) else { return };
        let line = text.line_number(line);
        let is_of_other_pattern = self.other_pattern_line.is_some_and(|other| other <= line);
        if rule != Rule::default() && !is_of_other_pattern {
            self.warnings.push(format!("line {line} mentions {rule}, {RUNS_AS_LIFE}"));
        }
    }

    /// Gets ready for a rule that overrides the file's. If the file gives no position and its cells would not all lie
    /// on that rule's grid, they move to where they would be had the file named the rule.
    pub fn prepare_for(&mut self, rule: &Rule) {
        self.warnings.retain(|warning| !warning.ends_with(RUNS_AS_LIFE));
        if let Some(size) = self.unplaced_size {
            self.pattern.move_to(crate::pattern::placed_on_grid(&self.pattern.cells, size, rule.grid()));
        }
    }
}
