//! The page's side of an analysis or a picture: the cells that go to it, and those that it points out.

use super::App;
use super::files::file_stem;
use crate::analysis::SURROUNDINGS;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::{self, Format, ReadOptions};
use crate::pattern::{Cells, Pattern};
use crate::protocol::{Bytes, Highlight, Reply, Shot, Specimen, Subject};

impl App {
    pub(super) fn specimen(&mut self, subject: Subject) -> Result<Reply> {
        let mut cell = self.workbench.cursor.unwrap_or_default();
        let pattern = match subject {
            Subject::Marked if self.workbench.marked().is_some() => self.marked_pattern(),
            // From the last edit, so that "since" may lie before the generation on show.
            Subject::Marked | Subject::Board => self.past.run.origin(self.player.generation()).clone(),
            Subject::At(pixel) => {
                self.player.halt();
                cell = Rect::IN_RANGE.nearest(pixel.map_or(cell, |pixel| self.camera.cell_at(pixel)));
                let board = self.player.universe().pattern();
                Pattern { cells: board.cells.cropped(Rect::spanning(cell, cell).grown(SURROUNDINGS)), ..board }
            }
        };
        Ok(Reply::Specimen(Specimen {
            pattern: Bytes(format::write(&pattern, Format::Macrocell)?),
            cell: [cell.x, cell.y].map(|n| n.to_string()),
            generation: self.player.generation().to_string(),
        }))
    }

    pub(super) fn shot(&mut self) -> Result<Reply> {
        let view = self.camera.window().rect().unwrap_or(Rect::centred(1, 1));
        let on_grid = self.rule().grid().rect().and_then(|grid| grid.intersection(view));
        let Rect { left, top, right, bottom } = self.workbench.marked().or(on_grid).unwrap_or(view);
        Ok(Reply::Shot(Shot {
            pattern: Bytes(format::write(&self.marked_pattern(), Format::Macrocell)?),
            area: [left, top, right, bottom].map(|n| n.to_string()),
            is_selection: self.workbench.marked().is_some(),
            stem: file_stem(self.past.run.seed().notes.name.as_deref().unwrap_or_default()),
        }))
    }

    /// Goes to the generation of some cells, and shows them in the colour of marks for as long as it stays.
    pub(super) fn highlight(&mut self, highlight: Option<Highlight>) -> Result<()> {
        self.workbench.highlight = None;
        let Some(Highlight { cells, fits }) = highlight else { return Ok(()) };
        let pattern = format::read(&cells.0, ReadOptions::EXACT)?.pattern;
        self.go_to(pattern.generation)?;
        if let Some(bounds) = pattern.cells.bounds().filter(|_| fits) {
            self.bring_into_view(bounds);
        }
        self.workbench.highlight = Some(pattern);
        Ok(())
    }

    pub(super) fn highlighted(&self) -> Option<Cells> {
        let highlight =
            self.workbench.highlight.as_ref().filter(|pattern| pattern.generation == self.player.generation());
        highlight.map(|pattern| pattern.cells.clone())
    }
}
