//! All the nodes of one level, each stored once.
//!
//! Nodes lie in chunks that never move, because wasm memory cannot shrink and a doubling array would leave holes as
//! large as itself. An open-addressed index finds a node by its content. The index can be rebuilt a piece at a time,
//! so growing it never holds up the caller.

use super::leaf::Leaf;
use crate::base::budget::Budget;

/// A node's place in its layer. 0 is the empty node of every level.
pub type Id = u32;

/// An id leaves six bits free: for part of the hash in the index, and for the step in a result.
pub const ID_BITS: u32 = 26;
pub const ID_MASK: u32 = (1 << ID_BITS) - 1;

/// A layer grows by this many nodes at a time.
const CHUNK: usize = 1 << 11;
/// An index has at least this many slots, which leaves room for the nodes added before it can be grown.
const SMALLEST_INDEX: usize = 256;
/// An index is refilled with this many nodes at a time.
const INDEXED_AT_ONCE: usize = 256;
/// The units of work that it costs to put one node in the index.
const WORK_PER_NODE: i64 = 10;

/// A node above the leaf level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Branch {
    pub quarters: [Id; 4],
    /// The id of its middle some generations on, and above that a tag that tells how many. Under tag 0 there is no
    /// result, and the other bits may hold anything.
    pub result: u32,
}

/// What a node is found by: its cells or its quarters, and not its result.
pub trait Content: Copy + Default {
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
    /// Some bits from each end, which may lie in different cache lines.
    fn ends(&self) -> u32;
}

/// Hashes two words. Only the high bits of the result are well mixed.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let sum = a.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(b.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    (sum ^ sum >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Branch {
    #[inline(always)]
    pub fn of(quarters: [Id; 4]) -> Self {
        Self { quarters, result: 0 }
    }

    #[inline(always)]
    fn halves(&self) -> (u64, u64) {
        let [nw, ne, sw, se] = self.quarters.map(u64::from);
        (nw | ne << 32, sw | se << 32)
    }
}

impl Content for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let (north, south) = self.halves();
        mix(north, south)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        let (north, south) = self.halves();
        let (other_north, other_south) = other.halves();
        (north ^ other_north) | (south ^ other_south) == 0
    }

    #[inline(always)]
    fn ends(&self) -> u32 {
        self.quarters[0] ^ self.result
    }
}

impl Content for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        // Cells in the high bits of a word must reach the low ones before they are multiplied.
        let [a, b, c, d] = self.0.map(|word| word ^ word >> 29);
        mix(a, b) ^ mix(c, d).rotate_left(23)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        (0..4).fold(0, |differences, i| differences | self.0[i] ^ other.0[i]) == 0
    }

    #[inline(always)]
    fn ends(&self) -> u32 {
        (self.0[0] ^ self.0[3]) as u32
    }
}

pub struct Layer<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    len: usize,
    /// Each slot is 0, or an id under six bits of its node's hash. Its length is a power of two.
    index: Vec<u32>,
    /// A hash shifted right by this is a slot.
    shift: u32,
    /// Nodes before this one are in the index.
    indexed: usize,
    /// From this many nodes on, the layer needs [`Self::maintain`] soon.
    limit: usize,
}

impl<T: Content> Layer<T> {
    pub fn new() -> Self {
        let mut layer = Self { chunks: Vec::new(), len: 1, index: Vec::new(), shift: 0, indexed: 1, limit: 0 };
        layer.add_chunk();
        layer.restart_index();
        layer
    }

    /// The number of nodes, the empty one included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The memory that the layer will hold once its index has the size that it needs.
    pub fn bytes(&self) -> u64 {
        (self.chunks.len() * CHUNK * size_of::<T>()) as u64 + 4 * self.slots_needed() as u64
    }

    /// Whether ids are about to run out.
    pub fn is_full(&self) -> bool {
        self.len + 2 * CHUNK >= ID_MASK as usize
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &T {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// Only a result may be changed.
    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// Writes the id of each node that the first two probes find, and lists the places of the others in `missed`.
    /// Returns how many those are.
    ///
    /// No branch depends on memory, and the two loops that miss the cache do nothing else. The shorter such a loop is,
    /// the more of its misses the processor can wait for at once.
    #[inline(always)]
    pub fn find_most(&self, nodes: &[T], ids: &mut [Id], missed: &mut [u32]) -> usize {
        let count = nodes.len();
        let index = &self.index[..];
        let Some(last_slot) = index.len().checked_sub(1) else { unreachable!("an index has slots") };
        // Until they hold what they are for, the two lists hold the slots and the tags.
        let slots = &mut missed[..count];
        let ids = &mut ids[..count];
        for i in 0..count {
            let (slot, tag) = self.home(&nodes[i]);
            slots[i] = slot as u32;
            ids[i] = tag;
        }
        let mut fetched = 0;
        for i in 0..count {
            fetched ^= index[slots[i] as usize & last_slot];
        }
        for i in 0..count {
            // An entry with the right tag leaves an id, and any other leaves more. Taking 1 puts an empty one last.
            let probe = |slot: usize| (index[slot & last_slot] ^ ids[i]).wrapping_sub(1);
            let id = probe(slots[i] as usize).min(probe(slots[i] as usize + 1));
            ids[i] = std::hint::select_unpredictable(id < ID_MASK, id.wrapping_add(1), 0);
        }
        for i in 0..count {
            fetched ^= self.get(ids[i]).ends();
        }
        std::hint::black_box(fetched);

        let mut misses = 0;
        for i in 0..count {
            missed[misses] = i as u32;
            misses += usize::from(!self.get(ids[i]).same(&nodes[i]));
        }
        misses
    }

    /// The id of a node that is not empty, which is added if it is new. Sets `crowded` when the layer needs
    /// [`Self::maintain`], and then has room for at least 60 more.
    #[inline(always)]
    pub fn intern(&mut self, node: T, crowded: &mut bool) -> Id {
        let (mut slot, tag) = self.home(&node);
        loop {
            let entry = self.index[slot];
            if entry == 0 {
                break;
            }
            if entry & !ID_MASK == tag && self.get(entry & ID_MASK).same(&node) {
                return entry & ID_MASK;
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
        let id = self.len as Id;
        if self.len >= self.limit {
            self.reach_limit(crowded);
        }
        self.index[slot] = tag | id;
        *self.get_mut(id) = node;
        self.len += 1;
        self.indexed = self.len;
        id
    }

    /// The first slot to probe for a node, and the bits of its hash that the slot would hold.
    #[inline(always)]
    fn home(&self, node: &T) -> (usize, u32) {
        let hash = node.hash();
        ((hash >> self.shift) as usize, hash as u32 & !ID_MASK)
    }

    #[cold]
    fn reach_limit(&mut self, crowded: &mut bool) {
        *crowded = true;
        if self.len == self.chunks.len() * CHUNK {
            self.add_chunk();
        }
        self.set_limit();
    }

    fn add_chunk(&mut self) {
        let Ok(chunk) = vec![T::default(); CHUNK].try_into() else { unreachable!("a chunk has this length") };
        self.chunks.push(chunk);
    }

    /// Probing slows down when the index is more than half full.
    fn set_limit(&mut self) {
        self.limit = (self.index.len() / 2).min(self.chunks.len() * CHUNK);
    }

    fn slots_needed(&self) -> usize {
        (2 * self.len + 2).next_power_of_two().max(SMALLEST_INDEX)
    }

    fn restart_index(&mut self) {
        // The old index is freed first. The new one is rebuilt from the nodes, so the two never stand side by side.
        self.index = Vec::new();
        self.index = vec![0; self.slots_needed()];
        // A fresh page that is read before it is written costs the system two faults, not one.
        std::hint::black_box(&mut self.index).fill(0);
        self.shift = 64 - self.index.len().ilog2();
        self.indexed = 1;
        self.set_limit();
    }

    /// Grows and refills the index as far as the budget goes. Nothing may be interned until it has returned true.
    pub fn maintain(&mut self, budget: &mut Budget) -> bool {
        if self.index.len() < self.slots_needed() {
            self.restart_index();
        }
        while self.indexed < self.len && !budget.is_spent() {
            let end = (self.indexed + INDEXED_AT_ONCE).min(self.len);
            self.index_nodes(self.indexed, end);
            budget.spend(WORK_PER_NODE * (end - self.indexed) as i64);
            self.indexed = end;
        }
        self.indexed == self.len
    }

    /// Puts some nodes in the index. Their slots are fetched first, all together.
    fn index_nodes(&mut self, start: usize, end: usize) {
        let mut homes = [(0, 0); INDEXED_AT_ONCE];
        let homes = &mut homes[..end - start];
        for i in 0..homes.len() {
            homes[i] = self.home(self.get((start + i) as Id));
        }
        let mut fetched = 0;
        for &(slot, _) in &*homes {
            fetched ^= self.index[slot];
        }
        std::hint::black_box(fetched);
        for i in 0..homes.len() {
            let (mut slot, tag) = homes[i];
            while self.index[slot] != 0 {
                slot = (slot + 1) & (self.index.len() - 1);
            }
            self.index[slot] = tag | (start + i) as Id;
        }
    }

    /// Keeps the nodes with the given ids, in that order from id 1, each changed by `rewrite`. The ids must ascend.
    pub fn compact(&mut self, kept: impl Iterator<Item = Id>, rewrite: impl Fn(T) -> T) {
        self.len = 1;
        for id in kept {
            *self.get_mut(self.len as Id) = rewrite(*self.get(id));
            self.len += 1;
        }
        self.chunks.truncate(self.len.div_ceil(CHUNK));
        self.restart_index();
    }
}

impl Layer<Branch> {
    #[inline(always)]
    pub fn quarters_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.get(nw).quarters, self.get(ne).quarters, self.get(sw).quarters, self.get(se).quarters]
    }
}

impl Layer<Leaf> {
    #[inline(always)]
    pub fn square_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [Leaf; 4] {
        [*self.get(nw), *self.get(ne), *self.get(sw), *self.get(se)]
    }
}
