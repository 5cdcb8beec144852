//! The messages between the page and the [`App`](super::App). Their TypeScript types are generated from these.
//!
//! Positions are in the canvas's own pixels. Numbers that can pass 2^53 are decimal strings.

use serde::{Deserialize, Serialize};

use crate::edit::FillSymmetry;
use crate::pattern::Cells;
use crate::view::View;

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

pub(crate) use messages;

messages! { (Deserialize)
    pub enum Command {
        Resize(Screen),
        /// Moves the picture by some pixels.
        Pan([f64; 2]),
        Zoom { doublings: f64, about: [f64; 2] },
        Fit,
        ToggleKeepInView,

        /// Starts a gesture with the tool in hand.
        Press([f64; 2]),
        Drag([f64; 2]),
        Release,
        /// Takes back the gesture in progress: it turned out to be the start of a pinch.
        Abort,
        Hover(Option<[f64; 2]>),
        /// An arrow key, with Shift or not.
        Arrow { by: [i8; 2], selects: bool },
        Enter,
        Escape,
        ToggleCursor,

        Step,
        Previous,
        TogglePlay,
        /// A generation as people type it.
        GoTo(String),
        /// Goes to a notch of the [`Timeline`].
        Slide(u32),
        Cancel,
        /// Some notches faster, or slower if negative.
        ShiftSpeed(i32),
        Undo,
        Redo,

        Random,
        Clear,
        Reset,

        /// Nothing puts the tools away.
        SetTool(Option<Tool>),
        Edit(Action),
        Fill(Fill),
        /// Asks for the ghost, the selection or the board, as text.
        Copy,
        Paste(Bytes),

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
        /// Asks for the library's entries that match some words.
        Search(String),
        OpenEntry(String),
        Stamp(String),

        /// Asks for the run's populations, as CSV.
        Graph,
        SetLens(Lens),
        /// Asks for the ways in which the rule's cells live and die.
        Examples,

        /// Asks for cells to analyse.
        Specimen(Subject),
        Highlight(Option<Highlight>),
        /// Asks for cells to make a picture of.
        Shot,

        /// Asks for the state in its stored form.
        Record(Purpose),
        Restore(Bytes),
    }

    /// What can be done to the selection or the ghost.
    pub enum Action {
        SelectAll,
        Lift,
        Place,
        Discard,
        /// Opens the file that the ghost came from.
        OpenInstead,
        RotateLeft,
        RotateRight,
        FlipX,
        FlipY,
        Advance,
        Invert,
        ClearInside,
        ClearOutside,
    }

    /// What the board shows besides its cells.
    #[derive(Default)]
    pub struct Lens {
        /// The learning view.
        pub marks: bool,
        pub ages: bool,
        /// Whether the pointer is a finger.
        pub by_touch: bool,
    }

    pub enum Subject {
        Board,
        /// The ghost, or else the selection, or else the board.
        Marked,
        /// What is round a pixel, or else round the cursor.
        At(Option<[f64; 2]>),
    }

    pub struct Highlight {
        /// A file of cells with their generation.
        pub cells: Bytes,
        /// Whether to bring them into view.
        pub fits: bool,
    }

    pub struct Fill {
        pub percent: u8,
        pub seed: u32,
        pub symmetry: FillSymmetry,
    }

    pub enum Purpose {
        Autosave,
        Save,
        /// Only the current generation, to keep it short.
        Link,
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

    #[derive(Copy)]
    pub enum Tool {
        /// Toggles the cell pressed, and paints the others that it meets to match.
        Draw,
        Erase,
        Line,
        Select,
        Pan,
    }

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
        Entries(Vec<EntryCard>),
        Examples(Vec<Example>),
        Bytes(Bytes),
        Specimen(Specimen),
        Shot(Shot),
    }

    pub struct Example {
        pub name: &'static str,
        pub text: String,
        /// Nine cells as bits, in reading order from the highest.
        pub around: u16,
        /// Whether the middle one is live a generation later.
        pub lives: bool,
    }

    pub struct Lesson {
        /// For each entry of the view, the sum of: 1 about to be born, 2 about to die, 4 a neighbour of the cell
        /// pointed at, 8 that cell.
        pub marks: Bytes,
        pub reason: Option<String>,
    }

    pub struct Specimen {
        /// A file.
        pub pattern: Bytes,
        /// The x and y of the cell pointed at.
        pub cell: [String; 2],
        /// The one on show.
        pub generation: String,
    }

    pub struct Shot {
        /// A file of the selection, or else of the board.
        pub pattern: Bytes,
        /// The left, top, right and bottom cells of the selection, or else of the view.
        pub area: [String; 4],
        pub is_selection: bool,
        /// A name for the file, without an extension.
        pub stem: String,
    }

    pub struct EntryCard {
        pub name: &'static str,
        pub kind: &'static str,
        pub about: &'static str,
        pub credit: Option<String>,
        pub picture: Picture,
    }

    /// A small view of some cells: a byte an entry, 0 where none is live.
    pub struct Picture {
        pub width: u32,
        pub height: u32,
        pub entries: Bytes,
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
        /// Whether that fate is to fly off as one ship.
        pub travels: bool,
        pub rule: RuleStatus,
        pub title: Option<String>,
        pub timeline: Timeline,
        pub can_undo: bool,
        pub can_redo: bool,
        pub bench: BenchStatus,
        /// While this and the generation stay the same, so does the record.
        pub revision: u32,
    }

    /// Where the current generation is in the run, from 0 to `notches`.
    pub struct Timeline {
        pub notch: u32,
        pub notches: u32,
    }

    pub struct BenchStatus {
        pub tool: Option<Tool>,
        pub has_selection: bool,
        pub has_ghost: bool,
        pub can_open_ghost: bool,
        /// The coordinates of the cell pointed at.
        pub pointer: Option<String>,
        /// Of the ghost or the selection.
        pub size: Option<String>,
        /// What a screen reader says.
        pub cursor: Option<String>,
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
}

impl Picture {
    const LONGEST_SIDE: u64 = 64;

    pub fn of(cells: &Cells) -> Self {
        let view = View::of(cells, Self::LONGEST_SIDE);
        Self { width: view.window().width, height: view.window().height, entries: Bytes(view.entries().into()) }
    }
}

impl Command {
    /// Whether it reads or changes the cells of the current generation.
    pub fn acts_on_the_present(&self) -> bool {
        use Command::*;
        matches!(self, Press(_) | Enter | TogglePlay | Edit(_) | Fill(_) | Copy | Paste(_) | Stamp(_) | Write(_))
            || matches!(self, SetWorld(_) | SetRule(_) | SetBaseRule(_) | SetCounts { .. } | Specimen(_) | Shot)
            || matches!(self, Record(Purpose::Save | Purpose::Link))
    }
}
