//! The fast path: runs a soup on the engine's [`Field`], and names its ash from a [`Catalogue`] of shapes.
//!
//! It is exact, and gives up on a soup rather than guess. Three things make it so:
//!
//! - A ship is *lifted* off the field, so that its tiles can sleep, and flies on by calculation. It is lifted only if it
//!   can never meet another lifted ship. Before each leap it is put back if any cell could reach it at the speed of light.
//! - A soup has settled only when every cluster repeats by itself, and no two can ever come near each other.
//! - What a cluster consists of is told by the general census, once for each shape.

#![expect(clippy::needless_range_loop, reason = "in wasm, iterator adapters are not always inlined")]

mod ash;
mod catalogue;
mod sheet;
mod signs;
#[cfg(test)]
mod tests;
mod track;

use self::ash::Ash;
use self::catalogue::{Catalogue, Piece};
use self::sheet::Sheet;
use self::signs::{Pulse, may_hold_lone_ship};
use self::track::REACH;
use super::general::Analyses;
use crate::analysis::settling::motion::Motion;
use crate::base::geometry::{Point, Rect};
use crate::engine::field::{Field, LEAP, Place, ROOM, cells_within};
use crate::rule::Rule;

/// Ships are lifted, and the ash is looked for, once in this many leaps.
const LEAPS_PER_ROUND: u32 = 5;
/// Whatever leaves these cells must be lifted, or it may reach the edge within a round.
const INTERIOR: Rect = cells_within(7);
/// The fast path gives up at this generation, after this much work, or with this many tiles awake.
const LAST_GENERATION: u64 = 100_000;
const MOST_WORK: i64 = 50_000_000;
const MOST_AWAKE_TILES: usize = 1000;
/// It also gives up once a soup has so often seemed periodic, and yet could not be counted.
const MOST_FAILED_COUNTS: u32 = 4;

pub struct FastCensus {
    field: Field,
    sheet: Sheet,
    catalogue: Catalogue,
    pulse: Pulse,
    lifted: Vec<Piece>,
    /// What the last survey has found.
    pieces: Vec<Piece>,
    /// The tiles that were awake at the end of the last round.
    awake: Vec<Place>,
    /// Working memory, for the tiles that are surveyed.
    places: Vec<Place>,
}

/// What counting the ash has shown.
enum Count {
    Complete,
    /// Everything repeats, but a ship may yet hit something.
    TooEarly,
    /// A cluster does not repeat by itself.
    Failed,
}

impl FastCensus {
    /// There is none unless the rule is a table of the nine nearest cells.
    pub fn new(rule: &Rule) -> Option<Self> {
        let table = rule.table()?;
        Some(Self {
            field: Field::new(table),
            sheet: Sheet::new(table),
            catalogue: Catalogue::new(rule),
            pulse: Pulse::default(),
            lifted: Vec::new(),
            pieces: Vec::new(),
            awake: Vec::new(),
            places: Vec::new(),
        })
    }

    /// The generation that the last run has reached.
    pub fn generation(&self) -> u64 {
        self.field.generation()
    }

    /// The ash of some cells near the origin, unless something unusual happens.
    pub fn run(&mut self, soup: &[Point], analyses: &mut Analyses) -> Option<Ash<'_>> {
        self.catalogue.forget_if_full();
        self.lifted.clear();
        self.pulse.clear();
        self.field.clear();
        self.field.flip(soup);
        let settled = self.settle(analyses);
        analyses.work += self.field.work();
        settled.map(|()| Ash { catalogue: &self.catalogue, pieces: &self.pieces, generation: self.field.generation() })
    }

    /// Runs until `pieces` is the ash. This and the methods below return `None` to give up.
    fn settle(&mut self, analyses: &mut Analyses) -> Option<()> {
        let mut failed_counts = 0;
        while failed_counts < MOST_FAILED_COUNTS {
            for _ in 0..LEAPS_PER_ROUND {
                self.put_back_approached_ships()?;
                self.field.leap().then_some(())?;
            }
            self.field.list_awake(&mut self.awake);
            self.is_within_limits().then_some(())?;
            if self.awake.is_empty() || self.pulse.seems_periodic(&self.field, &self.awake) {
                match self.count(analyses) {
                    Count::Complete => return Some(()),
                    Count::TooEarly => {}
                    Count::Failed => failed_counts += 1,
                }
            }
            self.lift_lone_ships(analyses);
            self.lift_outermost_ships(analyses)?;
        }
        None
    }

    #[inline(always)]
    fn is_within_limits(&self) -> bool {
        let field = &self.field;
        field.generation() < LAST_GENERATION && field.work() < MOST_WORK && self.awake.len() < MOST_AWAKE_TILES
    }

    /// Leaves only those ships lifted that no cell of the field can affect during the next leap.
    #[inline(always)]
    fn put_back_approached_ships(&mut self) -> Option<()> {
        let generation = self.field.generation();
        let mut i = 0;
        while i < self.lifted.len() {
            let track = self.lifted[i].track_from(generation);
            let now = track.bounds;
            let then = track.after(LEAP).bounds;
            let margin = LEAP as i64 + REACH;
            let within_reach = Rect {
                left: now.left.min(then.left) - margin,
                top: now.top.min(then.top) - margin,
                right: now.right.max(then.right) + margin,
                bottom: now.bottom.max(then.bottom) + margin,
            };
            if self.field.is_empty_at(within_reach) {
                i += 1;
                continue;
            }
            ROOM.encloses(now).then_some(())?;
            let ship = self.lifted.swap_remove(i);
            self.field.flip(&self.catalogue.cells_at(&ship, generation));
        }
        Some(())
    }

    #[inline(always)]
    fn lift_lone_ships(&mut self, analyses: &mut Analyses) {
        for i in 0..self.awake.len() {
            let place = self.awake[i];
            if !may_hold_lone_ship(&self.field, place) {
                continue;
            }
            self.places.clear();
            self.places.extend((0..9).map(|number| place.neighbour(number)));
            if self.survey(analyses, &|_| true) {
                self.lift_surveyed_ships();
            }
        }
    }

    /// Lifts the ships that near the edge, whatever their size and company.
    #[inline(always)]
    fn lift_outermost_ships(&mut self, analyses: &mut Analyses) -> Option<()> {
        if self.awake.iter().all(|place| INTERIOR.contains(place.corner())) {
            return Some(());
        }
        self.field.list_reached(&mut self.places);
        self.survey(analyses, &|cell| !INTERIOR.contains(cell)).then_some(())?;
        self.lift_surveyed_ships();
        Some(())
    }

    /// A ship may have cells near it that the survey has not seen. It is then put back before the next leap.
    fn lift_surveyed_ships(&mut self) {
        let generation = self.field.generation();
        for ship in self.pieces.iter().filter(|piece| piece.travels()) {
            let track = ship.track_from(generation);
            let may_meet_another = self.lifted.iter().any(|other| other.track_from(generation).may_meet(&track));
            if !may_meet_another && ROOM.encloses(track.bounds) {
                self.field.flip(&self.catalogue.cells_at(ship, generation));
                self.lifted.push(*ship);
            }
        }
    }

    /// Fills `pieces` with the clusters of `places` whose first cells are wanted. Returns whether they all repeat.
    fn survey(&mut self, analyses: &mut Analyses, is_wanted: &dyn Fn(Point) -> bool) -> bool {
        let generation = self.field.generation();
        self.pieces.clear();
        let all_repeat = self.sheet.survey(&self.field, &self.places, &mut |first_cell, cluster| {
            if !is_wanted(first_cell) {
                return true;
            }
            let Some(cluster) = cluster else { return false };
            let Some(piece) = self.catalogue.piece(&cluster, generation, analyses) else { return false };
            self.pieces.push(piece);
            true
        });
        all_repeat && self.join_companions(analyses).is_some()
    }

    /// Makes one piece of any two that keep their distance but whose tracks are too close to tell that they do not meet.
    fn join_companions(&mut self, analyses: &mut Analyses) -> Option<()> {
        let generation = self.field.generation();
        while let Some([first, second]) = pair_that_may_meet(&self.pieces, generation, Motion::has_velocity_of) {
            self.pieces[first] =
                self.catalogue.joined([&self.pieces[first], &self.pieces[second]], generation, analyses)?;
            self.pieces.swap_remove(second);
        }
        Some(())
    }

    /// Fills `pieces` with all that there is, and tells whether it will stay so.
    fn count(&mut self, analyses: &mut Analyses) -> Count {
        self.field.list_reached(&mut self.places);
        if !self.survey(analyses, &|_| true) {
            return Count::Failed;
        }
        self.pieces.extend_from_slice(&self.lifted);
        let may_meet = pair_that_may_meet(&self.pieces, self.field.generation(), |_, _| true).is_some();
        if may_meet { Count::TooEarly } else { Count::Complete }
    }
}

/// The indices of two pieces that may meet, and whose motions are wanted. Two clusters at rest are apart by the
/// way in which they were found.
fn pair_that_may_meet(
    pieces: &[Piece],
    generation: u64,
    are_wanted: impl Fn(Motion, Motion) -> bool,
) -> Option<[usize; 2]> {
    for first in 0..pieces.len() {
        if pieces[first].is_at_rest {
            continue;
        }
        let track = pieces[first].track_from(generation);
        for second in 0..pieces.len() {
            let other = pieces[second].track_from(generation);
            if second != first && track.may_meet(&other) && are_wanted(track.motion, other.motion) {
                return Some([first, second]);
            }
        }
    }
    None
}
