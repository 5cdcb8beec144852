//! What can be read from any quadtree of blocks, however it is stored.

use rustc_hash::FxHashSet;

use super::{Block, Cells, Extent, Node};
use crate::base::geometry::Rect;

pub trait Tree {
    type Node: Copy;

    /// Tells apart the nodes of one level. It is 0 for an empty node, and for no other.
    fn identity(node: Self::Node) -> usize;
    fn population(&mut self, node: Self::Node, level: u32) -> u128;
    fn quarters(&self, node: Self::Node, level: u32) -> [Self::Node; 4];
    fn occupancy(&self, leaf: Self::Node) -> Block;

    /// The smallest rectangle that holds every live cell, cut at the ends of `i64`.
    fn bounds_of(&self, root: Self::Node, extent: Extent) -> Option<Rect> {
        (Self::identity(root) != 0).then(|| {
            let sides = [
                (extent.left, false, false),
                (extent.top, true, false),
                (extent.left, false, true),
                (extent.top, true, true),
            ];
            let [left, top, right, bottom] = sides.map(|(start, vertical, last)| {
                (start + self.extreme(root, extent.level, vertical, last)).clamp(i64::MIN.into(), i64::MAX.into())
                    as i64
            });
            Rect { left, top, right, bottom }
        })
    }

    /// How far the first or `last` live column, or row if `vertical`, lies from the first of a node that is not empty.
    fn extreme(&self, root: Self::Node, level: u32, vertical: bool, last: bool) -> i128 {
        let axis = if vertical { 2 } else { 1 };
        let (mut outermost, mut distance) = (vec![root], 0);
        for level in (Block::LEVEL + 1..=level).rev() {
            let half = |far: bool| {
                let (mut seen, near) = (FxHashSet::from_iter([0]), if far { axis } else { 0 });
                let quarters =
                    outermost.iter().flat_map(|&node| [near, near + 3 - axis].map(|i| self.quarters(node, level)[i]));
                quarters.filter(|&node| seen.insert(Self::identity(node))).collect::<Vec<_>>()
            };
            let outer = half(last);
            let far = last != outer.is_empty();
            outermost = if outer.is_empty() { half(!last) } else { outer };
            distance += i128::from(far) << (level - 1);
        }
        let lines = if vertical { Block::rows } else { Block::columns };
        let mask = outermost.iter().fold(0, |mask, &leaf| mask | lines(&self.occupancy(leaf)));
        distance + i128::from(if last { mask.ilog2() } else { mask.trailing_zeros() })
    }
}

impl<'a> Tree for &'a Cells {
    type Node = &'a Node;

    fn identity(node: &Node) -> usize {
        node.identity()
    }

    fn population(&mut self, node: &Node, _: u32) -> u128 {
        node.population()
    }

    fn quarters(&self, node: &'a Node, _: u32) -> [&'a Node; 4] {
        node.quarters().each_ref()
    }

    fn occupancy(&self, leaf: &Node) -> Block {
        *leaf.occupancy()
    }
}
