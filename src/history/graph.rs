//! The population at some generations of a run, in a fixed memory.

const MOST_SAMPLES: usize = 2048;
/// Thinning cuts the run into this many equal stretches.
const STRETCHES: u64 = 512;

/// A generation and its population.
pub type Sample = (u64, u128);

/// Samples in order of generation.
#[derive(Clone, Default)]
pub struct Graph(Vec<Sample>);

impl Graph {
    pub fn samples(&self) -> &[Sample] {
        &self.0
    }

    fn count_before(&self, generation: u64) -> usize {
        self.0.partition_point(|sample| sample.0 < generation)
    }

    pub fn has(&self, generation: u64) -> bool {
        self.0.get(self.count_before(generation)).is_some_and(|sample| sample.0 == generation)
    }

    /// Adds a generation that it does not have.
    pub fn add(&mut self, sample: Sample) {
        if self.0.len() >= MOST_SAMPLES {
            self.thin();
        }
        self.0.insert(self.count_before(sample.0), sample);
    }

    /// Forgets a generation and all after it.
    pub fn cut(&mut self, generation: u64) {
        self.0.truncate(self.count_before(generation));
    }

    /// Keeps both ends, and each stretch's lowest and highest: every nth sample would flatten an oscillator.
    fn thin(&mut self) {
        let (first, last) = (self.0[0].0, self.0[self.0.len() - 1].0);
        let length = (last - first) / STRETCHES + 1;
        let mut kept = Vec::new();
        for stretch in self.0.chunk_by(|a, b| (a.0 - first) / length == (b.0 - first) / length) {
            let (mut low, mut high) = (stretch[0], stretch[0]);
            for &sample in stretch {
                low = if sample.1 < low.1 { sample } else { low };
                high = if sample.1 > high.1 { sample } else { high };
            }
            kept.extend(stretch.iter().filter(|sample| [first, low.0, high.0, last].contains(&sample.0)));
        }
        self.0 = kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test;

    #[test]
    fn a_long_run_keeps_its_ends_its_peak_and_its_swing() {
        let mut graph = Graph::default();
        for generation in 0..=100_000 {
            graph.add((generation, if generation == 777 { 99 } else { 6 + 2 * u128::from(generation % 2) }));
        }
        let samples = graph.samples();
        assert!(samples.len() <= MOST_SAMPLES && graph.has(0) && graph.has(777) && graph.has(100_000));
        for population in [6, 8] {
            let found: Vec<_> = samples.iter().filter(|sample| sample.1 == population).collect();
            assert!(found.len() > 400 && found.windows(2).all(|pair| pair[1].0 - pair[0].0 < 1000));
        }
    }
}
