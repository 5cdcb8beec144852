//! What a pattern is made of: identify, census, and the object at one cell.

mod activity;
mod behaviour;
mod census;
mod clusters;
mod codes;
mod identify;
mod identity;
mod life_name;
#[cfg(any(test, feature = "lab"))]
mod locate;
mod names;
#[cfg(any(test, feature = "lab"))]
mod object_at;
mod phases;
mod sources;
pub(super) mod split;
mod tally;
mod unfold;

pub use census::*;
pub use identify::identify;
pub use identity::{Identity, Kind};
pub use names::Naming;
#[cfg(any(test, feature = "search", feature = "web"))]
pub use phases::phases_of;
#[cfg(any(test, feature = "pictures", feature = "search"))]
pub use sources::Source;
#[cfg(any(test, feature = "search"))]
pub use {
    behaviour::{Behaviour, final_behaviour},
    codes::why_no_apgcodes,
    tally::{Tally, tally_objects},
};
#[cfg(any(test, feature = "lab"))]
pub use {locate::locate, object_at::object_at};
#[cfg(any(test, feature = "web"))]
pub(super) use {names::library_name, unfold::on_open_plane};

/// The work after which an analysis gives up and says "unknown": five to ten seconds.
pub const WORK_LIMIT: i64 = 5_000_000_000;
