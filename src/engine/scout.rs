//! Estimates what HashLife would cost, while a pattern runs on tiles.
//!
//! HashLife pays for each square of 32 × 32 cells that it has not met before. In chaos that is every square, and it is
//! about five times as slow as tiles. In a machine the new squares dry up, but only after a period or so, and nothing
//! tells in advance how long that is. So the tiles show their squares to a scout, which counts the new ones for a
//! fifteenth of what stepping them costs.
//!
//! HashLife also pays for each new arrangement of squares that it knows, as in a long tape of gliders. So at every few
//! looks the scout counts the new *regions* of 128 × 128 cells too.
//!
//! It keeps only a sample. It chooses by hash, so a square is either always in the sample or never.

use rustc_hash::FxHashMap;

use crate::base::geometry::Point;

/// The scout looks every so many generations, which is how often HashLife's squares lie in the same places.
pub const GENERATIONS_PER_SCOUTING: u64 = 16;
/// One look in this many is at the regions too.
const LOOKS_PER_REGION_LOOK: u32 = 4;
/// A region has 2 to this power of tiles a side.
const REGION_DIGITS: u32 = 3;
/// At first one square in 2 to this power is sampled.
const FIRST_THINNING: u32 = 3;
/// A sample of this many squares is thinned by half.
const MOST_SAMPLED: usize = 3000;

/// Estimated counts of distinct squares, or of regions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// Those that were first met since the last report.
    pub new: f64,
    /// Those that were met both before it and since.
    pub recurring: f64,
    /// All that were ever met.
    pub all: f64,
}

pub struct Scout {
    pub squares: Tally,
    pub regions: Tally,
    looks: u32,
    /// For each region, the sum of a hash of each square that this look has met in it.
    region_sums: FxHashMap<Point, u64>,
}

impl Scout {
    pub fn new() -> Self {
        Self { squares: Tally::new(), regions: Tally::new(), looks: 0, region_sums: FxHashMap::default() }
    }

    /// Meets the square of the tile in some column and row. The high bits of its hash must be well mixed.
    #[inline(always)]
    pub fn meet(&mut self, hash: u64, place: Point) {
        self.squares.meet(hash);
        if self.looks.is_multiple_of(LOOKS_PER_REGION_LOOK) {
            self.add_to_region(hash, place);
        }
    }

    #[inline(never)]
    fn add_to_region(&mut self, hash: u64, Point { x, y }: Point) {
        let region = Point::new(x >> REGION_DIGITS, y >> REGION_DIGITS);
        let within = (x - (region.x << REGION_DIGITS)) | (y - (region.y << REGION_DIGITS)) << REGION_DIGITS;
        let sum = self.region_sums.entry(region).or_default();
        *sum = sum.wrapping_add(hash.rotate_left(within as u32));
    }

    pub fn end_look(&mut self) {
        for (_, sum) in self.region_sums.drain() {
            self.regions.meet(sum.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        }
        self.looks = self.looks.wrapping_add(1);
    }
}

/// Counts distinct hashes.
pub struct Tally {
    /// The hash of each sampled square, and the number of the last report that counts it.
    sample: FxHashMap<u64, u32>,
    /// A square is sampled if its hash starts with this many zero bits.
    thinning: u32,
    report: Report,
    report_number: u32,
}

impl Tally {
    fn new() -> Self {
        Self { sample: FxHashMap::default(), thinning: FIRST_THINNING, report: Report::default(), report_number: 0 }
    }

    #[inline(always)]
    fn meet(&mut self, hash: u64) {
        if hash >> (u64::BITS - self.thinning) == 0 {
            self.count(hash);
        }
    }

    #[inline(never)]
    fn count(&mut self, hash: u64) {
        let weight = (1u64 << self.thinning) as f64;
        match self.sample.insert(hash, self.report_number) {
            None => {
                self.report.new += weight;
                self.report.all += weight;
            }
            Some(number) if number != self.report_number => self.report.recurring += weight,
            Some(_) => {}
        }
        if self.sample.len() >= MOST_SAMPLED {
            self.thinning += 1;
            self.sample.retain(|hash, _| hash.leading_zeros() >= self.thinning);
        }
    }

    /// What has been met since the last report.
    pub fn report(&mut self) -> Report {
        let report = self.report;
        self.report = Report { all: report.all, ..Report::default() };
        self.report_number += 1;
        report
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::testing::{check, test};

    #[test]
    fn a_report_is_within_a_fifth_of_the_true_counts() {
        check(10, (0..1000u64, 20_000..200_000usize), |(seed, count)| {
            let mut random = SplitMix64::seed_from_u64(seed);
            let hashes: Vec<u64> = (0..2 * count).map(|_| random.next_u64()).collect();
            let mut tally = Tally::new();
            hashes[..count].iter().for_each(|&hash| tally.meet(hash));
            tally.report();
            for _ in 0..2 {
                hashes[count / 2..].iter().for_each(|&hash| tally.meet(hash));
            }
            let Report { new, recurring, all } = tally.report();
            for (estimate, truth) in [(new, count), (recurring, count / 2), (all, 2 * count)] {
                assert!((estimate / truth as f64 - 1.0).abs() < 0.2, "{estimate} for {truth}");
            }
        });
    }
}
