//! The cells that a small edit has changed, found by passing over the nodes that it has left shared.

use super::block::Block;
use super::cells::Cells;
use super::extent::Extent;
use super::node::Node;
use crate::base::geometry::Point;

/// A search that would look at more nodes than this is given up.
const MOST_NODES: usize = 2000;

struct Search {
    changes: Vec<(Point, u8)>,
    most_changes: usize,
    nodes_left: usize,
}

impl Cells {
    /// Each cell whose state differs from that in the cells that these were edited from, with its state here. There is no
    /// list if it would be longer than `most`, or if the two share too little for it to be found quickly.
    pub fn changes_from(&self, old: &Self, most: usize) -> Option<Vec<(Point, u8)>> {
        let mut extents = [self.extent(), old.extent()];
        extents.sort_by_key(|extent| extent.level);
        let [inner, outer] = extents;
        let lines_up = (inner.left - outer.left) % inner.side() == 0 && (inner.top - outer.top) % inner.side() == 0;
        if !lines_up || !outer.encloses(inner) {
            return None;
        }
        let mut search = Search { changes: Vec::new(), most_changes: most, nodes_left: MOST_NODES };
        search.compare(&old.window(outer), &self.window(outer), outer)?;
        Some(search.changes)
    }
}

impl Search {
    fn compare(&mut self, old: &Node, new: &Node, extent: Extent) -> Option<()> {
        if old.identity() == new.identity() {
            return Some(());
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if extent.level > Block::LEVEL {
            for i in 0..4 {
                self.compare(&old.quarters()[i], &new.quarters()[i], extent.quarter(i))?;
            }
            return Some(());
        }
        old.occupancy().zip(new.occupancy(), |old, new| old | new).for_each_cell(|x, y| {
            let state = new.state(x, y);
            if state != old.state(x, y) {
                self.changes.push((extent.corner().offset(x.into(), y.into()), state));
            }
        });
        (self.changes.len() <= self.most_changes).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_cells, check, test};

    #[test]
    fn the_changes_are_the_edits_that_made_a_difference_in_either_direction() {
        let edits = prop::collection::vec((-70..70i64, -70..70i64, 0..4u8), 0..20);
        check(60, (any_cells(40), edits), |(mut old, edits)| {
            // An empty set has no place of its own on the plane.
            old.set(Point::new(99, 99), true);
            let mut new = old.clone();
            edits.iter().for_each(|&(x, y, state)| new.set_state(Point::new(x, y), state));
            for (from, to) in [(&old, &new), (&new, &old)] {
                let places = edits.iter().map(|&(x, y, _)| Point::new(x, y));
                let changed = places.filter(|&at| from.state(at) != to.state(at));
                let expected: BTreeMap<_, _> = changed.map(|at| ((at.x, at.y), to.state(at))).collect();
                let changes = to.changes_from(from, expected.len()).unwrap();
                assert_eq!(
                    changes.iter().map(|&(at, state)| ((at.x, at.y), state)).collect::<BTreeMap<_, _>>(),
                    expected
                );
                assert!(expected.is_empty() || to.changes_from(from, expected.len() - 1).is_none());
            }
        });
    }
}
