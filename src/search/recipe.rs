//! What a search is of: a rule, a symmetry and a root.

use super::soup::SoupSymmetry;
use crate::analysis::why_no_apgcodes;
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;
use crate::rule::Rule;

/// A root has at most this many characters. A report repeats it in every sample.
const LONGEST_ROOT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The canonical notation. It is text so that reports can be added up where a rule file is not at hand.
    pub rule: String,
    pub symmetry: SoupSymmetry,
    pub root: String,
}

impl Recipe {
    /// Refuses a rule whose soups cannot be searched.
    pub fn new(rule: &Rule, symmetry: SoupSymmetry, root: &str) -> Result<Self> {
        let refuse = |cause: &str| Error::Invalid(format!("soups cannot be searched under {rule}: {cause}"));
        if rule.states() > 2 {
            return Err(refuse(&format!("it has {} states, and a search needs a rule of two", rule.states())));
        }
        if rule.grid().rect().is_some() {
            return Err(refuse("a search runs on the open plane, so leave out the grid"));
        }
        if let Some(cause) = why_no_apgcodes(rule) {
            return Err(refuse(cause));
        }
        Self::of_notation(rule.to_string(), symmetry, root)
    }

    pub(super) fn of_notation(rule: String, symmetry: SoupSymmetry, root: &str) -> Result<Self> {
        if root.chars().count() > LONGEST_ROOT {
            return Err(Error::Limit(format!("the root is over the limit of {LONGEST_ROOT} characters")));
        }
        Ok(Self { rule, symmetry, root: root.into() })
    }

    /// The id of the soup that has a number.
    pub fn id(&self, number: u64) -> String {
        format!("{}{number}", self.root)
    }

    /// The number in an id, if the id is one of this root's.
    pub(super) fn number_in(&self, id: &str) -> Option<u64> {
        id.strip_prefix(&self.root)?.parse().ok().filter(|&number| self.id(number) == id)
    }

    /// Refuses a recipe that gives other soups than this one, and names the difference.
    pub fn check_same(&self, other: &Self) -> Result<()> {
        let parts = [
            ("rule", self.rule.as_str(), other.rule.as_str()),
            ("symmetry", self.symmetry.name(), other.symmetry.name()),
            ("root", &self.root, &other.root),
        ];
        let Some((part, own, others)) = parts.into_iter().find(|(_, own, others)| own != others) else { return Ok(()) };
        Err(Error::Invalid(format!("its {part} is {}, not {}", quoted(others), quoted(own))))
    }
}

/// A root in apgsearch's manner, from some random bytes: `k_` and twelve letters or digits.
#[cfg(any(test, feature = "cli", feature = "lab"))]
pub fn random_root(random: [u8; 12]) -> String {
    // These cannot be mistaken for each other in print.
    const CHARACTERS: &[u8] = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
    let characters = random.map(|byte| char::from(CHARACTERS[usize::from(byte) % CHARACTERS.len()]));
    format!("k_{}", String::from_iter(characters))
}
