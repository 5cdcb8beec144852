//! Writes patterns, in the format that the name of the file gives.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::terminal;
use super::whole_file::{self, NewFile};
use crate::format::{self, Format};
use crate::pattern::Pattern;

/// Where a pattern goes. Make it before the work starts, so that a wrong name costs no time.
pub enum Output {
    Standard,
    File { path: PathBuf, format: Format, gzipped: bool },
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        if terminal::is_standard_stream(path) {
            return Ok(Self::Standard);
        }
        let gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let inner = if gzipped { &path.with_extension("") } else { path };
        let format = format_of(inner).with_context(|| cannot_write(path))?;
        whole_file::check_writable(path).with_context(|| cannot_write(path))?;
        Ok(Self::File { path: path.into(), format, gzipped })
    }

    pub fn write(&self, pattern: &Pattern) -> Result<()> {
        self.write_along_with(pattern, Vec::new())
    }

    /// Writes the pattern and some other files. If one cannot be written, none is.
    pub fn write_along_with(&self, pattern: &Pattern, mut files: Vec<NewFile>) -> Result<()> {
        let Self::File { path, format, gzipped } = self else {
            let bytes = format::write(pattern, Format::Rle)?;
            write_files(files)?;
            return terminal::print(&bytes);
        };
        let bytes = format::write(pattern, *format).with_context(|| cannot_write(path))?;
        let bytes = if *gzipped { format::gzip(&bytes) } else { bytes };
        files.push(NewFile::new(path.clone(), Cursor::new(bytes)));
        write_files(files)?;
        for warning in format::losses(pattern, *format) {
            terminal::warn(&warning);
        }
        Ok(())
    }
}

pub fn write_files(files: Vec<NewFile>) -> Result<()> {
    whole_file::write_together(files).or_else(|failure| Err(failure.cause).context(cannot_write(&failure.path)))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn format_of(path: &Path) -> Result<Format> {
    let extension =
        path.extension().context("the name needs an extension, such as .rle or .rle.gz, to choose the format")?;
    Ok(extension.to_string_lossy().parse()?)
}

/// Writes RLE to the first of `life-1.rle`, `life-2.rle`… that does not exist in the current folder.
pub fn save_numbered(pattern: &Pattern) -> Result<PathBuf> {
    let bytes = format::write(pattern, Format::Rle)?;
    let mut draft = whole_file::draft(Path::new("."), &bytes).context("cannot save here")?;
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("life-{number}.rle"));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                draft = taken.file;
                number += 1;
            }
            Err(failed) => return Err(failed.error).with_context(|| cannot_write(&path)),
        }
    }
}
