//! Reads macrocell into a tree that shares its nodes as the file does.

use super::{IN_RANGE_LEVEL, LEAF_LEVEL, is_header, next_number, root_extent};
use crate::base::error::{Error, Result};
use crate::format::notes::{self, Note};
use crate::format::text::Text;
use crate::format::words::{Words, split_mark};
use crate::format::{Opened, dropped_markings};
use crate::pattern::{Block, Cells, Extent, Node, Notes, Pattern};
use crate::rule::Markings;

pub fn read(text: &Text) -> Result<Opened> {
    let lines = text.lines_below(is_header);
    let (mut pattern, markings) = read_remarks(text, &mut lines.clone().filter(|line| line.starts_with('#')))?;
    let mut reader = Reader { text, markings, dropped_markings: false, squares: Vec::new() };
    for line in lines.filter(|line| !line.starts_with('#')) {
        next_number(reader.squares.len())?;
        let square = if line.starts_with(['.', '*', '$']) { reader.leaf(line)? } else { reader.node(line)? };
        reader.squares.push(square);
    }
    pattern.cells = reader.root()?;
    let mut opened = Opened::on_grid(pattern);
    opened.warnings.extend(markings.filter(|_| reader.dropped_markings).map(dropped_markings));
    Ok(opened)
}

/// All of the pattern but its cells.
fn read_remarks(text: &Text, lines: &mut dyn Iterator<Item = &str>) -> Result<(Pattern, Option<Markings>)> {
    let (mut pattern, mut notes, mut markings) = (Pattern::default(), Notes::default(), None);
    for line in lines {
        match split_mark(line) {
            // Golly's timeline, of which the last frame is the root.
            _ if line.starts_with("#FRAME") => {}
            (b'R', rule) => (pattern.rule, markings) = text.rule(rule.trim_start())?,
            (b'G', rest) => {
                let mut words = Words::new(text, rest);
                let generation = words.number(0, u64::MAX.into(), "a generation from 0 to the limit of 2^64 - 1")?;
                pattern.generation = generation as u64;
                words.end()?;
            }
            (b'N', name) => notes::add(&mut notes, Note::Name, name),
            (b'O', author) => notes::add(&mut notes, Note::Author, author),
            (_, comment) => notes::add(&mut notes, Note::Comment, comment),
        }
    }
    Ok((Pattern { notes: notes.into(), ..pattern }, markings))
}

/// What a line of the file defines.
struct Square {
    level: u64,
    content: Content,
}

enum Content {
    Empty,
    /// Up to 8 × 8: a byte to a row, top row and left cell lowest.
    Bits(u64),
    /// Up to half the side of a root that covers the coordinate range.
    Tree(Node),
    /// A larger square, by the numbers of its quarters. No tree is made, as its depth would have no bound.
    Vast([u32; 4]),
}

impl Content {
    fn bits(&self) -> u64 {
        if let Self::Bits(bits) = self { *bits } else { 0 }
    }

    fn tree(&self) -> Node {
        if let Self::Tree(node) = self { node.clone() } else { Node::Empty }
    }
}

impl Square {
    fn of_bits(level: u64, bits: u64) -> Self {
        Self { level, content: if bits == 0 { Content::Empty } else { Content::Bits(bits) } }
    }
}

struct Reader<'a> {
    text: &'a Text<'a>,
    markings: Option<Markings>,
    dropped_markings: bool,
    /// Node `n` is element `n - 1`.
    squares: Vec<Square>,
}

impl<'a> Reader<'a> {
    fn content(&self, number: u32) -> &Content {
        number.checked_sub(1).map_or(&Content::Empty, |index| &self.squares[index as usize].content)
    }

    fn is_empty(&self, number: u32) -> bool {
        matches!(self.content(number), Content::Empty)
    }

    fn leaf(&self, line: &str) -> Result<Square> {
        let (mut bits, mut x, mut y) = (0, 0, 0);
        for (at, symbol) in line.bytes().enumerate() {
            match symbol {
                b'$' => (x, y) = (0, y + 1),
                b'.' => x += 1,
                b'*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
                b'*' => return Err(self.text.error(&line[at..], "found a cell outside the 8 × 8 square of its node")),
                _ => return Err(self.text.unexpected(&line[at..], "\".\", \"*\" or \"$\" in a macrocell leaf")),
            }
        }
        Ok(Square::of_bits(LEAF_LEVEL.into(), bits))
    }

    fn node(&mut self, line: &'a str) -> Result<Square> {
        let mut words = Words::new(self.text, line);
        let level = words.number(1, u64::MAX.into(), "a macrocell node: a leaf, or a level and four numbers")? as u64;
        let mut quarters = [0; 4];
        for quarter in &mut quarters {
            *quarter = if level == 1 { self.cell(&mut words)? } else { self.child(&mut words, level - 1)? };
        }
        words.end()?;
        if level <= LEAF_LEVEL.into() {
            let bits = quarters.map(|quarter| if level == 1 { quarter.into() } else { self.content(quarter).bits() });
            let half = 1 << (level - 1);
            return Ok(Square::of_bits(level, bits[0] | bits[1] << half | (bits[2] | bits[3] << half) << (8 * half)));
        }
        Ok(Square { level, content: self.join(level, quarters) })
    }

    fn join(&self, level: u64, quarters: [u32; 4]) -> Content {
        if quarters.iter().all(|&quarter| self.is_empty(quarter)) {
            Content::Empty
        } else if level == u64::from(Block::LEVEL) {
            Content::Tree(leaf_of(quarters.map(|quarter| self.content(quarter).bits())))
        } else if level < IN_RANGE_LEVEL.into() {
            Content::Tree(self.branch(quarters))
        } else {
            Content::Vast(quarters)
        }
    }

    fn branch(&self, quarters: [u32; 4]) -> Node {
        Node::branch(quarters.map(|quarter| self.content(quarter).tree()))
    }

    /// 1 for a live state, and 0 for a dead one.
    fn cell(&mut self, words: &mut Words) -> Result<u32> {
        let at = words.rest;
        let state = words.number(0, 255, "a cell's state, from 0 to 255")? as u32;
        self.dropped_markings |= state > 1;
        Markings::is_live(self.markings, state).map(u32::from).map_err(|cause| self.text.error(at, cause))
    }

    fn child(&self, words: &mut Words, level: u64) -> Result<u32> {
        let at = words.rest;
        let number = words.number(0, self.squares.len() as i128, "0 or the number of an earlier node")? as u32;
        match number.checked_sub(1).map(|index| self.squares[index as usize].level) {
            Some(found) if found != level => {
                Err(self.text.error(at, format!("found node {number} of level {found}, expected level {level}")))
            }
            _ => Ok(number),
        }
    }

    fn root(&self) -> Result<Cells> {
        let Some(Square { level, content }) = self.squares.last() else { return Ok(Cells::default()) };
        let extent = root_extent((*level).min(IN_RANGE_LEVEL.into()) as u32);
        let root = match content {
            Content::Bits(bits) => leaf_of([*bits, 0, 0, 0]),
            Content::Vast(quarters) => self.middle(*quarters)?,
            _ => content.tree(),
        };
        Cells::from_tree(root, Extent { level: extent.level.max(Block::LEVEL), ..extent }).in_range()
    }

    /// The part of a vast root that covers the coordinate range. The rest of it must be empty.
    fn middle(&self, mut quarters: [u32; 4]) -> Result<Node> {
        for (place, quarter) in quarters.iter_mut().enumerate() {
            let inward = 3 - place;
            while let Content::Vast(parts) = self.content(*quarter) {
                if (0..4).any(|part| part != inward && !self.is_empty(parts[part])) {
                    return Err(Error::out_of_range());
                }
                *quarter = parts[inward];
            }
        }
        Ok(self.branch(quarters))
    }
}

fn leaf_of(quarters: [u64; 4]) -> Node {
    let rows = quarters.map(u64::to_le_bytes);
    Node::leaf(Block(std::array::from_fn(|y| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]))))
}
