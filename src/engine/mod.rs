//! The engines, which all run the one [`kernel`] and differ in which cells they feed it.

mod auto;
mod circuit;
mod dense;
mod hashlife;
mod kernel;
mod recurrence;
mod stepping;
#[cfg(test)]
mod tests;
mod tiles;

use std::str::FromStr;

use self::auto::Auto;
use self::hashlife::HashLife;
use self::stepping::Stepping;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::view::View;

/// A pattern being run. Whatever a call returns, the engine is left at a true generation.
pub trait Engine: Send + Sync {
    fn generation(&self) -> u64;

    /// Runs until the generation is `target` or the budget is spent. Fails only when memory runs out.
    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()>;

    fn present(&mut self) -> &mut dyn Present;

    /// The current generation, for another engine to take over.
    fn pattern(&mut self, rule: &Rule) -> Pattern {
        Pattern { generation: self.generation(), ..Pattern::new(self.present().cells(), rule.clone()) }
    }
}

/// The cells of an engine's current generation.
pub trait Present {
    fn population(&mut self) -> u128;

    fn bounds(&mut self) -> Option<Rect>;

    /// Whether [`Self::cells`] would make at most about so many nodes.
    fn has_at_most(&mut self, nodes: u64) -> bool;

    fn cells(&mut self) -> Cells;

    fn draw(&mut self, view: &mut View);
}

/// Which engine runs a universe. The cells are the same whichever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Whichever suits the pattern.
    #[default]
    Auto,
    /// Steps generation by generation: tiles, or a dense board for a bounded grid.
    Tiles,
    /// Leaps over time where a pattern repeats itself. A bounded grid is stepped as by [`Self::Tiles`].
    HashLife,
}

impl FromStr for EngineChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::Auto),
            "tiles" => Ok(Self::Tiles),
            "hashlife" => Ok(Self::HashLife),
            _ => Err(Error::Invalid(format!("there is no engine {name:?}; expected auto, tiles or hashlife"))),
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

    /// Whether HashLife may run, which it does only on the open plane.
    pub fn may_leap(self, rule: &Rule) -> bool {
        self.engine != EngineChoice::Tiles && rule.grid().rect().is_none()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { engine: EngineChoice::Auto, memory: u64::from(Self::DEFAULT_MEBIBYTES) << 20 }
    }
}

/// Loads a pattern into the engine that the settings ask for.
pub fn start(pattern: &Pattern, settings: Settings) -> Result<Box<dyn Engine>> {
    Ok(match settings.engine {
        _ if !settings.may_leap(&pattern.rule) => Box::new(Stepping::new(pattern, settings.memory)?),
        EngineChoice::HashLife => Box::new(HashLife::new(pattern, settings.memory)?),
        _ => Box::new(Auto::new(pattern, settings.memory)?),
    })
}

pub fn out_of_memory(memory: u64) -> Error {
    Error::Limit(format!("the pattern needs more than the memory limit of {} MiB", memory >> 20))
}
