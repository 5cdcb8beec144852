//! The `--markings` and `--rules` arguments, and the search for a rule file.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::reading::read_file;
use crate::base::error::{Error, Result};
use crate::format::{self, OnMarkings, Opened, ReadOptions};
use crate::rule::{Rule, RuleText};

#[derive(clap::Args)]
pub struct RuleOptions {
    /// Keep the markings of a History or Super rule as states
    #[arg(long)]
    markings: bool,
    /// Look for rule files in this folder, if they are not beside the pattern
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
}

/// How one pattern and its rule are read.
pub struct Rules<'a> {
    markings: bool,
    /// Where to look for a rule file, in order.
    folders: Vec<&'a Path>,
}

impl RuleOptions {
    /// For a pattern at a path. With none, or with `-` or a name from the library, the current folder is beside it.
    pub fn beside<'a>(&'a self, pattern: Option<&'a Path>) -> anyhow::Result<Rules<'a>> {
        let own_folder = pattern.and_then(Path::parent).unwrap_or(Path::new(""));
        if let Some(folder) = &self.rules {
            ensure!(folder.is_dir(), "--rules needs a folder, and {} is not one", folder.display());
        }
        Ok(Rules { markings: self.markings, folders: [own_folder].into_iter().chain(self.rules.as_deref()).collect() })
    }
}

impl Rules<'_> {
    /// If the file's own rule is missing, mistyped or has too few states, the `--rule` argument stands in for it.
    pub fn read(&self, bytes: &[u8], argument: Option<&str>) -> Result<Opened> {
        let markings = OnMarkings::keep_if(self.markings);
        let options = ReadOptions { markings, find_rule_file: &|name| self.find(name), ..ReadOptions::EXACT };
        format::read(bytes, options).or_else(|refusal| {
            let rule = argument.and_then(|notation| self.resolve(notation, None).ok()).ok_or(refusal)?;
            format::read(bytes, ReadOptions { stand_in: Some(&rule), ..options })
        })
    }

    /// Reads the `--rule` argument, which may name the rule that came with the pattern, as `own`. It is not left to clap,
    /// because a bad rule is bad input and not a mistake of usage.
    pub fn resolve(&self, notation: &str, own: Option<&Rule>) -> Result<Rule> {
        let own_file = own.and_then(Rule::own_file);
        let find = |name: &str| {
            RuleText::among(own_file.as_slice(), name).map_or_else(|| self.find(name), |own| Ok(Some(own)))
        };
        let rule = Rule::resolve(notation, &find)?;
        // A pattern that has kept its markings without being asked holds a wall, and must go on keeping them.
        let keeps_markings = self.markings || own.is_some_and(Rule::has_markings);
        Ok(if keeps_markings { rule } else { rule.without_markings() })
    }

    fn find(&self, name: &str) -> Result<Option<RuleText>> {
        let mut paths = self.folders.iter().map(|folder| folder.join(format!("{name}.rule")));
        let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
        let shown = path.display().to_string();
        let bytes = read_file(&path);
        let bytes = bytes.map_err(|error| Error::Invalid(format!("cannot read {shown}: {error}")))?;
        format::read_rule_file(&bytes, &shown).map(Some)
    }
}
