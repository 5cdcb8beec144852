//! Why a cell lives or dies, in words, from any rule's table.
//!
//! A set of neighbour counts is a bit mask here, with bit n for n live neighbours.

use crate::protocol::Example;
use crate::rule::{Rule, Table, bit_of};

/// Why a rule has no [`explained_table`].
pub const WHY_UNEXPLAINED: &str =
    "The learning view explains only rules in which a cell is live or dead, by its eight nearest neighbours.";

/// How many arrangements nine cells have.
const NEIGHBOURHOODS: u16 = 512;
/// An odd stride visits every neighbourhood, and this one meets scattered ones early, which make the best examples.
const EXAMPLE_STRIDE: u32 = 173;
/// An example has as near to this many live neighbours as its cause allows.
const IDEAL_EXAMPLE_COUNT: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Underpopulation,
    Survival,
    Overpopulation,
    Reproduction,
    /// Neither too few neighbours nor too many, and yet the rule does not keep it.
    NoSurvival,
    NoBirth,
}

impl Cause {
    /// Those that are worth an example, in the order in which they are taught.
    const TAUGHT: [Self; 5] =
        [Self::Underpopulation, Self::Survival, Self::Overpopulation, Self::Reproduction, Self::NoSurvival];

    fn name(self) -> &'static str {
        match self {
            Self::Underpopulation => "Underpopulation",
            Self::Survival => "Survival",
            Self::Overpopulation => "Overpopulation",
            Self::Reproduction => "Reproduction",
            Self::NoSurvival => "No survival",
            Self::NoBirth => "No birth",
        }
    }

    fn starts_live(self) -> bool {
        !matches!(self, Self::Reproduction | Self::NoBirth)
    }

    fn outcome(self) -> &'static str {
        match self {
            Self::Underpopulation | Self::Overpopulation | Self::NoSurvival => "dies",
            Self::Survival => "lives on",
            Self::Reproduction => "is born",
            Self::NoBirth => "stays dead",
        }
    }
}

/// The counts that can lead to each outcome, for a cell in one state. A count may be in both.
#[derive(Clone, Copy, Default)]
struct Outcomes {
    dead: u16,
    live: u16,
}

pub struct Causes {
    table: Table,
    /// The bits of the neighbours that the rule looks at.
    pub neighbours: u16,
    of_dead_cell: Outcomes,
    of_live_cell: Outcomes,
}

/// The table that decides which cells of a rule live, if one does.
pub fn explained_table(rule: &Rule) -> Option<Table> {
    rule.without_markings().table().copied()
}

/// A case of each way to be born, live on or die that a rule has.
pub fn examples(rule: &Rule) -> Vec<Example> {
    let Some(table) = explained_table(rule) else { return Vec::new() };
    let causes = Causes::new(table);
    Cause::TAUGHT.into_iter().filter_map(|cause| causes.example(cause)).collect()
}

/// What becomes of the middle cell of one neighbourhood, and why.
pub fn case_of(rule: &Rule, around: u16) -> Option<Example> {
    let causes = Causes::new(explained_table(rule)?);
    Some(Example {
        name: causes.cause(around).name(),
        text: causes.reason(around),
        around,
        lives: causes.table.next(around),
    })
}

impl Causes {
    pub fn new(table: Table) -> Self {
        let neighbours = neighbours_that_matter(&table);
        let mut causes =
            Self { table, neighbours, of_dead_cell: Outcomes::default(), of_live_cell: Outcomes::default() };
        for around in 0..NEIGHBOURHOODS {
            let count = causes.count_bit(around);
            let outcomes = if is_live(around) { &mut causes.of_live_cell } else { &mut causes.of_dead_cell };
            if table.next(around) {
                outcomes.live |= count;
            } else {
                outcomes.dead |= count;
            }
        }
        causes
    }

    fn count(&self, around: u16) -> u32 {
        (around & self.neighbours).count_ones()
    }

    fn count_bit(&self, around: u16) -> u16 {
        1 << self.count(around)
    }

    fn cause(&self, around: u16) -> Cause {
        let count = self.count(around);
        let survives_with = self.of_live_cell.live;
        match (is_live(around), self.table.next(around)) {
            (true, true) => Cause::Survival,
            (false, true) => Cause::Reproduction,
            (false, false) => Cause::NoBirth,
            (true, false) if survives_with == 0 => Cause::NoSurvival,
            (true, false) if count > survives_with.ilog2() => Cause::Overpopulation,
            (true, false) if count < survives_with.trailing_zeros() => Cause::Underpopulation,
            (true, false) => Cause::NoSurvival,
        }
    }

    /// `placed` is added where the count alone does not decide.
    fn sentence(&self, cause: Cause, counts: u16, placed: &str) -> String {
        let state = if cause.starts_live() { "live" } else { "dead" };
        let outcomes = if cause.starts_live() { self.of_live_cell } else { self.of_dead_cell };
        let count_decides = outcomes.dead & outcomes.live & counts == 0;
        let placed = if count_decides { "" } else { placed };
        let listed = listed(counts);
        let plural = if listed == "1" { "" } else { "s" };
        format!("{state} cell with {listed} live neighbour{plural}{placed} {}.", cause.outcome())
    }

    /// One line on the middle cell of a neighbourhood.
    pub fn reason(&self, around: u16) -> String {
        let cause = self.cause(around);
        format!("{}: a {}", cause.name(), self.sentence(cause, self.count_bit(around), ", placed like this,"))
    }

    fn example(&self, cause: Cause) -> Option<Example> {
        let all = u32::from(NEIGHBOURHOODS);
        let shuffled = (0..all).map(|i| (i * EXAMPLE_STRIDE % all) as u16);
        let cases: Vec<u16> = shuffled.filter(|&around| self.cause(around) == cause).collect();
        let best = cases.iter().min_by_key(|&&around| self.count(around).abs_diff(IDEAL_EXAMPLE_COUNT))?;
        let around = best & (self.neighbours | Table::CENTRE);
        let counts = cases.iter().fold(0, |counts, &around| counts | self.count_bit(around));
        let text = format!("A {}", self.sentence(cause, counts, ", in certain places,"));
        Some(Example { name: cause.name(), text, around, lives: self.table.next(around) })
    }
}

fn is_live(around: u16) -> bool {
    around & Table::CENTRE != 0
}

/// The bits of the neighbours that can change an outcome, or all of them if none can.
fn neighbours_that_matter(table: &Table) -> u16 {
    let matter = (0..9).map(bit_of).filter(|&bit| table.depends_on(bit)).sum::<u16>() & Table::NEIGHBOURS;
    if matter == 0 { Table::NEIGHBOURS } else { matter }
}

/// Some counts, of which there is at least one, as "3", "4 to 8" or "1, 3 or 5".
fn listed(counts: u16) -> String {
    let least = counts.trailing_zeros();
    let most = counts.ilog2();
    let is_unbroken = counts.count_ones() == most - least + 1;
    if is_unbroken && counts.count_ones() >= 3 {
        return format!("{least} to {most}");
    }
    let mut text = least.to_string();
    for count in (least + 1..=most).filter(|count| counts >> count & 1 == 1) {
        let separator = if count == most { " or " } else { ", " };
        text += &format!("{separator}{count}");
    }
    text
}
