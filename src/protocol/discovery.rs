//! The messages of the page's soup search.

use serde::{Deserialize, Serialize};

use super::shared::messages;

messages! { (Serialize, Deserialize)
    /// What a search is of.
    pub struct SearchRecipe {
        pub rule: String,
        pub symmetry: String,
        pub root: String,
    }

    /// Some soups for one worker.
    pub struct SearchBatch {
        pub from: String,
        pub soups: u32,
        pub least_kept_lifespan: String,
    }
}

messages! { (Serialize)
    /// A report in the page's words.
    pub struct Discoveries {
        pub soups: String,
        pub is_explosive: bool,
        /// The rarest come first.
        pub finds: Vec<Find>,
        /// The longest comes first.
        pub long_lived: Vec<Find>,
    }

    /// A kind of object, or a long-lived soup.
    pub struct Find {
        /// It tells this find from every other. For an object it is the apgcode.
        pub key: String,
        pub title: String,
        pub kind: FindKind,
        pub description: String,
        /// How many have been found. A long-lived soup has none.
        pub count: Option<String>,
        /// How often soups leave one, as far as that is published.
        pub rarity: Option<String>,
        /// Whether it does more than the blinkers and gliders that most soups leave.
        pub is_lively: bool,
        /// The id of a soup that shows it.
        pub soup: String,
    }

    #[derive(Copy)]
    pub enum FindKind {
        StillLife,
        Oscillator,
        Spaceship,
        /// It is known by what the whole soup does, and has no picture of its own.
        Soup,
    }
}
