//! What the user may choose about how a pattern is run.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::quote::quoted;
use crate::rule::Rule;

/// Which engine runs a universe. The cells are the same whichever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Whichever suits the pattern.
    #[default]
    Auto,
    /// Steps generation by generation: tiles, or a dense board for a bounded grid.
    Tiles,
    /// Leaps over time where a pattern repeats itself. A bounded grid, and a Larger than Life rule, are
    /// stepped as by [`Self::Tiles`].
    HashLife,
}

impl FromStr for EngineChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::Auto),
            "tiles" => Ok(Self::Tiles),
            "hashlife" => Ok(Self::HashLife),
            _ => Err(Error::Invalid(format!("there is no engine {}; expected auto, tiles or hashlife", quoted(name)))),
        }
    }
}

/// How a universe may use the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub engine: EngineChoice,
    /// The most bytes that an engine may hold.
    pub memory: u64,
}

impl Settings {
    pub const DEFAULT_MEBIBYTES: u32 = 1024;

    /// Whether HashLife may run, which it does only on the open plane, and not under Larger than Life.
    pub fn may_leap(self, rule: &Rule) -> bool {
        self.engine != EngineChoice::Tiles && !rule.is_larger_than_life() && rule.grid().rect().is_none()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: EngineChoice::Auto, memory: u64::from(Self::DEFAULT_MEBIBYTES) << 20 }
    }
}
