//! Cells and figures on their way out of the page's engine: to the clipboard, the graph, an analysis or a picture.

use super::draft::Board;
use super::editor::Editor;
use super::files::file_stem;
use super::timeline::Timeline;
use super::viewport::Viewport;
use crate::analysis::SURROUNDINGS;
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::format::{self, Format};
use crate::pattern::Pattern;
use crate::protocol::{AnalysisInput, Bytes, LabPattern, PictureInput, Subject};

/// More blocks than this are copied as macrocell, which stays a tree, and not as RLE.
const MOST_BLOCKS_AS_RLE: u64 = 1 << 15;

/// The ghost, or else the selection, or else the board, as text.
pub fn clipboard_text(timeline: &mut Timeline, editor: &Editor) -> Result<Bytes> {
    let pattern = editor.marked_pattern(timeline.pattern()?);
    let format = if pattern.cells.block_count() > MOST_BLOCKS_AS_RLE { Format::Macrocell } else { Format::Rle };
    format::write(&pattern, format).map(Bytes)
}

pub fn population_csv(timeline: &Timeline) -> Bytes {
    let mut csv = String::from("generation,population\n");
    for sample in timeline.samples() {
        csv += &format!("{},{}\n", sample.generation, sample.population);
    }
    Bytes(csv.into())
}

pub fn analysis_input(
    timeline: &mut Timeline,
    editor: &Editor,
    viewport: &Viewport,
    subject: &Subject,
) -> Result<AnalysisInput> {
    let mut cell = editor.cursor().unwrap_or_default();
    let pattern = match *subject {
        Subject::Marked if editor.marked_rect().is_some() => editor.marked_pattern(timeline.pattern()?),
        Subject::Marked | Subject::Board => {
            timeline.catch_up()?;
            // It starts from the last edit, so that "since" may lie before the generation on show.
            timeline.origin().clone()
        }
        Subject::At(pixel) => {
            if let Some(pixel) = pixel {
                cell = Rect::IN_RANGE.nearest(viewport.camera().cell_at(pixel));
            }
            let board = timeline.pattern()?;
            let surroundings = Rect::spanning(cell, cell).grown(SURROUNDINGS);
            Pattern { cells: board.cells.cropped(surroundings), ..board }
        }
    };
    Ok(AnalysisInput {
        pattern: lab_pattern(timeline, &pattern)?,
        cell: [cell.x.to_string(), cell.y.to_string()],
        generation: timeline.generation().to_string(),
    })
}

pub fn picture_input(timeline: &mut Timeline, editor: &Editor, viewport: &Viewport) -> Result<PictureInput> {
    let pattern = editor.marked_pattern(timeline.pattern()?);
    let in_view = viewport.camera().window().rect().unwrap_or(Rect::centred(1, 1));
    let grid_in_view = timeline.rule().grid().rect().and_then(|grid| grid.intersection(in_view));
    let area = editor.marked_rect().or(grid_in_view).unwrap_or(in_view);
    Ok(PictureInput {
        pattern: lab_pattern(timeline, &pattern)?,
        area: [area.left, area.top, area.right, area.bottom].map(|side| side.to_string()),
        is_selection: editor.marked_rect().is_some(),
        stem: file_stem(timeline.notes()),
    })
}

fn lab_pattern(timeline: &Timeline, pattern: &Pattern) -> Result<LabPattern> {
    let file = format::write(pattern, Format::Macrocell)?;
    Ok(LabPattern { board: timeline.committed_board().clone(), file: Bytes(file) })
}
