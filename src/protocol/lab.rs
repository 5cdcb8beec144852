//! The messages between the page and the lab.

use serde::{Deserialize, Serialize};

use super::shared::{AgeMap, Bytes, OriginRef, SiteMap, Thumbnail, messages};

messages! { (Deserialize)
    pub enum Job {
        Identify,
        /// The cell's x and y.
        ObjectAt([String; 2]),
        /// The generation on show, before which the objects are not to be shown.
        Census(String),
        Picture(Box<PictureJob>),
        /// The apgcode of an object to look for in the ash.
        Locate(String),
    }

    pub struct PictureJob {
        /// The left, top, right and bottom cells.
        pub area: [String; 4],
        pub is_selection: bool,
        /// Pixels a side.
        pub cell: Option<u32>,
        /// Of dead cells, live cells and grid lines, as #rrggbb. A rule's own colours take their place.
        pub colours: [String; 3],
        /// For a GIF.
        pub animation: Option<AnimationJob>,
        /// For colouring by age.
        pub ageing: Option<AgeingJob>,
    }

    pub struct AgeingJob {
        pub shown: AgeMap,
        /// The board's gradient for young cells, as RGBA pixels from the newest to the oldest.
        pub young: Bytes,
        /// The same for trails.
        pub trail: Bytes,
    }

    pub struct AnimationJob {
        pub frames: Option<u32>,
        /// Generations a frame, as people type them.
        pub step: String,
        pub delay_ms: u32,
    }
}

messages! { (Serialize)
    pub struct LabReport {
        /// Where the cells that the job was done on came from.
        pub origin: OriginRef,
        pub outcome: Outcome,
    }

    pub enum Outcome {
        /// The time or the memory ran out, or there is nothing to tell.
        Unknown,
        Finding(Finding),
        Census { settled: String, tallies: Vec<TallyRow> },
        /// A census has met a gun, a puffer or a rake, which never settles.
        Source(Finding),
        Picture { bytes: Bytes, summary: String },
        Located(Location),
    }

    /// Where and when a run makes an object. Both files hold its cells, with their generation.
    pub struct Location {
        pub in_ash: Bytes,
        pub new_born: Bytes,
        /// The generation of `new_born`.
        pub formed: String,
    }

    pub struct Finding {
        pub name: Option<&'static str>,
        pub description: String,
        pub apgcode: Option<String>,
        /// Why it has none, if the cause lies in the rule.
        pub why_no_apgcode: Option<&'static str>,
        pub since: String,
        /// Its heat and the like, in a line.
        pub figures: Option<String>,
        /// Only an oscillator has them.
        pub sites: Option<SiteMap>,
        /// An object that was pointed at, as a file.
        pub cells: Option<Bytes>,
    }

    pub struct TallyRow {
        pub title: String,
        pub description: String,
        pub count: u32,
        pub thumbnail: Thumbnail,
        /// All the objects of this kind, as a file with their generation, unless the board may never hold them.
        pub cells: Option<Bytes>,
    }
}
