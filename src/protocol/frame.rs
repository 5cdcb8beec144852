//! What goes to the page with every frame.

use serde::Serialize;

use super::choices::{Tool, World};
use super::lessons::{LessonMarks, LessonStatus};
use super::scripts::{LabelMark, ScriptStatus};
use super::shared::{BoardRef, Bytes, OriginRef, messages};
use crate::view::{Age, Tint};

messages! { (Serialize)
    pub struct Status {
        pub board: BoardRef,
        /// What the generation on show follows from. An analysis of any other origin is out of date.
        pub origin: OriginRef,
        pub generation: String,
        pub population: String,
        pub playing: bool,
        pub jump: Option<Jump>,
        pub keeps_in_view: bool,
        pub speed: SpeedStatus,
        /// That the pattern has died out, become still or repeats.
        pub fate: Option<String>,
        /// Whether that fate is to fly off as one ship.
        pub travels: bool,
        pub rule: RuleStatus,
        pub title: Option<String>,
        pub slider: Slider,
        pub can_undo: bool,
        pub can_redo: bool,
        pub editor: EditorStatus,
        pub trial: TrialStatus,
        pub script: ScriptStatus,
        /// While it is there, the board is a lesson's, and only a link's record is of that board.
        pub lesson: Option<LessonStatus>,
        /// It counts changes of the view and the speed too. While this and the generation stay the same, so does the record.
        pub change_count: u32,
    }

    /// Where the current generation is in the run, from 0 to `notches`.
    pub struct Slider {
        pub notch: u32,
        pub notches: u32,
    }

    pub struct EditorStatus {
        pub tool: Option<Tool>,
        /// The state that the tools paint.
        pub state: u8,
        pub has_selection: bool,
        pub has_ghost: bool,
        pub has_cursor: bool,
        pub can_open_ghost: bool,
        /// The coordinates of the cell pointed at.
        pub pointer: Option<String>,
        /// The size, the place and the population of the ghost or the selection, each in a few words.
        pub measures: Vec<String>,
        /// What a screen reader says.
        pub announcement: Option<String>,
    }

    pub struct TrialStatus {
        /// What the ghost would do, or why that cannot be told.
        pub forecast: Option<String>,
        /// Whether the last ghost that was placed can be floated again.
        pub can_go_back: bool,
    }

    /// A run to a generation, while it is under way.
    pub struct Jump {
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
        /// The name of the rule file that defines it, if one does.
        pub file: Option<String>,
        /// Why there is no learning view, if there is none.
        pub why_unexplained: Option<&'static str>,
        pub states: u32,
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
        /// There are none while the overlay is blank, and then it must not be read.
        pub tints: Option<TintCodes>,
        /// It is there if the rule has [`Looks`], and is new whenever they may be.
        pub looks_id: Option<u32>,
        /// Whether cells are drawn as the icons of their states.
        pub shows_icons: bool,
        /// The edge of a bounded grid.
        pub grid: Option<[i32; 4]>,
        pub joined: bool,
        /// The selection, or the ghost if it `floats`.
        pub marked: Option<[i32; 4]>,
        pub floats: bool,
        pub cursor: Option<[i32; 4]>,
        /// While the learning view is on, and cells are large enough for it.
        pub explanation: Option<Explanation>,
        /// Whether there are grid lines, if a script says so.
        pub shows_lines: Option<bool>,
        pub labels: Vec<LabelMark>,
        pub lesson: Option<LessonMarks>,
    }

    /// How the board looks under a rule that has colours of its own. Each colour is a red, a green and a blue.
    pub struct Looks {
        /// The colour of each state, from 0 on.
        pub colours: Vec<[u8; 3]>,
        /// The name of each state. It is the user's text.
        pub names: Vec<String>,
        /// The colour of a far view.
        pub far: [u8; 3],
        pub line: [u8; 3],
        /// The colour of what is off a bounded grid, and that of its edge.
        pub outside: [u8; 3],
        pub edge: [u8; 3],
        /// The colour of selections and highlights.
        pub mark: [u8; 3],
        pub icons: Option<IconStrip>,
    }

    /// A square picture for each state from 1 on, one below the other.
    pub struct IconStrip {
        pub side: u32,
        /// Red, green, blue and opacity for each pixel.
        pub pixels: Bytes,
    }

    /// What the overlay's bytes mean. 0 is no tint.
    pub struct TintCodes {
        /// A floating or highlighted cell.
        pub marked: u8,
        /// An entry to show as if all its cells were live.
        pub solid: u8,
        /// An entry to show as if one of its cells were live.
        pub faded: u8,
        /// A dead cell that will be live: in a forecast, or in a rotor.
        pub faint: u8,
        pub stator: u8,
        /// For a cell that has just been born, and then for each generation that it stays young.
        pub young: Bytes,
        /// For a cell that has just died, and then for each generation that its trail lasts.
        pub trail: Bytes,
    }

    /// The marks of the learning view. Cells are given as indices of the view's entries.
    #[derive(Default)]
    pub struct Explanation {
        /// The cells that are about to be born.
        pub born: Vec<u32>,
        /// The cells that are about to die.
        pub dying: Vec<u32>,
        pub pointed: Option<u32>,
        /// The neighbours of the cell pointed at.
        pub neighbours: Vec<u32>,
        /// Why the cell pointed at does what it does.
        pub reason: Option<String>,
    }
}

impl TintCodes {
    pub fn new() -> Self {
        Self {
            marked: Tint::Marked.code(),
            solid: Tint::Solid.code(),
            faded: Tint::Faded.code(),
            faint: Tint::Faint.code(),
            stator: Tint::Stator.code(),
            young: Bytes((0..Age::YOUNG_GENERATIONS).map(|age| Tint::Young(age).code()).collect()),
            trail: Bytes((0..Age::TRAIL_GENERATIONS).map(|age| Tint::Trail(age).code()).collect()),
        }
    }
}
