//! History, Super and Investigator: endings that add states to a two-state rule.
//!
//! Under History and Super the odd states are alive and the even ones dead, and they run as the two-state rule says.
//! What else a state tells is a marking: a trail, a label or a colour. The one exception is the wall, beside which
//! nothing lives. Investigator's states are fixed or blinking cells that force what their neighbours do.

use super::around::{Around, CENTRE, bit_of, bits_where};
use super::parsed::Parsed;
use super::two_state::{Table, TwoStateRule};
use crate::base::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    History,
    Super,
    Investigator,
}

impl Ending {
    /// Under History and Super, the one state that changes how its neighbours run.
    pub const WALL: u8 = 6;
    /// Under Super, a live cell that leaves no trail, and whose children leave none.
    pub const TRACELESS: u8 = 13;

    pub fn text(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn states(self) -> u32 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// A base without its ending, and the ending. An ending alone is that of Life.
    pub(super) fn split_off(base: &str) -> Option<(&str, Self)> {
        [Self::History, Self::Super, Self::Investigator].into_iter().find_map(|ending| {
            let (start, end) = base.split_at_checked(base.len().checked_sub(ending.text().len())?)?;
            let start = if start.is_empty() { "Life" } else { start };
            end.eq_ignore_ascii_case(ending.text()).then_some((start, ending))
        })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Marked {
    pub(super) ending: Ending,
    /// The rule without its ending.
    pub(super) plain: TwoStateRule,
    /// Its table, as it applies to the cells held.
    step: Table,
}

/// A set of states, a bit each.
#[derive(Clone, Copy)]
struct States(u32);

impl States {
    const ODD: u32 = 0xaaaa_aaaa;

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn has_any(self, states: &[u8]) -> bool {
        states.iter().any(|&state| self.has(state))
    }

    fn odd(self) -> Self {
        Self(self.0 & Self::ODD)
    }
}

impl Marked {
    pub(super) fn new(plain: TwoStateRule, ending: Ending) -> Parsed<Self> {
        if plain.table.alternates() {
            return Err(format!("{} does not go with a B0 rule whose background flashes", ending.text()));
        }
        let [step, _] = plain.table.steps();
        Ok(Self { ending, plain, step })
    }

    /// The same two-state rule under Super.
    pub(super) fn under_super(&self) -> Self {
        Self { ending: Ending::Super, plain: self.plain.clone(), step: self.step }
    }

    pub(super) fn has_symmetry(&self, turn: &dyn Fn(Point) -> Point) -> bool {
        // A wall acts on all its neighbours, even on those that the table ignores.
        self.step.has_symmetry(turn) && self.plain.neighbourhood.has_symmetry(turn)
    }

    pub(super) fn next(&self, around: &Around) -> u8 {
        let neighbours = (0..9).filter(|&cell| self.plain.neighbourhood.mask() & bit_of(cell) != 0);
        let near = States(neighbours.fold(0, |states, cell| states | 1 << around[cell]));
        match self.ending {
            Ending::History | Ending::Super => {
                let is_live = self.step.next(bits_where(around, &|state| state % 2 == 1));
                next_marking(around[CENTRE], near, is_live)
            }
            Ending::Investigator => self.next_under_investigator(around, near),
        }
    }

    fn next_under_investigator(&self, around: &Around, near: States) -> u8 {
        let state = around[CENTRE];
        match state {
            // These blink in pairs.
            6 | 10 | 12 | 19 => state + 1,
            7 | 11 | 13 | 20 => state - 1,
            2.. => state,
            1 if near.has_any(&[2, 3, 6, 7, 14, 16]) => 0,
            0 if near.has_any(&[8, 9, 12, 13, 14]) => 1,
            0 if near.has_any(&[15, 16]) && !near.has(1) => 0,
            _ => {
                let is_live = |neighbour: u8| match neighbour {
                    1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
                    17 | 19 => state == 0,
                    18 | 20 => state == 1,
                    _ => false,
                };
                self.step.next(bits_where(around, &is_live)).into()
            }
        }
    }
}

/// The next state under History or Super, given whether the two-state rule would have the cell live.
fn next_marking(state: u8, near: States, is_live: bool) -> u8 {
    let is_by_wall = near.has(Ending::WALL);
    let has_live_neighbour = near.odd().0 != 0;
    if is_by_wall && matches!(state, 7 | 8 | 13..) {
        return 0;
    }
    if state % 2 == 1 {
        return match state {
            _ if is_live && !is_by_wall => state,
            1 | 7 | 9 | 11 => state + 1,
            3 | 5 => 4,
            _ => 0,
        };
    }
    match state {
        Ending::WALL => state,
        4 | 8 if is_live => state - 1,
        _ if is_live => newborn(near.odd()),
        14 => 0,
        16 if has_live_neighbour || near.has(14) => 14,
        18 if near.has(22) => 22,
        20 if near.has(18) => 18,
        22 if near.has(20) => 20,
        24 if has_live_neighbour || near.has_any(&[14, 18]) => 18,
        _ => state,
    }
}

/// The state of a cell that is born among live neighbours in these states. It takes their colour if they agree on one.
fn newborn(parents: States) -> u8 {
    let Some(highest) = parents.0.checked_ilog2() else { return 1 };
    let others = parents.0 ^ 1 << highest;
    let agree = match highest {
        9 | 11 => others == 0 || others == 1 << 7,
        13.. => others == 0 || others == 1 << 3,
        _ => false,
    };
    let traced = parents.0 & ((1 << Ending::TRACELESS) - 1);
    let leave_no_trail = traced == 0 || traced == 1 << 7;
    match (agree, leave_no_trail) {
        (true, _) => highest as u8,
        (false, true) => Ending::TRACELESS,
        (false, false) => 1,
    }
}
