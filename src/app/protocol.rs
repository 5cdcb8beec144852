//! The messages between the page and the [`App`](super::App). Their TypeScript types are generated from these.
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

use serde::{Deserialize, Serialize};

/// Declares messages that travel in one direction.
macro_rules! messages {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, $direction)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

messages! { Deserialize:
    pub enum Command {
        Resize(Screen),
        /// Moves the picture by some pixels.
        Pan([f64; 2]),
        Zoom { doublings: f64, about: [f64; 2] },
        Fit,

        /// Starts a stroke, which toggles the cell there and paints the others it meets to match.
        Press([f64; 2]),
        Drag([f64; 2]),
        Release,
        /// Takes back the stroke in progress: it turned out to be the start of a pinch.
        Abort,

        Step,
        TogglePlay,
        /// Some notches faster, or slower if negative.
        ShiftSpeed(i32),

        Random,
        Clear,
        Reset,
        SetWorld(World),
        Open(
            #[serde(with = "serde_bytes")]
            #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
            Vec<u8>,
        ),
    }

    pub struct Screen {
        pub size: [u32; 2],
        /// Canvas pixels in one CSS pixel.
        pub ratio: f64,
        /// How far controls cover the canvas at the left, top, right and bottom.
        pub margins: [u32; 4],
    }
}

/// A grid, as the world picker has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct World {
    pub kind: WorldKind,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum WorldKind {
    Plane,
    Board,
    Torus,
    Klein,
    CrossSurface,
    Sphere,
}

messages! { Serialize:
    /// The answer to a command that went through.
    pub enum Reply {
        Done,
        /// It is done, and there is something to tell the user.
        Note(String),
    }

    pub struct Status {
        pub generation: String,
        pub population: String,
        pub playing: bool,
        pub speed: SpeedStatus,
        /// That the pattern has died out, become still or repeats.
        pub fate: Option<String>,
        pub rule: String,
        pub world: World,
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
