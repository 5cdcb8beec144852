//! Reads macrocell into a tree that shares its nodes as the file does.

use std::cell::Cell;

use super::layout::{IN_RANGE_LEVEL, LEAF_LEVEL, is_header, next_number, root_extent};
use super::small::Small;
use crate::base::error::{Error, Result};
use crate::format::notes::{self, Note};
use crate::format::opened::Opened;
use crate::format::options::ReadOptions;
use crate::format::reading::{Reading, require};
use crate::format::states::{checked_state, default_rule, read_rule};
use crate::format::text::{Text, Words, split_mark};
use crate::pattern::{Block, Cells, Extent, Node, Notes, Pattern};
use crate::rule::Rule;

/// The highest state that the format can hold, under any rule.
const HIGHEST_STATE: i128 = 255;

pub fn read(text: &Text, options: ReadOptions) -> Reading {
    require(text.lines().any(is_header))?;
    let lines = text.lines_below(is_header);
    let remarks = Remarks::read(text, &mut lines.clone().filter(|line| line.starts_with('#')), options)?;
    let mut reader = Reader { text, states: remarks.rule.states(), squares: Vec::new() };
    for line in lines.filter(|line| !line.starts_with('#')) {
        next_number(reader.squares.len())?;
        let square = if line.starts_with(['.', '*', '$']) { reader.leaf(line)? } else { reader.node(line)? };
        reader.squares.push(square);
    }
    let Remarks { rule, generation, notes, has_frames } = remarks;
    let pattern = Pattern { cells: reader.root()?, rule, generation, notes: notes.into() };
    let mut opened = Opened::on_grid(pattern)?;
    // Any first part of a file is a file too, but one whose last node does not hold all the others.
    if !has_frames && reader.squares.iter().rev().skip(1).any(|square| !square.is_used.get()) {
        opened.warnings.push("the file looks cut short: some of its nodes are not part of the last one".into());
    }
    Ok(opened)
}

/// What the lines that start with `#` give.
#[derive(Default)]
struct Remarks {
    rule: Rule,
    generation: u64,
    notes: Notes,
    has_frames: bool,
}

impl Remarks {
    fn read(text: &Text, lines: &mut dyn Iterator<Item = &str>, options: ReadOptions) -> Result<Self> {
        let mut remarks = Self { rule: default_rule(options), ..Self::default() };
        for line in lines {
            match split_mark(line) {
                // Golly's timeline, of which the last frame is the root.
                _ if line.starts_with("#FRAME") => remarks.has_frames = true,
                (b'R', notation) => remarks.rule = read_rule(text, notation.trim_start(), options)?,
                (b'G', rest) => remarks.generation = read_generation(text, rest)?,
                (b'N', name) => notes::add(&mut remarks.notes, Note::Name, name),
                (b'O', author) => notes::add(&mut remarks.notes, Note::Author, author),
                (_, comment) => notes::add(&mut remarks.notes, Note::Comment, comment),
            }
        }
        Ok(remarks)
    }
}

fn read_generation(text: &Text, line: &str) -> Result<u64> {
    let mut words = Words::new(text, line);
    let generation = words.number(0, u64::MAX.into(), "a generation from 0 to the limit of 2^64 - 1")?;
    words.end()?;
    Ok(generation as u64)
}

/// What a line of the file defines.
struct Square {
    level: u64,
    content: Content,
    /// Whether a later line has it as a quarter.
    is_used: Cell<bool>,
}

enum Content {
    Empty,
    Small(Small),
    /// Up to half the side of a root that covers the coordinate range.
    Tree(Node),
    /// A larger square, by the numbers of its quarters. No tree is made, as its depth would have no bound.
    Oversized([u32; 4]),
}

impl Content {
    fn small(&self) -> &Small {
        if let Self::Small(small) = self { small } else { &Small::EMPTY }
    }

    fn tree(&self) -> Node {
        if let Self::Tree(node) = self { node.clone() } else { Node::Empty }
    }
}

impl Square {
    fn new(level: u64, content: Content) -> Self {
        Self { level, content, is_used: Cell::new(false) }
    }

    fn of_small(level: u64, small: Small) -> Self {
        Self::new(level, if small.is_empty() { Content::Empty } else { Content::Small(small) })
    }
}

struct Reader<'a> {
    text: &'a Text<'a>,
    /// How many states the rule has.
    states: u32,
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
        let mut bits = 0;
        let mut x = 0;
        let mut y = 0;
        for (at, symbol) in line.bytes().enumerate() {
            match symbol {
                b'$' => {
                    x = 0;
                    y += 1;
                }
                b'.' => x += 1,
                b'*' if x < 8 && y < 8 => {
                    bits |= 1 << (8 * y + x);
                    x += 1;
                }
                b'*' => return Err(self.text.error(&line[at..], "found a cell outside the 8 × 8 square of its node")),
                _ => return Err(self.text.unexpected(&line[at..], "\".\", \"*\" or \"$\" in a macrocell leaf")),
            }
        }
        Ok(Square::of_small(LEAF_LEVEL.into(), Small::Bits(bits)))
    }

    fn node(&self, line: &'a str) -> Result<Square> {
        let mut words = Words::new(self.text, line);
        let level = words.number(1, u64::MAX.into(), "a macrocell node: a leaf, or a level and four numbers")? as u64;
        let mut quarters = [0; 4];
        for quarter in &mut quarters {
            *quarter = if level == 1 { self.cell(&mut words)? } else { self.child(&mut words, level - 1)? };
        }
        words.end()?;
        if level == 1 {
            let cells = quarters.map(|state| Small::of_cell(state as u8));
            return Ok(Square::of_small(level, Small::join(cells.each_ref(), 1)));
        }
        if level <= LEAF_LEVEL.into() {
            let parts = quarters.map(|quarter| self.content(quarter).small());
            return Ok(Square::of_small(level, Small::join(parts, 1 << (level - 1))));
        }
        Ok(Square::new(level, self.join(level, quarters)))
    }

    fn join(&self, level: u64, quarters: [u32; 4]) -> Content {
        if quarters.iter().all(|&quarter| self.is_empty(quarter)) {
            Content::Empty
        } else if level == u64::from(Block::LEVEL) {
            Content::Tree(Small::leaf_of(quarters.map(|quarter| self.content(quarter).small())))
        } else if level < IN_RANGE_LEVEL.into() {
            Content::Tree(self.branch(quarters))
        } else {
            Content::Oversized(quarters)
        }
    }

    fn branch(&self, quarters: [u32; 4]) -> Node {
        Node::branch(quarters.map(|quarter| self.content(quarter).tree()))
    }

    /// The state of a cell.
    fn cell(&self, words: &mut Words) -> Result<u32> {
        let at = words.rest;
        let state = words.number(0, HIGHEST_STATE, "a cell's state, from 0 to 255")? as u32;
        checked_state(self.text, at, state, self.states).map(u32::from)
    }

    /// The number of a quarter, which must be empty or of this level.
    fn child(&self, words: &mut Words, level: u64) -> Result<u32> {
        let at = words.rest;
        let number = words.number(0, self.squares.len() as i128, "0 or the number of an earlier node")? as u32;
        let Some(index) = number.checked_sub(1) else { return Ok(0) };
        let Square { level: found, is_used, .. } = &self.squares[index as usize];
        if *found != level {
            return Err(self.text.error(at, format!("found node {number} of level {found}, expected level {level}")));
        }
        is_used.set(true);
        Ok(number)
    }

    fn root(&self) -> Result<Cells> {
        let Some(Square { level, content, .. }) = self.squares.last() else { return Ok(Cells::default()) };
        let extent = root_extent((*level).min(IN_RANGE_LEVEL.into()) as u32);
        let root = match content {
            Content::Small(small) => Small::leaf_of([small, &Small::EMPTY, &Small::EMPTY, &Small::EMPTY]),
            Content::Oversized(quarters) => self.middle(*quarters)?,
            _ => content.tree(),
        };
        Cells::from_tree(root, Extent { level: extent.level.max(Block::LEVEL), ..extent }).in_range()
    }

    /// The part of an oversized root that covers the coordinate range. The rest of it must be empty.
    fn middle(&self, mut quarters: [u32; 4]) -> Result<Node> {
        for (place, quarter) in quarters.iter_mut().enumerate() {
            // The quarters run north-west, north-east, south-west, south-east, so this one touches the centre.
            let inward = 3 - place;
            while let Content::Oversized(parts) = self.content(*quarter) {
                if (0..4).any(|part| part != inward && !self.is_empty(parts[part])) {
                    return Err(Error::out_of_range());
                }
                *quarter = parts[inward];
            }
        }
        Ok(self.branch(quarters))
    }
}
