//! The engines, which all run the one [`kernel`] and differ in which cells they feed it.
//!
//! | Module | Job |
//! |---|---|
//! | [`contract`], [`settings`] | What every engine does, and what the user may choose |
//! | [`kernel`] | Applying a rule to vectors of cells |
//! | [`dense`], [`tiles`], [`hashlife`] | The three ways to run a pattern |
//! | [`cycle`], [`shortcuts`] | Skipping generations where HashLife cannot run |
//! | [`stepping`], [`auto`] | Moving a pattern between tiles and a dense board, or between tiles and HashLife |

mod auto;
mod contract;
mod cycle;
mod dense;
mod hashlife;
mod kernel;
mod settings;
mod shortcuts;
mod stepping;
#[cfg(test)]
mod tests;
mod tiles;

use self::auto::Auto;
pub use self::contract::{Engine, LiveCells, out_of_memory};
use self::hashlife::HashLife;
use self::kernel::Logic;
pub use self::settings::{EngineChoice, Settings};
use self::stepping::Stepping;
use crate::base::error::{Error, Result};
use crate::pattern::Pattern;

/// The one range, in cells, that these engines can run. It is built into each of them:
///
/// - Tiles move by one cell between their two phases, and copy a ring one cell wide round a bounded grid.
/// - A dense board has a ring one cell wide.
/// - HashLife takes the middle of a square to be known for a quarter of its side in generations.
///
/// All other code in this folder asks [`Rule::range`](crate::rule::Rule::range).
const BUILT_IN_RANGE: i64 = 1;

/// Loads a pattern into the engine that its rule and the settings ask for.
pub fn start(pattern: &Pattern, settings: Settings) -> Result<Box<dyn Engine>> {
    let rule = &pattern.rule;
    if rule.range() != BUILT_IN_RANGE {
        return Err(Error::Invalid(format!("no engine runs a rule of range {}", rule.range())));
    }
    let logic = Logic::new(rule);
    Ok(if !settings.may_leap(rule) {
        Box::new(Stepping::new(pattern, &logic, settings.memory)?)
    } else if settings.engine == EngineChoice::HashLife {
        Box::new(HashLife::new(pattern, &logic, settings.memory)?)
    } else {
        Box::new(Auto::new(pattern, &logic, settings.memory)?)
    })
}
