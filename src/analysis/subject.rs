//! Which cells of a pattern an analysis is about.

use crate::pattern::Pattern;
use crate::rule::Ending;

/// The pattern without any History or Super markings but its walls. A glider that leaves a trail is still a glider.
pub fn subject(pattern: &Pattern) -> Pattern {
    subject_within(pattern, pattern)
}

/// The same for a part of a larger pattern. It is simplified just as the whole is, so that the two can be compared.
pub fn subject_within(part: &Pattern, whole: &Pattern) -> Pattern {
    if !whole.rule.has_markings() {
        return part.clone();
    }
    if whole.cells.count(&|state| state == Ending::WALL) == 0 {
        return part.clone().with_rule(whole.rule.without_markings());
    }
    let Some(rule) = whole.rule.under_super() else { return part.clone() };
    // Beside a wall these dead markings cannot be born, though an empty cell can.
    let acts_by_wall = |state: u8| state.is_multiple_of(2) && matches!(state, 8 | 14..);
    if whole.cells.count(&acts_by_wall) > 0 {
        return part.clone();
    }
    // No two-state rule has walls, but Super has them and a live state that leaves no trail.
    let simplified = |state: u8| match state {
        Ending::WALL => state,
        _ if rule.is_living(state) => Ending::TRACELESS,
        _ => 0,
    };
    let cells = part.cells.with_states(&simplified);
    Pattern { rule, ..part.with_cells(cells) }
}
