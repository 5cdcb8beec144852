//! The page's soup search. The main thread keeps a [`Discovery`], and each worker a [`BatchSearcher`].

use std::sync::Arc;

use super::rarity::rarity;
use crate::base::count::{self, grouped};
use crate::base::error::Result;
use crate::format::{self, Format, ReadOptions, apgcode};
use crate::protocol::{Discoveries, Find, FindKind, SearchBatch, SearchRecipe, Thumbnail};
use crate::rule::Rule;
use crate::search::{Batch, Recipe, Report, Schedule, Searcher, Total, random_root, range_from, soup_pattern};

/// A soup opens with one of these scripts, which set the pace: for seeing an object form, or for seeing a whole run.
const CLOSE_PACE: &str = "[[ GPS 15 ]]";
const WIDE_PACE: &str = "[[ GPS 60 STEP 4 ]]";
/// A ship is lively if under this share of all objects are of its kind.
const SHARE_OF_COMMON_SHIP: f64 = 0.01;

fn rule_and_recipe(SearchRecipe { rule, symmetry, root }: &SearchRecipe) -> Result<(Rule, Recipe)> {
    let rule = rule.parse::<Rule>()?.without_markings();
    let recipe = Recipe::new(&rule, symmetry.parse()?, root)?;
    Ok((rule, recipe))
}

/// A search without an end, and what it has found.
pub struct Discovery {
    rule: Rule,
    schedule: Schedule,
}

impl Discovery {
    /// A new search, whose root is made of some random bytes.
    pub fn new(rule: &str, symmetry: &str, random: [u8; 12]) -> Result<Self> {
        let chosen = SearchRecipe { rule: rule.into(), symmetry: symmetry.into(), root: random_root(random) };
        let (_, recipe) = rule_and_recipe(&chosen)?;
        Self::resumed(Report::new(recipe))
    }

    pub fn resumed(report: Report) -> Result<Self> {
        Ok(Self { rule: report.recipe().rule.parse()?, schedule: Schedule::new(report, 0..u64::MAX) })
    }

    pub fn report(&self) -> &Report {
        self.schedule.report()
    }

    pub fn recipe(&self) -> SearchRecipe {
        let Recipe { rule, symmetry, root } = self.report().recipe().clone();
        SearchRecipe { rule, symmetry: symmetry.to_string(), root }
    }

    /// There is no more once the search has given up on an explosive rule.
    pub fn claim(&mut self, most_soups: u32) -> Option<SearchBatch> {
        let Batch { soups, least_kept_lifespan } = self.schedule.claim(most_soups.into())?;
        Some(SearchBatch {
            from: soups.start.to_string(),
            soups: (soups.end - soups.start) as u32,
            least_kept_lifespan: least_kept_lifespan.to_string(),
        })
    }

    /// Takes in what a [`BatchSearcher`] has returned.
    pub fn hand_in(&mut self, json: &str) -> Result<()> {
        self.schedule.hand_in(Report::from_json(json.as_bytes())?)
    }

    /// The soup of a find, as a file.
    pub fn soup_file(&self, key: &str, id: &str) -> Result<Vec<u8>> {
        let mut soup = soup_pattern(id, self.report().recipe().symmetry, self.rule.clone());
        let pace = if apgcode::has_prefix(key) { CLOSE_PACE } else { WIDE_PACE };
        Arc::make_mut(&mut soup.notes).comments.push(pace.into());
        format::write(&soup, Format::Rle)
    }

    /// The picture of a find: of its object if its key is an apgcode, or else of its soup.
    pub fn thumbnail(&self, key: &str, soup: &str) -> Result<Thumbnail> {
        let pattern = if apgcode::has_prefix(key) {
            format::read(key.as_bytes(), ReadOptions::EXACT)?.pattern
        } else {
            soup_pattern(soup, self.report().recipe().symmetry, self.rule.clone())
        };
        Ok(Thumbnail::of(&pattern.cells))
    }

    pub fn discoveries(&self) -> Discoveries {
        let report = self.report();
        let objects = report.objects();
        let long_lived = report.long_lived().iter().map(|each| Find {
            key: format!("soup {}", each.soup),
            title: format!("{} generations", grouped(each.lifespan)),
            kind: FindKind::Soup,
            description: format!("Soup {}", grouped(each.soup)),
            count: None,
            rarity: None,
            is_lively: false,
            soup: report.recipe().id(each.soup),
        });
        Discoveries {
            soups: report.soups().to_string(),
            is_explosive: report.is_explosive(),
            finds: report.totals().into_iter().rev().map(|(code, total)| self.find(code, total, objects)).collect(),
            long_lived: long_lived.collect(),
        }
    }

    fn find(&self, code: &str, total: &Total, all_objects: u128) -> Find {
        let recipe = self.report().recipe();
        let (kind, number) = kind_of(code);
        let (unnamed, description) = match kind {
            FindKind::StillLife => ("Unnamed still life", format!("Still life of {number} cells")),
            FindKind::Oscillator => ("Unnamed oscillator", format!("Oscillator of period {number}")),
            FindKind::Spaceship => ("Unnamed spaceship", format!("Spaceship of period {number}")),
            FindKind::Soup if code.starts_with("ov_") => ("Very large object", "Too large for an apgcode".into()),
            FindKind::Soup if code.starts_with("yl") => ("Steady growth", "Grows for ever".into()),
            FindKind::Soup if code.starts_with("zz_") => ("Growth", "Was still growing".into()),
            FindKind::Soup => ("Unusual soup", code.into()),
        };
        let is_lively = match kind {
            FindKind::Oscillator => number > 2,
            FindKind::Spaceship => (total.count as f64) < SHARE_OF_COMMON_SHIP * all_objects as f64,
            FindKind::StillLife | FindKind::Soup => false,
        };
        let is_published = self.rule.runs_like(&Rule::default()) && recipe.symmetry == Default::default();
        Find {
            key: code.into(),
            title: total.name.as_deref().unwrap_or(unnamed).into(),
            kind,
            description,
            count: Some(total.count.to_string()),
            rarity: (is_published && kind != FindKind::Soup).then(|| rarity(code)),
            is_lively,
            soup: recipe.id(total.samples[0]),
        }
    }
}

/// What a code stands for, with the population or the period that it begins with.
fn kind_of(code: &str) -> (FindKind, u64) {
    let prefixes = [("xs", FindKind::StillLife), ("xp", FindKind::Oscillator), ("xq", FindKind::Spaceship)];
    let read = |(prefix, kind)| Some((kind, code.strip_prefix(prefix)?.split_once('_')?.0.parse().ok()?));
    prefixes.into_iter().find_map(read).unwrap_or((FindKind::Soup, 0))
}

pub struct BatchSearcher(Searcher);

impl BatchSearcher {
    pub fn new(recipe: &SearchRecipe) -> Result<Self> {
        let (rule, recipe) = rule_and_recipe(recipe)?;
        Ok(Self(Searcher::new(&rule, &recipe)))
    }

    /// The batch's report, as JSON.
    pub fn search(&mut self, batch: &SearchBatch) -> Result<String> {
        let soups = range_from(count::parse(&batch.from)?, batch.soups.into())?;
        let least_kept_lifespan = count::parse(&batch.least_kept_lifespan)?;
        Ok(self.0.search(&Batch { soups, least_kept_lifespan }).to_json())
    }

    /// How many soups it is best given next.
    pub fn batch_size(&self) -> u32 {
        self.0.batch_size() as u32
    }
}
