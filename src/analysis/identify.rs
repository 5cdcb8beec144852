//! Says what a whole pattern becomes.

use std::fmt;

use super::census::count;
use super::gun::Gun;
use super::motion::{Motion, lcm, scan};
use super::names::{Label, gun_name, label, name_among};
use super::settling::Settled;
use crate::base::count::grouped;
use crate::base::error::Result;
use crate::base::task::Meter;
use crate::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Extinct,
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    /// Periodic objects and ships that fly apart.
    Ash,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    /// For ash, the period after which every part of it is back.
    pub motion: Motion,
    /// The first generation at which this holds.
    pub since: u64,
    pub label: Label,
    /// What a gun adds in each period, and how many.
    pub emits: Vec<(Label, usize)>,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Extinct => "extinct",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Ash => "ash",
        }
    }

    /// Of something that repeats as a whole.
    pub fn of(motion: Motion) -> Self {
        match motion.period {
            _ if motion.travels() => Self::Spaceship,
            1 => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

/// Runs a pattern, looking ever further ahead, until it has settled or shown itself to be a gun. That may be never.
pub(super) async fn settle(meter: &Meter, start: &Pattern) -> Result<std::result::Result<Settled, Gun>> {
    let (mut pattern, mut reach) = (start.clone(), 64);
    loop {
        let scan = scan(meter, &pattern, reach).await?;
        if let Some(settled) = Settled::of(meter, &pattern, &scan, reach).await? {
            return Ok(Ok(settled));
        }
        if let Some(gun) = Gun::of(meter, &pattern, &scan, reach).await? {
            return Ok(Err(gun));
        }
        pattern = meter.advanced(&pattern, 4 * reach).await?;
        reach += reach / 2;
    }
}

/// It goes on until it knows, so run it under a limit.
pub async fn identify(meter: &Meter, start: &Pattern) -> Result<Identity> {
    let mut identity = match settle(meter, start).await? {
        Ok(settled) => of_settled(meter, &settled, start).await?,
        Err(gun) => of_gun(meter, &gun, start).await?,
    };
    if identity.label.name.is_none() {
        identity.label.name = name_among(meter, start, std::slice::from_ref(&start.cells)).await;
    }
    Ok(identity)
}

async fn of_settled(meter: &Meter, settled: &Settled, start: &Pattern) -> Result<Identity> {
    let period = settled.flocks.iter().fold(1, |period, flock| lcm(period, flock.motion.period));
    let (kind, label) = match settled.motion() {
        _ if settled.is_empty() => (Kind::Extinct, Label::default()),
        Some(motion) => (Kind::of(motion), label(meter, &settled.flocks[0]).await?),
        None => (Kind::Ash, Label::default()),
    };
    let motion = settled.motion().unwrap_or(Motion { period, dx: 0, dy: 0 });
    Ok(Identity { kind, motion, since: settled.since(meter, start).await?, label, emits: Vec::new() })
}

pub(super) async fn of_gun(meter: &Meter, gun: &Gun, start: &Pattern) -> Result<Identity> {
    let (gained, lost) = (count(meter, &gun.gained).await?, count(meter, &gun.lost).await?);
    let strays = |label: &Label| lost.iter().find(|tally| tally.label == *label).map_or(0, |tally| tally.objects.len());
    let emits =
        gained.iter().map(|tally| (tally.label.clone(), tally.objects.len().saturating_sub(strays(&tally.label))));
    Ok(Identity {
        kind: Kind::Gun,
        motion: Motion { period: gun.period, dx: 0, dy: 0 },
        since: gun.since(meter, start).await?,
        label: Label { apgcode: None, name: gun_name(meter, &gun.pattern, gun.period).await? },
        emits: emits.filter(|(_, count)| *count > 0).collect(),
    })
}

impl Label {
    /// The name, or else the apgcode.
    pub fn title(&self) -> &str {
        self.name.or(self.apgcode.as_deref()).unwrap_or("Unnamed object")
    }
}

/// What it is, without its name or since when.
impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Motion { dx, dy, .. }, period) = (self.motion, grouped(self.motion.period.into()));
        match self.kind {
            Kind::Extinct => write!(out, "Extinct"),
            Kind::StillLife => write!(out, "Still life"),
            Kind::Oscillator => write!(out, "Oscillator of period {period}"),
            Kind::Spaceship => {
                write!(out, "Spaceship at {}, moving ({dx}, {dy}) in a period of {period}", self.motion.speed())
            }
            Kind::Ash => write!(out, "Ash: objects that repeat, and ships that fly apart"),
            Kind::Gun => {
                let emits: Vec<_> =
                    self.emits.iter().map(|(label, count)| format!("{count} × {}", label.title())).collect();
                write!(out, "Gun of period {period}, emitting {}", emits.join(" and "))
            }
        }
    }
}
