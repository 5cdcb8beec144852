//! Why a cell lives or dies, in words, from any rule's table.

use crate::protocol::Example;
use crate::rule::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Underpopulation,
    Survival,
    Overpopulation,
    Reproduction,
    /// Neither too few neighbours nor too many, and yet the rule does not keep it.
    Death,
    Barren,
}

impl Cause {
    /// Its name, the cell's state, and what happens to the cell.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Underpopulation => ["Underpopulation", "live", "dies"],
            Self::Survival => ["Survival", "live", "lives on"],
            Self::Overpopulation => ["Overpopulation", "live", "dies"],
            Self::Reproduction => ["Reproduction", "dead", "is born"],
            Self::Death => ["No survival", "live", "dies"],
            Self::Barren => ["No birth", "dead", "stays dead"],
        }
    }
}

pub struct Causes {
    table: Table,
    /// The bits of the neighbours that the rule looks at.
    pub neighbours: u16,
    /// For a dead and a live cell, then for a dead and a live outcome: bit n is set if n neighbours can lead to it.
    counts: [[u16; 2]; 2],
}

impl Causes {
    pub fn new(table: Table) -> Self {
        let mut matter = 0;
        for bit in (0..9).map(|place| 1 << place) {
            if (0..512).any(|around| table.next(around) != table.next(around ^ bit)) {
                matter |= bit & Table::NEIGHBOURS;
            }
        }
        let neighbours = if matter == 0 { Table::NEIGHBOURS } else { matter };
        let mut counts = [[0; 2]; 2];
        for around in 0..512 {
            counts[usize::from(around & Table::CENTRE != 0)][usize::from(table.next(around))] |=
                1 << (around & neighbours).count_ones();
        }
        Self { table, neighbours, counts }
    }

    fn count_bit(&self, around: u16) -> u16 {
        1 << (around & self.neighbours).count_ones()
    }

    fn cause(&self, around: u16) -> Cause {
        let (count, survival) = (self.count_bit(around), self.counts[1][1]);
        match (around & Table::CENTRE != 0, self.table.next(around)) {
            (true, true) => Cause::Survival,
            (false, true) => Cause::Reproduction,
            (false, false) => Cause::Barren,
            _ if survival == 0 => Cause::Death,
            _ if count > survival => Cause::Overpopulation,
            _ if count.trailing_zeros() < survival.trailing_zeros() => Cause::Underpopulation,
            _ => Cause::Death,
        }
    }

    /// `placed` is added where the count alone does not decide.
    fn sentence(&self, cause: Cause, counts: u16, placed: &str) -> String {
        let [_, state, outcome] = cause.words();
        let [dies, lives] = self.counts[usize::from(state == "live")];
        let placed = if dies & lives & counts == 0 { "" } else { placed };
        let plural = if counts == 1 << 1 { "" } else { "s" };
        format!("{state} cell with {} live neighbour{plural}{placed} {outcome}.", listed(counts))
    }

    /// One line on the middle cell of a neighbourhood.
    pub fn reason(&self, around: u16) -> String {
        let cause = self.cause(around);
        format!("{}: a {}", cause.words()[0], self.sentence(cause, self.count_bit(around), ", placed like this,"))
    }

    /// A case of each way to be born, live on or die that the rule has.
    pub fn examples(&self) -> Vec<Example> {
        use Cause::*;
        let mut examples = Vec::new();
        for cause in [Underpopulation, Survival, Overpopulation, Reproduction, Death] {
            let (mut counts, mut best) = (0, (u32::MAX, 0));
            // An odd stride visits every neighbourhood, and meets scattered ones early.
            for around in (0..512).map(|i: u32| (i * 173 % 512) as u16).filter(|&around| self.cause(around) == cause) {
                let around = around & (self.neighbours | Table::CENTRE);
                counts |= self.count_bit(around);
                let oddness = (around & self.neighbours).count_ones().abs_diff(2);
                best = if oddness < best.0 { (oddness, around) } else { best };
            }
            if counts != 0 {
                let text = format!("A {}", self.sentence(cause, counts, ", in certain places,"));
                examples.push(Example { name: cause.words()[0], text, around: best.1, lives: self.table.next(best.1) });
            }
        }
        examples
    }
}

/// The set bits, of which there is at least one, as "3", "4 to 8" or "1, 3 or 5".
fn listed(counts: u16) -> String {
    let (least, most) = (counts.trailing_zeros(), counts.ilog2());
    if most - least >= 2 && counts.count_ones() == most - least + 1 {
        return format!("{least} to {most}");
    }
    let mut text = least.to_string();
    for count in (least + 1..=most).filter(|count| counts >> count & 1 == 1) {
        text += &format!("{}{count}", if count == most { " or " } else { ", " });
    }
    text
}
