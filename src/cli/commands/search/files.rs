//! Reports in files.

use std::fmt;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::output::{cannot_write, write_files};
use crate::cli::reading::read_argument;
use crate::cli::terminal;
use crate::cli::whole_file::{self, NewFile};
use crate::search::Report;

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
        if terminal::is_standard_stream(path) {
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

    /// The file holds this report afterwards, or else what it held before.
    pub fn write(&self, report: &Report) -> Result<()> {
        let Self::At(path) = self else { return Ok(()) };
        let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if has_content && !read(path).is_ok_and(|earlier| report.covers(&earlier)) {
            set_aside(path)?;
        }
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

/// Copies a file that may hold days of work to the first of `.old`, `.old2`… after its name that is free.
fn set_aside(path: &Path) -> Result<()> {
    let with_ending = |ending: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        PathBuf::from(name)
    };
    let mut copy = with_ending(".old");
    let mut number = 1;
    while copy.symlink_metadata().is_ok() {
        number += 1;
        copy = with_ending(&format!(".old{number}"));
    }
    let earlier = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    write_files(vec![NewFile::new(copy.clone(), earlier)])?;
    terminal::warn(&format!("what {} held is now in {}; --resume adds to a report", path.display(), copy.display()));
    Ok(())
}

fn read(path: &Path) -> Result<Report> {
    let (name, bytes) = read_argument(path)?;
    Report::from_json(&bytes).context(name)
}

/// The sum of the reports in some files.
pub fn merged(first: &Path, others: &[PathBuf]) -> Result<Report> {
    let mut sum = read(first)?;
    for path in others {
        sum.merge(&read(path)?).with_context(|| format!("cannot add {} to the reports before it", path.display()))?;
    }
    Ok(sum)
}
