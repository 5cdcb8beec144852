//! Reads a tree row by row, which is the order of most file formats.

use std::ops::Range;

use super::block::Block;
use super::cells::Cells;
use super::node::Node;
use super::quarter::{EAST, SOUTH};
use crate::base::error::Result;
use crate::base::geometry::Point;

/// The live nodes of one level that share their rows, from left to right, each with its first column.
type Strip<'a> = Vec<(i128, &'a Node)>;

impl Cells {
    /// Calls `visit` with the first cell and the length of each longest run of live cells, in reading order, until it
    /// fails. Time and memory follow [`Self::block_count`], so check that first.
    pub fn try_for_each_run(&self, mut visit: impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
        let extent = self.extent();
        read_strip(vec![(extent.left, self.root())], extent.top, extent.level, &mut visit)
    }
}

fn read_strip(strip: Strip, top: i128, level: u32, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
    if strip.is_empty() {
        return Ok(());
    }
    if level == Block::LEVEL {
        return (0..16).try_for_each(|row| read_row(&strip, row, top as i64 + row as i64, visit));
    }
    let half = 1 << (level - 1);
    // The strip's northern quarters are read first, and then its southern ones.
    for (west, top) in [(0, top), (SOUTH, top + half)] {
        let quarters = strip
            .iter()
            .flat_map(|&(x, node)| [(x, &node.quarters()[west]), (x + half, &node.quarters()[west + EAST])]);
        read_strip(quarters.filter(|(_, node)| !node.is_empty()).collect(), top, level - 1, visit)?;
    }
    Ok(())
}

/// Reads one row of a strip of leaves, which is row `y` of the plane.
fn read_row(leaves: &Strip, row: usize, y: i64, visit: &mut impl FnMut(Point, u64) -> Result<()>) -> Result<()> {
    // The columns of the latest run are held back, because it may go on in the next leaf.
    let mut pending: Option<Range<i64>> = None;
    for &(left, leaf) in leaves {
        let mut bits = u32::from(leaf.two_state_block().0[row]);
        while bits != 0 {
            let skipped = bits.trailing_zeros();
            let start = left as i64 + i64::from(skipped);
            let end = start + i64::from((bits >> skipped).trailing_ones());
            // Adding a run's lowest bit carries through the run, which clears it.
            bits &= bits + (1 << skipped);
            pending = match pending {
                Some(run) if run.end == start => Some(run.start..end),
                Some(run) => {
                    visit(Point::new(run.start, y), run.end.abs_diff(run.start))?;
                    Some(start..end)
                }
                None => Some(start..end),
            };
        }
    }
    pending.map_or(Ok(()), |run| visit(Point::new(run.start, y), run.end.abs_diff(run.start)))
}
