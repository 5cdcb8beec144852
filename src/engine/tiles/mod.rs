//! The tile stepper: only the parts of the plane where something happens. See [`store`] for the idea.

mod circuit;
mod edges;
#[cfg(any(test, feature = "search"))]
pub mod field;
mod neighbours;
mod plane;
mod squares;
mod step;
mod store;

use fearless_simd::dispatch;

pub use self::plane::Tiles;
use super::contract::{Engine, LiveCells, out_of_memory};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::geometry::{Point, Rect};
use crate::base::simd::level;
use crate::pattern::Cells;
use crate::view::View;

/// An edit may add this many tiles: the cell's own, and the three others that read it.
const MOST_TILES_PER_EDIT: u64 = 4;
/// Looking a tile up by its place costs about as much as passing over this many.
const TILES_PASSED_PER_LOOK_UP: u64 = 16;

impl Engine for Tiles {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance_to(&mut self, target: u64, budget: &mut Budget) -> Result<()> {
        match self.grid.rect() {
            Some(rect) => self.advance_bounded(rect, target, budget),
            None => self.advance_freely(target, budget),
        }
    }

    fn set(&mut self, at: Point, state: u8) -> Result<()> {
        if self.state(at) == state {
            return Ok(());
        }
        if !Self::fits(self.len() + MOST_TILES_PER_EDIT, self.memory) {
            return Err(out_of_memory(self.memory));
        }
        self.write_cell(at, state != 0);
        Ok(())
    }

    fn live_cells(&self) -> &dyn LiveCells {
        self
    }

    fn live_cells_mut(&mut self) -> &mut dyn LiveCells {
        self
    }
}

impl LiveCells for Tiles {
    fn state(&self, at: Point) -> u8 {
        let place = self.place(at);
        let Some(id) = self.store.find(place) else { return 0 };
        let corner = self.corner(place);
        self.store.cells[self.phase()][id as usize].0.get((at.x - corner.x) as u32, (at.y - corner.y) as u32).into()
    }

    fn population(&mut self) -> u128 {
        let tiles = &self.store.cells[self.phase()];
        dispatch!(level(), _simd => {
            let mut population = 0;
            for tile in tiles {
                population += u64::from(tile.0.population());
            }
            population.into()
        })
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.live().fold(None, |bounds, (place, block)| Some(block.widen(bounds, self.corner(place))))
    }

    fn has_at_most(&self, nodes: u64) -> bool {
        self.len() <= nodes
    }

    fn cells(&self) -> Cells {
        let blocks = self.live().map(|(place, block)| (place, *block)).collect();
        Cells::from_blocks(self.corner(Point::default()), blocks)
    }

    fn draw(&mut self, view: &mut View) {
        let Some(rect) = view.window().rect() else { return };
        let shown = Rect::spanning(self.place(rect.top_left()), self.place(rect.bottom_right()));
        let tiles = &self.store.cells[self.phase()];
        if shown.area() < u128::from(self.len() / TILES_PASSED_PER_LOOK_UP) {
            let places =
                (shown.top..=shown.bottom).flat_map(|y| (shown.left..=shown.right).map(move |x| Point::new(x, y)));
            for (place, id) in places.filter_map(|place| Some((place, self.store.find(place)?))) {
                view.draw_block(self.corner(place), &tiles[id as usize].0);
            }
        } else {
            for (&place, tile) in self.store.places.iter().zip(tiles) {
                if shown.contains(place) && !tile.0.is_empty() {
                    view.draw_block(self.corner(place), &tile.0);
                }
            }
        }
    }
}
