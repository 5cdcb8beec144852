//! Soup search, run to its end.

use std::num::NonZeroUsize;
use std::ops::Range;

use crate::base::error::Result;
use crate::rule::Rule;
use crate::search::{Recipe, Report, Schedule, Searcher, SoupSymmetry, soup_pattern};
use crate::universe::Universe;

/// How soups are made and run. Start from the default and set what you need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// A rule of two states, by its notation or its name. By default it is Life.
    pub rule: Option<String>,
    /// One of apgsearch's symmetries, such as `D8_1`. By default it is `C1`, which is none.
    pub symmetry: Option<String>,
    /// How many threads search. By default it is the calling thread alone, as it always is in wasm.
    pub threads: Option<NonZeroUsize>,
}

/// What some soups left. It does not depend on the machine or on the number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchReport(Report);

/// All the objects of one kind that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundObject {
    /// Catagolue's code for the object, or for what a soup did if it did not settle.
    pub apgcode: String,
    /// Its usual name.
    pub name: Option<String>,
    /// How many there were.
    pub count: u64,
    /// The ids of the first ten soups that left one.
    pub samples: Vec<String>,
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongLivedSoup {
    /// What [`open_soup`] opens it by.
    pub id: String,
    /// The first generation at which it is only its ash.
    pub lifespan: u64,
}

impl SearchOptions {
    fn rule(&self) -> Result<Rule> {
        let rule: Rule = self.rule.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(rule.without_markings())
    }

    fn symmetry(&self) -> Result<SoupSymmetry> {
        Ok(self.symmetry.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }
}

/// Runs the soups whose ids are a root and then each of some numbers, and counts what they leave. The soups and the
/// codes are apgsearch's. It ends after 200 soups if they all explode. It needs the feature `search`.
///
/// ```
/// let report = gliderport::search("gliderport_", 0..100, &Default::default())?;
/// let commonest = &report.objects()[0];
/// assert_eq!((commonest.name.as_deref(), commonest.samples[0].as_str()), (Some("Block"), "gliderport_0"));
/// # Ok::<(), gliderport::Error>(())
/// ```
pub fn search(root: &str, soups: Range<u64>, options: &SearchOptions) -> Result<SearchReport> {
    let rule = options.rule()?;
    let recipe = Recipe::new(&rule, options.symmetry()?, root)?;
    let mut schedule = Schedule::new(Report::new(recipe.clone()), soups);
    match options.threads {
        #[cfg(not(target_arch = "wasm32"))]
        Some(threads) => {
            crate::search::threads::run(&rule, &mut schedule, threads.get(), &mut |_| {
                std::ops::ControlFlow::Continue(())
            })?;
        }
        _ => Searcher::new(&rule, &recipe).complete(&mut schedule)?,
    }
    Ok(SearchReport(schedule.into_report()))
}

/// Opens the soup that has an id in a search. It needs the feature `search`.
///
/// ```
/// let soup = gliderport::open_soup("gliderport_0", &Default::default())?;
/// assert_eq!(gliderport::census(&soup).unwrap().objects[0].count, 11);
/// # Ok::<(), gliderport::Error>(())
/// ```
pub fn open_soup(id: &str, options: &SearchOptions) -> Result<Universe> {
    let soup = soup_pattern(id, options.symmetry()?, Rule::default());
    Ok(Universe::from_pattern(soup.with_rule(options.rule()?)))
}

impl SearchReport {
    /// Reads what [`Self::to_json`], `life search` or the page has written.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Report::from_json(bytes).map(Self)
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Adds another report. If the two overlap, or differ in rule, symmetry or root, it fails and changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.0.merge(&other.0)
    }

    /// The rule's canonical notation.
    pub fn rule(&self) -> &str {
        &self.0.recipe().rule
    }

    /// The symmetry's name.
    pub fn symmetry(&self) -> &str {
        self.0.recipe().symmetry.name()
    }

    /// The text with which each id starts.
    pub fn root(&self) -> &str {
        &self.0.recipe().root
    }

    /// How many soups it covers.
    pub fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// The numbers of those soups, in rising order.
    pub fn ranges(&self) -> &[Range<u64>] {
        self.0.ranges()
    }

    /// Whether more than a tenth of them exploded.
    pub fn is_explosive(&self) -> bool {
        self.0.is_explosive()
    }

    /// The most common come first.
    pub fn objects(&self) -> Vec<FoundObject> {
        let found = self.0.totals().into_iter().map(|(code, total)| FoundObject {
            apgcode: code.into(),
            name: total.name.clone(),
            count: total.count,
            samples: total.samples.iter().map(|&soup| self.0.recipe().id(soup)).collect(),
        });
        found.collect()
    }

    /// The ten soups that took longest to settle, the longest first.
    pub fn longest(&self) -> Vec<LongLivedSoup> {
        let soups = self.0.long_lived().iter();
        soups.map(|each| LongLivedSoup { id: self.0.recipe().id(each.soup), lifespan: each.lifespan }).collect()
    }
}
