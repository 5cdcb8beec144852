//! The rule that a file defines.

use std::fmt;
use std::sync::Arc;

use super::fault::{Checked, Fault};
use super::sections::Section;
use super::table::RuleTable;
use super::table_reader;
use super::tree::RuleTree;
use crate::base::geometry::Point;
use crate::rule::around::Around;
use crate::rule::two_state::Neighbourhood;

enum Definition {
    Table(RuleTable),
    Tree(RuleTree),
}

pub struct RuleFile {
    /// It is kept for its colours, names and icons, and to go with the pattern when that is saved.
    pub(super) text: Arc<str>,
    definition: Definition,
}

impl RuleFile {
    /// The rule, still without its text.
    pub(super) fn parse(text: &str) -> Checked<Self> {
        let section = Section::find(text, &["@TABLE", "@TREE"]);
        let section = section.ok_or(Fault { line: 1, cause: "the rule file has no @TABLE or @TREE section".into() })?;
        let definition = if section.heading.text.starts_with("@TABLE") {
            Definition::Table(table_reader::read(&section)?)
        } else {
            Definition::Tree(RuleTree::read(&section)?)
        };
        let file = Self { text: Arc::default(), definition };
        if file.next(&Around::default()) != 0 {
            return Err(section.heading.fault("the rule gives birth in empty space, which would fill the whole plane"));
        }
        Ok(file)
    }

    pub(in crate::rule) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::rule) fn states(&self) -> u32 {
        match &self.definition {
            Definition::Table(table) => table.states,
            Definition::Tree(tree) => tree.states,
        }
    }

    pub(in crate::rule) fn neighbourhood(&self) -> Neighbourhood {
        match &self.definition {
            Definition::Table(table) => table.ring.neighbourhood,
            Definition::Tree(tree) => tree.neighbourhood,
        }
    }

    pub(in crate::rule) fn next(&self, around: &Around) -> u8 {
        match &self.definition {
            Definition::Table(table) => table.next(around),
            Definition::Tree(tree) => tree.next(around),
        }
    }

    pub(in crate::rule) fn table_lines(&self) -> usize {
        if let Definition::Table(table) = &self.definition { table.lines() } else { 0 }
    }

    pub(in crate::rule) fn keeps_empty_cells_empty(&self) -> bool {
        match &self.definition {
            Definition::Table(table) => table.keeps_empty_cells_empty(),
            Definition::Tree(tree) => tree.keeps_empty_cells_empty,
        }
    }

    /// Only the symmetries that a table declares are known.
    pub(in crate::rule) fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        matches!(&self.definition, Definition::Table(table) if table.ring.allows(&table.symmetry, turn))
    }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RuleFile {}

impl fmt::Debug for RuleFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
