//! What the page can ask for.

use serde::Deserialize;

use super::choices::{RuleFile, Tool, World, WorldKind};
use super::lessons::LessonCommand;
use super::scripts::ScriptEdit;
use super::shared::{BoardRef, Bytes, OriginRef, SiteMap, messages};
use crate::edit::FillSymmetry;

messages! { (Deserialize)
    pub enum Command {
        Resize(Screen),
        /// Moves the picture by some pixels.
        Pan([f64; 2]),
        Zoom { doublings: f64, about: [f64; 2] },
        Fit,
        /// The x and y of a cell, as people type them.
        GoToCell([String; 2]),
        /// Shows what the board's script opens on, or else fits.
        OpeningView,
        /// Brings the live cells into view, if none of them is.
        FindCells,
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
        /// Goes to a notch of the [`Slider`](super::Slider).
        Slide(u32),
        Cancel,
        /// Some notches faster, or slower if negative.
        ShiftSpeed(i32),
        /// The notch that is nearest to so many generations a second.
        SetSpeed(f64),
        Undo,
        Redo,

        Random,
        Clear,
        Reset,
        /// Opens a pattern. If the text holds only rules, they are kept as with [`Self::KeepRuleFile`].
        Open(Bytes),
        OpenEntry(String),
        /// Opens the file that the ghost came from.
        OpenPasted,
        /// Opens a record, with the view that it had.
        Restore(Bytes),
        /// Opens the record of a share link, and brings what its sender saw into view.
        OpenLink(Bytes),

        /// Nothing puts the tools away.
        SetTool(Option<Tool>),
        /// The state that the tools paint.
        SetState(u8),
        Edit(Action),
        Fill(Fill),
        Paste(Bytes),
        /// Floats an entry of the library.
        Stamp(String),
        /// How many generations the forecast for a ghost looks ahead, as people type it. At 0 there is none.
        SetForecast(String),
        /// Takes the board back to before the last ghost was placed, and floats that again.
        BackToPiece,

        /// A rule with its grid.
        SetRule(String),
        /// A rule, or its name, for the current grid.
        SetBaseRule(String),
        SetWorld(World),
        /// A world of the size in force, or else of one that holds the cells.
        SetShape(WorldKind),
        /// The counts of neighbours at which cells are born and survive, as bit masks.
        SetCounts { birth: u16, survival: u16 },

        /// Checks a rule file, and has patterns and rules find it from now on. It goes by the name that it gives itself,
        /// unless it gives none or the file's own name is `awaited`.
        KeepRuleFile { file: RuleFile, awaited: Option<String> },
        /// Replaces the rule files with those that the page has stored.
        SetRuleFiles(Vec<RuleFile>),

        EditScript(ScriptEdit),
        /// Stops the script from looping the board and moving the view.
        TurnOffScript,
        Lesson(LessonCommand),

        SetOverlays(OverlayChoice),
        /// Without a highlight, it also ends the colouring of an oscillator.
        Highlight(Option<Highlight>),
        /// Colours an oscillator that an analysis of this board has found.
        ShowSites { board: BoardRef, sites: SiteMap },

        Ask(Question),
    }

    /// What the page can find out without changing the board.
    pub enum Question {
        /// Asks for the ghost, the selection or the board, as text.
        Copy,
        /// Asks which rule a typed text stands for. A rule or a grid that it does not name stays as it is.
        CheckRule(String),
        RuleNames,
        /// Asks for a file, by its format's extension.
        Write(String),
        /// Asks for the board as a file that needs no other. Under a timed script, that holds its start.
        WholeFile,
        Formats,
        About,
        Script,
        /// Asks for the library's entries that match some words.
        Search(String),
        /// Asks for the run's populations. Each time, some more of those that it has leapt over are counted.
        Graph,
        /// Asks for the ways in which the rule's cells live and die.
        Examples,
        /// Asks for cells to analyse. Pointing at an object pauses play.
        AnalysisInput(Subject),
        /// Asks for cells to make a picture of.
        PictureInput,
        /// Asks for the board in its stored form.
        Record(Purpose),
        /// Asks for the records of the boards that have been replaced. Each is given once.
        LeftBoards,
        /// Asks for the picture of a record.
        Thumbnail(Bytes),
    }

    /// What can be done to the selection or the ghost.
    pub enum Action {
        SelectAll,
        Lift,
        Place,
        Discard,
        RotateLeft,
        RotateRight,
        FlipX,
        FlipY,
        Advance,
        Rewind,
        Invert,
        ClearInside,
        ClearOutside,
    }

    /// What the board shows besides its cells.
    #[derive(Default)]
    pub struct OverlayChoice {
        /// The learning view.
        pub explanation: bool,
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
        /// What was analysed. The cells are refused unless their generation of the board on show follows from it.
        pub origin: OriginRef,
        /// A file of cells with their generation.
        pub cells: Bytes,
        /// Whether to go to their generation and bring them into view.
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
        /// Only the current generation, to keep it short, or the start of a timed script.
        Link,
    }

    pub struct Device {
        pub screen: Screen,
        /// The engine's memory limit, in MiB.
        pub memory: u32,
        /// Whether [`Question::LeftBoards`] will be asked.
        #[serde(default)]
        pub saves_boards: bool,
    }

    #[derive(Default)]
    pub struct Screen {
        pub size: [u32; 2],
        /// Canvas pixels in one CSS pixel.
        pub ratio: f64,
        /// How far controls cover the canvas at the left, top, right and bottom.
        pub margins: [u32; 4],
        /// Whether they include a panel about the board, which the cells should move out from under.
        #[serde(default)]
        pub has_panel: bool,
        /// Whether the user has asked that nothing start to move by itself.
        #[serde(default)]
        pub reduces_motion: bool,
    }
}

impl Command {
    /// Whether the board's record may differ afterwards, though the generation is the same.
    pub fn may_change_record(&self) -> bool {
        let is_of_screen =
            matches!(self, Self::Resize(_) | Self::Hover(_) | Self::SetOverlays(_) | Self::Highlight(None));
        let is_of_rule_files = matches!(self, Self::KeepRuleFile { .. } | Self::SetRuleFiles(_));
        let is_of_overlays = matches!(self, Self::SetForecast(_) | Self::ShowSites { .. });
        !is_of_screen && !is_of_rule_files && !is_of_overlays && !matches!(self, Self::SetState(_) | Self::Ask(_))
    }
}
