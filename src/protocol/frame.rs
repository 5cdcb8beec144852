//! What goes to the page with every frame.

use serde::Serialize;

use super::{Tool, World};
use crate::protocol::{Bytes, messages};

messages! { (Serialize)
    pub struct Status {
        pub generation: String,
        pub population: String,
        pub playing: bool,
        pub journey: Option<Journey>,
        pub keeps_in_view: bool,
        pub speed: SpeedStatus,
        /// That the pattern has died out, become still or repeats.
        pub fate: Option<String>,
        /// Whether that fate is to fly off as one ship.
        pub travels: bool,
        pub rule: RuleStatus,
        pub title: Option<String>,
        pub timeline: Timeline,
        /// Whether the user has changed cells of this run.
        pub is_edited: bool,
        pub can_undo: bool,
        pub can_redo: bool,
        pub workbench: WorkbenchStatus,
        /// While this and the generation stay the same, so does the record.
        pub revision: u32,
    }

    /// Where the current generation is in the run, from 0 to `notches`.
    pub struct Timeline {
        pub notch: u32,
        pub notches: u32,
    }

    pub struct WorkbenchStatus {
        pub tool: Option<Tool>,
        pub has_selection: bool,
        pub has_ghost: bool,
        pub can_open_ghost: bool,
        /// The coordinates of the cell pointed at.
        pub pointer: Option<String>,
        /// Of the ghost or the selection.
        pub size: Option<String>,
        /// What a screen reader says.
        pub announcement: Option<String>,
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
        /// The selection, or the ghost if it `floats`.
        pub marked: Option<[i32; 4]>,
        pub floats: bool,
        pub cursor: Option<[i32; 4]>,
        /// While the learning view is on, and cells are large enough for it.
        pub lesson: Option<Lesson>,
    }

    pub struct Lesson {
        /// For each entry of the view, the sum of: 1 about to be born, 2 about to die, 4 a neighbour of the cell
        /// pointed at, 8 that cell.
        pub marks: Bytes,
        pub reason: Option<String>,
    }
}
