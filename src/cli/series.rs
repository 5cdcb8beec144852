//! `--series`: a row of CSV for each step of a run, written as the run goes.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::output::cannot_write;
use super::terminal;
use super::whole_file::{self, NewFile, Sink};
use crate::universe::Universe;

const HEADER: &str = "generation,population,left,top,width,height\n";

/// Rows gather for at most this long, so that a reader sees those of a slow run, and a closed pipe is noticed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Where the rows of a series go. Make it before the work starts, so that a wrong name costs no time.
pub struct Series {
    out: BufWriter<Box<dyn Write>>,
    /// The path that the user gave, unless that was `-`.
    path: Option<PathBuf>,
    /// The file that holds the rows until the run has succeeded, unless they go straight to a reader.
    spool: Option<File>,
    /// The text that is written next. Each row is written in one piece, so that a signal never leaves half of one.
    text: String,
    next_flush: Instant,
}

impl Series {
    pub fn new(path: &Path) -> Result<Self> {
        if terminal::is_standard_stream(path) {
            return Ok(Self::writing_to(Box::new(io::stdout()), None, None));
        }
        Self::at_path(path).with_context(|| cannot_write(path))
    }

    fn at_path(path: &Path) -> Result<Self> {
        let is_gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        ensure!(!is_gzipped, "a series is plain CSV; to compress it, pipe --series - into gzip");
        Ok(match whole_file::sink(path)? {
            Sink::Stream(stream) => Self::writing_to(Box::new(stream), Some(path), None),
            Sink::Spool(spool) => Self::writing_to(Box::new(spool.try_clone()?), Some(path), Some(spool)),
        })
    }

    fn writing_to(out: Box<dyn Write>, path: Option<&Path>, spool: Option<File>) -> Self {
        let path = path.map(Path::to_path_buf);
        Self { out: BufWriter::new(out), path, spool, text: HEADER.into(), next_flush: Instant::now() }
    }

    /// Whether the rows are seen as they come, and so perhaps on the terminal.
    pub fn is_live(&self) -> bool {
        self.spool.is_none()
    }

    /// Writes the row of the present generation. With no cells, the four fields of the bounds are empty.
    pub fn add_row(&mut self, universe: &mut Universe) -> Result<()> {
        write!(self.text, "{},{},", universe.generation(), universe.population())?;
        match universe.bounds() {
            Some(bounds) => {
                writeln!(self.text, "{},{},{},{}", bounds.left, bounds.top, bounds.width(), bounds.height())
            }
            None => writeln!(self.text, ",,,"),
        }?;
        self.out.write_all(self.text.as_bytes()).with_context(|| self.cannot_write())?;
        self.text.clear();
        Ok(())
    }

    /// Passes on the rows that have gathered, if it is time to.
    pub fn flush_if_due(&mut self) -> Result<()> {
        let now = Instant::now();
        if now < self.next_flush {
            return Ok(());
        }
        self.next_flush = now + FLUSH_INTERVAL;
        self.out.flush().with_context(|| self.cannot_write())
    }

    /// Ends the series. Unless it was live, its file is still to be written.
    pub fn finish(mut self) -> Result<Option<NewFile<'static>>> {
        self.out.flush().with_context(|| self.cannot_write())?;
        Ok(self.path.zip(self.spool).map(|(path, spool)| NewFile::new(path, spool)))
    }

    fn cannot_write(&self) -> String {
        self.path.as_deref().map_or_else(|| "cannot write to standard output".into(), cannot_write)
    }
}
