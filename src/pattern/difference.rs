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
        let is_a_node_of_outer = [inner.left - outer.left, inner.top - outer.top]
            .iter()
            .all(|&offset| (0..outer.side()).contains(&offset) && offset % inner.side() == 0);
        if !is_a_node_of_outer {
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
