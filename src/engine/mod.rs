//! The engines. They differ in which cells they work on, and hand those to a kernel, which knows the rule.
//!
//! | Module | Job |
//! |---|---|
//! | [`contract`], [`settings`] | What every engine does, and what the user may choose |
//! | [`kernel`], [`dense`], [`tiles`] | Stepping with a bit for each cell |
//! | [`tiling`], [`generations`] | Large tiles, and stepping them as planes of bits under Generations |
//! | [`state_kernel`], [`state_tiles`] | Stepping them with a byte for each cell, under any other rule |
//! | [`layout`], [`hashlife`] | The choice among those three, and leaping with bits or bytes |
//! | [`bit_runner`], [`state_runner`] | Running a pattern where HashLife cannot, or may not |
//! | [`cycle`], [`shortcuts`] | Skipping generations there |
//! | [`scout`], [`auto`] | Moving a pattern between tiles and HashLife |

#![expect(clippy::needless_range_loop, reason = "in wasm, iterator adapters are not always inlined")]

mod auto;
mod bit_runner;
mod contract;
mod cycle;
mod dense;
mod generations;
mod hashlife;
mod kernel;
mod layout;
mod scout;
mod settings;
mod shortcuts;
mod state_kernel;
mod state_runner;
mod state_tiles;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;

use self::auto::Auto;
use self::bit_runner::BitRunner;
pub use self::contract::{Engine, LiveCells, out_of_memory};
use self::hashlife::HashLife;
#[cfg(all(target_arch = "wasm32", any(feature = "web", feature = "lab")))]
pub use self::kernel::Linker;
use self::layout::Layout;
pub use self::settings::{EngineChoice, Settings};
use self::state_runner::StateRunner;
#[cfg(any(test, feature = "search"))]
pub use self::tiles::field;
use crate::base::error::Result;
use crate::pattern::Pattern;

/// Loads a pattern into the engine that its rule and the settings ask for.
pub fn start(pattern: &Pattern, settings: Settings) -> Result<Box<dyn Engine>> {
    let layout = Layout::of(&pattern.rule);
    let Settings { engine, memory } = settings;
    Ok(match (settings.may_leap(&pattern.rule), &layout) {
        (false, Layout::Bits(logic)) => Box::new(BitRunner::new(pattern, logic, memory)?),
        (false, _) => Box::new(StateRunner::new(pattern, layout, memory)?),
        (true, _) if engine == EngineChoice::HashLife => Box::new(HashLife::new(pattern, &layout, memory)?),
        (true, _) => Box::new(Auto::new(pattern, &layout, memory)?),
    })
}
