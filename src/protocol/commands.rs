//! What the page can ask for.

use serde::{Deserialize, Serialize};

use crate::edit::FillSymmetry;
use crate::protocol::{Bytes, messages};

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
        /// Goes to a notch of the [`Timeline`](super::Timeline).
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

impl Command {
    /// Whether it reads or changes the cells of the current generation.
    pub fn acts_on_the_present(&self) -> bool {
        use Command::*;
        matches!(self, Press(_) | Enter | TogglePlay | Edit(_) | Fill(_) | Copy | Paste(_) | Stamp(_) | Write(_))
            || matches!(self, SetWorld(_) | SetRule(_) | SetBaseRule(_) | SetCounts { .. } | Specimen(_) | Shot)
            || matches!(self, Record(Purpose::Save | Purpose::Link))
    }
}
