//! The messages between the page and the [`App`](super::App). Their TypeScript types are generated from these.
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

use serde::{Deserialize, Serialize};

/// Declares messages, with the directions in which they travel.
macro_rules! messages {
    ($directions:tt $($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[derive $directions]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

messages! { (Deserialize)
    pub enum Command {
        Resize(Screen),
        /// Moves the picture by some pixels.
        Pan([f64; 2]),
        Zoom { doublings: f64, about: [f64; 2] },
        Fit,
        ToggleKeepInView,

        /// Starts a stroke, which toggles the cell there and paints the others it meets to match.
        Press([f64; 2]),
        Drag([f64; 2]),
        Release,
        /// Takes back the stroke in progress: it turned out to be the start of a pinch.
        Abort,

        Step,
        TogglePlay,
        /// A generation as people type it.
        GoTo(String),
        Cancel,
        /// Some notches faster, or slower if negative.
        ShiftSpeed(i32),

        Random,
        Clear,
        Reset,

        SetWorld(World),
        /// A rule with its grid.
        SetRule(String),
        /// A rule, or its name, for the current grid.
        SetBaseRule(String),
        /// The counts of neighbours at which cells are born and survive, as bit masks.
        SetCounts { birth: u16, survival: u16 },
        CheckRule(String),
        RuleNames,

        Open(Bytes),
        /// Asks for a file, by its format's extension.
        Write(String),
        Formats,
        About,
    }

    pub struct Device {
        pub screen: Screen,
        /// The engine's memory limit, in MiB.
        pub memory: u32,
    }

    pub struct Screen {
        pub size: [u32; 2],
        /// Canvas pixels in one CSS pixel.
        pub ratio: f64,
        /// How far controls cover the canvas at the left, top, right and bottom.
        pub margins: [u32; 4],
    }
}

messages! { (Serialize, Deserialize)
    pub struct Bytes(
        #[serde(with = "serde_bytes")]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
        pub Vec<u8>,
    );

    /// A grid, as the world picker has it.
    pub struct World {
        pub kind: WorldKind,
        pub width: u32,
        pub height: u32,
    }

    pub enum WorldKind {
        Plane,
        Board,
        Torus,
        Klein,
        CrossSurface,
        Sphere,
    }
}

messages! { (Serialize)
    /// The answer to a command that went through.
    pub enum Reply {
        Done,
        /// It is done, and there is something to tell the user.
        Note(String),
        Rule(RuleStatus),
        Names(Vec<&'static str>),
        Formats(Vec<FormatChoice>),
        File(File),
        About(About),
    }

    pub struct FormatChoice {
        pub name: &'static str,
        pub extension: &'static str,
    }

    pub struct File {
        pub name: String,
        pub bytes: Bytes,
        /// What the format could not keep.
        pub warning: Option<String>,
    }

    pub struct About {
        pub author: Option<String>,
        pub comments: String,
    }

    pub struct Status {
        pub generation: String,
        pub population: String,
        pub playing: bool,
        pub journey: Option<Journey>,
        pub keeps_in_view: bool,
        pub speed: SpeedStatus,
        /// That the pattern has died out, become still or repeats.
        pub fate: Option<String>,
        pub rule: RuleStatus,
        pub title: Option<String>,
    }

    /// A run to a generation, while it is under way.
    pub struct Journey {
        pub target: String,
        /// From 0 to 1.
        pub share: f64,
    }

    pub struct RuleStatus {
        pub notation: String,
        pub name: Option<&'static str>,
        /// Only for a totalistic rule.
        pub counts: Option<CountsStatus>,
        pub world: World,
    }

    pub struct CountsStatus {
        pub birth: u16,
        pub survival: u16,
        pub neighbours: u32,
    }

    pub struct SpeedStatus {
        pub tick_ms: u32,
        /// Generations in one tick.
        pub step: f64,
        /// Generations a second really reached.
        pub rate: Option<f64>,
        pub slowest: bool,
        pub fastest: bool,
    }

    /// How to put the view on the canvas. Outlines are a left, top, right and bottom.
    pub struct Scene {
        /// Columns and rows of entries in the view.
        pub entries: [u32; 2],
        /// Pixels a side in one entry.
        pub scale: u32,
        /// One entry covers 2^shrink cells a side.
        pub shrink: u32,
        /// Pixels of the first column and row that are off the canvas.
        pub overhang: [u32; 2],
        /// The edge of a bounded grid.
        pub grid: Option<[i32; 4]>,
        pub joined: bool,
    }
}
