//! Remembers what an operation has done for each distinct node, so that its cost follows the nodes and never the area.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Below this level, doing the work again is cheaper than looking it up.
pub const FIRST_REMEMBERED_LEVEL: u32 = 6;

/// Results so far, by the identity of the nodes that they were made from.
pub struct Memo<K, V>(FxHashMap<K, V>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// The result for a key of a node at this level. It is made only if it is not remembered.
    pub fn recall(&mut self, level: u32, key: K, make: impl FnOnce(&mut Self) -> V) -> V {
        if level < FIRST_REMEMBERED_LEVEL {
            return make(self);
        }
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let made = make(self);
        self.0.insert(key, made.clone());
        made
    }
}
