//! Steps a copy of one generation to see whether it has settled, and if so finds the first generation that had.

use super::fate::Fate;
use crate::analysis::background::LiveBackground;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::scan::scan;
use crate::analysis::settling::settled::Settled;
use crate::analysis::subject::subject;
use crate::base::error::Result;
use crate::base::task::Meter;
#[cfg(any(test, feature = "web"))]
use crate::base::{budget::Budget, task::Task};
use crate::pattern::Pattern;

/// Every probe looks this many generations ahead. Every second one looks twice as far, every fourth four times, and so
/// on, so that any period is found in the end.
pub const SHORTEST_LOOKAHEAD: u64 = 64;
/// A search gives up after this much work, which is under a second.
pub const MOST_SEARCH_WORK: i64 = 500_000_000;

/// The fate of a small pattern, all at once, if it has settled after some generations with a short period.
#[cfg(any(test, feature = "web"))]
pub fn fate_after(start: &Pattern, generations: u64) -> Option<Fate> {
    let start = start.clone();
    let mut task = Task::new(async move |meter| {
        let now = meter.advanced(&start, generations).await?;
        probe(meter, start, now, 4 * SHORTEST_LOOKAHEAD).await
    });
    task.resume(&mut Budget::new(MOST_SEARCH_WORK))?.ok()?
}

/// The fate of the run from `start`, if its generation `now` has settled with a period no longer than the run.
pub async fn probe_ever_further(meter: &Meter, start: Pattern, now: Pattern) -> Result<Option<Fate>> {
    let mut lookahead = SHORTEST_LOOKAHEAD;
    while lookahead < now.generation - start.generation {
        lookahead *= 2;
        if let Some(fate) = probe(meter, start.clone(), now.clone(), lookahead).await? {
            return Ok(Some(fate));
        }
    }
    Ok(None)
}

/// The fate of the run from `start`, if its generation `now` is seen to have settled within `lookahead` generations.
pub async fn probe(meter: &Meter, start: Pattern, now: Pattern, lookahead: u64) -> Result<Option<Fate>> {
    let start = subject(&start);
    let now = subject(&now);
    let scan = scan(meter, &now, lookahead).await?;
    let Some(settled) = Settled::detect(meter, &now, &scan, lookahead).await? else { return Ok(None) };
    let since = settled.since(meter, &start).await?;
    if settled.is_extinct() {
        return Ok(Some(match LiveBackground::of(&start.rule) {
            Some(background) => Fate::OnlyBackground { background, since },
            None => Fate::Extinct { since },
        }));
    }
    let fate = match settled.only_part().map(|whole| whole.motion) {
        Some(motion) if motion.travels() => Fate::Travels { motion, since },
        Some(Motion { period: 1, .. }) => Fate::Still { since },
        Some(Motion { period, .. }) => Fate::Repeats { period, since },
        None => Fate::Ash { since },
    };
    Ok(Some(fate))
}
