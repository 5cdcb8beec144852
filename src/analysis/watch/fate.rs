//! What the live notice says of a run.

use std::fmt;

use crate::analysis::background::LiveBackground;
use crate::analysis::settling::motion::Motion;
use crate::base::count::grouped;

/// What a pattern has settled into, and the first generation at which that holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Extinct {
        since: u64,
    },
    /// No cell differs from a background that is not dead.
    OnlyBackground {
        background: LiveBackground,
        since: u64,
    },
    Still {
        since: u64,
    },
    Repeats {
        period: u64,
        since: u64,
    },
    Travels {
        motion: Motion,
        since: u64,
    },
    /// Objects that repeat and ships that fly apart, so it never repeats as a whole.
    Ash {
        since: u64,
    },
}

impl Fate {
    /// The generation by which someone watching has seen it happen.
    pub(super) fn evident_at(self) -> u64 {
        match self {
            Self::Extinct { since } | Self::OnlyBackground { since, .. } | Self::Ash { since } => since,
            Self::Still { since } => since.saturating_add(1),
            Self::Repeats { period, since } | Self::Travels { motion: Motion { period, .. }, since } => {
                since.saturating_add(period)
            }
        }
    }

    /// The first generation at which it holds.
    #[cfg(any(test, feature = "web"))]
    pub fn since(self) -> u64 {
        match self {
            Self::Extinct { since }
            | Self::OnlyBackground { since, .. }
            | Self::Still { since }
            | Self::Repeats { since, .. }
            | Self::Travels { since, .. }
            | Self::Ash { since } => since,
        }
    }

    /// Whether there is nothing more to watch.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Extinct { .. } | Self::OnlyBackground { .. } | Self::Still { .. })
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Extinct { since } => write!(out, "Died out at generation {}", grouped(since)),
            Self::OnlyBackground { background, since } => {
                write!(out, "Only background since generation {}: {background}", grouped(since))
            }
            Self::Still { since } => write!(out, "Still since generation {}", grouped(since)),
            Self::Repeats { period, since } => {
                write!(out, "Repeats with period {} since generation {}", grouped(period), grouped(since))
            }
            Self::Travels { motion, since } => {
                write!(out, "Travels at {} since generation {}", motion.speed(), grouped(since))
            }
            Self::Ash { since } => write!(out, "Settled at generation {}, with ships escaping", grouped(since)),
        }
    }
}
