//! The messages between the page and the [`Lab`](super::Lab). Their TypeScript types are generated from these.

use serde::{Deserialize, Serialize};

use crate::app::protocol::{Bytes, Picture, messages};

messages! { (Deserialize)
    pub enum Job {
        Identify,
        /// The cell's x and y.
        ObjectAt([String; 2]),
        /// The generation on show, before which the objects are not to be shown.
        Census(String),
    }
}

messages! { (Serialize)
    pub enum Outcome {
        /// The time or the memory ran out, or there is nothing to tell.
        Unknown,
        Finding(Finding),
        Census { settled: String, kinds: Vec<KindRow> },
    }

    pub struct Finding {
        pub name: Option<&'static str>,
        pub description: String,
        pub apgcode: Option<String>,
        pub since: String,
        /// An object that was pointed at, as a file.
        pub cells: Option<Bytes>,
    }

    pub struct KindRow {
        pub title: String,
        pub description: String,
        pub count: u32,
        pub picture: Picture,
        /// All the objects of this kind, as a file with their generation.
        pub cells: Bytes,
    }
}
