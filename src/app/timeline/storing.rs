//! A timeline to a [`Record`] and back.

use super::state::Timeline;
use crate::app::draft::Board;
use crate::app::record::{MOST_ORIGINS, Record};
use crate::base::error::Result;
use crate::history::Run;
use crate::pattern::Pattern;
use crate::play::Speed;
use crate::protocol::{BoardRecord, Bytes, Purpose};

/// Edits from before the one that the current generation follows from are kept as far as they fit in so many bytes.
const MOST_EDIT_BYTES: u64 = 2 << 20;

impl Timeline {
    /// The board in its stored form, without any preview.
    pub fn record(&mut self, purpose: Purpose) -> Result<BoardRecord> {
        let record = match purpose {
            // An autosave must not hold up play, so a large generation is left to be replayed.
            Purpose::Autosave => {
                let now = self.pattern_if_at_hand();
                self.record_of_run(self.intended_generation(), now)
            }
            Purpose::Save => {
                let now = self.pattern()?;
                self.record_of_run(now.generation, Some(now))
            }
            Purpose::Link => {
                let now = self.pattern()?;
                self.record_of_origins(now.generation, vec![now])
            }
        };
        let bytes = self.writer.write(&record)?;
        Ok(BoardRecord { board: self.committed_board().clone(), bytes: Bytes(bytes) })
    }

    /// A record of these origins alone, which ends at `generation`.
    fn record_of_origins(&self, generation: u64, origins: Vec<Pattern>) -> Record {
        Record {
            view: self.pose,
            speed: self.player.speed.notch(),
            generation,
            last: generation,
            is_edited: self.is_edited,
            seed: None,
            origins,
            now: None,
        }
    }

    fn record_of_run(&self, generation: u64, now: Option<Pattern>) -> Record {
        let mut origins = self.run.edits_around(generation, MOST_EDIT_BYTES);
        let last = match origins.get(MOST_ORIGINS) {
            Some(first_dropped) => first_dropped.generation - 1,
            None => self.run.span().last,
        };
        origins.truncate(MOST_ORIGINS);
        let is_no_origin = |pattern: &Pattern| origins.iter().all(|origin| origin.generation != pattern.generation);
        let seed = Some(self.run.seed().clone()).filter(is_no_origin);
        let now = now.filter(is_no_origin);
        Record { last, seed, now, ..self.record_of_origins(generation, origins) }
    }

    /// Opens a record as a new board, paused.
    pub fn restore(&mut self, mut record: Record) {
        let first = record.origins.remove(0);
        let seed = record.seed.unwrap_or_else(|| first.clone());
        let mut run = Run::resumed(seed, first);
        for edit in record.origins {
            run.edit(edit);
        }
        run.reach(record.last);
        if let Some(now) = record.now {
            run.checkpoint(now);
        }
        self.open_run(run);
        self.is_edited = record.is_edited;
        self.player.speed = Speed::at_notch(record.speed);
        self.replay_to(record.generation);
    }
}
