//! HashLife's recursion: the middle of a node, some generations on.
//!
//! A node of level k is cut into nine overlapping nodes of level k − 1. Their middles, a quarter of the way across on,
//! make four more such nodes, and the middles of those, as far on again, make the answer: 2^(k − 2) generations in all.
//! For a shorter step the four are advanced less, and the nine perhaps not at all, so a step of any length takes one
//! pass. Every answer is stored in its node.
//!
//! The recursion takes a [`batch`](super::batch) of nodes at a time, and all the parts of those that lack an answer go
//! down together. It keeps a frame for each level in place of a call stack, so it can stop after any stage and go on
//! from there.

use super::base_case::BaseCase;
use super::batch::{Lists, Stages};
use super::collect::Root;
use super::forest::{BASE_LEVEL, Forest};
use super::layer::{ID_MASK, Id};
use super::results::{Step, full_step};
use crate::base::budget::Budget;

/// A batch has at most this many nodes, so that its lists stay in the first-level cache.
const MOST_PER_BATCH: usize = 64;
/// The units of work that a node with no result yet costs, apart from its smaller nodes.
const WORK_PER_BRANCH: i64 = 300;

/// A node whose result is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub id: Id,
    pub level: u32,
    pub step: Step,
}

/// What is to be done next for a batch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Nine,
    Four,
    Finish,
}

/// The work at one level.
#[derive(Default)]
struct Frame {
    /// The nodes that the level above wants results for.
    queue: Vec<Id>,
    /// How far they are to be stepped.
    generations: u64,
    /// So many have been given their results. The batch is those that come next.
    done: usize,
    stage: Stage,
    /// The nine parts of each node of the batch, which are of the level below.
    nine: Vec<Id>,
    /// Their middles, which are two levels below.
    middles: Vec<Id>,
    /// The four parts that those make for each node.
    four: Vec<Id>,
}

#[derive(Default)]
pub struct Recursion {
    /// The task that is under way.
    task: Option<Request>,
    /// There is one for each level from [`BASE_LEVEL`] up. Those from `level` to the task's are in use.
    frames: Vec<Frame>,
    level: u32,
    lists: Lists,
}

impl Recursion {
    /// Works on a task, and gives its result. If the budget or the memory runs out first, the next call with the same
    /// task goes on from there.
    pub fn run(
        &mut self,
        task: Request,
        forest: &mut Forest,
        base_case: &mut BaseCase,
        memory: u64,
        budget: &mut Budget,
    ) -> Option<Id> {
        let stages = &mut Stages { forest, lists: &mut self.lists, memory, budget };
        let top = (task.level - BASE_LEVEL) as usize;
        if self.task != Some(task) {
            self.task = Some(task);
            self.level = task.level;
            self.frames.resize_with(self.frames.len().max(top + 1), Frame::default);
            stages.forest.prepare(task.step, task.level, stages.budget);
            self.frames[top].start(&[task.id], task.level, task.step.generations, stages);
        }
        while self.level <= task.level {
            let (lower, upper) = self.frames.split_at_mut((self.level - BASE_LEVEL) as usize);
            let frame = &mut upper[0];
            if frame.done == frame.queue.len() {
                self.level += 1;
                continue;
            }
            match lower.last_mut() {
                Some(below) => {
                    frame.next_stage(self.level, below, stages)?;
                    self.level -= u32::from(frame.stage != Stage::Nine);
                }
                None => frame.step_leaves(base_case, task.step, stages)?,
            }
            if stages.budget.is_spent() && frame.done < frame.queue.len() {
                return None;
            }
        }
        self.task = None;
        Some(stages.forest.layer(task.level).get(task.id).result & ID_MASK)
    }

    /// Gives up the task that is under way, and returns the nodes that it was working on. While those are kept, starting
    /// it again repeats little work.
    pub fn abandon(&mut self) -> Vec<Root> {
        let Some(task) = self.task.take() else { return Vec::new() };
        let mut roots = Vec::new();
        for level in self.level..task.level + 1 {
            let frame = &self.frames[(level - BASE_LEVEL) as usize];
            roots.extend(frame.queue.iter().map(|&id| Root { level, id }));
            roots.extend(frame.nine.iter().chain(&frame.four).map(|&id| Root { level: level - 1, id }));
        }
        roots
    }
}

impl Frame {
    /// Takes on those of some nodes that lack the result of a step.
    #[inline(always)]
    fn start(&mut self, ids: &[Id], level: u32, generations: u64, stages: &mut Stages) {
        let tag = stages.forest.tag(generations, level);
        stages.queue_lacking(ids, level, tag, &mut self.queue);
        self.generations = generations;
        self.done = 0;
        self.stage = Stage::Nine;
        self.nine.clear();
        self.four.clear();
    }

    #[inline(always)]
    fn batch_end(&self) -> usize {
        self.queue.len().min(self.done + MOST_PER_BATCH)
    }

    /// Does one stage for the batch. Unless it is the last, the frame below must then be worked off.
    #[inline(always)]
    fn next_stage(&mut self, level: u32, below: &mut Self, stages: &mut Stages) -> Option<()> {
        let end = self.batch_end();
        let batch = &self.queue[self.done..end];
        // Full steps come before what is left over, so that they start at the same generations whatever that is.
        let full = full_step(level - 1);
        let earlier = if self.generations > full { full } else { 0 };
        let later = self.generations - earlier;
        match self.stage {
            Stage::Nine if earlier > 0 => {
                stages.nine_parts(batch, level, &mut self.nine)?;
                below.start(&self.nine, level - 1, earlier, stages);
                self.stage = Stage::Four;
            }
            Stage::Nine | Stage::Four => {
                if earlier > 0 {
                    stages.results(&self.nine, level - 1, &mut self.middles);
                } else {
                    stages.nine_middles(batch, level, &mut self.middles)?;
                }
                stages.four_parts(&self.middles, level - 1, &mut self.four)?;
                below.start(&self.four, level - 1, later, stages);
                self.stage = Stage::Finish;
            }
            Stage::Finish => {
                stages.finish(batch, &self.four, level, stages.forest.tag(self.generations, level))?;
                stages.budget.spend(WORK_PER_BRANCH * batch.len() as i64);
                self.done = end;
                self.stage = Stage::Nine;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn step_leaves(&mut self, base_case: &mut BaseCase, step: Step, stages: &mut Stages) -> Option<()> {
        let end = self.batch_end();
        let tag = stages.forest.tag(self.generations, BASE_LEVEL);
        stages.base(&self.queue[self.done..end], base_case, Step { generations: self.generations, ..step }, tag)?;
        self.done = end;
        Some(())
    }
}
