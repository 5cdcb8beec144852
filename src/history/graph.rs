//! The population at some generations of a run, in a fixed memory.

/// The graph is thinned when it has so many samples, which is more than a screen can show.
const MOST_SAMPLES: usize = 2048;
/// Thinning cuts the run into this many equal stretches.
const STRETCHES: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub generation: u64,
    pub population: u128,
}

/// Samples in order of generation.
#[derive(Clone, Default)]
pub struct Graph(Vec<Sample>);

impl Graph {
    pub fn samples(&self) -> &[Sample] {
        &self.0
    }

    fn count_before(&self, generation: u64) -> usize {
        self.0.partition_point(|sample| sample.generation < generation)
    }

    pub fn has(&self, generation: u64) -> bool {
        self.0.get(self.count_before(generation)).is_some_and(|sample| sample.generation == generation)
    }

    /// Adds a generation that it does not have.
    pub fn add(&mut self, sample: Sample) {
        if self.0.len() >= MOST_SAMPLES {
            self.thin();
        }
        self.0.insert(self.count_before(sample.generation), sample);
    }

    /// Forgets a generation and all after it.
    pub fn cut(&mut self, generation: u64) {
        self.0.truncate(self.count_before(generation));
    }

    /// Keeps both ends, and each stretch's lowest and highest: every nth sample would flatten an oscillator.
    fn thin(&mut self) {
        let first = self.0[0].generation;
        let last = self.0[self.0.len() - 1].generation;
        let stretch_length = (last - first) / STRETCHES + 1;
        let stretch_of = |sample: &Sample| (sample.generation - first) / stretch_length;
        let mut kept = Vec::new();
        for stretch in self.0.chunk_by(|a, b| stretch_of(a) == stretch_of(b)) {
            let mut lowest = stretch[0];
            let mut highest = stretch[0];
            for &sample in stretch {
                if sample.population < lowest.population {
                    lowest = sample;
                }
                if sample.population > highest.population {
                    highest = sample;
                }
            }
            let wanted = [first, lowest.generation, highest.generation, last];
            kept.extend(stretch.iter().filter(|sample| wanted.contains(&sample.generation)));
        }
        self.0 = kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_its_ends_its_peak_and_its_swing() {
        let mut graph = Graph::default();
        for generation in 0..=100_000 {
            let population = if generation == 777 { 99 } else { 6 + 2 * u128::from(generation % 2) };
            graph.add(Sample { generation, population });
        }
        let samples = graph.samples();
        assert!(samples.len() <= MOST_SAMPLES && graph.has(0) && graph.has(777) && graph.has(100_000));
        for population in [6, 8] {
            let found: Vec<_> = samples.iter().filter(|sample| sample.population == population).collect();
            assert!(found.len() > 400 && found.windows(2).all(|pair| pair[1].generation - pair[0].generation < 1000));
        }
    }
}
