//! A report as JSON, which is its stored form. Every later release must read every version of it.
//!
//! Numbers that can pass 2^53 are strings. `docs/search.md` describes the fields.

use encoding::DecoderTrap;
use encoding::all::UTF_8;
use serde::{Deserialize, Serialize};

use super::ranges::{Ranges, range_from};
use super::recipe::Recipe;
use super::report::{LongLived, Report, Total};
use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

const VERSION: u64 = 1;
/// A report that is read has at most this many mebibytes. That holds half a million kinds of object.
const MOST_MIB: usize = 128;

/// What every version begins with.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredReport {
    version: u64,
    rule: String,
    symmetry: String,
    root: String,
    soups: String,
    ranges: Vec<StoredRange>,
    /// It follows from the rest, so it is not read.
    #[serde(default)]
    explosive: bool,
    objects: Vec<StoredTotal>,
    longest: Vec<StoredSoup>,
}

#[derive(Serialize, Deserialize)]
struct StoredRange {
    from: String,
    soups: String,
}

#[derive(Serialize, Deserialize)]
struct StoredTotal {
    apgcode: String,
    name: Option<String>,
    count: u64,
    samples: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredSoup {
    id: String,
    lifespan: String,
}

impl Report {
    /// One line, without a line break at its end.
    pub fn to_json(&self) -> String {
        let recipe = &self.recipe;
        let ranges = self.ranges().iter().map(|range| {
            let soups = range.end - range.start;
            StoredRange { from: range.start.to_string(), soups: soups.to_string() }
        });
        let objects = self.totals().into_iter().map(|(code, total)| StoredTotal {
            apgcode: code.into(),
            name: total.name.clone(),
            count: total.count,
            samples: total.samples.iter().map(|&soup| recipe.id(soup)).collect(),
        });
        let stored_soup =
            |each: &LongLived| StoredSoup { id: recipe.id(each.soup), lifespan: each.lifespan.to_string() };
        let stored = StoredReport {
            version: VERSION,
            rule: recipe.rule.clone(),
            symmetry: recipe.symmetry.to_string(),
            root: recipe.root.clone(),
            soups: self.soups().to_string(),
            ranges: ranges.collect(),
            explosive: self.is_explosive(),
            objects: objects.collect(),
            longest: self.long_lived.iter().map(stored_soup).collect(),
        };
        serde_json::to_string(&stored).expect("text and whole numbers can always be written")
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark. It refuses a report that contradicts itself.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MOST_MIB << 20 {
            return Err(Error::Limit(format!("the report is over the limit of {MOST_MIB} MiB")));
        }
        let text =
            encoding::decode(bytes, DecoderTrap::Strict, UTF_8).0.map_err(|_| damaged("it is not UTF-8 text"))?;
        let Versioned { version } = parse(&text)?;
        if version != VERSION {
            let cause = format!("the report has version {version}, and this release reads only version {VERSION}");
            return Err(Error::Invalid(cause));
        }
        parse::<StoredReport>(&text)?.checked()
    }
}

impl StoredReport {
    fn checked(self) -> Result<Report> {
        let mut report = Report::new(Recipe::of_notation(self.rule, self.symmetry.parse()?, &self.root)?);
        let range = |range: &StoredRange| range_from(number(&range.from, "from")?, number(&range.soups, "soups")?);
        report.ranges = Ranges::new(self.ranges.iter().map(range).collect::<Result<Vec<_>>>()?)?;
        if number(&self.soups, "soups")? != report.soups() {
            return Err(damaged(&format!("it has {} soups, but its ranges hold {}", self.soups, report.soups())));
        }
        for StoredTotal { apgcode, name, count, samples } in self.objects {
            if apgcode.is_empty() || !apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                return Err(damaged(&format!("{} is no apgcode", quoted(&apgcode))));
            }
            if report.totals.contains_key(&apgcode) {
                return Err(damaged(&format!("it lists {} twice", quoted(&apgcode))));
            }
            if count == 0 || samples.is_empty() {
                return Err(damaged(&format!("{} has no count or no sample", quoted(&apgcode))));
            }
            let samples = samples.iter().map(|id| soup_in(&report, id)).collect::<Result<_>>()?;
            let mut total = Total { name, count, samples };
            total.keep_first_samples();
            report.totals.insert(apgcode, total);
        }
        for StoredSoup { id, lifespan } in self.longest {
            let soup = soup_in(&report, &id)?;
            if report.long_lived.iter().any(|listed| listed.soup == soup) {
                return Err(damaged(&format!("it lists {} twice", quoted(&id))));
            }
            report.add_long_lived(LongLived { soup, lifespan: number(&lifespan, "lifespan")? });
        }
        Ok(report)
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| damaged(&error.to_string()))
}

fn number(text: &str, field: &str) -> Result<u64> {
    text.parse().map_err(|_| damaged(&format!("\"{field}\" is {}, which is no whole number", quoted(text))))
}

/// The number of a soup that the report must cover.
fn soup_in(report: &Report, id: &str) -> Result<u64> {
    let covered = report.recipe.number_in(id).filter(|&number| report.ranges.contains(number));
    covered.ok_or_else(|| damaged(&format!("the soup {} is not in its ranges", quoted(id))))
}

fn damaged(cause: &str) -> Error {
    Error::Invalid(format!("not a whole report of a search: {cause}"))
}
