//! What a pattern or an object has been found to be.

use std::fmt;

use super::activity::Activity;
use super::names::Naming;
use crate::analysis::background::LiveBackground;
use crate::analysis::settling::motion::Motion;
use crate::base::count::grouped;

/// What a whole pattern becomes. Later releases may know more kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell is left.
    Extinct,
    /// No cell changes.
    StillLife,
    /// It comes back in place.
    Oscillator,
    /// It comes back moved.
    Spaceship,
    /// After each period it is the same but for more ships.
    Gun,
    /// After each period it has moved, and is the same but for more debris that stays, and perhaps more ships.
    Puffer,
    /// After each period it has moved, and is the same but for more ships.
    Rake,
    /// Periodic objects and ships that fly apart.
    Ash,
}

impl Kind {
    /// The word that the command line's JSON has for it, such as `still life`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Ash => "ash",
        }
    }

    /// The kind of something that repeats as a whole.
    pub(crate) fn of(motion: Motion) -> Self {
        if motion.travels() {
            Self::Spaceship
        } else if motion.period == 1 {
            Self::StillLife
        } else {
            Self::Oscillator
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub kind: Kind,
    /// How it repeats. For ash, the period is the one after which every part of it is back.
    pub motion: Motion,
    /// The first generation at which this holds.
    pub since: u64,
    pub naming: Naming,
    /// What a gun, a puffer or a rake adds in each period, and how many. It is empty if that cannot be told.
    pub emits: Vec<(Naming, usize)>,
    /// What an extinct pattern leaves, if not dead cells.
    pub background: Option<LiveBackground>,
    /// The figures of a still life, an oscillator or a spaceship.
    pub activity: Option<Activity>,
}

/// Says what it is, without its name or since when.
impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = grouped(self.motion.period);
        let Motion { dx, dy, .. } = self.motion;
        let travel = || format!("at {}, moving ({dx}, {dy}) in a period of {period}", self.motion.speed());
        match self.kind {
            Kind::Extinct => match self.background {
                Some(background) => write!(out, "Only background ({background})"),
                None => write!(out, "Extinct"),
            },
            Kind::StillLife => write!(out, "Still life"),
            Kind::Oscillator => write!(out, "Oscillator of period {period}"),
            Kind::Spaceship => write!(out, "Spaceship {}", travel()),
            Kind::Ash => write!(out, "Ash: objects that repeat, and ships that fly apart"),
            Kind::Gun => write!(out, "Gun of period {period}{}", self.clause_of_emissions("emitting")),
            Kind::Puffer => write!(out, "Puffer {}{}", travel(), self.clause_of_emissions("leaving")),
            Kind::Rake => write!(out, "Rake {}{}", travel(), self.clause_of_emissions("emitting")),
        }
    }
}

impl Identity {
    /// Such as ", leaving 4 × Block, 2 × Boat and 1 × Glider". It is empty if nothing is listed.
    fn clause_of_emissions(&self, verb: &str) -> String {
        let items: Vec<_> = self.emits.iter().map(|(naming, count)| format!("{count} × {}", naming.title())).collect();
        match items.as_slice() {
            [] => String::new(),
            [only] => format!(", {verb} {only}"),
            [others @ .., last] => format!(", {verb} {} and {last}", others.join(", ")),
        }
    }
}
