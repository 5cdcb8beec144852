//! What the page shows: the figures, and the view with its outlines.

use super::App;
use crate::analysis::Fate;
use crate::base::geometry::Rect;
use crate::edit::Ghost;
use crate::play::Speed;
use crate::protocol::{Journey, RuleStatus, Scene, SpeedStatus, Status};
use crate::rule::Edges;

/// The value of a ghost's cell in the view, when an entry is one cell.
const GHOST: u8 = 2;

#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the browser calls these"))]
impl App {
    pub fn status(&mut self) -> Status {
        let (speed, announcement) = (self.player.speed, self.announcement());
        let population = self.sample();
        Status {
            generation: self.player.generation().to_string(),
            population: population.to_string(),
            playing: self.player.is_playing(),
            journey: self.player.journey().map(|(target, share)| Journey { target: target.to_string(), share }),
            keeps_in_view: self.keeps_in_view,
            speed: SpeedStatus {
                tick_ms: speed.tick_ms(),
                step: self.player.step_size() as f64,
                rate: self.player.rate(),
                slowest: speed.notch() == 0,
                fastest: speed.notch() == Speed::TOP_NOTCH,
            },
            fate: self.player.fate().map(|fate| fate.to_string()),
            travels: matches!(self.player.fate(), Some(Fate::Travels { .. })),
            rule: RuleStatus::of(self.rule()),
            title: self.title(),
            timeline: self.timeline(),
            is_edited: self.workbench.is_edited,
            can_undo: self.past.undo.can_undo() || self.workbench.ghost.is_some(),
            can_redo: self.past.undo.can_redo(),
            workbench: self.workbench.status(announcement),
            revision: self.revision,
        }
    }

    /// Fills the view, and says where it goes.
    pub fn draw(&mut self) -> Scene {
        self.follow();
        let (window, grid) = (self.camera.window(), self.rule().grid());
        self.view.reset(window);
        self.player.universe().draw(&mut self.view);
        if self.lens.ages {
            self.ages.colour(&mut self.view, self.player.generation());
        } else {
            self.ages.forget();
        }
        self.workbench.ghost.iter().filter_map(Ghost::source).for_each(|source| self.view.erase(source));
        let highlight = self.highlighted();
        if let Some(cells) = self.workbench.ghost.as_ref().map(Ghost::cells).or(highlight.as_ref()) {
            if window.shrink > 0 && self.workbench.ghost.is_none() {
                // A far view has no second colour, so the other cells fade.
                self.view.entries_mut().iter_mut().for_each(|entry| *entry = (*entry).min(1));
            }
            self.overlay.reset(window);
            self.overlay.draw_cells(cells);
            self.view.lay_over(&self.overlay, if window.shrink == 0 { GHOST } else { u8::MAX });
        }
        let lesson = self.lesson();
        let outline = |rect: Rect| self.camera.outline(rect);
        Scene {
            entries: [window.width, window.height],
            scale: self.camera.scale(),
            shrink: window.shrink,
            overhang: self.camera.overhang(),
            grid: grid.rect().map(outline),
            joined: grid.edges != Edges::Dead,
            marked: self.workbench.marked().map(outline),
            lesson,
            floats: self.workbench.ghost.is_some(),
            cursor: self.workbench.cursor.map(|at| outline(Rect::spanning(at, at))),
        }
    }
}
