//! Writes macrocell. The file depends on the pattern alone, not on how its tree happens to be cut or shared.

use rustc_hash::FxHashMap;

use super::layout::{HEADER, IN_RANGE_LEVEL, LEAF_LEVEL, next_number, root_extent};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::kind::Format;
use crate::format::limits::check_size;
use crate::format::notes;
use crate::pattern::{Block, Node, Pattern, StateBlock};

/// Four cells of a picture, by their bits.
const FOUR_CELLS: [&str; 16] = [
    "....", "*...", ".*..", "**..", "..*.", "*.*.", ".**.", "***.", "...*", "*..*", ".*.*", "**.*", "..**", "*.**",
    ".***", "****",
];

pub fn write(pattern: &Pattern) -> Result<Vec<u8>> {
    let mut out = format!("{HEADER} (Gliderport)\n#R {}\n", pattern.rule);
    if pattern.generation != 0 {
        out += &format!("#G {}\n", pattern.generation);
    }
    notes::write(&pattern.notes, &mut out, notes::letter_mark);
    // Golly reads pictures only under the rules that it runs as bits.
    let draws_leaves = pattern.rule.is_written_for_two_states();
    let mut writer = Writer { out, draws_leaves, by_content: FxHashMap::default(), by_identity: FxHashMap::default() };
    if let Some(bounds) = pattern.cells.bounds() {
        let level = (Block::LEVEL..IN_RANGE_LEVEL).find(|&level| covers(level, bounds)).unwrap_or(IN_RANGE_LEVEL);
        writer.node(&pattern.cells.window(root_extent(level)), level)?;
    }
    check_size(writer.out.len() as u128, Format::Macrocell)?;
    Ok(writer.out.into_bytes())
}

/// Whether a root of this level holds the bounds. It lies one row lower than the origin suggests.
fn covers(level: u32, Rect { left, top, right, bottom }: Rect) -> bool {
    let half = 1 << (level - 1);
    [left, right, top - 1, bottom - 1].iter().all(|at| (-half..half).contains(at))
}

/// What tells one node from another.
#[derive(PartialEq, Eq, Hash)]
struct Content {
    level: u32,
    /// The numbers or states of the quarters or, for a picture, the two halves of its cells and two zeros.
    parts: [u32; 4],
}

struct Writer {
    out: String,
    /// Whether squares of 8 × 8 are drawn as pictures, or else split further, down to the states of 2 × 2 cells.
    draws_leaves: bool,
    /// The number of each node that has been written.
    by_content: FxHashMap<Content, u32>,
    /// The same numbers by address, which saves walking a shared node again.
    by_identity: FxHashMap<usize, u32>,
}

impl Writer {
    /// Writes whatever of a node is new, and gives its number.
    fn node(&mut self, node: &Node, level: u32) -> Result<u32> {
        if let Some(&known) = self.by_identity.get(&node.identity()) {
            return Ok(known);
        }
        let states = (level == Block::LEVEL && !self.draws_leaves).then(|| node.states());
        let mut quarters = [0; 4];
        for (place, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match (node, &states) {
                (Node::Empty, _) => 0,
                (Node::Branch(_), _) => self.node(&node.quarters()[place], level - 1)?,
                (Node::Leaf(_) | Node::States(_), None) => self.leaf(node.occupancy(), place)?,
                (Node::Leaf(_) | Node::States(_), Some(states)) => {
                    self.square_of_states(states, LEAF_LEVEL, place % 2 * 8, place / 2 * 8)?
                }
            };
        }
        let number = self.branch(level, quarters)?;
        self.by_identity.insert(node.identity(), number);
        Ok(number)
    }

    fn branch(&mut self, level: u32, quarters: [u32; 4]) -> Result<u32> {
        let [nw, ne, sw, se] = quarters;
        self.define(Content { level, parts: quarters }, &|out| *out += &format!("{level} {nw} {ne} {sw} {se}"))
    }

    /// The number of the square of a block that starts at (`x`, `y`), or at level 0 the state of that cell.
    fn square_of_states(&mut self, states: &StateBlock, level: u32, x: usize, y: usize) -> Result<u32> {
        if level == 0 {
            return Ok(states.0[y][x].into());
        }
        let half = 1 << (level - 1);
        let mut quarters = [0; 4];
        for (place, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.square_of_states(states, level - 1, x + place % 2 * half, y + place / 2 * half)?;
        }
        self.branch(level, quarters)
    }

    fn leaf(&mut self, block: &Block, quarter: usize) -> Result<u32> {
        let top = quarter / 2 * 8;
        let west_or_east = quarter % 2;
        let rows = std::array::from_fn(|y| block.0[top + y].to_le_bytes()[west_or_east]);
        let bits = u64::from_le_bytes(rows);
        let content = Content { level: LEAF_LEVEL, parts: [bits as u32, (bits >> 32) as u32, 0, 0] };
        self.define(content, &|out| {
            // Dead cells at the end of a row, and empty rows at the end of the leaf, are left out.
            let last_row = bits.ilog2() as usize / 8;
            for row in &rows[..=last_row] {
                out.push_str(FOUR_CELLS[usize::from(row & 15)]);
                out.push_str(FOUR_CELLS[usize::from(row >> 4)]);
                out.truncate(out.len() - row.leading_zeros() as usize);
                out.push('$');
            }
        })
    }

    /// The number of a node, whose line `spell` writes if it is new.
    fn define(&mut self, content: Content, spell: &dyn Fn(&mut String)) -> Result<u32> {
        if content.parts == [0; 4] {
            return Ok(0);
        }
        if let Some(&known) = self.by_content.get(&content) {
            return Ok(known);
        }
        let number = next_number(self.by_content.len())?;
        self.by_content.insert(content, number);
        spell(&mut self.out);
        self.out.push('\n');
        check_size(self.out.len() as u128, Format::Macrocell)?;
        Ok(number)
    }
}
