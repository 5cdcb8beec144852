//! Says what a whole pattern becomes.

use super::activity::Activity;
use super::behaviour::{Behaviour, final_behaviour};
use super::identity::{Identity, Kind};
use super::names::{Naming, library_name, naming_of};
use super::sources::{Source, emissions, source_name};
use super::unfold::{on_open_plane, unfolded};
use crate::analysis::background::LiveBackground;
use crate::analysis::settling::motion::Motion;
use crate::analysis::settling::periodic::Periodic;
use crate::analysis::settling::settled::Settled;
use crate::analysis::subject::subject;
use crate::base::error::Result;
use crate::base::period::common_period;
use crate::base::task::Meter;
use crate::pattern::Pattern;

/// Runs a pattern until it is known what it becomes. That may be never, so run it under a limit.
pub async fn identify(meter: &Meter, start: &Pattern) -> Result<Identity> {
    let start = &subject(start);
    let mut identity = match final_behaviour(meter, start).await? {
        Behaviour::Settled(settled) => identify_settled(meter, &settled, start).await?,
        Behaviour::Source(source) => identify_source(meter, &source, start).await?,
    };
    if identity.naming.name.is_none() {
        // A methuselah is known by how it starts.
        identity.naming.name = library_name(meter, &start.rule, std::slice::from_ref(&start.cells)).await;
    }
    Ok(identity)
}

async fn identify_settled(meter: &Meter, settled: &Settled, start: &Pattern) -> Result<Identity> {
    let period = settled.parts.iter().map(|part| part.motion.period).try_fold(1, common_period).unwrap_or(u64::MAX);
    let motion = settled.only_part().map_or(Motion::stationary(period), |whole| whole.motion);
    let (kind, naming) = if settled.is_extinct() {
        (Kind::Extinct, Naming::default())
    } else if let Some(whole) = settled.only_part() {
        (Kind::of(motion), naming_of_whole(meter, whole).await?)
    } else {
        (Kind::Ash, Naming::default())
    };
    let since = settled.since(meter, start).await?;
    let background = LiveBackground::of(&start.rule).filter(|_| kind == Kind::Extinct);
    let activity = match settled.only_part() {
        Some(whole) => Activity::measure(meter, whole).await?,
        None => None,
    };
    Ok(Identity { kind, motion, since, naming, emits: Vec::new(), background, activity })
}

/// Names a pattern that repeats. One that a joined edge cuts is named as the same object is away from the edge.
async fn naming_of_whole(meter: &Meter, whole: &Periodic) -> Result<Naming> {
    let is_uncut = async || -> Result<bool> {
        let in_place = on_open_plane(&whole.pattern, whole.pattern.cells.clone());
        Ok(meter.advanced(&in_place, whole.motion.period).await?.cells == in_place.cells)
    };
    match unfolded(meter, whole).await? {
        Some(object) if object.motion == whole.motion && !is_uncut().await? => naming_of(meter, &object).await,
        _ => naming_of(meter, whole).await,
    }
}

/// The identity of a gun, a puffer or a rake that the run from `start` becomes.
pub async fn identify_source(meter: &Meter, source: &Source, start: &Pattern) -> Result<Identity> {
    let kind = if !source.motion.travels() {
        Kind::Gun
    } else if source.leaves_debris() {
        Kind::Puffer
    } else {
        Kind::Rake
    };
    let emits = emissions(meter, source).await?;
    let since = source.since(meter, start).await?;
    let naming = Naming { name: source_name(meter, source, start).await?, ..Naming::default() };
    Ok(Identity { kind, motion: source.motion, since, naming, emits, background: None, activity: None })
}
