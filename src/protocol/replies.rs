//! The answers to commands.

use serde::Serialize;

use super::frame::RuleStatus;
use super::shared::{BoardRef, Bytes, LabPattern, Thumbnail, messages};

messages! { (Serialize)
    /// The answer to a command that went through.
    pub enum Reply {
        Done,
        /// It is done, and there is something to tell the user.
        Note(String),
        /// It is done, but what the user was after has been refused.
        Warning(String),
        Rule(RuleStatus),
        Names(Vec<&'static str>),
        Formats(Vec<FormatChoice>),
        File(File),
        About(About),
        Entries(Vec<EntryCard>),
        Examples(Vec<Example>),
        Bytes(Bytes),
        Record(BoardRecord),
        AnalysisInput(AnalysisInput),
        PictureInput(PictureInput),
    }

    /// The stored form does not hold the identity, so that stands beside it.
    pub struct BoardRecord {
        pub board: BoardRef,
        pub bytes: Bytes,
    }

    pub struct Example {
        pub name: &'static str,
        pub text: String,
        /// Nine cells as bits, in reading order from the highest.
        pub around: u16,
        /// Whether the middle one is live a generation later.
        pub lives: bool,
    }

    pub struct AnalysisInput {
        pub pattern: LabPattern,
        /// The x and y of the cell pointed at.
        pub cell: [String; 2],
        /// The one on show.
        pub generation: String,
    }

    pub struct PictureInput {
        /// The selection, or else the board.
        pub pattern: LabPattern,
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
        pub thumbnail: Thumbnail,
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
}

impl Reply {
    /// Done, with a note of the warnings if there are any.
    pub fn noting(warnings: &[String]) -> Self {
        if warnings.is_empty() { Self::Done } else { Self::Note(warnings.join(" ")) }
    }
}
