//! What a search counts, and the codes of what has no apgcode.

use crate::analysis::Tally;

/// apgsearch calls an object oversized if its cells take more characters than this.
const LONGEST_CODE: usize = 1280;

/// Under Life, a soup also counts as an object if it lives this long, dies out this late, or leaves this many cells.
pub const METHUSELAH_LIFESPAN: u64 = 25_000;
pub const MESSLESS_LIFESPAN: u64 = 500;
pub const MEGASIZED_POPULATION: u64 = 3000;

/// Some objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Objects {
    pub code: String,
    pub name: Option<&'static str>,
    pub count: u64,
}

/// How a soup that settles ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub lifespan: u64,
    /// The live cells at that generation.
    pub population: u64,
}

impl Objects {
    pub fn one(code: impl Into<String>, name: &'static str) -> Self {
        Self { code: code.into(), name: Some(name), count: 1 }
    }

    pub fn of(tally: &Tally) -> Self {
        let is_short = |code: &&String| code.split_once('_').is_some_and(|(_, cells)| cells.len() <= LONGEST_CODE);
        let code = tally.naming.apgcode.as_ref().filter(is_short).cloned().unwrap_or_else(|| oversized_code(tally));
        Self { code, name: tally.naming.name, count: tally.objects.len() as u64 }
    }
}

fn oversized_code(tally: &Tally) -> String {
    match tally.motion.period {
        period if tally.motion.travels() => format!("ov_q{period}"),
        1 => format!("ov_s{}", tally.sample.population()),
        period => format!("ov_p{period}"),
    }
}

impl Ending {
    /// The further objects that apgsearch counts for a soup of Life that ends in this way.
    pub fn distinctions(self) -> Vec<Objects> {
        let mut objects = Vec::new();
        if self.lifespan >= METHUSELAH_LIFESPAN {
            objects.push(Objects::one(format!("methuselah_{}k", self.lifespan / 1000), "Long-lived soup"));
        }
        if self.population == 0 && self.lifespan >= MESSLESS_LIFESPAN {
            objects.push(Objects::one(format!("messless_{}h", self.lifespan / 100), "Soup that dies out late"));
        }
        if self.population >= MEGASIZED_POPULATION {
            objects.push(Objects::one(format!("megasized_{}h", self.population / 100), "Soup that leaves much ash"));
        }
        objects
    }
}
