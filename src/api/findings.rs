//! Identify and census, run to their end.

use crate::analysis::{self, CensusOutcome, Kind, Naming, WORK_LIMIT};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::task::{Meter, Task};
use crate::pattern::Pattern;
use crate::universe::Universe;

/// What a pattern becomes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is in the end.
    pub kind: Kind,
    /// The generations after which it repeats. For ash, every object is back by then. It is 1 if no cell is left.
    pub period: u64,
    /// How far it moves right in a period.
    pub dx: i64,
    /// How far it moves down in a period.
    pub dy: i64,
    /// The first generation at which this holds.
    pub since: u64,
    /// Catagolue's code for it.
    pub apgcode: Option<String>,
    /// Its usual name.
    pub name: Option<String>,
    /// What a gun, a puffer or a rake adds in each period.
    pub emits: Vec<ObjectCount>,
    /// The mean number of cells that change in a generation of a still life, an oscillator or a spaceship.
    pub heat: Option<f64>,
    /// The rotor's share of the rotor and the stator together.
    pub volatility: Option<f64>,
    /// How many cells of a still life or an oscillator change at some time.
    pub rotor: Option<u64>,
    /// How many of its live cells never change.
    pub stator: Option<u64>,
    /// Its mod: the generations after which it first looks the same, if it may be turned or mirrored.
    pub modulus: Option<u64>,
}

/// The objects that a pattern leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The first generation at which it is only these objects.
    pub settled: u64,
    /// The most common come first.
    pub objects: Vec<ObjectCount>,
}

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Catagolue's code for the object.
    pub apgcode: Option<String>,
    /// Its usual name.
    pub name: Option<String>,
    /// How many there are.
    pub count: usize,
}

/// Runs a copy of a universe until it is known what it becomes. The answer is `None`, for unknown, if that cannot be
/// proved within five to ten seconds.
///
/// ```
/// use gliderport::{Kind, Universe, identify};
///
/// let found = identify(&Universe::parse(b"bo$2bo$3o!")?).unwrap();
/// assert_eq!((found.kind, found.period, found.dx, found.dy), (Kind::Spaceship, 4, 1, 1));
/// assert_eq!((found.name.as_deref(), found.heat), (Some("Glider"), Some(4.0)));
/// # Ok::<(), gliderport::Error>(())
/// ```
pub fn identify(universe: &Universe) -> Option<Identity> {
    let identity = analyse(universe, analysis::identify)?;
    Some(Identity::of(&identity))
}

/// Runs a copy of a universe until it settles, and counts what is left. The answer is `None` if it grows for ever, or is
/// not seen to settle within five to ten seconds.
///
/// ```
/// let r_pentomino = gliderport::Universe::parse(b"b2o$2o$bo!")?;
/// let ash = gliderport::census(&r_pentomino).unwrap();
/// assert_eq!((ash.settled, ash.objects[0].name.as_deref(), ash.objects[0].count), (1103, Some("Block"), 8));
/// # Ok::<(), gliderport::Error>(())
/// ```
pub fn census(universe: &Universe) -> Option<Census> {
    let outcome = analyse(universe, async |meter, pattern| analysis::census(meter, pattern, 0).await)?;
    let CensusOutcome::Settled(census) = outcome else { return None };
    Some(Census::of(&census))
}

/// The result of an analysis, unless it meets a limit of work or of memory.
fn analyse<T>(universe: &Universe, work: impl AsyncFnOnce(&Meter, &Pattern) -> Result<T> + 'static) -> Option<T> {
    let pattern = universe.copy().ok()?;
    let mut task = Task::new(async move |meter| work(meter, &pattern).await);
    while task.spent() < WORK_LIMIT {
        if let Some(outcome) = task.resume(&mut Budget::slice()) {
            return outcome.ok();
        }
    }
    None
}

impl Identity {
    pub(crate) fn of(found: &analysis::Identity) -> Self {
        let activity = found.activity.as_ref();
        let sites = activity.and_then(|activity| activity.sites.as_ref());
        Self {
            kind: found.kind,
            period: found.motion.period,
            dx: found.motion.dx,
            dy: found.motion.dy,
            since: found.since,
            apgcode: found.naming.apgcode.clone(),
            name: found.naming.name.map(String::from),
            emits: found.emits.iter().map(|(naming, count)| ObjectCount::of(naming, *count)).collect(),
            heat: activity.map(|activity| activity.heat),
            volatility: sites.map(|sites| sites.volatility()),
            rotor: sites.map(|sites| sites.rotor.population() as u64),
            stator: sites.map(|sites| sites.stator.population() as u64),
            modulus: activity.and_then(|activity| activity.modulus),
        }
    }
}

impl Census {
    pub(crate) fn of(census: &analysis::Census) -> Self {
        let objects = census.tallies.iter().map(|tally| ObjectCount::of(&tally.naming, tally.objects.len()));
        Self { settled: census.settled, objects: objects.collect() }
    }
}

impl ObjectCount {
    fn of(naming: &Naming, count: usize) -> Self {
        Self { apgcode: naming.apgcode.clone(), name: naming.name.map(String::from), count }
    }
}
