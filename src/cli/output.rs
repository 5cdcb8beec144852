//! Writes patterns to files, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::interruption::HeldSignals;
use super::terminal;
use crate::format::{self, Format};
use crate::pattern::Pattern;

/// Where a pattern goes. Make it before the work starts, so that a wrong name costs no time.
pub enum Output {
    Standard,
    File { path: PathBuf, format: Format, gzipped: bool },
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Standard);
        }
        let gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let inner = if gzipped { &path.with_extension("") } else { path };
        let format = format_of(inner).with_context(|| cannot_write(path))?;
        check_writable(path).with_context(|| cannot_write(path))?;
        Ok(Self::File { path: path.into(), format, gzipped })
    }

    pub fn write(&self, pattern: &Pattern) -> Result<()> {
        let Self::File { path, format, gzipped } = self else {
            return terminal::print(&format::write(pattern, Format::Rle)?);
        };
        let bytes = format::write(pattern, *format).with_context(|| cannot_write(path))?;
        let bytes = if *gzipped { format::gzip(&bytes) } else { bytes };
        write_whole(path, &bytes).with_context(|| cannot_write(path))?;
        if let Some(warning) = format.warning(&pattern.rule) {
            terminal::warn(&warning);
        }
        Ok(())
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn format_of(path: &Path) -> Result<Format> {
    let extension =
        path.extension().context("the name needs an extension, such as .rle or .rle.gz, to choose the format")?;
    Ok(extension.to_string_lossy().parse()?)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Tries what [`write_whole`] will need, short of the bytes.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    match fs::metadata(&path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => Ok(()),
        Ok(existing) if existing.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ => blank_draft(folder_of(&path)).map(drop),
    }
}

/// Fills a file beside the target and renames it, so that a failure leaves the target as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&path).ok();
    match &existing {
        // A pipe or a device must not be replaced.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        Some(existing) if existing.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let _held = HeldSignals::while_writing()?;
    let draft = draft(folder_of(&path), bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(&path)?;
    Ok(())
}

/// Writes RLE to the first of `life-1.rle`, `life-2.rle`… that does not exist in the current folder.
pub fn save_numbered(pattern: &Pattern) -> Result<PathBuf> {
    let mut draft = draft(Path::new("."), &format::write(pattern, Format::Rle)?).context("cannot save here")?;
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

/// A complete file that is deleted unless it is given its name.
fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = blank_draft(folder)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// The file is opened here and not by `tempfile`, whose permissions would hide it from other users.
fn blank_draft(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))
}
