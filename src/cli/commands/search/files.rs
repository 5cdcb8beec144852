//! Reports in files.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::output::{cannot_write, write_files};
use crate::cli::rules::read_to_limit;
use crate::cli::terminal;
use crate::cli::whole_file::{self, NewFile};
use crate::search::{Recipe, Report};

/// Where `--output` sends the report.
pub enum ReportFile {
    Nowhere,
    StandardOutput,
    At(PathBuf),
}

impl ReportFile {
    /// Make it before the work starts, so that a wrong name costs no time.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Nowhere) };
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        whole_file::check_writable(path).with_context(|| cannot_write(path))?;
        Ok(Self::At(path.into()))
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self, Self::StandardOutput)
    }

    /// Whether a second report would replace the first. In a pipe it would follow it.
    pub fn can_be_replaced(&self) -> bool {
        matches!(self, Self::At(path) if path.is_file() || !path.exists())
    }

    pub fn read_if_present(&self) -> Result<Option<Report>> {
        match self {
            Self::At(path) if path.is_file() => read(path).map(Some),
            Self::At(path) if !path.exists() => Ok(None),
            _ => bail!("--resume needs a file for the report"),
        }
    }

    /// A report may hold days of work. So one that is about to be replaced is first copied, unless the new search, of a
    /// recipe and perhaps of a fixed range, repeats all of it.
    pub fn set_aside_unless_repeated(&self, recipe: &Recipe, wanted: Option<&Range<u64>>) -> Result<()> {
        let (Self::At(path), Ok(Some(earlier))) = (self, self.read_if_present()) else { return Ok(()) };
        let is_wanted =
            |range: &Range<u64>| wanted.is_some_and(|wanted| wanted.start <= range.start && range.end <= wanted.end);
        if earlier.recipe() == recipe && earlier.ranges().iter().all(is_wanted) {
            return Ok(());
        }
        let mut name = path.clone().into_os_string();
        name.push(".old");
        let copy = Self::At(name.into());
        copy.write(&earlier)?;
        terminal::warn(&format!("{self} held an earlier report, which is now in {copy}; --resume would add to it"));
        Ok(())
    }

    /// The file holds this report afterwards, or else what it held before.
    pub fn write(&self, report: &Report) -> Result<()> {
        let Self::At(path) = self else { return Ok(()) };
        write_files(vec![NewFile::new(path.clone(), Cursor::new(report.to_json() + "\n"))])
    }
}

impl fmt::Display for ReportFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(path) => path.display().fmt(out),
            Self::Nowhere | Self::StandardOutput => out.write_str("the report"),
        }
    }
}

fn read(path: &Path) -> Result<Report> {
    let bytes = if path == Path::new("-") {
        read_to_limit(io::stdin().lock())
    } else {
        File::open(path).and_then(read_to_limit)
    };
    let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
    Report::from_json(&bytes).with_context(|| path.display().to_string())
}

/// The sum of the reports in some files.
pub fn merged(first: &Path, others: &[PathBuf]) -> Result<Report> {
    let mut sum = read(first)?;
    for path in others {
        sum.merge(&read(path)?).with_context(|| format!("cannot add {} to the reports before it", path.display()))?;
    }
    Ok(sum)
}
