//! A run from its seed, kept so that any generation of it can be had again.
//!
//! Life is deterministic, so only the seed and the edits must be stored. Checkpoints between them just shorten the
//! replay, and are thinned out to stay within a fixed memory, more so the further they are from the present.

use std::rc::Rc;
use std::sync::Arc;

use super::graph::{Graph, Sample};
use crate::pattern::{Notes, Pattern};

/// Checkpoints may take so many bytes, and edits the same again.
const MOST_BYTES: u64 = 48 << 20;
/// More checkpoints than this would save little replay, and make thinning them slow.
const MOST_CHECKPOINTS: usize = 256;
/// Each edit in a record also has a header and its notes, which are counted as so many bytes.
const HEADER_BYTES: u64 = 4096;

/// The first and the last generation of a run that can be gone back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

/// A pattern, and the memory that it holds.
#[derive(Clone)]
struct Stored {
    pattern: Pattern,
    bytes: u64,
}

impl Stored {
    fn new(pattern: Pattern) -> Self {
        Self { bytes: pattern.cells.bytes(), pattern }
    }

    /// The same for an edit of this one. A small edit is measured by what it changed, and not by walking the board.
    fn edited(&self, pattern: Pattern) -> Self {
        let old = &self.pattern.cells;
        let new = &pattern.cells;
        let added = new.bytes_beyond(old);
        let is_large_edit = 2 * added > self.bytes;
        if is_large_edit {
            return Self::new(pattern);
        }
        let removed = old.bytes_beyond(new);
        let bytes = (self.bytes + added).saturating_sub(removed).max(added);
        Self { bytes, pattern }
    }
}

fn bytes(stored: &[Stored]) -> u64 {
    stored.iter().map(|stored| stored.bytes).sum()
}

/// How many of some patterns, in order of generation, are at or before a generation.
fn count_until(stored: &[Stored], generation: u64) -> usize {
    stored.partition_point(|stored| stored.pattern.generation <= generation)
}

#[derive(Clone)]
pub struct Run {
    seed: Pattern,
    /// The generations that do not follow from the one before, in order. The first is the seed, unless edits have
    /// filled their memory and the oldest were let go.
    edits: Rc<Vec<Stored>>,
    checkpoints: Vec<Stored>,
    graph: Rc<Graph>,
    /// The furthest generation reached.
    last: u64,
}

impl Run {
    pub fn new(seed: Pattern) -> Self {
        Self::resumed(seed.clone(), seed)
    }

    /// A run of which only the seed, and all from `origin` on, is known.
    pub fn resumed(seed: Pattern, origin: Pattern) -> Self {
        let last = origin.generation;
        let population = origin.living_population();
        let edits = Rc::new(vec![Stored::new(origin)]);
        let mut run = Self { seed, last, edits, checkpoints: Vec::new(), graph: Rc::default() };
        run.sample(Sample { generation: last, population });
        run
    }

    pub fn seed(&self) -> &Pattern {
        &self.seed
    }

    pub fn span(&self) -> Span {
        Span { first: self.edits[0].pattern.generation, last: self.last }
    }

    fn origin_index(&self, generation: u64) -> usize {
        count_until(&self.edits, generation).saturating_sub(1)
    }

    /// The seed or the edit that a generation descends from unchanged.
    pub fn origin(&self, generation: u64) -> &Pattern {
        &self.edits[self.origin_index(generation)].pattern
    }

    pub fn has_edits_after(&self, generation: u64) -> bool {
        count_until(&self.edits, generation) < self.edits.len()
    }

    /// The latest stored pattern from which stepping leads to a generation.
    pub fn nearest(&self, generation: u64) -> &Pattern {
        let origin = self.origin(generation);
        let earlier = &self.checkpoints[..count_until(&self.checkpoints, generation)];
        match earlier.last() {
            Some(checkpoint) if checkpoint.pattern.generation > origin.generation => &checkpoint.pattern,
            _ => origin,
        }
    }

    /// The populations noted, in order, as far back as the run can go.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.graph.samples().iter().filter(|sample| sample.generation >= self.span().first)
    }

    /// Notes the population of a generation that has been reached.
    pub fn sample(&mut self, sample: Sample) {
        if !self.graph.has(sample.generation) {
            Rc::make_mut(&mut self.graph).add(sample);
        }
    }

    pub(super) fn graph_mut(&mut self) -> &mut Graph {
        Rc::make_mut(&mut self.graph)
    }

    pub fn reach(&mut self, generation: u64) {
        self.last = self.last.max(generation);
    }

    /// Prepares to step on from a generation. Stepping does not repeat later edits, so they and all after them go.
    pub fn branch(&mut self, generation: u64) {
        let kept = self.origin_index(generation) + 1;
        if let Some(next) = self.edits.get(kept).map(|edit| edit.pattern.generation) {
            Rc::make_mut(&mut self.edits).truncate(kept);
            self.end_at(next - 1);
            Rc::make_mut(&mut self.graph).cut(next);
        }
    }

    fn end_at(&mut self, generation: u64) {
        self.checkpoints.truncate(count_until(&self.checkpoints, generation));
        self.last = generation;
    }

    /// Replaces one generation, and forgets those after it. At the seed's generation that is a new seed.
    pub fn edit(&mut self, pattern: Pattern) {
        let generation = pattern.generation;
        if generation == self.seed.generation {
            self.seed = pattern.clone();
        }
        self.end_at(generation);
        Rc::make_mut(&mut self.graph).cut(generation);
        self.sample(Sample { generation, population: pattern.living_population() });
        let edits = Rc::make_mut(&mut self.edits);
        let stored = match edits.iter().find(|edit| edit.pattern.generation == generation) {
            Some(replaced) => replaced.edited(pattern),
            None => Stored::new(pattern),
        };
        edits.retain(|edit| edit.pattern.generation < generation);
        edits.push(stored);
        // The seed is held anyway, so the oldest is not counted.
        while edits.len() > 2 && bytes(&edits[1..]) > MOST_BYTES {
            edits.remove(0);
        }
    }

    pub fn set_notes(&mut self, notes: &Arc<Notes>) {
        self.seed.notes = notes.clone();
        for stored in Rc::make_mut(&mut self.edits).iter_mut().chain(&mut self.checkpoints) {
            stored.pattern.notes = notes.clone();
        }
    }

    /// Stores a generation of the run.
    pub fn checkpoint(&mut self, pattern: Pattern) {
        let now = pattern.generation;
        self.reach(now);
        if self.nearest(now).generation < now {
            self.checkpoints.insert(count_until(&self.checkpoints, now), Stored::new(pattern));
        }
        // The newest stays however large it is, or the generation that was stored would have to be replayed.
        while self.checkpoints.len() > MOST_CHECKPOINTS || bytes(&self.checkpoints) > MOST_BYTES {
            let others = (0..self.checkpoints.len()).filter(|&index| self.checkpoints[index].pattern.generation != now);
            let by_cost =
                |&a: &usize, &b: &usize| self.cost_of_dropping(a, now).total_cmp(&self.cost_of_dropping(b, now));
            let Some(cheapest) = others.min_by(by_cost) else { return };
            self.checkpoints.remove(cheapest);
        }
    }

    /// The gap that dropping a checkpoint would leave, which matters less the further it is from the present.
    fn cost_of_dropping(&self, index: usize, now: u64) -> f64 {
        let generation_at =
            |index: usize| self.checkpoints.get(index).map_or(self.last, |stored| stored.pattern.generation);
        let before = if index == 0 { self.seed.generation } else { generation_at(index - 1) };
        let gap = generation_at(index + 1).abs_diff(before) as f64;
        let distance = generation_at(index).abs_diff(now) as f64;
        gap / distance.sqrt()
    }

    /// The same run in as little memory as it can take.
    pub fn without_checkpoints(&self) -> Self {
        Self {
            seed: self.seed.clone(),
            edits: self.edits.clone(),
            checkpoints: Vec::new(),
            graph: self.graph.clone(),
            last: self.last,
        }
    }

    /// Lets go of the graph if a later run has it too.
    pub fn leave_graph_to(&mut self, later: &Self) {
        if Rc::ptr_eq(&self.edits, &later.edits) {
            self.graph = Rc::default();
        }
    }

    /// Takes from another run the checkpoints, and the graph, that are also its own.
    pub fn inherit(&mut self, other: &Self) {
        let is_shared =
            |generation: u64| generation <= self.last && self.origin(generation).is_clone_of(other.origin(generation));
        self.checkpoints =
            other.checkpoints.iter().filter(|stored| is_shared(stored.pattern.generation)).cloned().collect();
        if self.graph.samples().is_empty() && Rc::ptr_eq(&self.edits, &other.edits) {
            self.graph = other.graph.clone();
            Rc::make_mut(&mut self.graph).cut(self.last.saturating_add(1));
        }
    }

    /// A generation's origin, every edit after it, and as many before it as take at most `most` bytes.
    pub fn edits_around(&self, generation: u64, most: u64) -> Vec<Pattern> {
        let mut first = self.origin_index(generation);
        let mut bytes = 0;
        while first > 0 {
            bytes += self.edits[first - 1].bytes + HEADER_BYTES;
            if bytes > most {
                break;
            }
            first -= 1;
        }
        self.edits[first..].iter().map(|edit| edit.pattern.clone()).collect()
    }

    /// The graph's memory, which is shared only until the next sample.
    pub fn graph_bytes(&self) -> u64 {
        size_of_val(self.graph.samples()) as u64
    }

    /// Roughly the memory that this run's seed and edits hold and a later run's do not.
    pub fn bytes_beyond(&self, later: &Self) -> u64 {
        if Rc::ptr_eq(&self.edits, &later.edits) {
            return 0;
        }
        let own = |edit: &Stored| edit.pattern.cells.bytes_beyond(&later.origin(edit.pattern.generation).cells);
        self.edits.iter().map(|edit| own(edit) + size_of::<Stored>() as u64).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::{Point, Rect};
    use crate::pattern::soup;
    use crate::testing::{test, *};

    #[test]
    fn checkpoints_stay_few_and_are_densest_near_the_present() {
        let mut run = Run::new(life("OO OO"));
        for generation in (1..=2000).map(|n| n * 500_000) {
            run.checkpoint(Pattern { generation, ..life("OO OO") });
        }
        assert_eq!((run.checkpoints.len(), run.span()), (MOST_CHECKPOINTS, Span { first: 0, last: 1_000_000_000 }));
        let replay = |generation: u64| generation - run.nearest(generation).generation;
        assert!(replay(999_999_999) < 500_000);
        assert!((0..100).all(|n| replay(n * 9_999_991) < 20_000_000));
    }

    #[test]
    fn the_newest_checkpoint_stays_though_it_is_over_the_limit() {
        let mut run = Run::new(life("OO OO"));
        let at = |generation: u64| Pattern { generation, ..life("OO OO") };
        run.checkpoint(at(5));
        run.checkpoint(at(9));
        run.checkpoints[1].bytes = MOST_BYTES + 1;
        run.checkpoint(at(9));
        assert_eq!([5, 9].map(|generation| run.nearest(generation).generation), [0, 9]);
    }

    #[test]
    fn small_edits_keep_count_of_the_memory() {
        let mut pattern = Pattern::new(soup(Rect::centred(200, 200), 0.001, 1).unwrap(), Default::default());
        let mut stored = Stored::new(pattern.clone());
        for i in 0..90 {
            pattern.cells.set(Point::new(i - 45, i * 37 % 90), i % 3 != 0);
            stored = stored.edited(pattern.clone());
            assert_eq!(stored.bytes, pattern.cells.bytes());
        }
    }

    #[test]
    fn an_earlier_run_inherits_only_what_precedes_the_edit_that_parted_them() {
        let at = |generation: u64, rows: &str| Pattern { generation, ..life(rows) };
        let mut later = Run::new(life("OO OO"));
        later.checkpoint(at(10, "OO OO"));
        later.reach(30);
        let mut earlier = later.without_checkpoints();
        later.edit(at(15, "OOO"));
        later.checkpoint(at(21, "OOO"));
        earlier.inherit(&later);
        assert_eq!(earlier.nearest(25), &at(10, "OO OO"));
    }

    #[test]
    fn a_graph_left_to_a_later_run_comes_back_as_far_as_it_went() {
        let mut later = Run::new(life("OO"));
        later.reach(1);
        later.sample(Sample { generation: 1, population: 0 });
        let mut earlier = later.without_checkpoints();
        later.reach(2);
        later.sample(Sample { generation: 2, population: 0 });
        earlier.leave_graph_to(&later);
        assert_eq!(earlier.graph_bytes(), 0);
        earlier.inherit(&later);
        let samples: Vec<_> = earlier.samples().map(|sample| (sample.generation, sample.population)).collect();
        assert_eq!(samples, [(0, 2), (1, 0)]);
    }
}
