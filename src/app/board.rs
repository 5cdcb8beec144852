//! Commands that change the whole board.

use rand_xoshiro::rand_core::Rng;

use super::App;
use super::protocol::{Reply, World, WorldKind};
use crate::error::{Error, Result};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern};
use crate::play::random_seed;
use crate::rule::{Edges, Grid, Rule};
use crate::{count, format};

/// Random fills no more of the view than this, in cells a side.
const LONGEST_RANDOM_PATCH: u64 = 1024;

impl App {
    /// Replaces the current generation. Before the first step, that is the seed.
    pub(super) fn edit(&mut self, pattern: Pattern) {
        if pattern.generation == self.seed.generation {
            self.seed = pattern.clone();
        }
        self.player.load(pattern);
    }

    /// Starts a new run.
    fn sow(&mut self, seed: Pattern) {
        self.release();
        self.seed = seed.clone();
        self.player.load(seed);
    }

    pub(super) fn randomise(&mut self) -> Result<()> {
        let rule = self.seed.rule.clone();

        let in_view = self.open_area(0.12).intersection(rule.grid().rect().unwrap_or(Rect::WORLD));
        let in_view = in_view.and_then(|area| area.intersection(Rect::WORLD));
        let patch = in_view.map_or(Rect::centred(64, 64), |area| {
            let [width, height] = [area.width(), area.height()].map(|side| side.min(LONGEST_RANDOM_PATCH));
            area.middle(width, height)
        });
        let seed = random_seed(rule, patch, self.random.next_u64())?;
        self.sow(seed);
        if in_view.is_none() {
            self.fit();
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.player.set_playing(false);
        self.sow(Pattern::new(Cells::default(), self.seed.rule.clone()));
    }

    pub(super) fn reset(&mut self) {
        self.player.set_playing(false);
        self.sow(self.seed.clone());
    }

    pub(super) fn set_world(&mut self, world: World) -> Result<Reply> {
        self.set_rule(self.seed.rule.with_grid(world.grid()?))
    }

    /// Keeps the cells, moving them to the middle of a grid that they would miss. They become the seed.
    fn set_rule(&mut self, rule: Rule) -> Result<Reply> {
        let (mut pattern, new_grid) = (self.player.universe().pattern(), rule.grid() != self.seed.rule.grid());
        let population = pattern.cells.population();
        if let Some((grid, bounds)) = rule.grid().rect().zip(pattern.cells.bounds())
            && !grid.encloses(bounds)
        {
            let middle = bounds.middle(1, 1);
            pattern.cells = pattern.cells.translated(-i128::from(middle.left), -i128::from(middle.top));
        }
        let pattern = pattern.with_rule(rule);
        let lost = population - pattern.cells.population();
        self.sow(pattern);
        if new_grid {
            self.fit();
        }
        Ok(match lost {
            0 => Reply::Done,
            _ => Reply::Note(format!("Cells outside the new world were dropped: {}.", count::grouped(lost))),
        })
    }

    pub(super) fn open(&mut self, bytes: &[u8]) -> Result<Reply> {
        let opened = format::read(bytes)?;
        self.player.set_playing(false);
        self.sow(opened.pattern);
        self.fit();
        Ok(if opened.warnings.is_empty() { Reply::Done } else { Reply::Note(opened.warnings.join(" ")) })
    }
}

impl World {
    pub(super) fn of(grid: Grid) -> Self {
        let kind = match grid.edges {
            Edges::Dead if grid.rect().is_none() => WorldKind::Plane,
            Edges::Dead => WorldKind::Board,
            Edges::Torus { .. } => WorldKind::Torus,
            Edges::Klein { .. } => WorldKind::Klein,
            Edges::CrossSurface => WorldKind::CrossSurface,
            Edges::Sphere => WorldKind::Sphere,
        };
        Self { kind, width: grid.width, height: grid.height }
    }

    fn grid(self) -> Result<Grid> {
        let Self { kind, width, mut height } = self;
        let edges = match kind {
            WorldKind::Plane => return Ok(Grid::default()),
            WorldKind::Board => Edges::Dead,
            WorldKind::Torus => Edges::TORUS,
            WorldKind::Klein => Edges::Klein { reverses_x: false, shifted: false },
            WorldKind::CrossSurface => Edges::CrossSurface,
            WorldKind::Sphere => {
                height = width;
                Edges::Sphere
            }
        };
        if [width, height].iter().any(|side| !(1..=Grid::MAX_SIDE).contains(side)) {
            let most = count::grouped(Grid::MAX_SIDE.into());
            return Err(Error::Invalid(format!("a side of the world must be from 1 to {most} cells")));
        }
        Ok(Grid { width, height, edges })
    }
}
